"""How a setting is declared. Its check, slider, uniform, OSC address and reference all come from that."""

import math
import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cache, cached_property
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Self

from dimo.errors import DimoError, nearest
from dimo.players import COLOURS, Rgb
from dimo.system.storage import shipped


class SettingError(DimoError):
    """A fault in the setting called `name`."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def plain_name(name: str) -> str:
    """One spelling for the ways that people write a name: `Swarm.Color-By` is `swarm.colour_by`."""
    name = unicodedata.normalize("NFKC", name)  # Chinese and Japanese keyboards type wide letters
    return re.sub(r"[-\s]+", "_", name.strip().lower()).replace("color", "colour")


@dataclass(frozen=True)
class Setting:
    name: str  # table.key; in GLSL, table_key
    default: Any
    help: str
    _: KW_ONLY
    restarts: bool = False  # a change starts the scene afresh
    rebuilds: bool = False  # a change may take new memory, so nothing may drive it
    mutates: bool = True  # the mutate key may change it
    morphs: bool = True  # a morph passes through the values between; wrong where 0 means never

    glsl_type: ClassVar[str] = ""

    def parse(self, raw: object) -> Any:
        """The value that `raw` stands for, be it from TOML, Python, OSC or the command line."""
        raise NotImplementedError

    def blend(self, start: Any, end: Any, share: float) -> Any:
        return end

    @cached_property
    def uniform(self) -> str:
        return self.name.replace(".", "_")

    def declaration(self) -> str:
        return f"uniform {self.glsl_type} {self.uniform};" if self.glsl_type else ""

    def for_shader(self, value: Any) -> Any:
        return value

    @property
    def takes(self) -> str:
        """The values that it accepts, in words."""
        raise NotImplementedError

    def refusal(self, raw: object, wanted: str = "") -> DimoError:
        return SettingError(self.name, f"{self.name} must be {wanted or self.takes}, not {raw!r:.60}.")


@dataclass(frozen=True)
class Number(Setting):
    limits: tuple[float, float]  # no value outside these is accepted
    slider: tuple[float, float] | None = None  # the useful part, where that is less
    unit: str = ""
    log: bool = False  # the slider moves by ratios

    glsl_type = "float"

    @property
    def takes(self) -> str:
        return f"a number from {self.limits[0]:.12g} to {self.limits[1]:.12g}"

    def parse(self, raw: object) -> float:
        low, high = self.limits
        if isinstance(raw, str) and re.fullmatch(r"\s*[-+]?(0,\d+|\d+,\d\d?)\s*", raw):
            raw = raw.replace(",", ".")  # a decimal comma that cannot be taken for thousands
        try:
            value = float(raw) if isinstance(raw, str | Real) and not isinstance(raw, bool) else math.nan
        except (ValueError, OverflowError):
            value = math.nan
        if not low <= value <= high:
            raise self.refusal(raw)
        return value

    def blend(self, start: float, end: float, share: float) -> float:
        if self.log and start > 0 and end > 0:
            return start * (end / start) ** share
        return start + (end - start) * share


@dataclass(frozen=True)
class Whole(Number):
    glsl_type = "int"

    @property
    def takes(self) -> str:
        return super().takes.replace("number", "whole number")

    def parse(self, raw: object) -> int:
        value = super().parse(raw)
        if value != int(value):
            raise self.refusal(raw)
        return int(value)

    def blend(self, start: float, end: float, share: float) -> float:
        return end


@dataclass(frozen=True)
class Toggle(Setting):
    glsl_type = "bool"
    takes = "true or false"

    def parse(self, raw: object) -> bool:
        word = str(raw).strip().lower().removesuffix(".0")
        if word not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
            raise self.refusal(raw)
        return word in ("true", "on", "yes", "1")


@dataclass(frozen=True)
class Choice(Setting):
    """In GLSL an int, with a constant for each option: `swarm_birth == SWARM_BIRTH_RING`."""

    options: tuple[str, ...]

    glsl_type = "int"

    @property
    def takes(self) -> str:
        return f"one of {', '.join(self.options)}"

    def parse(self, raw: object) -> str:
        word = plain_name(str(raw))
        if word not in self.options:
            raise SettingError(self.name, f"{self.name} cannot be {raw!r:.60}. {nearest(word, self.options)}")
        return word

    def declaration(self) -> str:
        constants = (f"{self.uniform}_{option} = {n}".upper() for n, option in enumerate(self.options))
        return f"{super().declaration()} const int {', '.join(constants)};"

    def for_shader(self, value: str) -> int:
        return self.options.index(value)


@dataclass(frozen=True)
class Colour(Setting):
    """A display colour: three values from 0 to 1."""

    glsl_type = "vec3"
    takes = 'a colour such as "#ff8000", [1, 0.5, 0] or [255, 128, 0]'

    def parse(self, raw: object) -> Rgb:
        parts: Any = () if isinstance(raw, dict | bytes) else raw
        if isinstance(raw, str):
            word = raw.strip().lower()
            if word in COLOURS:
                return COLOURS[word]
            if digits := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", word):
                full = digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1])
                parts = [byte / 255 for byte in bytes.fromhex(full)]
            else:
                parts = word.removeprefix("rgb").strip("[]()").replace(",", " ").split()
        try:
            red, green, blue = values = [float(part) for part in parts]
        except (TypeError, ValueError, OverflowError):
            values = [math.nan]
        if all(0 <= value <= 1 for value in values):
            return red, green, blue
        if all(0 <= value <= 255 and value.is_integer() for value in values):
            return red / 255, green / 255, blue / 255
        raise self.refusal(raw)

    def blend(self, start: Rgb, end: Rgb, share: float) -> tuple[float, ...]:
        return tuple(a + (b - a) * share for a, b in zip(start, end, strict=True))


@dataclass(frozen=True)
class Text(Setting):
    tidy: Callable[[str], str] = str  # returns the text in its usual form, or raises DimoError
    mutate: Callable[[str, Random], str] | None = None  # returns a nearby value, for the mutate key

    MAX_LENGTH: ClassVar[int] = 1000

    @property
    def takes(self) -> str:
        return "text"

    def parse(self, raw: object) -> str:
        text = str(raw)
        if type(raw) not in (str, int) or len(text) > self.MAX_LENGTH or re.search("[\0\ud800-\udfff]", text):
            raise self.refusal(raw, f"text of at most {self.MAX_LENGTH} characters")
        try:
            return self.tidy(text)
        except DimoError as error:
            raise SettingError(self.name, str(error)) from None


@dataclass(frozen=True)
class File(Text):
    """Names a file beside the preset. Empty for none."""

    suffixes: tuple[str, ...] = ()
    is_used: Callable[[Any], bool] = lambda _: True  # a file goes only with a Preset that uses it

    @property
    def takes(self) -> str:
        return f"a file ({', '.join(self.suffixes)})"

    def parse(self, raw: object) -> str:
        return super().parse(str(raw) if isinstance(raw, Path) else raw)

    def built_ins(self) -> dict[str, Path]:
        return {}

    def check(self, path: Path) -> None:
        """Refuses a damaged file, or one of another kind, while the last good preset can still stay."""
        self.content(path)

    def content(self, path: Path) -> bytes:
        """What a copy of the file holds."""
        raise NotImplementedError

    def suffix_of_copy(self, path: Path) -> str:
        return path.suffix if path.suffix.lower() in self.suffixes else self.suffixes[0]


@dataclass(frozen=True)
class Picture(File):
    suffixes: tuple[str, ...] = (".png", ".jpg", ".jpeg", ".webp")

    def check(self, path: Path) -> None:
        from dimo.system.pictures import bare_pixels  # slow to import

        bare_pixels(path)

    def content(self, path: Path) -> bytes:
        from dimo.system.pictures import bare_png

        return bare_png(path)

    def suffix_of_copy(self, path: Path) -> str:
        return ".png"


@dataclass(frozen=True)
class Font(File):
    suffixes: tuple[str, ...] = (".ttf", ".otf", ".ttc")

    def content(self, path: Path) -> bytes:
        from dimo.system.fonts import font_bytes  # slow to import

        return font_bytes(path)


@dataclass(frozen=True, kw_only=True)
class Glsl(File):
    """Names a file with one GLSL function: a built-in one, or one beside the preset.

    `swarm.force` defines `force()`, is what `#include "force"` brings in, and adds `force.*` settings.
    """

    built_in: str  # the folder under shaders/
    used_by: str  # the shader that includes it
    suffixes: tuple[str, ...] = (".glsl",)

    @property
    def function(self) -> str:
        return self.name.partition(".")[2]

    @property
    def takes(self) -> str:
        return f"a .glsl file, or one of {', '.join(self.built_ins())}"

    def parse(self, raw: object) -> str:
        value = super().parse(raw)
        return plain_name(value) if plain_name(value) in self.built_ins() else value

    def built_ins(self) -> dict[str, Path]:
        return _built_ins(self.built_in)


@cache
def _built_ins(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("shaders") / folder).glob("*.glsl"))}


@dataclass(frozen=True)
class Parsed(Setting):
    """A list, a table or whatever else has a function of its own to read it."""

    read: Callable[[Any], Any]  # returns the value, or raises DimoError

    def parse(self, raw: object) -> Any:
        try:
            return self.read(raw)
        except DimoError as error:
            is_named = str(error).startswith(self.name)
            raise SettingError(self.name, str(error) if is_named else f"{self.name}: {error}") from None


def parse_list(raw: object, read_item: Callable[[Any], Any], least: int, most: int) -> tuple[Any, ...]:
    if not isinstance(raw, list | tuple) or not least <= len(raw) <= most:
        raise DimoError(f"{raw!r:.60} must be a list of {'up to ' * (least < most)}{most}.")
    return tuple(map(read_item, raw))


def parse_table(raw: object, settings: Iterable[Setting], others: Iterable[str] = ()) -> dict[str, Any]:
    """The checked values of the keys that a table gives. A misspelt key may also be one of the `others`."""
    known = {setting.name.rpartition(".")[2]: setting for setting in settings}
    if not isinstance(raw, dict):
        raise DimoError(f"{raw!r:.60} must be a table, with keys from {', '.join(known)}.")
    values: dict[str, Any] = {}
    for key, each in zip(map(plain_name, raw), raw.values(), strict=True):
        if key not in known:
            raise DimoError(f"there is no key {key!r:.60} here. {nearest(key, (*known, *others))}")
        if key in values:
            raise DimoError(f"{key} is given twice. Remove one.")
        values[key] = None if each is None else known[key].parse(each)
    return values


def lift_strays(tables: dict[str, Any], table: str, keys: Container[str]) -> None:
    """A line added at a file's end lands in its last table. This moves such `keys` up out of `table`."""
    found: Any = next((raw for name, raw in tables.items() if plain_name(name) == table), [])
    for inner in found if isinstance(found, list) else [found]:
        for key in [key for key in inner if plain_name(key) in keys] if isinstance(inner, dict) else ():
            if plain_name(key) in map(plain_name, tables):
                raise DimoError(f"{plain_name(key)} is given twice. Remove one.")
            tables[plain_name(key)] = inner.pop(key)


def declared(setting: Setting) -> Any:
    """A field of a Table. One whose default is no valid value has to be given."""
    return field(default=setting.default, metadata={"setting": setting})


@dataclass(frozen=True)
class Table:
    """A TOML table as a dataclass of `declared` fields, which are checked however it is made."""

    def __post_init__(self) -> None:
        vars(self).update(parse_table(vars(self), (each.metadata["setting"] for each in fields(self))))

    @classmethod
    def parse(cls, raw: object, others: Iterable[str] = ()) -> Self:
        settings = (each.metadata["setting"] for each in fields(cls))
        return raw if isinstance(raw, cls) else cls(**parse_table(raw, settings, others))

    def with_changes(self, **changes: Any) -> Self:
        return replace(self, **changes)
