"""The three families of rule. How a rule is written says which family it belongs to."""

import re
import struct
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Any, ClassVar

from dimo.errors import DimoError

LIFE_EXAMPLE = "B3/S23: the counts of neighbours, 0 to 8, that give birth (B) and that let a cell survive (S)"
ELEMENTARY_EXAMPLE = "30: a whole number from 0 to 255"
MERGELIFE_EXAMPLE = "e542-5f79-9341-f31e-6c6b-7f08-8773-7068: eight groups of four hex digits"


@dataclass(frozen=True)
class LifeRule:
    births: int  # bit n: with n neighbours
    survivals: int

    family: ClassVar[str] = "life"

    def __str__(self) -> str:
        born, survive = ("".join(str(n) for n in range(9) if bits >> n & 1) for bits in self.uniforms["rule"])
        return f"B{born}/S{survive}"

    @property
    def uniforms(self) -> dict[str, Any]:
        return {"rule": (self.births, self.survivals)}

    def mutated(self, luck: Random) -> "LifeRule":
        """Births on fewer than four neighbours stay as they are: they decide between desert and blizzard."""
        if luck.random() < 0.4:
            return LifeRule(self.births ^ 1 << luck.randint(4, 8), self.survivals)
        return LifeRule(self.births, self.survivals ^ 1 << luck.randint(0, 8))


@dataclass(frozen=True)
class ElementaryRule:
    number: int

    family: ClassVar[str] = "elementary"
    LIVELY: ClassVar = (18, 22, 26, 30, 54, 60, 62, 86, 90, 94, 102, 110, 122, 124, 126, 146, 150, 154, 182)

    def __str__(self) -> str:
        return str(self.number)

    @property
    def uniforms(self) -> dict[str, Any]:
        return {"rule": self.number}

    def mutated(self, luck: Random) -> "ElementaryRule":
        """Most of the 256 draw a line or nothing, so this goes to one that does more."""
        return ElementaryRule(luck.choice([number for number in self.LIVELY if number != self.number]))


@dataclass(frozen=True)
class MergeRule:
    code: bytes  # for each key colour, its range and its signed pull

    family: ClassVar[str] = "mergelife"

    def __str__(self) -> str:
        return self.code.hex("-", 2)

    @cached_property
    def uniforms(self) -> dict[str, Any]:
        """The groups in the order in which they are tried: limit, key colour, pull and divisor."""
        groups = [
            (2048 if reach == 255 else 8 * reach, (key + (pull < 0)) % 8, abs(pull), 127 + (pull < 0))
            for key, (reach, pull) in enumerate(struct.iter_unpack("Bb", self.code))
        ]
        groups.sort(key=lambda group: group[0])
        return {"rule": b"".join(struct.pack("4I", *group) for group in groups)}

    def mutated(self, luck: Random) -> "MergeRule":
        """A nudge to three bytes. A rule drawn afresh is nearly always a flat colour or noise."""
        code = bytearray(self.code)
        for index in luck.sample(range(len(code)), 3):
            code[index] = (code[index] + luck.choice((-1, 1)) * luck.randint(4, 20)) % 256
        return MergeRule(bytes(code))


Rule = LifeRule | ElementaryRule | MergeRule


@lru_cache(maxsize=16)
def parse_rule(text: str) -> Rule:
    word = re.sub(r"\s+", "", unicodedata.normalize("NFKC", text)).lower().removeprefix("rule")
    digits = re.sub(r"[-\u2010-\u2015\u2212]", "", word)
    if re.fullmatch(r"[0-9a-f]{32}", digits):
        return MergeRule(bytes.fromhex(digits))
    if re.fullmatch(r"[0-9]{1,3}", word) and int(word) < 256:
        return ElementaryRule(int(word))
    # Without its letters, a rule is written survivals first: 23/3.
    for form in ("b{born}/?s{survive}", "s{survive}/?b{born}", "{survive}/{born}"):
        if found := re.fullmatch(form.format(born="(?P<born>[0-8]*)", survive="(?P<survive>[0-8]*)"), word):
            return LifeRule(*(sum(1 << int(n) for n in set(found[part])) for part in ("born", "survive")))
    raise DimoError(f"automata.rule cannot be {text!r:.60}. Write one such as {_example_for(digits)}.")


def _example_for(word: str) -> str:
    if "/" in word or re.fullmatch(r"[bs][0-9bs]{0,19}", word):
        return LIFE_EXAMPLE
    if re.fullmatch(r"[0-9.]{1,8}", word):
        return ELEMENTARY_EXAMPLE
    if len(word) > 20:
        return MERGELIFE_EXAMPLE
    return f"B3/S23 (Life-like), 30 (elementary) or {MERGELIFE_EXAMPLE.partition(':')[0]} (MergeLife)"


def tidy_rule(text: str) -> str:
    return str(parse_rule(text))


def mutate_rule(text: str, luck: Random) -> str:
    return str(parse_rule(text).mutated(luck))
