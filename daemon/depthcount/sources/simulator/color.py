"""Turns a scene's geometry into what a colour camera reports: light, shadows, blur and noise."""

from zlib import crc32

import cv2
import numpy as np
from numpy import float32 as f32

from depthcount.sources.simulator import paint
from depthcount.sources.simulator.raster import STEPS_AT_ONE_METRE, Singles, Surfaces
from depthcount.sources.simulator.renderer import Renderer
from depthseg import Color
from depthseg.compiled import kernel

BLUR = 0.7  # pixels; the lens and demosaicing
NOISE = 3.0  # grey levels, in each channel
SLIDE = 64  # each frame cuts its noise from a bank that is larger by this many pixels each way
LAMP_TINT, DAY_TINT = (0.8, 1.0, 1.15), (1.08, 1.0, 0.94)
TELEVISION_GLOW = 0.15  # of daylight, at a white picture


class ColorCamera:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._seed, self._look = renderer.scene.seed, renderer.scene.look
        rows, columns = renderer.steps.shape
        self._palette = paint.palette(renderer)
        self._mottle = paint.mottle(self._seed, columns, rows)
        grain = np.random.default_rng(0).normal(0, NOISE, (rows + SLIDE, columns + SLIDE, 3))
        self._grain = np.rint(grain).astype(np.int8)

    def read(self, scene_time: float, offset: float) -> Color:
        self._renderer.show(max(scene_time - self._look.lag, 0.0))
        picture = cv2.GaussianBlur(self._lit_picture(scene_time), (3, 3), BLUR)
        rows, columns = self._mottle.shape
        if any(self._look.shift):
            move = np.column_stack([np.eye(2), np.multiply(self._look.shift, columns / 640)])
            picture = cv2.warpAffine(picture, move, (columns, rows), None, 1, cv2.BORDER_REPLICATE)
        top, left = divmod(crc32(f"{self._seed} {offset:.4f}".encode()) % SLIDE**2, SLIDE)
        grain = self._grain[top : top + rows, left : left + columns]
        return np.asarray(cv2.add(picture, grain, dtype=cv2.CV_8U), np.uint8)

    def _lit_picture(self, scene_time: float) -> Color:
        renderer, look = self._renderer, self._look
        rows, columns = self._mottle.shape
        lamp, daylight = look.lights_at(scene_time)
        lights = np.array([np.multiply(lamp, LAMP_TINT), np.multiply(daylight, DAY_TINT)])
        if look.television is not None:
            shown = paint.programme(self._seed, scene_time, columns, rows)
            lights[1] += TELEVISION_GLOW * shown[0, 0] / 255
        picture = np.empty((rows, columns, 3), np.uint8)
        focal = renderer.camera.lens.focal
        _shade(
            renderer.steps, renderer.surfaces, self._palette, self._mottle,
            len(renderer.scene.fixtures), lights.astype(f32), f32(focal),
            f32(focal * look.lamp_aside / STEPS_AT_ONE_METRE), picture,
        )  # fmt: skip
        if look.television is not None:
            screen = renderer.surfaces == look.television
            picture[screen] = shown[screen]
        return picture


@kernel
def _shade(
    steps: Singles,
    surfaces: Surfaces,
    palette: Singles,
    mottle: Singles,
    fixtures: int,
    lights: Singles,
    focal: f32,
    shadow_per_step: f32,
    picture: Color,
) -> None:
    """The lamp is to the right of the sensor, and daylight comes from the left."""
    rows, columns = steps.shape
    lamps, days = np.empty((2, columns), f32)
    across = np.linspace(0, 1, columns).astype(f32)
    for row in range(rows):
        _face_light(steps[row], surfaces[row], focal, days)
        _cast_shadows(steps[row], shadow_per_step, lamps)
        for x in range(columns):
            pattern = days[x] * (mottle[row, x] if surfaces[row, x] < fixtures else f32(1))
            lamps[x] *= pattern * (f32(0.7) + f32(0.6) * across[x])
            days[x] = pattern * (f32(1.2) - f32(0.4) * across[x])
        for x in range(columns):
            for channel in range(3):
                light = lamps[x] * lights[0, channel] + days[x] * lights[1, channel]
                level = palette[surfaces[row, x], channel] * light
                picture[row, x, channel] = np.int32(min(level, f32(255)))


@kernel
def _face_light(steps: Singles, surfaces: Surfaces, focal: f32, shades: Singles) -> None:
    """A surface is darker the more it is turned to one side."""
    for x in range(len(steps) - 1):
        slope = focal * (steps[x + 1] - steps[x]) / (steps[x] + f32(0.001))
        slope = slope if surfaces[x + 1] == surfaces[x] else f32(1)
        shades[x] = f32(0.7) + f32(0.3) / np.sqrt(f32(1) + slope * slope)
    shades[-1] = shades[-2]


@kernel
def _cast_shadows(steps: Singles, shadow_per_step: f32, lit: Singles) -> None:
    taken = f32(np.inf)
    for x in range(len(steps) - 1, -1, -1):
        from_lamp = f32(x) - shadow_per_step * steps[x]
        lit[x] = min(max(f32(1) + f32(0.5) * (taken - from_lamp), f32(0)), f32(1))
        taken = from_lamp if from_lamp < taken else taken
