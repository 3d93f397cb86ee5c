"""Outcomes as a table and as JSON."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from depthcount.evaluation.masks.metrics import Measures, mean_measures, mean_ranks
from depthcount.evaluation.masks.trial import Outcome

_PERCENT = ("FP", "FN", "TE")


class Standing(NamedTuple):
    measures: Measures
    rank: float  # RM within a group, and RC over all of them


Standings = dict[str, Standing]  # by method


def by_group(outcomes: Sequence[Outcome]) -> dict[str, Standings]:
    groups = {}
    for group in dict.fromkeys(outcome.group for outcome in outcomes):
        clips = [outcome.measures for outcome in outcomes if outcome.group == group]
        means = {name: mean_measures([clip[name] for clip in clips]) for name in _common(clips)}
        groups[group] = {name: Standing(means[name], rm) for name, rm in mean_ranks(means).items()}
    return groups


def overall(outcomes: Sequence[Outcome]) -> Standings:
    """Of the methods that ran on every clip, ranked among themselves."""
    names = _common([outcome.measures for outcome in outcomes])
    shared = [
        Outcome(o.group, o.clip, {name: o.measures[name] for name in names}) for o in outcomes
    ]
    groups = by_group(shared).values()
    return {
        name: Standing(
            mean_measures([group[name].measures for group in groups]),
            fmean(group[name].rank for group in groups),
        )
        for name in names
    }


def table(outcomes: Sequence[Outcome]) -> Iterator[str]:
    groups = by_group(outcomes)
    for group, standings in groups.items():
        yield from _block(group, "RM", standings)
    if len(groups) > 1:
        yield from _block("all", "RC", overall(outcomes))


def document(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    def plain(standings: Standings, rank_name: str) -> dict[str, Any]:
        return {name: {**one._asdict(), rank_name: rank} for name, (one, rank) in standings.items()}

    clips = {o.clip: {name: one._asdict() for name, one in o.measures.items()} for o in outcomes}
    groups = {group: plain(standings, "RM") for group, standings in by_group(outcomes).items()}
    return {"all": plain(overall(outcomes), "RC"), "groups": groups, "clips": clips}


def _common(clips: Sequence[dict[str, Measures]]) -> list[str]:
    return [name for name in clips[0] if all(name in clip for clip in clips)]


def _block(title: str, rank_name: str, standings: Standings) -> Iterator[str]:
    yield _row(title, [*Measures._fields, rank_name])
    for name, (measures, rank) in sorted(standings.items(), key=lambda item: item[1].rank):
        cells = [
            "-" if value is None else format(value, ".2%" if key in _PERCENT else ".3f")
            for key, value in measures._asdict().items()
        ]
        yield _row(f"  {name}", [*cells, f"{rank:.1f}"])
    yield ""


def _row(title: str, cells: Sequence[str]) -> str:
    return f"{title:<22}" + "".join(cell.rjust(8) for cell in cells)
