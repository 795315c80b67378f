"""An artist's GLSL file: one function, whose annotated uniforms become settings.

uniform float amount = 0.5;           // 0 to 2: What it does
uniform vec3 tint = vec3(1, 0.5, 0);  // A vec3 is a colour
"""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from dimo.errors import DimoError
from dimo.settings import Colour, Number, Setting, Toggle, Whole, plain_name
from dimo.system.slips import odd_character
from dimo.system.storage import read_text

GROUPED = r"[1-9]\d{0,2}(?:[, _'\u2019]\d{3})+(?!\d)(?:\.\d+)?"  # 1,000
FACTORS = {"k": 1e3, "K": 1e3, "M": 1e6, "pi": math.pi, "PI": math.pi, "\u03c0": math.pi, "TAU": math.tau}
FACTOR = rf"(?:\s*\*\s*)?(?-i:({'|'.join(FACTORS)}))\b"
NUMBER = rf"([-+]?)(?:({GROUPED})|((?:\d+(?:,\d+|\.\d*)?|\.\d+)(?:e[-+]?\d+)?))(?:{FACTOR})?"
UNIFORM = re.compile(
    r"\s*uniform\s+(float|int|bool|vec3)\s+([a-zA-Z]\w*)\s*=([^;]+);\s*(?://(.*))?", re.ASCII
)
RANGE = re.compile(
    rf"\s*(?P<low>{NUMBER})\s*(?:to|\.\.)\s*(?P<high>{NUMBER})(?P<log>\s+log\b)?(?P<rest>.*)", re.IGNORECASE
)
MORE_OF_A_NUMBER = re.compile(r"[.,_'\u2019]\d|\s*[*/^]\s*\d|\s*(thousand|million)\b")
VARIABLE = re.compile(r"(?<![.\w])\w+\b(?!\s*\()")  # not p.age, nor pull(p): a uniform may share such a name
EXAMPLE = "uniform float amount = 0.5; // 0 to 2: What it does"
SIGNATURES = {"force": "vec2 force(Particle p)", "palette": "vec3 palette(float phase)"}
# Every name that dimo adds to a force's shader starts with one of these, to spare a saved file's own.
FAMILIES = ("air", "body", "chart", "law", "quick")


@dataclass(frozen=True)
class Snippet:
    path: Path
    code: str  # line for line as in the file, with its uniforms under their settings' names
    settings: tuple[Setting, ...]
    text: str = ""  # the file as it was read


def read_snippet(path: Path, function: str) -> Snippet:
    original = read_text(path)
    # Code that was copied from a web page has no-break spaces, and some with no width.
    text = re.sub(r"[^\S\n]", " ", re.sub("[\u200b-\u200f\u2060\ufeff]", "", original))
    # Block comments go first, since they may hide a uniform; their line breaks stay.
    text = re.sub(r"(//[^\n]*)|/\*.*?(?:\*/|\Z)", _line_comment_or_breaks, text, flags=re.DOTALL)
    lines = text.split("\n")
    settings: dict[str, Setting] = {}
    uniforms: dict[str, str] = {}  # the settings' GLSL names, by the file's own
    for index, line in enumerate(lines):
        if odd := odd_character(line.partition("//")[0]):
            raise DimoError(f"{path}:{index + 1}: {odd[1]}")
        if re.match(r"\s*uniform\b", line):
            try:
                name, setting = _read_uniform(line, function)
            except DimoError as error:
                raise DimoError(f"{path}:{index + 1}: {error}") from None
            if setting.name in settings:
                raise DimoError(f"{path}:{index + 1}: there is already a uniform called {name}. Rename one.")
            settings[setting.name], uniforms[name], lines[index] = setting, setting.uniform, ""
    code = re.sub(r"//.*|#version\b.*", "", "\n".join(lines))
    _check_shape(code, path, function)
    code = VARIABLE.sub(lambda word: uniforms.get(word[0], word[0]), code)
    return Snippet(path, _apart_from_dimos(code), tuple(settings.values()), original)


def _apart_from_dimos(code: str) -> str:
    """Renames what the file itself declares in one of the FAMILIES, so that it hides dimo's."""
    depth, own = 0, set()
    for token in re.finditer(r"#\s*define\s+(\w+).*|(\w+)|([({])|([)}])", code):
        depth += bool(token[3]) - bool(token[4])
        if (name := token[1] or (not depth and token[2])) and name.partition("_")[0] in FAMILIES:
            own.add(name)
    return re.sub(r"\w+", lambda word: f"own_{word[0]}" if word[0] in own else word[0], code)


def _check_shape(code: str, path: Path, function: str) -> None:
    """Refuses what the compiler would blame on the file that includes this one."""

    def fault(at: int, what: str) -> DimoError:
        line = code.count("\n", 0, at) + 1
        return DimoError(f"{path}:{line}: {what}")

    if not defines(code, function):
        raise DimoError(f"{path} has no function called {function}(). Start from a copy of a built-in file.")
    if signature := SIGNATURES.get(function):
        result, _, argument, _ = re.findall(r"\w+", signature)
        if not re.search(rf"\b{result}\s+{function}\s*\([\w\s]*\b{argument}\s+\w+\s*\)", code):
            raise fault(code.rfind(function), f"the function must be {signature}.")
    opened = []
    for brace in re.finditer("[{}]", code):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            opened.pop()
    if opened:
        raise fault(opened[-1], "this { is never closed. Add its }.")
    if include := re.search(r'#include\s+"(?!\w[\w/]*\.glsl")', code):
        raise fault(include.start(), 'only dimo\'s own files can be included, such as "lib/random.glsl".')


def defines(code: str, function: str) -> bool:
    return bool(re.search(rf"\b{function}\s*\(", code))


def _line_comment_or_breaks(comment: re.Match[str]) -> str:
    return comment[1] or " " + "\n" * comment[0].count("\n")


def _limits(span: re.Match[str]) -> tuple[float, float] | None:
    low, high = _number(span["low"]), _number(span["high"])
    return (low, high) if -1e9 <= low < high <= 1e9 and not MORE_OF_A_NUMBER.match(span["rest"]) else None


def _number(written: str) -> float:
    sign, grouped, plain, factor = re.findall(NUMBER, written, re.IGNORECASE)[0]
    digits = re.sub(r"[^\d.]", "", grouped) or plain.replace(",", ".")
    return float(sign + digits) * FACTORS.get(factor, 1)


def _read_uniform(line: str, table: str) -> tuple[str, Setting]:
    found = UNIFORM.fullmatch(line)
    if ";" not in line.partition("//")[0]:
        raise DimoError(f"a uniform needs a semicolon, before its comment, such as: {EXAMPLE}")
    if not found:
        raise DimoError(f"a uniform is a float, int, bool or vec3 with a default, such as: {EXAMPLE}")
    kind, name, default, note = found[1], found[2], found[3].strip(), (found[4] or "").strip()
    key = f"{table}.{plain_name(name)}"
    setting: Setting
    if kind == "bool":
        setting = Toggle(key, None, note)
    elif kind == "vec3":
        parts = re.sub(r"(?<=[\d.])f", "", default.removeprefix("vec3").strip(" ()"))
        setting, default = Colour(key, None, note), parts if "," in parts else f"{parts} {parts} {parts}"
    elif (span := RANGE.fullmatch(note)) and (limits := _limits(span)):
        number = Whole if kind == "int" else Number
        setting = number(key, None, span["rest"].lstrip(" :,."), limits, log=bool(span["log"]))
        default = default.removesuffix("f")
    else:
        raise DimoError(
            f"{name} needs its range, low to high, as two plain numbers in a comment, such as: {EXAMPLE}"
        )
    return name, replace(setting, default=setting.parse(default))
