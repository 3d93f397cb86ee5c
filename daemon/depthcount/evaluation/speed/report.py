"""Figures as a table."""

from collections.abc import Iterable, Iterator

from depthcount.evaluation.speed.figures import Block, Cost
from depthcount.evaluation.speed.targets import Target

_ROW = "  {:<33}{:>7}{:>7}{:>6}  {:<21}{:>7}{:>7}{:>6}{:>7}{:>7}".format
_COST = "ms", "p99", "MB"


def block_table(block: Block) -> Iterator[str]:
    columns, rows = block.size
    yield f"{block.case}: {block.clip}, {columns}x{rows}, {block.people:.1f} people counted"
    yield _ROW("ours", *_COST, "peer", *_COST, "ratio", "at p99")
    for name, row in block.stages.items():
        ratios = (f"{ratio:.1f}x" if ratio else "" for ratio in (row.ratio, row.ratio_at_p99))
        yield _ROW(name, *_cells(row.ours), row.peer or "", *_cells(row.peers), *ratios).rstrip()
    yield ""


def target_table(targets: Iterable[Target]) -> Iterator[str]:
    for target in targets:
        verdict = "met" if target.met else "MISSED"
        yield f"{verdict:<7}{target.ratio:>6.2f}x  {target.goal:<14}{target.what} ({target.clip})"


def _cells(cost: Cost | None) -> tuple[str, str, str]:
    if cost is None:
        return "", "", ""
    megabytes = "" if cost.megabytes is None else f"{cost.megabytes:.1f}"
    return f"{cost.median_ms:.3f}", f"{cost.p99_ms:.3f}", megabytes
