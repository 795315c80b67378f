"""Turns a file under shaders/ into one GLSL source, and a compiler's complaint back into a file and line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from dimo.presets.snippets import Snippet
from dimo.settings import Setting
from dimo.system.storage import shipped

Defines = tuple[tuple[str, object], ...]

INCLUDE = re.compile(r'\s*#include\s+"([^"]+)"')
RESOURCE = re.compile(
    r"(?:layout\s*\(.*?\)|\w|\s)*?\b(?:(buffer)\s+(\w+)\s*\{|[iu]?(image|sampler)\w+\s+(\w+)\s*;)"
)
# Mesa and AMD write 0:12, NVIDIA 0(12).
COMPLAINT = re.compile(r"\b0[:(](\d+)\)?(?:\(\d+\))?\s*:\s*(.*)")


@dataclass
class Source:
    lines: list[str] = field(default_factory=list)
    origins: list[tuple[Path, int]] = field(default_factory=list)
    bindings: dict[str, tuple[str, int]] = field(default_factory=dict)  # name: buffer, image or sampler; unit

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def explain(self, log: str) -> str:
        """The first error in a compiler's log, with the file and line that it came from."""
        for line in log.splitlines():
            if "error" in line.lower() and (found := COMPLAINT.search(line)):
                path, number = self.origins[min(int(found[1]), len(self.origins)) - 1]
                return f"{path}:{number}: {found[2].strip()}"
        return " ".join(log.split())


def assemble(
    name: str | Path,
    settings: Iterable[Setting] = (),
    snippets: Mapping[str, Snippet] | None = None,
    defines: Defines = (),
) -> Source:
    """Expands includes (each once), declares the settings that are used, and numbers the bindings."""
    root = shipped("shaders") / name
    body: list[tuple[str, Path, int]] = []
    seen = set()

    def expand(path: Path, code: str) -> None:
        for number, line in enumerate(code.split("\n"), 1):
            if not (include := INCLUDE.match(line)):
                body.append((line.partition("//")[0].rstrip(), path, number))
            elif include[1] not in seen:
                seen.add(include[1])
                included = shipped("shaders") / include[1]
                if snippet := (snippets or {}).get(include[1]):
                    expand(snippet.path, snippet.code)
                elif included.is_file():
                    expand(included, _read(included))
                else:
                    body.append((f"#error there is no {include[1]} to include", path, number))

    expand(root, _read(root))
    words = set(re.findall(r"\w+", "\n".join(line for line, _, _ in body)))
    header = ["#version 430", *(setting.declaration() for setting in settings if setting.uniform in words)]
    words.update(re.findall(r"\w+", " ".join([*header, *(str(value) for _, value in defines)])))
    # After the declarations, so that a define of a setting's name fixes that setting.
    # One that nothing uses is left out, or the driver would compile the same shader anew for each value.
    header += [f"#define {key} {value}" for key, value in defines if key in words]
    source = Source(header, [(root, 1)] * len(header))
    for line, path, number in body:
        if ("buffer" in line or "uniform" in line) and (resource := RESOURCE.match(line)):
            kind = resource[1] or resource[3]
            unit = sum(other == kind for other, _ in source.bindings.values())
            source.bindings[resource[2] or resource[4]] = (kind, unit)
            line = f"layout({'std430, ' * (kind == 'buffer')}binding = {unit}) {line}"
        source.lines.append(line)
        source.origins.append((path, number))
    return source


@cache
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
