// The winner's sunburst. It turns too slowly to flash.
#include "scenes/feast/sprite.glsl"

void main() {
    skip_corners();
    float turn = atan(at.y, at.x + 1e-9), away = min(length(at), 1.0), fall = (1.0 - away) * (1.0 - away);
    float broad = smoothstep(-0.2, 0.9, sin(12.0 * turn + 2.0 * away + TAU * cycle(2.5)));
    float fine = smoothstep(0.5, 1.0, sin(19.0 * turn - TAU * cycle(3.0)));
    vec3 light = to_light(colour.rgb) * broad + vec3(1.0, 0.55, 0.1) * fine * fall;
    painted = vec4(light * fall * fall * 1.1 * colour.a, 0.0);
}
