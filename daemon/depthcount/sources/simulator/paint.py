"""The colour of each part, and the patterns on the room and on a television."""

import cv2
import numpy as np

from depthcount.sources.simulator import body
from depthcount.sources.simulator.actors import Human
from depthcount.sources.simulator.raster import Singles
from depthcount.sources.simulator.renderer import Renderer
from depthcount.sources.simulator.shapes import DARK, TRAITS

SKIN = np.array([150, 175, 225])  # blue, green, red
BLACK, GLASS = 22, 235
SHOT_SECONDS = 1.3


def palette(renderer: Renderer) -> Singles:
    """Blue, green and red for each surface, and last for no surface."""
    scene = renderer.scene
    random = np.random.default_rng([scene.seed, 1])
    colors = _drawn_colors(random, len(renderer.parts) + 1, (90, 210), tint=0.12)
    if scene.look.camouflage:
        colors[:] = colors[0]
    colors[np.flatnonzero(scene.fixtures[:, TRAITS, DARK])] = GLASS
    for actor, slot in zip(scene.actors, renderer.slots, strict=True):
        top, trousers, hair = _drawn_colors(random, 3, (40, 200), tint=0.3)
        own = colors[slot]
        if not scene.look.camouflage:
            own[:] = top
        if isinstance(actor, Human):
            own[body.LEGS :] = own[body.LEGS :] if scene.look.camouflage else trousers
            own[[body.HEAD, body.NECK]] = SKIN * random.uniform(0.4, 1.0)
            own[body.HAIR] = hair / 2
        posed = np.zeros((actor.part_count, 5, 3))
        actor.pose(0.0, posed)
        own[posed[:, TRAITS, DARK] != 0] = BLACK
    return colors


def mottle(seed: int, columns: int, rows: int) -> Singles:
    """Wallpaper, grain and stains: a factor near 1 for each pixel."""
    random = np.random.default_rng([seed, 2])
    layers = [
        cv2.resize(random.normal(0, strength, (3 * cells, 4 * cells)), (columns, rows))
        for cells, strength in ((4, 0.06), (40, 0.05))
    ]
    return np.asarray(1 + sum(layers), np.float32)


def programme(seed: int, offset: float, columns: int, rows: int) -> Singles:
    """Patches of colour that pan, with a cut now and then."""
    shot, since_cut = divmod(offset, SHOT_SECONDS)
    patches = np.random.default_rng([seed, 3, int(abs(shot))]).uniform(0, 255, (12, 16, 3))
    picture = cv2.resize(patches.astype(np.float32), (columns, rows))
    return np.roll(np.asarray(picture, np.float32), int(since_cut * columns / 10), axis=1)


def _drawn_colors(
    random: np.random.Generator, count: int, greys: tuple[int, int], tint: float
) -> Singles:
    colors = random.uniform(*greys, (count, 1)) * random.normal(1, tint, (count, 3))
    return np.asarray(np.clip(colors, 15, 240), np.float32)
