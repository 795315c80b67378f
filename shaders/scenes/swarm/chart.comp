#include "render/texel.glsl"
#include "scenes/swarm/chart.glsl"
#include "scenes/swarm/pulls.glsl"

restrict writeonly uniform image2D pulls;
restrict writeonly uniform image2D pushes;

void main() {
    vec2 position = chart_position(texel_centre(imageSize(pulls)));
    imageStore(pulls, this_texel(), vec4(law_pull(position, 0.0), law_drift(position, 1.0)));
    if (law_pushes()) imageStore(pushes, this_texel(), law_push(position, air_weather()).xyxy);
}
