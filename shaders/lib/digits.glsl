// Whole numbers from 0 to 999. Hand over `digits`, from dimo/render/digits.py.
uniform sampler2D digits;

// How much of a pixel the number covers. It is centred on 0 and 1 high, and the pixel is `pixel` wide.
float number_cover(int number, vec2 at, float pixel) {
    float places = number > 99 ? 3.0 : number > 9 ? 2.0 : 1.0;
    float along = at.x / 0.66 + places / 2.0, from_right = places - 1.0 - floor(along);
    float digit = mod(floor((float(number) + 0.5) * (from_right > 1.5 ? 0.01 : from_right > 0.5 ? 0.1 : 1.0)), 10.0);
    float depth = textureLod(digits, vec2((digit + 0.06 + 0.88 * fract(along)) / 10.0, at.y + 0.5), 0.0).r;
    float edge = min(8.0 * pixel, 0.5);
    bool is_inside = along >= 0.0 && along < places && abs(at.y) < 0.5;
    return is_inside ? smoothstep(0.5 - edge, 0.5 + edge, depth) : 0.0;
}
