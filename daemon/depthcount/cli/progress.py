"""Progress bars: on standard error, and only on a terminal."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")


@contextmanager
def progress(items: Iterable[Item], total: int | None, label: str) -> Iterator[Iterable[Item]]:
    """A context, so that the bar is gone and the cursor is back before any error is printed."""
    if not sys.stderr.isatty():
        yield items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # Results scroll above the bar, unless they are piped.
    ) as bar:
        yield bar.track(items, total, description=label)
