"""What a scene is. Each module here defines one as `SCENE`; docs/architecture.md shows how."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from dimo.parts.part import Part
from dimo.players import Player
from dimo.players.frame import TICKS_PER_SECOND as TICKS_PER_SECOND
from dimo.players.frame import Frame
from dimo.settings import Setting

if TYPE_CHECKING:  # so that listing a scene's settings needs no OpenGL
    from dimo.compute.air import Air
    from dimo.gpu import Gpu
    from dimo.gpu.source import Defines
    from dimo.presets import Preset
    from dimo.render.canvas import Canvas


@dataclass(frozen=True, slots=True)
class SceneEvent:
    name: str
    x: float  # in a Player's units
    y: float
    strength: float  # from 0 to 1
    player: Player | None  # who brought it about


@dataclass(slots=True)
class Stage:
    """What a Show lends its scene. The Show keeps it up to date."""

    gpu: "Gpu"  # whatever the scene takes from it is freed with the scene
    canvas: "Canvas"
    preset: "Preset"
    values: Mapping[str, Any]  # the settings as they are now, which in a morph are not yet the preset's
    count: int
    seed: int
    air: "Air"  # already stepped for the frame; shaders feel it through lib/air.glsl
    events: list[SceneEvent] = field(default_factory=list)  # until the Show takes them
    is_heard: bool = False  # whether events that cost something to find are worth announcing
    ghosts: int | None = None  # what `--ghosts` asks of a scene that steers its own

    def announce(
        self, name: str, place: complex = 0j, strength: float = 1.0, player: Player | None = None
    ) -> None:
        self.events.append(SceneEvent(name, place.real, place.imag, min(strength, 1.0), player))


class Scene(Protocol):
    """It may also have `measures`: a dict of a few numbers that it knows without asking the GPU."""

    def advance(self, frame: Frame) -> None:
        """Step `frame.ticks` ticks, then draw on the canvas. Follow `stage.count` if that has changed."""


class SceneWindow(Protocol):
    """What a scene's own keys and instruments may ask of the window. They are used only while it runs."""

    scene: Any
    preset: "Preset"
    frame_seconds: float
    pointer: tuple[float, float] | None  # in a Player's units, from the window's top left
    is_pointer_free: bool  # False while it is over a panel
    held_buttons: set[str]
    say: Callable[[str], None]

    def change(self, changes: Mapping[str, object]) -> None:
        """As the panel does, with a step to undo."""


def scene_array(*part: object, is_assignable: bool = True) -> Any:
    """A property like `positions`. The scene has `stage`, `_read(*part)` and `_write(values, *part)`."""

    def read(scene: Any) -> Any:
        scene.stage.gpu.activate()
        return scene._read(*part)

    def write(scene: Any, values: Any) -> None:
        scene.stage.gpu.activate()
        scene._write(values, *part)

    return property(read, write if is_assignable else None)


@dataclass(frozen=True)
class Counts:
    least: int
    most: int
    software: int  # a good count on a CPU
    gpu: int  # and on a mid-range graphics card
    bytes_each: int
    suits_size: bool = True  # False where particles act on each other, so that more would be another run


@dataclass(frozen=True)
class SceneType:
    name: str
    build: Callable[[Stage], Scene]
    settings: Sequence[Setting]
    counts: Counts | None = None  # None: it has no particles to count
    prepare: Callable[["Preset"], object] | None = None  # slow work for a look, done before it is shown
    # The settings that an artist reaches for first: how it answers a hand, and how fast it moves.
    answer: Sequence[str] = ()
    speed: Sequence[str] = ()
    parts: Callable[[SceneWindow], Sequence[Part]] = lambda _: ()  # its own keys and instruments
    # The shaders that differ from look to look, with their defines at a count, to be compiled ahead.
    variants: Callable[["Gpu", "Preset", int], Mapping[str, "Defines"]] = lambda *_: {}
