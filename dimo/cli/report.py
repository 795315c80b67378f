"""`dimo report`: how the exhibit has been used, and how well it has run."""

from pathlib import Path
from typing import Annotated

from typer import Option

from dimo.cli import options


def report(
    as_json: options.AsJson = False,
    out: Annotated[Path | None, Option(metavar="FILE.html", help="Write one page with charts.")] = None,
) -> None:
    """Report the visits, stays, presets, uptime and faults, by day and hour."""
    from dimo.exhibit.ledger import visits_path
    from dimo.exhibit.report.figures import read_report
    from dimo.exhibit.report.page import as_page
    from dimo.exhibit.report.text import as_json_text, as_tables
    from dimo.system.storage import write_atomically

    if out:
        from dimo.cli.recording import check_destination

        check_destination(out, [visits_path()], (".html", ".htm"))
    found = read_report()
    if out:
        write_atomically(out, as_page(found))
    if as_json:
        print(as_json_text(found))
    else:
        print(f"Wrote {out}." if out else as_tables(found))
