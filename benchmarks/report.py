"""Times `dimo report` on made-up records: python -m benchmarks.report [--days N] [--keep FOLDER]

The exhibit never closes, and shows 30 presets every day: the most rows that so many days are likely to have.
"""

import argparse
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date, datetime, timedelta
from pathlib import Path

from dimo.exhibit.ledger import STAYS, Ledger
from dimo.presets.preset import listed_presets

FIRST = date(2030, 1, 1)


def make_records(days):
    luck, ledger, presets = random.Random(1), Ledger(), list(listed_presets())[:30]
    for later in range(days):
        day = FIRST + timedelta(later)
        crowd = (1.3 + math.sin(later / 58) / 2 + later / 3000) * (1.7 if day.weekday() > 4 else 1)
        for hour in range(24):
            visits = round(crowd * luck.uniform(4, 9) * math.exp(-(((hour - 14.5) / 4) ** 2)))
            stays = [round(luck.lognormvariate(3.9, 1)) + 2 for _ in range(visits)]
            down = luck.randrange(2, 200) * (luck.random() < 0.004)
            ledger.count(
                datetime(day.year, day.month, day.day, hour),
                visits=visits,
                most_players=min(visits, luck.randint(1, 6)),
                seconds_played=sum(stays),
                seconds_stayed=sum(stays),
                seconds_up=3600 - down,
                seconds_down=down,
                crashes=bool(down),
                **{column: sum(stay >= least for stay in stays) for least, column in STAYS.items()},
            )
            ledger.days.add((str(day),), {"visits": visits, "minutes_played": sum(stays) / 60})
        for rank, preset in enumerate(presets):
            visits = luck.randint(1, 9)
            figures = {
                "visits": visits,
                "seconds_played": visits * (12 + 300 // (rank + 5)),
                "seconds_shown": 2880,
            }
            ledger.presets.add((str(day), preset), figures)
        if later % 200 == 0:
            ledger.save()
    ledger.save()
    return ledger


def seconds(action):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=3652)
    parser.add_argument("--keep", type=Path, help="a new folder for the records and the page")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        if options.keep:
            options.keep.mkdir()
        os.environ["DIMO_HOME"] = home = str(options.keep or temporary)
        ledger = make_records(options.days)
        for words in ([], ["--json"], ["--out", f"{home}/report.html"]):
            command = [sys.executable, "-m", "dimo", "report", *words]
            taken = seconds(lambda c=command: subprocess.run(c, check=True, stdout=subprocess.DEVNULL))
            print(f"dimo report {' '.join(words[:1]):7} {taken:.2f} s")

        def save():
            ledger.count(datetime.combine(FIRST, datetime.min.time()), visits=0)
            ledger.presets.add((str(FIRST), "classic"), {})
            ledger.days.add((str(FIRST),), {})
            ledger.save()

        print(f"The supervisor's save, once a minute: {1000 * seconds(save):.0f} ms")


if __name__ == "__main__":
    main()
