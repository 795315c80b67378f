import csv
import json
import shutil
import subprocess
import sys
from datetime import date, datetime, timedelta
from html.parser import HTMLParser
from pathlib import Path

import pytest

from dimo.cli.report import report
from dimo.errors import DimoError
from dimo.exhibit.ledger import Ledger, visits_path
from dimo.exhibit.report import report_page
from dimo.exhibit.report.figures import read_report
from dimo.exhibit.report.tables import length
from dimo.exhibit.visits import Visits

RELEASED = Path(__file__).parents[1] / "released/0.1/visits.csv"
NAME = '<script>alert("é")</script>[red]\x1b[2J'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def released(home):
    home.mkdir()
    shutil.copy(RELEASED, visits_path())


@pytest.fixture
def upgraded(released):
    ledger = Ledger()
    visits = Visits(ledger)
    for start, preset, players, seconds in ((0, NAME, 3, 90), (4000, "fire", 1, 30), (2e6, "fire", 2, 15)):
        for now in range(int(start), int(start) + seconds):
            moment = datetime(2030, 1, 4, 10) + timedelta(seconds=now)
            visits.see(players, preset, now, 1, moment)
            ledger.count(moment, seconds_up=1)
    ledger.count(moment, seconds_down=15, crashes=1)
    ledger.save()


def test_the_releases_rows_are_whole_and_the_rest_unknown(released, capsys):
    report(as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert [(day["date"], day["visits"], day["minutes_played"]) for day in found["days"]] == [
        ("2030-01-02", 2, 2.0),
        ("2030-01-03", 1, 0.75),
    ]
    for row in (found["total"], *found["days"]):
        assert {row[key] for key in ("most_players", "mean_stay_seconds", "uptime", "faults")} == {None}
    report()
    assert "2030-01-03 Thu 1 45 s ? ? ? ?" in " ".join(capsys.readouterr().out.split())
    assert "Uptime and faults are unknown" in report_page()


def test_the_command_gives_json_and_a_page(upgraded, tmp_path):
    command = [sys.executable, "-m", "dimo", "report", "--json", "--out", tmp_path / "report.html"]
    found = json.loads(subprocess.check_output(command))
    figures = ("visits", "minutes_played", "most_players", "mean_stay_seconds", "uptime", "faults")
    assert [found["total"][key] for key in figures] == [6, 5.0, 3, 45, 0.9, 1]
    assert [(hour["hour"], hour["visits"]) for hour in found["days"][2]["hours"]] == [(10, 1), (11, 1)]
    assert [(row["preset"], row["seconds_per_visit"]) for row in found["presets"]] == [
        (NAME, 90),
        ("fire", 22),
    ]
    assert (tmp_path / "report.html").read_text("utf-8") == report_page()


def test_names_stay_text_and_the_page_needs_nothing_else(upgraded, capsys):
    report()
    page, shown = Page(report_page()), NAME.replace("\x1b", "\ufffd")
    assert shown in capsys.readouterr().out and shown in page.text
    assert not page.tags & {"script", "link", "img"} and "url(" not in page.text
    assert not {name for name, _ in page.attributes} & {"src", "href", "style"}
    assert ("aria-label", "Visits each day. The most is 2: 2 Jan.") in page.attributes


def test_every_file_saved_by_a_spreadsheet_gives_the_same_report(upgraded, home):
    before = report_page()
    for path in home.rglob("*.csv"):
        heading, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
        rows = [
            [f"{date.fromisoformat(day):%d/%m/%Y}", *(c.replace(".", ",") for c in rest)]
            for day, *rest in rows
        ]
        with path.open("w", encoding="utf-16", newline="") as file:
            csv.writer(file, delimiter=";", quoting=csv.QUOTE_ALL).writerows([heading, [], *reversed(rows)])
    assert report_page() == before


def test_a_name_in_an_older_encoding_is_not_guessed_at(upgraded, home):
    path = home / "records/2030-01-presets.csv"
    path.write_bytes(path.read_text("utf-8-sig").encode("cp1252"))
    with pytest.raises(DimoError, match=r"presets.csv, row 2, preset: .* CSV UTF-8"):
        report_page()


def test_an_older_copy_saved_over_visits_csv_loses_no_visit(upgraded):
    before = read_report()
    shutil.copy(RELEASED, visits_path())
    assert read_report() == before


@pytest.mark.parametrize(
    ("days", "unit"),
    [
        (["2030-01-02"], "day"),
        (["2030-01-02", "2039-12-31"], "month"),
        (["0001-01-01", "9999-12-31"], "year"),
    ],
)
def test_the_chart_fits_the_span(released, days, unit):
    visits_path().write_text("".join(f"{day},1,1\n" for day in days))
    assert f"Visits each {unit}" in report_page()


def test_no_records_and_a_wrong_name_are_said(home, tmp_path, capsys):
    report()
    assert "no records yet" in capsys.readouterr().out and "no records yet" in report_page()
    assert not home.exists()
    with pytest.raises(DimoError, match=r"ends in \.html"):
        report(out=tmp_path / "visits.csv")


def test_lengths_are_rounded_whole():
    said = [length(seconds) for seconds in (0, 59.6, 61, 3569, 3599, 7170, 5400, 4e6)]
    assert said == ["0 s", "1 min", "1 min 1 s", "59 min", "1 h", "2 h", "1 h 30 min", "1,111 h"]
