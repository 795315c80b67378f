"""The Show, which is dimo's Python interface."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from dimo.compute.air import Air
from dimo.compute.bodies import BodyField
from dimo.errors import DimoError
from dimo.gpu import Context, Framebuffer, Gpu, Texture
from dimo.gpu.shaders import Library
from dimo.players import Bodies, Player, packing
from dimo.presets.discovery import find_scene
from dimo.presets.dressing import Dressing
from dimo.presets.preset import DEFAULT_PRESET, Preset, load_preset
from dimo.render.canvas import Canvas, check_size
from dimo.render.dimmer import Dimmer
from dimo.render.fade import Fade
from dimo.render.palette import Palette
from dimo.render.screen import Screen
from dimo.scenes import TICKS_PER_SECOND, Frame, SceneEvent, Stage
from dimo.show import arguments
from dimo.show.counts import check_count, usual_count
from dimo.show.driving import Signals, Weights
from dimo.show.layout import Layout
from dimo.show.transition import Morph, needs_restart
from dimo.show.wearing import check_dressing
from dimo.show.words import Words

MOST_TICKS_A_FRAME = 6  # below 10 fps the piece slows down, and does not fall ever further behind


class Show:
    """The piece itself. `count` is the number of particles; without it, one that suits the machine's kind."""

    def __init__(
        self,
        preset: str | Path | Preset = DEFAULT_PRESET,
        size: tuple[int, int] = (1280, 720),
        count: int | str | None = None,
        seed: int = 0,
        settings: Mapping[str, object] | None = None,
        ctx: Context | None = None,
        *,
        flash_guard: bool = True,
    ) -> None:
        # The preset shown, or being moved to.
        self.preset = _as_preset(preset).with_values(arguments.changes({} if settings is None else settings))
        self.seed = arguments.whole("The seed", seed)
        arguments.check("ctx", ctx, Context | None, "a moderngl context")
        arguments.check("flash_guard", flash_guard, bool | np.bool_, "True or False")
        self.size: tuple[int, int] = arguments.size(size)
        self.tick = 0
        self.players: list[Player] = []
        self.ghosts: int | None = None  # if given, how many play in a scene that steers its own
        self._bodies: Bodies | None = None
        self.events: list[SceneEvent] = []  # what the scene announced in the last frame
        self.listeners: set[object] = set()  # while there are none, scenes skip events that take a readback
        self.gpu = Gpu(ctx) if ctx else Gpu.headless()
        self.ctx = self.gpu.ctx
        self.signals = Signals()
        self.driven: dict[str, float] = {}  # the values that drives are moving, as they are now
        self._undriven: Mapping[str, Any] = {}
        self._lag = 0.0
        self._is_drawn = self._is_developed = False
        self._morph: Morph | None = None
        self._fade = Fade()
        self.dimmer = Dimmer()
        self.dressing = Dressing()
        self.words: Words | None = None  # while the dressing has any, or a logo
        self._stage: Stage | None = None
        self._scene: Any = None  # and again after a start that failed, which the next frame tries anew
        self._usual_count = lambda preset: usual_count(self.gpu, preset, count, math.prod(self.size))
        # Asked whenever a scene starts. Replace it to choose counts in another way.
        self.choose_count: Callable[[Preset], int] = self._usual_count
        try:
            self.scale = 1.0
            check_size(self.gpu, self.size)
            if count not in (None, "auto"):
                check_count(self.gpu, self.preset, count)
            self.canvas = Canvas(self.gpu, self.size, self.size[0] / self.size[1], is_guarded=flash_guard)
            self.guard = self.canvas.guard
            self.air = Air(self.gpu)
            self.body_field = BodyField(self.gpu)
            self.palette = Palette(self.gpu)
            self.screen = Screen(self.gpu)
            self.prepare(self.preset)
            self.reset()
        except BaseException:
            self.close()
            raise

    def step(self, players: Iterable[Player] = (), bodies: Bodies | None = None) -> None:
        """One tick, 1/60 s, with exactly these players."""
        self._play(1.0, players, bodies)

    def advance(self, seconds: float, players: Iterable[Player] = (), bodies: Bodies | None = None) -> None:
        """One displayed frame. The piece moves at the same speed whatever the frame rate."""
        elapsed = min(arguments.frame_seconds(seconds) * TICKS_PER_SECOND, MOST_TICKS_A_FRAME)
        self._play(elapsed, players, bodies)

    def hold(self, seconds: float) -> None:
        """One displayed frame in which the piece stands still. The flash guard needs to know of it."""
        self.gpu.activate()
        self._let_pass(arguments.frame_seconds(seconds))
        self._is_developed, self.events = False, []

    def image(self, channels: int = 3, bits: int = 8) -> np.ndarray:
        """The picture as (height, width, channels) integers, top row first. 4 channels are quicker."""
        if not (isinstance(channels, Integral) and 1 <= channels <= 4):
            raise DimoError(f"A picture has 3 channels, or 4 with alpha, not {channels!r:.40}.")
        if bits not in (8, self.bits):
            self.bits = bits
        return self.screen.read(self.picture(), self.size, channels, int(bits))

    def draw(self, framebuffer: Framebuffer, flip: tuple[bool, bool] = (False, False)) -> None:
        arguments.check("The place to draw", framebuffer, Framebuffer, "a moderngl framebuffer")
        flip = arguments.flip(flip)
        if not self.guard.waited and not self._is_developed:  # a change with no frame, yet on a screen
            self.gpu.activate()
            self.guard.wait(1 / TICKS_PER_SECOND)
        self.screen.draw(self.picture(), framebuffer, flip)

    def picture(self) -> Texture:
        """The picture on the GPU, top row first, at the canvas's size."""
        self.gpu.activate()
        if not self._is_drawn:
            self._advance(0.0, self.players, self._bodies)
        if not self._is_developed:
            self._develop()
            self._is_developed = True
        return self.guard.picture

    def set(self, changes: Mapping[str, object]) -> None:
        """Changes settings at once, even during a morph. If one is refused, none changes."""
        before = self.preset
        self._head_for(before.with_values(arguments.changes(changes)))
        if self._fade.is_leaving:
            self.reset()
            return
        if self._morph:
            self._morph.skip(
                name for name, value in self.preset.values.items() if before.values.get(name) != value
            )
        self._apply(palette_share=0.0 if self._morph and self._morph.progress < 1 else 1.0)

    def dress(self, playlist: str | Path | Dressing | None = None, **keys: object) -> None:
        """Puts a playlist's words, logo, colours and finish on every preset. With nothing, takes them off.

        `keys` are a playlist's, as in `dress(hints=True, logo="logo.png")`, and go on top of its own.
        """
        dressing = arguments.dressing(playlist, keys)
        check_dressing(dressing)
        self.gpu.activate()
        self.dressing, self._layout, self._is_developed = dressing, Layout(self.canvas, dressing), False
        if dressing.has_stamps:
            self.words = self.words or Words(dressing, self.preset)
            self.words.wear(dressing, self.preset)
        else:
            self.words = None
            self.canvas.stamps.show([], ())
        if self.palette.wear(dressing.colours):
            self._drive(palette_share=1.0)

    def hear(self, music: Mapping[str, float] | None) -> None:
        """Bass, mids, treble, loudness and beat, from 0 to 1, until the next call. None ends the music."""
        self.signals.music = None if music is None else arguments.music(music)

    def load(self, preset: str | Path | Preset, seconds: float = 0.0) -> None:
        """Moves to another preset over `seconds`. If it is refused, the present one stays."""
        if not 0 <= arguments.number("The time for a change", seconds) < math.inf:
            raise DimoError(f"A change cannot take {seconds} seconds. Give 0 or more.")
        self._head_for(_as_preset(preset))
        ticks = seconds * TICKS_PER_SECOND
        self._fade.is_leaving |= bool(ticks) and self._changes_ground()
        drives, self._morph = self._drives(), None
        if not self._fade.is_leaving:
            self._morph = Morph(dict(self._undriven), ticks, drives) if ticks else None
            self._apply(palette_share=0.0 if ticks else 1.0)
        elif ticks:
            self._fade.ticks = ticks / 2
        else:
            self._fade.level = 1.0
            self.reset()

    def prepare(self, preset: Preset) -> None:
        """Compiles and reads a preset's files ahead of time, so that moving to it drops no frame."""
        self.gpu.activate()
        scene, stage = find_scene(preset.scene), self._stage
        count = stage.count if stage and stage.preset.scene == preset.scene else self._usual_count(preset)
        variants = scene.variants(self.gpu, preset, count)
        self.gpu.shaders.prepare(Library(preset.settings, preset.snippets), variants)
        if scene.prepare:
            scene.prepare(preset)

    def reset(self) -> None:
        """Starts the scene afresh from the seed. If a new preset cannot start, the last one starts again."""
        self.gpu.activate()
        last = self._stage.preset if self._stage else self.preset
        try:
            self._start_scene()
        except DimoError:
            if last is not self.preset:
                self.preset = last
                self._start_scene()
            raise

    def resize(self, size: tuple[int, int], scale: float = 1.0) -> None:
        """`scale` below 1 draws on a coarser canvas, which is stretched to `size`."""
        self.gpu.activate()
        size = arguments.size(size)
        if not 0 < arguments.number("A scale", scale) < math.inf:
            raise DimoError(f"A scale must be more than 0, not {scale}.")
        canvas_size = (max(round(size[0] * scale), 1), max(round(size[1] * scale), 1))
        check_size(self.gpu, canvas_size)
        self.canvas.resize(canvas_size, size[0] / size[1])
        self.size, self.scale = size, scale
        self._is_drawn = False

    @property
    def stage(self) -> Stage:
        assert self._stage
        return self._stage

    @property
    def scene(self) -> Any:
        self.gpu.activate()
        return self._scene

    @property
    def measures(self) -> dict[str, float]:
        """A few numbers, by name, that tell how the scene is going."""
        return getattr(self._scene, "measures", {})

    @property
    def count(self) -> int:
        """The number of particles. Assign to change it in mid-show."""
        return self.stage.count

    @count.setter
    def count(self, count: int) -> None:
        self.stage.count = check_count(self.gpu, self.stage.preset, count)

    @property
    def bits(self) -> int:
        """The picture's bits a channel. Assign 16 for a picture that is to be warped, graded or printed."""
        return self.guard.bits

    @bits.setter
    def bits(self, bits: int) -> None:
        if bits not in (8, 16):
            raise DimoError(f"A picture has 8 or 16 bits a channel, not {bits!r:.40}.")
        self.gpu.activate()
        self.guard.resize(self.canvas.size, self.canvas.aspect, bits)
        self._is_developed = False

    def close(self) -> None:
        if not self.gpu.is_released:
            self.gpu.activate()
            self.gpu.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _play(self, elapsed: float, players: Iterable[Player], bodies: Bodies | None) -> None:
        self._advance(elapsed, players, arguments.bodies(bodies))
        stage = self.stage
        self.events, stage.events = stage.events, []

    def _advance(self, elapsed: float, players: Iterable[Player], bodies: Bodies | None) -> None:
        self.gpu.activate()
        # With the last frame still running, NVIDIA's driver may let this one's buffer writes overtake it.
        self.gpu.finish()
        self.players, self._bodies = packing.complete(players, self.players, elapsed), bodies
        self._let_pass(elapsed / TICKS_PER_SECOND)
        self._fade.advance(elapsed)
        if self._fade.is_leaving:
            self._fade.takes_ground = self._changes_ground()
        if self._scene is None or (self._fade.is_leaving and self._fade.level == 0):
            self.reset()
        self.signals.follow(self.players, elapsed)
        trail_ticks = share = 0.0
        if morph := self._morph:
            if share := morph.advance(elapsed):
                self._apply(palette_share=share)
            self._morph, trail_ticks = None if morph.is_over else morph, morph.extra_trail
        if not share and (self.driven or self.signals.drives_of(self.stage.preset)):
            self._drive(palette_share=1.0)
        # The state runs up to a tick ahead of the clock, and is drawn that much back.
        ticks = max(math.ceil(elapsed - self._lag - 1e-6), 0)
        self._lag = max(self._lag + ticks - elapsed, 0.0)
        frame = Frame(self.tick, ticks, self._lag, elapsed, self.players, bodies)
        values = self.stage.values
        self.palette.dress(self.players, values["look.ghost_tint"])
        self.canvas.streaks.follow(frame, values["look.streak"] if values["look.glow"] else 0.0)
        self._share(frame)
        self.body_field.advance(frame, values["look.stand_ins"], self.canvas.aspect)
        self.air.advance(frame, values, self.canvas.aspect, self.body_field)
        self.canvas.begin_frame()
        self.stage.is_heard, self.stage.ghosts = bool(self.listeners), self.ghosts
        self._scene.advance(frame)
        self.canvas.end_frame(elapsed, trail_ticks + values["look.trails"] * TICKS_PER_SECOND)
        self.tick += ticks
        self._is_drawn, self._is_developed = True, False

    def _let_pass(self, seconds: float) -> None:
        """Time on the screen, which passes even while the piece stands still."""
        self.guard.wait(seconds)
        self.dimmer.advance(seconds)
        if self.words:
            preset = None if self._fade.is_leaving else self.preset
            self.words.advance(seconds, preset, self.players, self._bodies)

    def _develop(self) -> None:
        brightness, presence = self.dimmer.level**2, self._fade.level**2
        if self._fade.takes_ground:
            brightness *= presence
        self.canvas.is_on_paper = self.dressing.is_on_paper(self.stage.preset)
        if self.words:
            self._layout.arrange(self.words)
        self.canvas.develop(brightness, 1.0 if self._fade.takes_ground else presence)

    def _changes_ground(self) -> bool:
        return self.dressing.is_on_paper(self.stage.preset) != self.dressing.is_on_paper(self.preset)

    def _start_scene(self) -> None:
        if self._stage:  # first, since the card may not hold both
            self.gpu.free(self._stage.gpu)
        self._stage = Stage(self.gpu.scope(), self.canvas, self.preset, {}, 0, self.seed, self.air)
        self._scene, self._morph, self._fade.is_leaving, self._is_drawn = None, None, False, False
        self.canvas.clear()
        self.air.reset()
        self.count = self.choose_count(self.preset)
        self._share(Frame(self.tick, 0, 0.0, 0.0, self.players))
        self._apply(palette_share=1.0)
        self._scene = find_scene(self.preset.scene).build(self._stage)

    def _share(self, frame: Frame) -> None:
        """The values of lib/frame.glsl and lib/players.glsl."""
        self.gpu.shared.update(
            packing.uniforms(frame.players),
            tick=frame.tick % 2**32,
            ticks=frame.ticks,
            lag=frame.lag,
            elapsed=frame.elapsed,
            seed=self.seed % 2**32,
        )

    def _head_for(self, preset: Preset) -> None:
        self.prepare(preset)
        self.preset = preset
        self._fade.is_leaving = needs_restart(self.stage.preset, preset)

    def _apply(self, palette_share: float) -> None:
        """Takes up the preset's settings, as far as a morph has brought them."""
        preset, stage = self.preset, self.stage
        if stage.preset is not preset or not stage.values:
            for setting in self.gpu.shaders.library.settings:
                self.gpu.shared.pop(setting.uniform, None)
            self.gpu.shaders.library = Library(preset.settings, preset.snippets)
        stage.preset, self._undriven = preset, self._morph.values(preset) if self._morph else preset.values
        self._drive(palette_share)

    def _drives(self) -> Weights:
        drives = Counter(self.signals.drives_of(self.stage.preset))
        return self._morph.weights(drives) if self._morph else drives

    def _drive(self, palette_share: float) -> None:
        """Hands the settings, with what the drives add, to the scene and its shaders."""
        preset = self.stage.preset
        self.driven = self.signals.driven(preset, self._undriven, self._drives())
        self.stage.values = values = {**self._undriven, **self.driven, **self.palette.settings_for(preset)}
        self.gpu.shared.update({s.uniform: s.for_shader(values[name]) for name, s in preset.settings.items()})
        self.palette.bake(palette_share)
        self._is_developed = False


def _as_preset(preset: str | Path | Preset) -> Preset:
    arguments.check("A preset", preset, str | PathLike | Preset, "a name or a path")
    return preset if isinstance(preset, Preset) else load_preset(preset)
