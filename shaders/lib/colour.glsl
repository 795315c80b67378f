// Light adds up only in linear units. This is within 1% of a 2.2 power, and cheaper.
vec3 to_light(vec3 display) { return display * display * (0.75 + 0.25 * display); }

vec3 to_display(vec3 light) { return pow(max(light, 0.0), vec3(1.0 / 2.2)); }

float peak(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }
