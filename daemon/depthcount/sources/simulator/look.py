"""How a scene looks to the colour camera. None of it changes depth."""

from dataclasses import dataclass
from math import exp, inf, sin

from depthcount.sources.simulator.shapes import Span

EXPOSURE_SECONDS = 0.7  # the time constant with which the camera answers a change of light
MOST_GAIN = 1.8


@dataclass(frozen=True)
class Look:
    lamp_aside: float = 0.25  # metres from the sensor; the farther, the wider the shadows
    lamp_share: float = 0.3  # of the light; the rest is daylight, which casts no shadow
    lamp_off: Span = (inf, inf)
    night: bool = False  # then the lamp takes all light with it
    hunting: float = 0.0  # the share by which exposure swings to and fro
    camouflage: bool = False  # clothes and fixtures have one colour
    television: int | None = None  # the fixture that shows a programme
    shift: tuple[float, float] = (0.0, 0.0)  # columns and rows off depth, at a width of 640
    lag: float = 0.0  # seconds behind depth

    def lights_at(self, offset: float) -> tuple[float, float]:
        """The strength of the lamp and of daylight, after the camera's automatic exposure."""
        off, on = self.lamp_off
        lit = not off <= offset < on
        daylight = 0.01 if self.night and not lit else 1 - self.lamp_share
        adapted = _settled(offset - off) - _settled(offset - on)
        gain = 1 + adapted * (min(1 / (1 - self.lamp_share), MOST_GAIN) - 1)
        gain *= 1 + self.hunting * sin(1.7 * offset)
        return gain * self.lamp_share * lit, gain * daylight


def _settled(seconds: float) -> float:
    return 1 - exp(-seconds / EXPOSURE_SECONDS) if seconds > 0 else 0.0
