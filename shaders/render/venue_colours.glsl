// A venue's own colours, from dimo/render/venue_colours.py.
#include "lib/colour.glsl"

const int MOST_VENUE_COLOURS = 6;

uniform int venue_colour_count;
uniform vec4 venue_colours[MOST_VENUE_COLOURS];   // display colours at full strength
uniform vec4 venue_pigments[MOST_VENUE_COLOURS];  // what a wash of each takes from the paper

#define FOR_EACH_VENUE_COLOUR(i) for (int i = 0; i < MOST_VENUE_COLOURS && i < venue_colour_count; i++)

float least(vec3 colour) { return min(colour.r, min(colour.g, colour.b)); }

// From the darkest at 0 to the lightest at 1, resting on each.
vec3 venue_palette(float along) {
    float place = clamp(along * float(venue_colour_count) - 0.5, 0.0, float(venue_colour_count - 1));
    int first = int(place), second = min(first + 1, venue_colour_count - 1);
    return to_light(mix(venue_colours[first].rgb, venue_colours[second].rgb, smoothstep(0.25, 0.75, fract(place))));
}

vec3 hue_of(vec3 colour) { return colour - (colour.r + colour.g + colour.b) / 3.0; }

// Lights that overlap, and whatever has a colour of its own, would bring in other hues. This takes the nearest.
vec3 in_venue_colours(vec3 light) {
    float top = peak(light) + 1e-9;
    vec3 colour = to_display(light / top), hue = hue_of(colour), nearest = vec3(0.0);
    hue *= inversesqrt(dot(hue, hue) + 1e-9);
    FOR_EACH_VENUE_COLOUR(i) {
        vec3 own = hue_of(venue_colours[i].rgb);
        nearest += venue_colours[i].rgb * exp2(14.0 * dot(hue, own) * inversesqrt(dot(own, own) + 1e-3));
    }
    nearest /= peak(nearest);
    float strength = min((1.0 - least(colour)) / (1.0 - least(nearest) + 1e-4), 1.0);
    return top * to_light(mix(vec3(1.0), nearest, strength));
}

// A mixture of lights is paler than its parts, and so takes some of each one's pigment.
vec3 venue_pigment(vec3 colour) {
    vec4 sum = vec4(0.0);
    FOR_EACH_VENUE_COLOUR(i) {
        vec3 apart = hue_of(colour - venue_colours[i].rgb);
        float squared = dot(apart, apart) + 0.001;
        sum += vec4(venue_pigments[i].rgb, 1.0) / (squared * sqrt(squared));
    }
    return sum.rgb / sum.a;
}
