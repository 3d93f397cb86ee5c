"""`depthcount doctor`."""

from pathlib import Path
from typing import Annotated

import typer


def doctor(
    config: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Settings. By default the service's, if it is installed."
        ),
    ] = None,
    link: Annotated[
        bool, typer.Option("--link", help="Print the set-up page's address with its secret.")
    ] = False,
) -> None:
    """Check settings, sensor, permissions and broker, and name the cure for each fault."""
    from depthcount.doctor.examination import examine

    faulty = set()
    for finding in examine(config, show_secret=link):
        print(finding, flush=True)
        if finding.verdict == "FAULT":
            faulty.add(finding.subject)
    raise typer.Exit(2 if "settings" in faulty else int(bool(faulty)))
