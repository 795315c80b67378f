"""Charts and tables as HTML. Only bars are SVG, so that words keep their size at any width."""

import math
from collections.abc import Sequence
from html import escape

from dimo.exhibit.report.tables import NOTHING, UNKNOWN, Table

SHADES = 5
FEWEST_SLOTS = 7  # so that one day is a bar, not a wall
SPOKEN = {UNKNOWN: "unknown", NOTHING: "none"}


def unseen(text: str) -> str:
    """For a screen reader."""
    return f'<span class="unseen">{escape(text)}</span>'


def cell(text: str) -> str:
    return f'<span aria-hidden="true">{text}</span>{unseen(SPOKEN[text])}' if text in SPOKEN else escape(text)


def table(rows: Table, name: str) -> str:
    head = "".join(f'<th scope="col">{escape(text)}</th>' for text in rows[0])
    body = "\n".join(
        f'<tr><th scope="row">{escape(first)}</th>{"".join(f"<td>{cell(text)}</td>" for text in rest)}</tr>'
        for first, *rest in rows[1:]
    )
    return (
        f'<div class="scroll" role="group" aria-label="{escape(name)}" tabindex="0"><table>'
        f'<caption class="unseen">{escape(name)}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody>'
        "</table></div>"
    )


def folded(name: str, content: str) -> str:
    return f"<details><summary>{escape(name)}</summary>{content}</details>"


def columns(bars: Sequence[tuple[str, float | None]], what: str, kind: str = "") -> str:
    """A bar for each name, and a grey strip where the value is unknown."""
    name, highest = max(bars, key=lambda bar: bar[1] or 0)
    top = _round_above(highest or 0)
    slots = max(len(bars), FEWEST_SLOTS)
    margin = (slots - len(bars)) / 2
    shapes = []
    for at, (title, value) in enumerate(bars):
        if value is None:
            shapes.append(f'<rect class="unknown" x="{at + margin}" y="92" width="1" height="8"/>')
        elif value:
            height = max(100 * value / top, 1)
            place = f'x="{at + margin + 0.12:.2f}" y="{100 - height:.1f}" width=".76" height="{height:.1f}"'
            shapes.append(f"<rect {place}><title>{escape(title)}: {_short(value)}</title></rect>")
    named = sorted({0, len(bars) // 2, len(bars) - 1} if len(bars) >= FEWEST_SLOTS else {0, len(bars) - 1})
    names = [f"<span>{escape(bars[at][0])}</span>" for at in named]
    axis = "".join(names) if len(bars) >= FEWEST_SLOTS else f"<span>{' to '.join(names)}</span>"
    scale = "".join(f"<span>{mark:,}</span>" for mark in (top, top // 2, 0))
    summary = escape(f"{what}. The most is {_short(highest or 0)}: {name}.")
    return (
        f'<figure class="columns {kind}"><figcaption>{escape(what)}</figcaption>'
        f'<div class="scale" aria-hidden="true">{scale}</div>'
        f'<svg viewBox="0 0 {slots} 100" preserveAspectRatio="none" role="img" aria-label="{summary}">'
        f'<path d="M0 0H{slots}M0 50H{slots}M0 100H{slots}"/>{"".join(shapes)}</svg>'
        f'<div class="axis" aria-hidden="true">{axis}</div></figure>'
    )


def ranking(rows: Sequence[tuple[str, float, str]], kind: str = "") -> str:
    """Each row is a name, the length of its bar, and that in words."""
    longest = max(value for _, value, _ in rows) or 1
    items = "".join(
        f'<li><bdi>{escape(name)}</bdi> <span class="value">{cell(words)}</span>'
        f'<svg aria-hidden="true"><rect width="{value / longest:.1%}" height="100%" rx="4"/></svg></li>'
        for name, value, words in rows
    )
    return f'<ol class="ranking {kind}">{items}</ol>'


def hour_grid(rows: dict[str, Sequence[float | None]], what: str) -> str:
    """Visits in each hour of each named row, as shades. None is an hour without a record."""
    known = [hour for hour in range(24) if any(row[hour] is not None for row in rows.values())]
    hours = range(known[0], known[-1] + 1)
    most = max(visits or 0 for row in rows.values() for visits in row)
    every = 1 if len(hours) <= 12 else 3
    head = "".join(f'<th scope="col">{unseen(f"{hour}:00") if hour % every else hour}</th>' for hour in hours)
    body = ""
    for name, row in rows.items():
        body += f'<tr><th scope="row">{escape(name)}</th>'
        for hour in hours:
            if (visits := row[hour]) is None:
                body += f"<td>{unseen('no record')}</td>"
            else:
                shade = math.ceil(SHADES * visits / (most or 1))
                title = f"{escape(name)}, {hour}:00: {_short(visits)}"
                count = f'<span class="count">{_short(visits)}</span>'
                body += f'<td class="shade{shade}" title="{title}">{count}</td>'
        body += "</tr>"
    key = "".join(f'<i class="shade{shade}"></i>' for shade in range(SHADES + 1))
    is_roomy = len(hours) <= 10  # for the numbers, on a phone
    return (
        f'<table class="grid{" roomy" * is_roomy}"><caption>{escape(what)}</caption>'
        f'<thead><tr><th scope="col">{unseen("Day")}</th>{head}</tr></thead><tbody>{body}</tbody></table>'
        f'<p class="key" aria-hidden="true">0 {key} {_short(most)}</p>'
    )


def _short(value: float) -> str:
    return f"{round(value, 1):g}" if value < 10 else f"{value:,.0f}"


def _round_above(value: float) -> int:
    """The top of a scale, whose half is a whole number too."""
    power = 10 ** max(len(str(int(value))) - 2, 0)
    return next(
        top
        for step in (2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 50, 60, 80, 100)
        if (top := step * power) >= value
    )
