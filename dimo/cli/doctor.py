"""`dimo doctor`: is this machine ready?"""

import json
from dataclasses import asdict

from typer import Exit

from dimo.cli import options


def doctor(
    camera: options.CameraSource = None,
    listen: options.Listen = None,
    midi: options.MidiName = None,
    sound: options.Sound = None,
    speaker: options.Speaker = None,
    as_json: options.AsJson = False,
) -> None:
    """Check the graphics, monitors, camera, sound, sleep and files. The exit status is 1 for a problem."""
    from dimo.exhibit.checks import findings

    rows = []
    for topic, finding in findings(camera, listen, midi, sound, speaker):
        rows.append({"topic": topic.lower(), **asdict(finding)})
        if not as_json:
            print(f"{finding.level:8} {topic:9} {finding.text}", flush=True)
            if finding.remedy:
                print(f"{'':18} {finding.remedy}")
    if as_json:
        print(json.dumps(rows, indent=2))
    if any(row["level"] == "problem" for row in rows):
        raise Exit(1)
