"""`dimo status`: how the running exhibit is doing, and how many have played."""

import json
import logging
import sys
import time
from dataclasses import asdict
from datetime import date, datetime, timedelta
from typing import Annotated, Any

from typer import Option

from dimo.cli import options
from dimo.errors import DimoError

DAYS_LISTED = 7
STOP_SECONDS = 15.0
STALE_SECONDS = 30.0


def status(
    as_json: options.AsJson = False,
    stop: Annotated[bool, Option("--stop", help="End the running exhibit.")] = False,
    new_secret: Annotated[
        bool, Option("--new-secret", help="Give the staff's page a new address, which shuts every phone out.")
    ] = False,
) -> None:
    """Report on the running exhibit. The exit status is 1 if there is none."""
    from dimo.exhibit.messages import Beat
    from dimo.exhibit.records import read_status
    from dimo.exhibit.remote.address import replace_secret, whole_address
    from dimo.exhibit.visits import read_visits, with_added

    found = read_status()
    if new_secret:
        replace_secret()
        if not as_json:
            print("The staff's page has a new secret, and its old address no longer works.")
    if stop and found:
        _stop()
        return
    report: dict[str, Any] = {"running": bool(found), **asdict(Beat()), "restarts": 0, **(found or {})}
    days, written = report.pop("unsaved_visits", {}), report.pop("time", 0)
    del report["entry"]
    if not found or (written and time.time() - written > STALE_SECONDS):
        report |= {"state": "not answering" if found else "off", "fps": 0.0}
    if fault := report.pop("remote_fault", None):
        report["faults"].append(fault)
    listening, report["remote"] = report.pop("listening", None), None
    try:
        report["remote"] = listening and whole_address(*listening)
    except DimoError as error:
        logging.warning("%s", error)
    try:
        days = with_added(read_visits(), days)
    except DimoError as error:
        logging.warning("%s", error)
    report["visits"] = [
        {"date": day, "visits": visits, "minutes_played": round(minutes, 1)}
        for day, (visits, minutes) in sorted(days.items())
        if day > (date.today() - timedelta(DAYS_LISTED)).isoformat()
    ]
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        _print(report)
    if not found and not new_secret:
        raise DimoError("No exhibit is running. Start one with `dimo exhibit`.")


def _print(report: dict[str, Any]) -> None:
    from dimo.exhibit.guard_tally import how_often
    from dimo.exhibit.hours import closed_until

    state = report["state"]
    if state == "closed":
        state = closed_until(report["opens"] and datetime.fromisoformat(report["opens"]))
    calmed = report["calmed_times"] and how_often(report["calmed_times"], report["calmed_seconds"])
    rows = {
        "State": f"{state}, up {timedelta(seconds=report.get('uptime', 0))}",
        "Process": report["pid"],
        "Playlist": report["playlist"],
        "Preset": report["preset"],
        "Picture": f"{report['fps']:.0f} fps, {report['count']:,} particles, canvas at {report['scale']:.0%}",
        "Players": f"{report['players']}, and {report['ghosts']} ghosts",
        "Camera": report["camera"],
        "Following": report["following"],
        "Music": report["listen"],
        "MIDI": report["midi"],
        "Speaker": report["speaker"],
        "Flash guard": f"calmed the picture {calmed}. The log names the presets" if calmed else "not needed",
        "Faults": f"\n{'':12}".join(report["faults"]),
        "Restarts": str(report["restarts"]),
        "Last fault": report.get("last_fault"),
        "Left out": ", ".join(report.get("skipped", ())),
        "Log": report.get("log"),
        "Staff": ", ".join(report.get("staff", ())),
        "Remote": report["remote"],
    } if report["running"] else {}  # fmt: skip
    for day in report["visits"]:
        rows[day["date"]] = f"visits: {day['visits']}, minutes played: {day['minutes_played']:.0f}"
    for name, value in rows.items():
        if value:
            print(f"{name:11} {value}")
    if report["remote"]:
        from dimo.exhibit.remote.address import for_phones

        print(for_phones(report["remote"], in_colour=sys.stdout.isatty()))


def _stop() -> None:
    from dimo.exhibit.records import is_running, write_note

    write_note("stop", "")
    deadline = time.monotonic() + STOP_SECONDS
    while is_running():
        if time.monotonic() > deadline:
            raise DimoError("The exhibit does not answer. End the supervisor_pid of `dimo status --json`.")
        time.sleep(0.1)
    print("The exhibit has ended.")
