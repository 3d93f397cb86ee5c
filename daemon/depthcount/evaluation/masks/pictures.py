"""Draws the methods' masks side by side, and their places in ROC space."""

from math import log10

import cv2
import numpy as np

from depthcount.evaluation.baselines import to_8_bit
from depthcount.evaluation.masks.report import Standings
from depthcount.evaluation.masks.trial import Moment
from depthseg import Color

WHITE, LIGHT_GREY, GREY, BLACK = (255, 255, 255), (185, 185, 185), (100, 100, 100), (0, 0, 0)
FALSE, MISSED, GRID = (40, 40, 255), (255, 140, 0), (225, 225, 225)
TILE_WIDTH, TILES_ACROSS = 320, 5
PLOT, MARGIN, LEGEND, LINE = 600, 70, 300, 20  # pixels
DECADES = 4  # of false positives, up to 100%


def side_by_side(moment: Moment) -> Color:
    """White is found, red is false, blue is missed, and grey is not scored: light if marked."""
    frame, truth, masks = moment
    tiles = {"input: depth": np.dstack([to_8_bit(frame.depth)] * 3)}
    if frame.color is not None:
        tiles["input: colour"] = frame.color
    for name, mask in {"truth": truth.foreground, **masks}.items():
        tiles[name] = tile = np.full((*mask.shape, 3), GREY, np.uint8)
        tile[mask != 0] = LIGHT_GREY
        for true, found, missing in (
            (truth.foreground, WHITE, MISSED),
            (truth.background, FALSE, BLACK),
        ):
            tile[true & mask != 0], tile[true & ~mask != 0] = found, missing
    cells = [_titled(tile, name) for name, tile in tiles.items()]
    cells += [np.zeros_like(cells[0])] * (-len(cells) % TILES_ACROSS)
    rows = range(0, len(cells), TILES_ACROSS)
    return np.vstack([np.hstack(cells[first : first + TILES_ACROSS]) for first in rows])


def roc_plot(standings: Standings) -> Color:
    """One numbered point for each method. The best corner is the top left."""
    height = max(PLOT, LINE * len(standings)) + 2 * MARGIN
    plot = np.full((height, PLOT + 2 * MARGIN + LEGEND, 3), WHITE, np.uint8)
    _draw_axes(plot)
    ranked = sorted(standings.items(), key=lambda item: item[1].measures.ROC or 0)
    for number, (name, (measures, _)) in enumerate(ranked, start=1):
        if measures.FP is None or measures.FN is None:
            continue
        x, y = _place(measures.FP, 1 - measures.FN)
        ink = FALSE if name in ("fusion", "depth") else BLACK
        cv2.circle(plot, (x, y), 4, ink, cv2.FILLED, cv2.LINE_AA)
        _write(plot, str(number), (x + 6, y + 5), ink)
        entry = PLOT + 2 * MARGIN - LINE, MARGIN + LINE * number
        _write(plot, f"{number}  {name}  ({measures.ROC:.3f})", entry, ink)
    return plot


def _draw_axes(plot: Color) -> None:
    for false in np.logspace(-DECADES, 0, DECADES + 1).tolist():
        x, y = _place(false, 0)
        cv2.line(plot, (x, y), _place(false, 1), GRID)
        _write(plot, f"{100 * false:g}%", (x - 15, y + LINE), BLACK)
    for found in np.linspace(0, 1, 6).tolist():
        x, y = _place(0, found)
        cv2.line(plot, (x, y), _place(1, found), GRID)
        _write(plot, f"{found:.0%}", (x - 45, y + 5), BLACK)
    _write(plot, "background marked as foreground (FP)", (PLOT // 3, PLOT + MARGIN + 45), BLACK)
    _write(plot, "foreground found (1 - FN)", (LINE, MARGIN - LINE), BLACK)
    _write(plot, "method (ROC distance)", (PLOT + 2 * MARGIN - LINE, MARGIN - LINE), BLACK)


def _place(false: float, found: float) -> tuple[int, int]:
    across = 1 + log10(max(false, 10**-DECADES)) / DECADES
    return MARGIN + round(PLOT * across), MARGIN + round(PLOT * (1 - found))


def _titled(tile: Color, title: str) -> Color:
    size = TILE_WIDTH, max(1, TILE_WIDTH * tile.shape[0] // tile.shape[1])
    small = cv2.resize(tile, size, interpolation=cv2.INTER_AREA)
    framed = np.asarray(
        cv2.copyMakeBorder(small, LINE, 2, 2, 2, cv2.BORDER_CONSTANT, value=GRID), np.uint8
    )
    _write(framed, title, (4, LINE - 5), BLACK)
    return framed


def _write(picture: Color, text: str, at: tuple[int, int], ink: tuple[int, int, int]) -> None:
    cv2.putText(picture, text, at, cv2.FONT_HERSHEY_SIMPLEX, 0.5, ink, 1, cv2.LINE_AA)
