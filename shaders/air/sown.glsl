// Where on this frame's strokes a new mote lies.
uniform int sowing_count;
uniform uint sowing_total;
uniform vec4 sowing_ends[16];     // a stroke's start and end
uniform vec4 sowing_ways[16];     // how far its player had travelled at each, and its direction
uniform vec4 sowing_batches[16];  // its first mote among the new ones, how many, their weight, and their colour

struct Sown {
    float share;  // of its stroke that lies behind it
    float way;    // how far its player had travelled in all
    vec2 place, direction;
    float weight;
    uint colour;
};

Sown sown(uint number) {
    int i = 0;
    for (int next = 1; next < sowing_count; next++) i += int(float(number) >= sowing_batches[next].x);
    vec4 batch = sowing_batches[i], way = sowing_ways[i], ends = sowing_ends[i];
    float share = (float(number) - batch.x + 0.5) / batch.y;
    return Sown(share, mix(way.x, way.y, share), mix(ends.xy, ends.zw, share), way.zw, batch.z, uint(batch.w));
}
