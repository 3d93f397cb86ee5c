"""Polygons on the floor."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from depthcount.config.schema import Area
from depthcount.counting.camera import Floats
from depthseg.compiled import kernel


class Outlines:
    """Many polygons in one array, so that fifty cost little more than one."""

    def __init__(self, areas: Iterable[Area]) -> None:
        polygons = [area.polygon for area in areas]
        corners = [corner for polygon in polygons for corner in polygon]
        self._corners = np.array(corners, np.float64).reshape(-1, 2)
        self._starts = np.cumsum([0, *map(len, polygons)])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def depths(self, places: ArrayLike) -> Floats:
        """For each place and polygon, metres inside its edge; negative outside."""
        places = np.ascontiguousarray(places, np.float64).reshape(-1, 2)
        return _depths(places, self._corners, self._starts)

    def cover(self, places: ArrayLike) -> NDArray[np.bool_]:
        """For each place, whether any polygon holds it."""
        return np.asarray((self.depths(places) > 0).any(axis=1))

    @classmethod
    def scatter(cls, area: Area) -> Floats:
        """Places spread over an area, and its corners."""
        corners = np.array(area.polygon)
        axes = np.linspace(corners.min(axis=0), corners.max(axis=0), 25).T
        places = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
        return np.vstack([corners, places[cls([area]).depths(places)[:, 0] > 0]])


@kernel
def _depths(places: Floats, corners: Floats, starts: NDArray[np.int64]) -> Floats:
    depths = np.empty((len(places), len(starts) - 1))
    for place in range(len(places)):
        x, y = places[place, 0], places[place, 1]
        for polygon in range(len(starts) - 1):
            nearest, inside, previous = np.inf, False, starts[polygon + 1] - 1
            for corner in range(starts[polygon], starts[polygon + 1]):
                to_x, to_y = x - corners[corner, 0], y - corners[corner, 1]
                edge_x = corners[previous, 0] - corners[corner, 0]
                edge_y = corners[previous, 1] - corners[corner, 1]
                along = (to_x * edge_x + to_y * edge_y) / (edge_x**2 + edge_y**2 + 1e-12)
                along = min(max(along, 0.0), 1.0)
                nearest = min(nearest, (to_x - along * edge_x) ** 2 + (to_y - along * edge_y) ** 2)
                if (to_y < 0) != (to_y < edge_y) and to_x < edge_x * to_y / edge_y:
                    inside = not inside
                previous = corner
            depths[place, polygon] = np.sqrt(nearest) * (1 if inside else -1)
    return depths
