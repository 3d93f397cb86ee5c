"""Adds up the scores of many scenes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Self

from depthcount.evaluation.counts.score import Score


@dataclass(frozen=True)
class Summary:
    """Shares run from 0 to 1. A figure is None where the scenes gave nothing to measure."""

    scenes: int
    passages: int
    missed: int
    extra: int
    passage_error: float | None  # misses plus extras, as a share of the passages
    view_right: float | None
    zones_right: float | None
    false_events: int
    median_to_occupied: float | None
    worst_to_occupied: float | None
    median_to_empty: float | None
    worst_to_empty: float | None
    uncalibrated: int
    worst_height_error: float | None
    worst_tilt_error: float | None

    @classmethod
    def of(cls, scores: Sequence[Score]) -> Self:
        kinds = [fault.kind for score in scores for fault in score.faults]
        passages = sum(score.passages for score in scores)
        missed, extra = kinds.count("missed"), kinds.count("extra")
        arrivals = [delay for score in scores for delay in score.to_occupied]
        departures = [delay for score in scores for delay in score.to_empty]
        return cls(
            scenes=len(scores),
            passages=passages,
            missed=missed,
            extra=extra,
            passage_error=(missed + extra) / passages if passages else None,
            view_right=_share_right([(score.view_wrong, score.view_seconds) for score in scores]),
            zones_right=_share_right([(score.zone_wrong, score.zone_seconds) for score in scores]),
            false_events=sum(score.false_events for score in scores),
            median_to_occupied=median(arrivals) if arrivals else None,
            worst_to_occupied=_worst(arrivals),
            median_to_empty=median(departures) if departures else None,
            worst_to_empty=_worst(departures),
            uncalibrated=sum(score.height_error is None for score in scores),
            worst_height_error=_worst(score.height_error for score in scores),
            worst_tilt_error=_worst(score.tilt_error for score in scores),
        )


def _share_right(wrong_and_total: Sequence[tuple[float, float]]) -> float | None:
    total = sum(seconds for _, seconds in wrong_and_total)
    return 1 - sum(wrong for wrong, _ in wrong_and_total) / total if total else None


def _worst(values: Iterable[float | None]) -> float | None:
    return max((value for value in values if value is not None), default=None)
