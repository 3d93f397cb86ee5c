"""Outcomes as a table, as a list of faults, and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from depthcount.evaluation.counts.summary import Summary
from depthcount.evaluation.counts.trial import Outcome

ALL = "all"

# Heading, field of a summary, and format.
_COLUMNS = (
    ("passages", "passages", "d"),
    ("missed", "missed", "d"),
    ("extra", "extra", "d"),
    ("  error", "passage_error", ".2%"),
    ("view right", "view_right", ".2%"),
    ("zones right", "zones_right", ".2%"),
    ("false events", "false_events", "d"),
    ("occupied s", "worst_to_occupied", ".2f"),
    ("empty s", "worst_to_empty", ".2f"),
    ("height m", "worst_height_error", ".3f"),
    ("tilt °", "worst_tilt_error", ".2f"),
)


def summaries(outcomes: Sequence[Outcome]) -> dict[str, dict[str, Summary]]:
    """By kind of scene, and then by counter."""
    by_kind: dict[str, dict[str, Summary]] = {}
    for kind in [*dict.fromkeys(outcome.trial.kind for outcome in outcomes), ALL]:
        chosen = [outcome for outcome in outcomes if kind in (outcome.trial.kind, ALL)]
        by_kind[kind] = {"ours": Summary.of([outcome.ours for outcome in chosen])}
        if peers := [outcome.peer for outcome in chosen if outcome.peer]:
            by_kind[kind]["OpenCV"] = Summary.of(peers)
    return by_kind


def table(outcomes: Sequence[Outcome]) -> Iterator[str]:
    yield _row("kind", "counter", [heading for heading, _, _ in _COLUMNS])
    for kind, counters in summaries(outcomes).items():
        for counter, summary in counters.items():
            values = ((getattr(summary, name), style) for _, name, style in _COLUMNS)
            yield _row(
                kind, counter, ["-" if v is None else format(v, style) for v, style in values]
            )


def fault_list(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Ours only."""
    for outcome in outcomes:
        scene = f"{outcome.trial.kind}/{outcome.trial.seed}"
        if outcome.ours.height_error is None:
            yield f"{scene:<22}ended without a calibration"
        for fault in outcome.ours.faults:
            lasting = f", for {fault.seconds:.2f} s" if fault.seconds else ""
            yield f"{scene:<22}{fault.offset:9.2f} s  {fault.kind:<7}{fault.detail}{lasting}"


def document(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    kinds = {
        kind: {counter: asdict(summary) for counter, summary in counters.items()}
        for kind, counters in summaries(outcomes).items()
    }
    return {"kinds": kinds, "scenes": [asdict(outcome) for outcome in outcomes]}


def _row(kind: str, counter: str, cells: Sequence[str]) -> str:
    widths = (len(heading) + 2 for heading, _, _ in _COLUMNS)
    return f"{kind:<17}{counter:<7}" + "".join(map(str.rjust, cells, widths))
