import csv
import io
import re
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimo.errors import DimoError
from dimo.exhibit.ledger import DAYS, PRESETS
from dimo.system.sheet import MOST_BYTES, Sheet

HEADING = "date,visits,minutes_played\n"
DATE_STYLES = [
    "{0:%Y-%m-%d}", "{0:%d/%m/%Y}", "{0.month}/{0.day}/{0.year}", "{0:%m/%d/%y}", "{0:%d.%m.%y}",
    "{0:%d-%m-%Y}", "{0.day}-{0:%b-%y}", "{0:%A, %B} {0.day}, {0.year}", "{0.day}. {0.month}. {0.year}",
    "{0:%Y-%m-%d} 00:00:00", "{0:%d/%m/%Y} 0:00", "{0:%m/%d/%Y} 12:00 AM", "{0:%Y-%m-%d}T00:00",
    "{0:%Y/%m/%d}", "{1}",
]  # fmt: skip
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
SOME_DAYS = st.dates(date(2020, 1, 1), date(2060, 1, 1))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("sheet") / "visits.csv"


def rows_of(path, layout=DAYS, month=""):
    return sorted(zip(*Sheet(path, layout, month).read().values(), strict=True))


@st.composite
def saved_again(draw):
    """Rows, and the bytes that a spreadsheet makes of them. One date tells the day from the month."""
    days = draw(st.sets(SOME_DAYS, max_size=6)) | {date(2030, 1, 25)}
    rows = [(day, draw(st.integers(0, 5000)), draw(st.integers(0, 200_000)) / 100) for day in sorted(days)]
    style, point = draw(st.sampled_from(DATE_STYLES)), draw(st.sampled_from(".,"))
    number = draw(st.sampled_from(["{:g}", "{:.2f}", "{:,.2f}"]))
    marks = str.maketrans(".,", ",." if point == "," else ".,")
    lines = [["Date", "visits", "Minutes played", "notes"], [], [""] * 4, ["Total", "99", "9", ""]]
    for day, visits, minutes in rows:
        written = style.format(day, day.toordinal() - 693594)
        lines.append([written, str(visits), number.format(minutes).translate(marks), 'café; "a",\nb'])
    order = draw(st.permutations(range(4)))
    text = io.StringIO(newline="")
    csv.writer(
        text,
        delimiter=draw(st.sampled_from(",;\t")),
        lineterminator=draw(st.sampled_from(["\r\n", "\n"])),
        quoting=draw(st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])),
    ).writerows([line[at] for at in order if line] for line in draw(st.permutations(lines)))
    return [(str(day), *rest) for day, *rest in rows], text.getvalue().encode(
        draw(st.sampled_from(ENCODINGS))
    )


@given(saved_again())
def test_a_file_saved_by_a_spreadsheet_reads_the_same_and_can_be_added_to(path, saved):
    rows, data = saved
    path.write_bytes(data)
    assert rows_of(path) == rows
    (day, visits, minutes), more = rows[0], {"visits": 2, "minutes_played": 0.25}
    Sheet(path, DAYS).add({(day,): more, ("2070-01-02",): more})
    assert rows_of(path) == [(day, visits + 2, round(minutes + 0.25, 2)), *rows[1:], ("2070-01-02", 2, 0.25)]
    assert path.read_bytes().replace(b"\0", b"").count(b"caf") == len(rows)


@given(
    saved_again(),
    st.integers(0, 500),
    st.integers(0, 9),
    st.binary(max_size=4) | st.text('",;\n/.#-1').map(str.encode),
)
def test_a_damaged_file_is_read_or_named_and_never_breaks_a_save(path, saved, at, length, junk):
    data = saved[1][:at] + junk + saved[1][at + length :]
    path.write_bytes(data)
    before = None
    try:
        before = rows_of(path)
    except DimoError as error:
        assert str(path) in str(error)
    with suppress(DimoError):
        Sheet(path, DAYS).add({("2070-01-02",): {"visits": 1}})
    if before is not None:
        assert rows_of(path) == sorted([*before, ("2070-01-02", 1, 0)])


@given(
    st.text('=+-@,;\t\n"%[] 1aé\x1b\u202e\u706b')
    | st.sampled_from(["=1+1", "@a", "-2", "3-4", "007", "TRUE", "a;=b", "[c]", "50%25", " d "])
)
def test_a_name_stays_text(path, name):
    path.unlink(missing_ok=True)
    for _ in range(2):
        Sheet(path, PRESETS).add({("2030-01-02", name): {"visits": 1}})
    assert rows_of(path, PRESETS) == [("2030-01-02", name, 2, 0, 0)]
    assert re.fullmatch(r'2030-01-02,\[[^,;\t"]*\],2,0,0', path.read_text("utf-8").splitlines()[1])


@pytest.mark.parametrize(
    "text",
    [
        "2030-01-02,2,2.50\n2030-01-03,1,0.75\n",  # the release added to an empty file
        "date;visits;minutes_played\n02.01.2030;2;2,5\n2030-01-03,1,0.75\n",  # and to a spreadsheet's
        'date;visits;minutes_played\n02.01.2030;2;2,5\n"2030-01-03,1,0.75";;\n',
        '"date,visits,minutes_played"\n"2030-01-02,2,2.50"\n"2030-01-03,1,0.75"\n',
        "sep=;\nDatum;Besuche;Minuten\n2030-01-02;2,00;2,5\n2030-01-03;1;,75\n",
        f"Our 2030 visits\r{HEADING}2030-01-02,2,2.500\rclosed 2 weeks\r 2030-01-03, 1, 0.75",
    ],
)
def test_odd_files_read_the_same(path, text):
    path.write_bytes(text.encode())
    assert rows_of(path) == [("2030-01-02", 2, 2.5), ("2030-01-03", 1, 0.75)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADING}02/01/2030,2,2\n03/01/2030,1,1", "row 2, date: '02/01/2030' is ambiguous.*YYYY-MM-DD"),
        (f"{HEADING}13/01/2030,2,2\n01/14/2030,1,1", "row 3, date: .* another order"),
        (f"{HEADING}02-Jan,2,2", "'02-Jan' is not a date"),
        (f"{HEADING}########,2,2", "is not a date"),
        (f"{HEADING}2030-02-30,2,2", "is not a date"),
        (f"{HEADING},2,2", "is not a date"),
        (f"{HEADING}2030-01-02;2;2", "is not a date"),
        (f"{HEADING}2030-01-02,2,12. Mai", "minutes_played: '12. Mai' is not a number"),
        (f"{HEADING}2030-01-02,2", "minutes_played: '' is not a number"),
        (f"{HEADING}2030-01-02,2,2,5", "row 2 has more cells than the heading"),
        (f"{HEADING}2030-01-02,-2,nan", "visits: '-2' is not a number"),
        (f"{HEADING}2030-01-02,2.5,2", "not a whole number"),
        (f'{HEADING}2030-01-02,2,"1,250"', "decimals or thousands"),
        (f'{HEADING}"a note\n2030-01-02,2,2', "stray quotation mark"),
        ("date,visits\n2030-01-02,2", "no column called minutes_played"),
        ("a shopping list", "lacks the heading"),
        ("PK\3\4", "spreadsheet's own kind"),
        ("\0" * 64, "damaged"),
        pytest.param("\n" * (MOST_BYTES + 1), "at most 8 MB", id="large"),
    ],
)
def test_what_cannot_be_told_is_named(path, text, cause):
    path.write_bytes(text.encode())
    with pytest.raises(DimoError, match=cause):
        rows_of(path)


def test_a_files_month_settles_its_dates(path):
    path.write_text(f"{HEADING}02/01/2030,2,2\n")
    assert [rows_of(path, month=month)[0][0] for month in ("2030-01", "2030-02")] == [
        "2030-01-02",
        "2030-02-01",
    ]


def test_adding_to_an_ambiguous_file_keeps_every_row(path):
    text = "date;visits;minutes_played\r\n02/01/2030;2;2,5\r\n"
    path.write_bytes(text.encode("utf-16"))
    for _ in range(2):
        Sheet(path, DAYS).add({("2030-01-02",): {"visits": 1, "minutes_played": 0.25}})
    assert path.read_bytes() == f"{text}2030-01-02;2;0,50\r\n".encode("utf-16")
