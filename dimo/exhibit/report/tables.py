"""The figures in words, as the terminal and the page both show them."""

from collections.abc import Callable
from datetime import date
from typing import Any

from dimo.exhibit.report.figures import Figures, Report

UNKNOWN, NOTHING = "?", "-"
EMPTY = "There are no records yet. `dimo exhibit` keeps them as it runs."
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
FAULT_NAMES = {
    "crashes": ("crash or hang", "crashes or hangs"),
    "power_cuts": ("power cut", "power cuts"),
    "camera_losses": ("loss of the camera", "losses of the camera"),
}

Table = list[list[str]]  # the first row is the heading


def length(seconds: float) -> str:
    seconds = round(seconds)
    if seconds >= 36000:
        return f"{seconds / 3600:,.0f} h"
    if seconds >= 3570:
        hours, minutes = divmod(round(seconds / 60), 60)
        return f"{hours} h" + f" {minutes} min" * bool(minutes)
    if seconds >= 600:
        return f"{seconds / 60:.0f} min"
    minutes, seconds = divmod(seconds, 60)
    return f"{minutes} min" + f" {seconds} s" * bool(seconds) if minutes else f"{seconds} s"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


COLUMNS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "visits": ("Visits", "{:,}".format),
    "minutes_played": ("Played", lambda minutes: length(60 * minutes)),
    "most_players": ("Most at once", str),
    "mean_stay_seconds": ("Mean stay", length),
    "uptime": ("Uptime", lambda share: f"{100 * share:.4g}%"),
    "faults": ("Faults", "{:,}".format),
}


def said(figures: Figures, key: str) -> str:
    if figures[key] is not None:
        return COLUMNS[key][1](figures[key])
    return UNKNOWN if figures["seconds_up"] is None or (figures["visits"] and key != "uptime") else NOTHING


def label(figures: Figures) -> str:
    if "date" in figures:
        return f"{figures['date']} {WEEKDAYS[date.fromisoformat(figures['date']).weekday()][:3]}"
    return f"{figures['hour']:02}:00" if "hour" in figures else figures.get("month") or figures["year"]


def periods(title: str, rows: list[Figures]) -> Table:
    heading = [title, *(name for name, _ in COLUMNS.values())]
    return [heading, *([label(row), *(said(row, key) for key in COLUMNS)] for row in rows)]


def stay_name(stay: Figures) -> str:
    least, most = stay["from_seconds"], stay["to_seconds"]
    if not least:
        return f"Under {length(most)}"
    return f"{length(least)} to {length(most)}" if most else f"{length(least)} or more"


def stays(report: Report) -> Table:
    whole = sum(stay["visits"] for stay in report.stays) or 1
    rows = (
        [stay_name(stay), f"{stay['visits']:,}", f"{stay['visits'] / whole:.0%}"] for stay in report.stays
    )
    return [["Stay", "Visits", "Share"], *rows]


def presets(report: Report) -> Table:
    table = [["Preset", "Play a visit", "Visits", "Played", "Shown"]]
    for row in report.presets:
        name = "".join(letter if letter.isprintable() else "\ufffd" for letter in row["preset"])
        held = length(row["seconds_per_visit"]) if row["visits"] else NOTHING
        lengths = (length(60 * row[key]) for key in ("minutes_played", "minutes_shown"))
        table.append([name, held, f"{row['visits']:,}", *lengths])
    return table


def running(total: Figures) -> str:
    if total["seconds_up"] is None:
        return "Uptime and faults are unknown."
    down = f"down for {length(total['seconds_down'])}" if total["seconds_down"] else "never down"
    faults = ", ".join(counted(total[key], *names) for key, names in FAULT_NAMES.items() if total[key])
    faults = f"Faults: {faults}." if faults else "It had no faults."
    return f"The show was up for {length(total['seconds_up'])}, and {down} in opening hours. {faults}"


def caveat(report: Report) -> str:
    if not (visits := report.total["visits_without_detail"]):
        return ""
    return (
        f"For {counted(visits, 'visit')}, only the day and the time played were recorded. "
        f"The other figures leave that play out, and {UNKNOWN} means unknown."
    )
