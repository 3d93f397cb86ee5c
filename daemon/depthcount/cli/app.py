"""The `depthcount` command: its subcommands, logs and exit statuses."""

import logging
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from depthcount.cli import bench, count, demo, doctor, evaluate, record, report, run, segment
from depthcount.errors import InputError, RunError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They print local variables, which may hold a password.
    rich_markup_mode=None,
)

# One line per command, in the order that `--help` lists them: app.command()(module.function)
app.command()(demo.demo)
app.command()(run.run)
app.command()(doctor.doctor)
app.command()(report.report)
app.command()(count.count)
app.command()(segment.segment)
app.command()(record.record)
app.command()(bench.bench)
app.add_typer(evaluate.evaluate, name="evaluate")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"depthcount {version('depthcount')}")
        raise typer.Exit


@app.callback()
def _start(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Count people with a Kinect and publish occupancy over MQTT."""
    logging.basicConfig(stream=sys.stderr, format="%(levelname)s %(message)s")
    logging.getLogger("depthcount").setLevel(logging.INFO)


def main() -> None:
    try:
        app(prog_name="depthcount")
    except (InputError, RunError, OSError) as error:
        print(f"depthcount: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
