"""The report as one page, with no script and nothing to fetch."""

from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

from dimo.exhibit.report import charts, tables
from dimo.exhibit.report.figures import Figures, Report

RECENT_DAYS, MOST_DAYS, MOST_MONTHS = 31, 92, 144  # as bars
PRESETS_RANKED = 7
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_page(report: Report) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    body = _body(report) if report.days else f"<p>{tables.EMPTY.replace('`', '')}</p></header>"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>dimo: visitors and uptime</title><style>\n{style}</style></head>\n"
        f"<body><main><header><h1>Visitors and uptime</h1>{body}</main></body></html>\n"
    )


def _body(report: Report) -> str:
    first, last = (date.fromisoformat(report.days[at]["date"]) for at in (0, -1))
    span = " to ".join(f"{day.day} {day:%B} {day.year}" for day in sorted({first, last}))
    tiles = "".join(
        f"<div><dt>{name}</dt><dd>{charts.cell(tables.said(report.total, key))}</dd></div>"
        for key, (name, _) in tables.COLUMNS.items()
    )
    caveat = tables.caveat(report)
    return "\n".join([
        f'<p>{span}</p></header><dl class="tiles">{tiles}</dl>',
        f'<p class="note">{caveat}</p>' if caveat else "",
        _section("Visits", _visits(report, first, last), "wide"),
        _section("When people come", _hours(report), "wide"),
        _section("How long they stay", _stays(report)),
        _section("Which presets hold them", _presets(report)),
        _section("Uptime and faults", _uptime(report, last), "wide"),
        _section("All the figures", _all_figures(report), "wide"),
        "<footer>A group, or an unbroken queue, is one visit. Ghosts are not counted. "
        "Closed hours are not downtime. No picture is stored.</footer>",
    ])  # fmt: skip


def _section(title: str, content: str, kind: str = "") -> str:
    return (
        f'<section class="{kind}"><h2>{title}</h2>{content or "<p>This has not been recorded.</p>"}</section>'
    )


def _timeline(report: Report, first: date, last: date) -> tuple[str, list[tuple[str, Figures | None]]]:
    """Every day, month or year from `first` to `last`, whichever fit a chart, and what they are called."""
    months = range(12 * first.year + first.month - 1, 12 * last.year + last.month)
    if (last - first).days < MOST_DAYS:
        key, rows = "date", report.days
        days = (first + timedelta(later) for later in range((last - first).days + 1))
        names = {str(day): f"{day.day} {day:%b}" for day in days}
    elif len(months) <= MOST_MONTHS:
        key, rows = "month", report.months
        starts = (date(month // 12, month % 12 + 1, 1) for month in months)
        names = {str(day)[:7]: f"{day:%b} {day.year}" for day in starts}
    else:
        key, rows = "year", report.years
        names = {f"{year:04}": str(year) for year in range(first.year, last.year + 1)}
    found = {row[key]: row for row in rows}
    return key.replace("date", "day"), [(name, found.get(period)) for period, name in names.items()]


def _visits(report: Report, first: date, last: date) -> str:
    if first == last and report.hours_of_day and not report.total["visits_without_detail"]:
        found = {row["hour"]: row["visits"] for row in report.hours_of_day}
        return charts.columns(
            [(f"{hour:02}:00", found.get(hour, 0)) for hour in range(24)], "Visits each hour"
        )
    starts = [first, last - timedelta(RECENT_DAYS - 1)] if (last - first).days >= MOST_DAYS else [first]
    timelines = (_timeline(report, start, last) for start in starts)
    return "".join(
        charts.columns([(name, row["visits"] if row else 0) for name, row in rows], f"Visits each {unit}")
        for unit, rows in timelines
    )


def _hours(report: Report) -> str:
    if not report.hours:
        return ""
    recent = {}
    for day in sorted(report.hours)[-7:]:
        visits = {row["hour"]: row["visits"] for row in report.hours_of(day) or ()}
        recent[f"{date.fromisoformat(day):%a} {int(day[-2:])}"] = [visits.get(hour) for hour in range(24)]
    grids = charts.hour_grid({**recent}, "Visits each hour, on the latest days")
    if len(report.hours) > len(recent):
        week = {name[:3]: row for name, row in zip(tables.WEEKDAYS, report.week, strict=True)}
        grids += charts.hour_grid({**week}, "Mean visits each hour, by weekday")
    return grids


def _stays(report: Report) -> str:
    if not report.stays:
        return ""
    rows = zip(tables.stays(report)[1:], report.stays, strict=True)
    bars = [(name, stay["visits"], f"{visits} ({share})") for (name, visits, share), stay in rows]
    return f"<p>Visits, by the time from first move to last</p>{charts.ranking(bars)}"


def _presets(report: Report) -> str:
    if not report.presets:
        return ""
    rows = zip(tables.presets(report)[1 : PRESETS_RANKED + 1], report.presets, strict=False)
    bars = [
        (name, preset["seconds_per_visit"] or 0, f"{held} ({tables.counted(preset['visits'], 'visit')})")
        for (name, held, *_), preset in rows
    ]
    bars = [(name, value, words if value else "no visits") for name, value, words in bars]
    return f"<p>The mean time that a visit plays on each</p>{charts.ranking(bars, 'warm')}"


def _uptime(report: Report, last: date) -> str:
    words = f'<p class="lead">{tables.running(report.total)}</p>'
    if not report.total["faults"] and not report.total["seconds_down"]:
        return words
    unit, rows = _timeline(report, date.fromisoformat(min(report.hours)), last)
    for key, what, scale in (("seconds_down", "Minutes down", 60), ("faults", "Faults", 1)):
        bars = [(name, row[key] / scale if row and row[key] is not None else None) for name, row in rows]
        words += charts.columns(
            bars, f"{what} each {unit}" + ". Grey has no record" * any(v is None for _, v in bars), "faults"
        )
    return words


def _all_figures(report: Report) -> str:
    listed = {
        "By year": tables.periods("Year", report.years if len(report.years) > 1 else []),
        "By month": tables.periods("Month", report.months if len(report.months) > 1 else []),
        "By hour of the day": tables.periods("Hour", report.hours_of_day),
        "By preset": tables.presets(report),
    }
    years = [
        (f"By day, in {year}", tables.periods("Day", list(days)))
        for year, days in groupby(reversed(report.days), lambda day: day["date"][:4])
    ]
    parts = [charts.folded(name, charts.table(rows, name)) for name, rows in listed.items() if rows[1:]]
    days = "".join(charts.folded(name, charts.table(rows, name)) for name, rows in years)
    return "".join(parts) + (charts.folded("By day", days) if len(years) > 2 else days)
