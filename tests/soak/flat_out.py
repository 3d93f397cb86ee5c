"""`depthcount`, with a Kinect whose frames are swapped for small ones that never keep it waiting.

The supervisor and its capture processes are the real ones, and decide when frames flow.
The number of frames so far goes to the file `frames`, in the folder $STAND_IN.
"""

import os
from itertools import count
from pathlib import Path

from depthcount.cli.app import main
from depthcount.sources.kinect import supervisor
from depthcount.sources.simulator import Simulation, demo_scene
from depthcount.sources.source import Frame

FPS = 30
VISIT = 9 * FPS  # frames in which someone comes in over the demo's line, and leaves again
LAP = 60 * FPS
PROGRESS = Path(os.environ["STAND_IN"]) / "frames"

_simulation = Simulation(demo_scene(), 160, 120, FPS)
_depths = [_simulation.frame_at(number / FPS).depth for number in range(VISIT)]
_depths += (_depths[:FPS] * LAP)[: LAP - VISIT]
_numbers = count()


class FlatOutKinect(supervisor.Kinect):
    _first = None

    def read(self, timeout):
        if self.fault or self._first is None:
            real = super().read(timeout)
            if real is None:
                return None
        number = next(_numbers)
        self._first = number if self._first is None else self._first
        if number % 500 == 0:
            PROGRESS.with_suffix(".next").write_text(str(number))
            PROGRESS.with_suffix(".next").replace(PROGRESS)
        return Frame(_depths[number % LAP], (number - self._first) / FPS)


supervisor.Kinect = FlatOutKinect
supervisor._FIRST_PAUSE = supervisor._LONGEST_PAUSE = 0.2
main()
