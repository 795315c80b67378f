"""Known play goes through the supervisor's Recorder a second at a time, and comes out of the report."""

import random
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from dimo.exhibit.hours import Hours, parse_hours
from dimo.exhibit.ledger import records_folder, visits_path
from dimo.exhibit.messages import Beat
from dimo.exhibit.recorder import Recorder
from dimo.exhibit.report.figures import read_report
from dimo.exhibit.visits import read_visits

PRESETS = ("fire", "=1+1", "3-4")
NOON = datetime(2030, 1, 2, 12).timestamp()


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture
def london():
    if not hasattr(time, "tzset"):
        pytest.skip("a process cannot change its time zone here")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        yield
    time.tzset()


def child(hours=None, silent=0.0, **beat):
    beat = Beat(**{"state": "showing", "preset": "fire", "ghosts": 3} | beat)
    return SimpleNamespace(beat=beat, hours=hours, silent_seconds=silent)


def play(*spells, start=NOON, tick=1.0, is_cut=False):
    """Each spell is its seconds, the drawing process, and "crash" if it begins with one."""
    recorder, ticks = Recorder(), 0
    for seconds, drawing, *crash in spells:
        if crash:
            recorder.uptime.note_crash()
        for _ in range(round(seconds / tick)):
            recorder.see(drawing, ticks * tick, tick, start + ticks * tick)
            ticks += 1
    if not is_cut:
        recorder.close()
    return recorder


class Week:
    """A script in seconds since 1970. Wednesday to Tuesday are open from 10:50 to 11:10, except Monday,
    and Saturday night from 23:50 to 02:10, in which the clocks change."""

    def __init__(self, sunday, offset_before, offset_after):
        self.change = int(sunday.replace(hour=1, tzinfo=UTC).timestamp())
        self.offsets = offset_before, offset_after
        self.hours = parse_hours({"daily": "10:50-11:10", "saturday": "23:50-02:10", "monday": "closed"})
        midnight = self.change - 3600

        def at(day, hour, minute):
            offset = self.offsets[(day, hour) >= (0, 2)]
            return midnight + day * 86400 + (hour - offset) * 3600 + minute * 60

        self.open = [range(at(day, 10, 50), at(day, 11, 10)) for day in (-4, -3, -2, 0, 2)]
        self.open.insert(3, range(at(-1, 23, 50), at(0, 2, 10)))
        # The machine is on from two minutes before opening until two after closing.
        self.runs = [(range(span.start - 120, span.stop + 120), "ended") for span in self.open]
        # On Thursday the power goes, just after a save, until Friday's show should have begun.
        self.runs[1] = range(at(-3, 10, 48), at(-3, 11, 4) + 1), "cut"
        self.runs[2] = range(at(-2, 10, 55), at(-2, 11, 12)), "cut"  # and then a timer cuts the mains
        self.cut = range(at(-3, 11, 5), at(-2, 10, 55))
        # One crash across an hour, one with starts that keep failing past closing time, one before opening.
        self.crashes = [
            range(at(-4, 11, 0) - 3, at(-4, 11, 0) + 4),
            range(at(0, 11, 9), at(0, 11, 11)),
            range(at(2, 10, 49), at(2, 10, 49) + 30),
        ]
        luck, self.visits, self.passing = random.Random(2), [], set()
        for span, (run, _) in zip(self.open, self.runs, strict=True):
            start = max(span.start, run.start) + 5
            while (stop := start + luck.choice((4, 9, 25, 45, 100, 200, 400, 700))) < min(
                span.stop - 60, run.stop
            ):
                seen = {
                    t for t in range(start, stop) if t < start + 3 or t == stop - 1 or luck.random() > 0.2
                }
                seen -= {t for crash in self.crashes for t in crash}
                self.visits.append((sorted(seen), luck.randint(1, 5)))
                self.passing.add(stop + 25)
                start = (stop + 55) // 5 * 5

    def local(self, t):
        moment = datetime(1970, 1, 1) + timedelta(seconds=t, hours=self.offsets[t >= self.change])
        return str(moment.date()), moment.hour

    def preset(self, t):
        return PRESETS[t // 90 % 3]

    def perform(self):
        players = dict.fromkeys(self.passing, 1)
        for seen, group in self.visits:  # now and then the tracker sees a baton twice
            players |= {t: group + (t % 7 == 0) for t in seen}
        for run, end in self.runs:
            recorder = Recorder()
            for t in run:
                if crash := next((crash for crash in self.crashes if t in crash), None):
                    drawing = None
                    if (t - crash.start) % 20 == 0:
                        recorder.uptime.note_crash()
                elif any(t in span for span in self.open):
                    drawing = child(self.hours, players=players.get(t, 0), preset=self.preset(t))
                else:
                    drawing = child(self.hours, state="closed")
                recorder.see(drawing, t - run.start, 1.0, t)
            if end == "ended":
                recorder.close()

    def expected(self):
        hours, presets = defaultdict(Counter), defaultdict(Counter)
        for t in (t for span in self.open for t in span):
            if t in self.cut or any(t in crash for crash in self.crashes):
                hours[self.local(t)]["seconds_down"] += 1
            elif any(t in run for run, _ in self.runs):
                hours[self.local(t)]["seconds_up"] += 1
                presets[self.preset(t)]["shown"] += 1
        for crash in self.crashes:
            hours[self.local(crash.start)]["crashes"] += 1
        hours[self.local(self.cut.start)]["power_cuts"] += 1
        for seen, group in self.visits:
            hours[self.local(seen[0])].update(visits=1, stayed=seen[-1] + 1 - seen[0])
            for t in seen:
                hour = hours[self.local(t)]
                hour["played"] += 1
                hour["most_players"] = max(hour["most_players"], group if t - 1 in seen else 1)
                presets[self.preset(t)]["played"] += 1
            for name in set(map(self.preset, seen)):
                presets[name]["visits"] += 1
        return hours, presets


@pytest.mark.parametrize(
    ("sunday", "offsets", "seconds_at_one"),
    [(datetime(2030, 10, 27), (1, 0), 7200), (datetime(2030, 3, 31), (0, 1), None)],
)
def test_a_week_with_crashes_power_cuts_midnight_and_a_change_of_clocks(
    london, sunday, offsets, seconds_at_one
):
    week = Week(sunday, *offsets)
    week.perform()
    report, (hours, presets) = read_report(), week.expected()
    found = {(day["date"], row["hour"]): row for day in report.days for row in report.hours_of(day["date"])}
    assert found.keys() == hours.keys() and len(week.visits) > 20
    assert found.get((str(sunday.date()), 1), {}).get("seconds_up") == seconds_at_one
    for key, row in found.items():
        hour = hours[key]
        for name in ("visits", "most_players", "seconds_up", "seconds_down", "crashes", "power_cuts"):
            assert row[name] == hour[name], (key, name)
        assert row["minutes_played"] == round(hour["played"] / 60, 2)
        assert row["mean_stay_seconds"] == (
            round(hour["stayed"] / hour["visits"]) if hour["visits"] else None
        )
    for day in report.days:
        known = sum((hour for (date, _), hour in hours.items() if date == day["date"]), Counter())
        assert read_visits()[day["date"]] == (known["visits"], pytest.approx(known["played"] / 60, abs=0.02))
        assert (day["visits"], day["seconds_down"]) == (known["visits"], known["seconds_down"])
    stays = [seen[-1] + 1 - seen[0] for seen, _ in week.visits]
    for row in report.stays:
        assert row["visits"] == sum(
            row["from_seconds"] <= stay < (row["to_seconds"] or 1e9) for stay in stays
        )
    assert {
        row["preset"]: (row["visits"], row["minutes_played"], row["minutes_shown"]) for row in report.presets
    } == {
        name: (row["visits"], round(row["played"] / 60, 2), round(row["shown"] / 60, 2))
        for name, row in presets.items()
    }
    assert [report.total[name] for name in ("visits", "faults", "seconds_down")] == [len(stays), 4, 667]


def test_ghosts_staff_and_a_hung_picture_are_no_visitors():
    play((30, child()), (30, child(state="unlocked", players=2)), (8, child(players=2, silent=3)))
    total = read_report().total
    assert (total["visits"], total["most_players"], total["seconds_up"], total["seconds_down"]) == (
        0,
        0,
        60,
        8,
    )


def test_the_first_start_and_an_early_closing_are_no_downtime():
    closed = child(state="closed", opens="2030-01-03T10:00:00")
    play((5, child(state="starting")), (10, child()), (5, closed), (100, None, "crash"), is_cut=True)
    play((5, closed), start=NOON + 3600)
    assert [read_report().total[name] for name in ("uptime", "crashes", "power_cuts")] == [1, 1, 0]


def test_a_restart_that_was_asked_for_is_no_fault():
    camera = child(camera="C920", following="batons")
    play((5, camera), (2, None), (9, child(camera="Opening")), (5, camera))
    assert [read_report().total[name] for name in ("faults", "seconds_down")] == [0, 2]


def test_a_power_cut_keeps_the_visit_that_it_broke_off():
    play((90, child(players=2)), is_cut=True)
    play((1, child()), start=NOON + 100)
    report = read_report()
    assert [report.total[name] for name in ("visits", "most_players", "mean_stay_seconds")] == [1, 2, 61]
    assert [stay["visits"] for stay in report.stays] == [0, 0, 0, 1, 0, 0, 0]
    assert report.total["power_cuts"] == 1


@pytest.mark.parametrize("years", [-30, 30])
def test_a_clock_that_lost_its_time_in_a_power_cut_gives_no_downtime(years):
    play((2, child()), is_cut=True)
    play((2, child()), start=NOON + years * 365 * 86400)
    assert [read_report().total[name] for name in ("seconds_down", "power_cuts")] == [0, 1]


@pytest.mark.parametrize("note", ["", "[]", '{"hours": {"daily": 3}}', '{"hours": {}, "opens": 1}', "\0"])
def test_a_damaged_note_is_passed_over(note):
    records_folder().mkdir(parents=True)
    (records_folder() / "last-seen.json").write_text(note)
    play((5, child(Hours())))
    assert read_report().total["seconds_up"] == 5


def test_only_a_camera_that_worked_can_be_lost():
    working, missing = child(camera="C920", following="batons"), child(camera="No camera")
    play(
        (20, missing),
        (5, working),
        (2, missing),
        (5, working),
        (60, missing),
        (5, working),
        (20, child(camera="off")),
    )
    assert read_report().total["camera_losses"] == 1


def test_rounding_does_not_add_up_over_many_saves():
    play(*[(10.4, child(players=1)), (49.6, child())] * 20, tick=0.4)
    assert read_report().hours_of_day[0]["minutes_played"] == pytest.approx(20 * 10.4 / 60, abs=0.02)


def test_an_upgraded_exhibit_adds_to_the_day_that_the_old_one_began(home):
    home.mkdir()
    visits_path().write_bytes(b"date,visits,minutes_played\r\na note; of mine\r\n2030-01-02,5,10\r\n")
    play((30, child(players=1)), (5, child()), (30, child(players=1)), (20, child()), (60, child(players=2)))
    assert (
        visits_path().read_bytes()
        == b"date,visits,minutes_played\r\na note; of mine\r\n2030-01-02,7,12.00\r\n"
    )
    total = read_report().total
    assert [total[name] for name in ("visits", "visits_without_detail", "mean_stay_seconds")] == [7, 5, 62]


def test_nothing_is_lost_while_the_files_cannot_be_added_to():
    records_folder().mkdir(parents=True)
    damaged = [visits_path(), records_folder() / "2030-01-hours.csv"]
    for path in damaged:
        path.write_bytes(b"PK\3\4")
    assert play((90, child(players=1))).visits.unsaved == {"2030-01-02": (1, pytest.approx(1.5))}
    for path in damaged:
        assert path.read_bytes() == b"PK\3\4"
        path.unlink()
    assert [read_report().total[name] for name in ("visits", "minutes_played", "seconds_up")] == [1, 1.5, 90]
