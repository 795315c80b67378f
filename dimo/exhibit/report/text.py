"""The report for a terminal, and for a program."""

import json
from textwrap import fill

from rich.cells import cell_len

from dimo.exhibit.report import tables
from dimo.exhibit.report.figures import Report

DAYS_LISTED = 31


def as_tables(report: Report) -> str:
    """The sum comes last, where a terminal leaves it in view."""
    if not report.days:
        return tables.EMPTY
    listed = [
        tables.periods("Month", report.months if len(report.days) > DAYS_LISTED else []),
        tables.periods("Day", report.days[-DAYS_LISTED:]),
        tables.periods("Hour", report.hours_of_day),
        tables.stays(report),
        tables.presets(report),
    ]
    summary = [["From", report.days[0]["date"]], ["To", report.days[-1]["date"]]]
    summary += [[name, tables.said(report.total, key)] for key, (name, _) in tables.COLUMNS.items()]
    blocks = [_aligned(table) for table in (*listed, summary) if len(table) > 1]
    return "\n\n".join([*blocks, fill(f"{tables.running(report.total)} {tables.caveat(report)}", 79)])


def _aligned(table: tables.Table) -> str:
    first, *widths = (max(map(cell_len, column)) for column in zip(*table, strict=True))
    return "\n".join(
        "  ".join([name + " " * (first - cell_len(name)), *map(str.rjust, cells, widths)])
        for name, *cells in table
    )


def as_json_text(report: Report) -> str:
    """A row a line: json's own indenting takes seconds over ten years of hours."""
    lists = {
        "years": report.years,
        "months": report.months,
        "days": (day | {"hours": report.hours_of(day["date"])} for day in report.days),
        "hours_of_day": report.hours_of_day,
        "stays": report.stays,
        "presets": report.presets,
    }
    parts = [f'  "total": {json.dumps(report.total)}']
    for name, rows in lists.items():
        lines = ",".join(f"\n    {json.dumps(row)}" for row in rows)
        parts.append(f'  "{name}": [{lines}\n  ]')
    return "{\n" + ",\n".join(parts) + "\n}"
