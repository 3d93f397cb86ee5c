"""Rooms and people as a Kinect would see them, with exact truth."""

from depthcount.sources.simulator.actors import Human
from depthcount.sources.simulator.body import Build
from depthcount.sources.simulator.demo import demo_scene
from depthcount.sources.simulator.handmade import slab, still_person, wall_scene
from depthcount.sources.simulator.kinds import (
    LONG_KINDS,
    MASK_KINDS,
    PASSAGE_KINDS,
    SCENE_KINDS,
    draw_scene,
)
from depthcount.sources.simulator.scene import Passage, Scene
from depthcount.sources.simulator.simulation import SimulatedFrame, Simulation
from depthcount.sources.simulator.truth import TruePerson

__all__ = [
    "LONG_KINDS",
    "MASK_KINDS",
    "PASSAGE_KINDS",
    "SCENE_KINDS",
    "Build",
    "Human",
    "Passage",
    "Scene",
    "SimulatedFrame",
    "Simulation",
    "TruePerson",
    "demo_scene",
    "draw_scene",
    "slab",
    "still_person",
    "wall_scene",
]
