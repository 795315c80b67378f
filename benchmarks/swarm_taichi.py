"""The default preset's step and splat in Taichi on CUDA, written as its documentation advises."""

import numpy as np
import taichi as ti


@ti.data_oriented
class TaichiSwarm:
    def __init__(self, state, players, values, size):
        ti.init(arch=ti.cuda, enable_fallback=False, log_level=ti.ERROR)
        self.state = ti.Vector.field(4, ti.f32, len(state))
        self.state.from_numpy(state)
        self.canvas = ti.Vector.field(3, ti.f32, (size[1], size[0]))
        self.players = [(420 * player.x, 420 * player.y) for player in players]
        self.size = size
        names = ("pull", "softening", "max_accel", "max_speed", "colour_cycles")
        self.pull, self.softening, self.max_accel, self.max_speed, self.cycles = (
            values[f"swarm.{n}"] for n in names
        )

    @ti.kernel
    def step(self):
        ti.loop_config(block_dim=256)
        for i in self.state:
            state = self.state[i]
            position, velocity, acceleration = state.xy, state.zw, ti.math.vec2(0)
            for player in ti.static(self.players):
                toward = ti.math.vec2(player[0], player[1]) - position
                squared = toward.dot(toward) + 1e-12
                pull = ti.min(self.pull / (squared + self.softening**2), self.max_accel)
                acceleration += toward * (pull * ti.rsqrt(squared))
            velocity += acceleration
            velocity *= ti.min(self.max_speed * ti.rsqrt(velocity.dot(velocity) + 1e-20), 1.0)
            position += velocity
            self.state[i] = ti.math.vec4(position, velocity)
            pixel = position * (self.size[1] / 840) + ti.math.vec2(self.size[0] / 2, self.size[1] / 2)
            if 0 <= pixel.x < self.size[0] and 0 <= pixel.y < self.size[1]:
                phase = velocity.norm() * acceleration.norm() * (2 * np.pi * self.cycles / self.max_accel)
                colour = 0.5 + 0.5 * ti.cos(phase + ti.math.vec3(1.76714, 3.92699, 5.89048))
                self.canvas[int(pixel.y), int(pixel.x)] += colour * colour * (0.75 + 0.25 * colour)

    def finish(self):
        ti.sync()
