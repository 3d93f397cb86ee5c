import cv2
import numpy as np

from depthcount.sources.simulator import Simulation, demo_scene


def write_wall_recording(folder):
    """The smallest recording there is: three frames of a wall, 2 m away."""
    return _write(folder, [np.full((120, 160), 2000, np.uint16)] * 3)


def write_visit_recording(folder):
    """The demo's first ten seconds, in which one person comes and goes."""
    fps = 5
    simulation = Simulation(demo_scene(), 320, 240, fps)
    (folder / "config.toml").write_text(f"[source]\nfps = {fps}\n")
    return _write(folder, (simulation.frame_at(number / fps).depth for number in range(10 * fps)))


def _write(folder, frames):
    (folder / "depth").mkdir(parents=True)
    for number, depth in enumerate(frames):
        cv2.imwrite(str(folder / f"depth/{number}.png"), depth)
    return folder
