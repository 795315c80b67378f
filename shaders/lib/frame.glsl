// The Frame that the scene was given.
uniform uint tick;  // wraps after two years: use it for hashing and through cycle()
uniform int ticks;
uniform float lag;
uniform float elapsed;
uniform uint seed;

// Runs from 0 to 1 in `seconds`, again and again. It is as smooth after years as at the start.
float cycle(float seconds) {
    uint per_tick = uint(4294967296.0 / max(60.0 * seconds, 2.0));
    return fract((float((tick + uint(ticks)) * per_tick) - lag * float(per_tick)) / 4294967296.0);
}
