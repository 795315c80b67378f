// How PROJECTORS projectors share the light at a place in the picture. The first is the one being drawn.
uniform vec4 regions[PROJECTORS];  // left, top, right, bottom
uniform vec4 overlaps[PROJECTORS];  // how far a neighbour reaches in over each of those edges
uniform mat3 to_frames[PROJECTORS];
uniform float blacks[PROJECTORS];

// Inside a region, all four are above 0.
vec4 depths_in(vec4 region, vec2 place) { return vec4(place - region.xy, region.zw - place); }

float least(vec4 values) { return min(min(values.x, values.y), min(values.z, values.w)); }

// It falls smoothly across each overlap, so that a small error of alignment draws no line.
float strength(int projector, vec2 place) {
    vec4 depths = depths_in(regions[projector], place);
    vec4 ramps = smoothstep(0.0, 1.0, depths / max(overlaps[projector], 1e-9));
    return least(depths) >= 0.0 ? max(ramps.x * ramps.y * ramps.z * ramps.w, 1e-12) : 0.0;
}

float own_share(vec2 place) {
    float total = 0.0;
    for (int projector = 0; projector < PROJECTORS; projector++) total += strength(projector, place);
    return strength(0, place) / total;
}

// A projector's black covers its whole frame, not just its region.
float black_at(vec2 place) {
    float black = blacks[0];
    for (int projector = 1; projector < PROJECTORS; projector++) {
        vec3 spot = to_frames[projector] * vec3(place, 1.0);
        if (all(lessThanEqual(abs(spot.xy - 0.5 * spot.z), vec2(0.5 * abs(spot.z))))) black += blacks[projector];
    }
    return black;
}
