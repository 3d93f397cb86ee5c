"""`depthcount report`."""

import csv
import sys
from datetime import date, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from time import time
from typing import Annotated

import typer

from depthcount.config import Config, load_config
from depthcount.errors import InputError
from depthcount.storage.database import read_footfall
from depthcount.storage.folder import FILE_NAME, SERVICE_FOLDER, state_folder
from depthcount.storage.hours import Footfall, by_day, every_hour, span_of

HEADINGS = ("start", "in", "out", "peak", "seconds_observed")
DEFAULT_DAYS = 30
MOST_DAYS = 3660
FIRST_YEAR, LAST_YEAR = 1971, 9998


class Period(StrEnum):
    hour = "hour"
    day = "day"


def report(
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The daemon's settings.")
    ] = None,
    state_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The state folder, or a copy of it.")
    ] = None,
    by: Annotated[Period, typer.Option(help="One row for each local hour or day.")] = Period.hour,
    since: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"],
            metavar="DAY",
            help="The first day, such as 2026-03-01. By default one day of hours, or 30 days.",
        ),
    ] = None,
    until: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="The last day. By default today."),
    ] = None,
    line: Annotated[
        str | None, typer.Option(metavar="NAME", help="One line, instead of the sum of all.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV instead of a table.")] = False,
) -> None:
    """Print the stored footfall and occupancy. What was not observed is blank, not zero."""
    last = until.date() if until else date.today()
    span = _span(since.date() if since else None, last, by)
    stored = read_footfall(_state_file(load_config(config), state_dir), *span, line)
    hours = every_hour(stored, *span)
    rows = [_cells(row, by) for row in (by_day(hours) if by is Period.day else hours)]
    if as_csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows([HEADINGS, *rows])
    else:
        _print_table([HEADINGS, *rows])


def _span(first: date | None, last: date, by: Period) -> tuple[int, float]:
    if not all(FIRST_YEAR <= day.year <= LAST_YEAR for day in (first or last, last)):
        raise InputError(f"a day is out of range; use a year from {FIRST_YEAR} to {LAST_YEAR}")
    first = first or last - timedelta(days=DEFAULT_DAYS - 1 if by is Period.day else 0)
    if not 0 <= (last - first).days <= MOST_DAYS:
        raise InputError("--since must be no later than --until, and at most ten years before it")
    return span_of(first, last, time())


def _state_file(config: Config, given: Path | None) -> Path:
    """A user's shell does not know the service's folder, so that is tried too."""
    named = given or config.device.state_dir
    folders = [named] if named else [state_folder(config), SERVICE_FOLDER]
    for folder in folders:
        try:
            if (folder / FILE_NAME).is_file():
                return folder / FILE_NAME
        except PermissionError:
            raise InputError(f"{folder} is closed to this user; run the report with sudo") from None
    raise InputError(
        f"no history in {' or '.join(map(str, folders))}; "
        "give the daemon's --config, or its folder with --state-dir"
    )


def _cells(row: Footfall, by: Period) -> tuple[str, ...]:
    start = datetime.fromtimestamp(row.start).astimezone()
    when = str(start.date()) if by is Period.day else start.isoformat(timespec="minutes")
    counts = ("" if count is None else str(count) for count in (row.entered, row.left, row.peak))
    return (when, *counts, str(round(row.observed)))


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for start, *figures in rows:
        cells = (
            (cell or "-").rjust(width) for cell, width in zip(figures, widths[1:], strict=True)
        )
        print(start.ljust(widths[0]), *cells, sep="  ")
