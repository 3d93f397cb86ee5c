import cv2
import numpy as np

from depthcount.sources.simulator import Simulation, demo_scene, still_person, wall_scene

EVERYWHERE = {"polygon": [[-9, 0], [9, 0], [9, 9], [-9, 9]]}


def write_wall_recording(folder):
    """The smallest recording there is: three frames of a wall, 2 m away."""
    return _write(folder, [np.full((120, 160), 2000, np.uint16)] * 3)


def write_visit_recording(folder, columns=320, rows=240, fps=5):
    """The demo's first ten seconds, in which one person comes and goes."""
    simulation = Simulation(demo_scene(), columns, rows, fps)
    folder.mkdir(exist_ok=True)
    (folder / "config.toml").write_text(f"[source]\nfps = {fps}\n")
    return _write(folder, (simulation.frame_at(number / fps).depth for number in range(10 * fps)))


def write_passer_recording(folder):
    """Someone hurries past from left to right, every 2.4 s. Gives the settings that play it."""
    scene = wall_scene(5.0, still_person((0, 2.5), start=0.3, leave=0))
    simulation = Simulation(scene, 320, 240, 7.5)
    _write(folder, (simulation.frame_at(number / 7.5).depth for number in range(36)))
    return {
        "source": {"kind": "recording", "path": folder, "loop": True, "fps": 15},
        "mount": {"height": scene.pose.height, "pitch": scene.pose.pitch, "roll": 0},
    }


def line_across_passer(x):
    return {"from": [x, 1.5], "to": [x, 3.5], "inside": [x + 1, 2.5]}


def _write(folder, frames):
    (folder / "depth").mkdir(parents=True)
    for number, depth in enumerate(frames):
        cv2.imwrite(str(folder / f"depth/{number}.png"), depth)
    return folder
