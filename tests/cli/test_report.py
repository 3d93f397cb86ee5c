import os
from contextlib import closing
from datetime import UTC, datetime

import pytest

from depthcount.storage.database import MOST_HOURS, Changes, Database
from depthcount.storage.hours import Tally
from support.system import DEPTHCOUNT, attempt

NOON = int(datetime(2026, 3, 28, 12, tzinfo=UTC).timestamp())
BERLIN = "CET-1CEST,M3.5.0,M10.5.0/3"


@pytest.fixture
def report(tmp_path):
    tally = Tally()
    tally.observed |= {NOON: 3600, NOON + 7200: 900}
    tally.peaks[NOON] = 3
    tally.crossings.update({(NOON, "door", "in"): 5, (NOON, "door", "out"): 4})
    tally.crossings[NOON, "-back", "in"] = 2
    with closing(Database(tmp_path / "state.sqlite")) as database:
        database.commit(Changes(tally=tally))

    def report(*options):
        days = ["--since", "2026-03-28", "--until", "2026-03-29"]
        command = [DEPTHCOUNT, "report", "--state-dir", tmp_path, *days, *options]
        return attempt(*command, env=os.environ | {"TZ": BERLIN})

    return report


def test_hours_are_local_and_an_unobserved_one_is_blank(report):
    rows = report("--csv").stdout.splitlines()
    assert len(rows) == 1 + 24 + 23  # Summer time begins.
    assert [rows[0], *rows[14:17]] == [
        "start,in,out,peak,seconds_observed",
        "2026-03-28T13:00+01:00,7,4,3,3600",
        "2026-03-28T14:00+01:00,,,,0",
        "2026-03-28T15:00+01:00,0,0,0,900",
    ]


def test_one_line_by_day(report):
    assert report("--by", "day", "--line", "door").stdout.splitlines() == [
        "start       in  out  peak  seconds_observed",
        "2026-03-28   5    4     3              4500",
        "2026-03-29   -    -     -                 0",
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--line", "gate"], "use one of: -back, door"),
        (["--since", "2026-04-01"], "no later than --until"),
        (["--until", "0001-01-01"], "out of range"),
        (["--state-dir", "absent"], "no history in absent"),
    ],
)
def test_bad_input_is_named(report, options, cause):
    done = report(*options)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_damaged_file_is_named(report, tmp_path):
    (tmp_path / "state.sqlite").write_text("nonsense" * 100)
    assert "cannot read the history" in report().stderr


def test_two_years_are_kept_even_if_the_clock_leaps():
    tally, database = Tally(), Database()
    tally.observed |= {NOON + 3600 * hour: 1 for hour in [*range(MOST_HOURS), 10**6]}
    tally.crossings[NOON, "old", "in"] = 1
    database.commit(Changes(tally=tally))
    hours = database.footfall(0, 2**40)
    assert (len(hours), hours[0].start, database.lines()) == (MOST_HOURS, NOON + 3600, [])
