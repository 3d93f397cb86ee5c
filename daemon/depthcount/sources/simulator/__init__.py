"""Rooms and people as a Kinect would see them, with exact truth."""

from depthcount.sources.simulator.actors import Human
from depthcount.sources.simulator.body import Build
from depthcount.sources.simulator.demo import demo_scene
from depthcount.sources.simulator.handmade import slab, still_person, wall_scene
from depthcount.sources.simulator.scene import Passage, Scene
from depthcount.sources.simulator.simulation import SimulatedFrame, Simulation
from depthcount.sources.simulator.truth import TruePerson

__all__ = [
    "Build",
    "Human",
    "Passage",
    "Scene",
    "SimulatedFrame",
    "Simulation",
    "TruePerson",
    "demo_scene",
    "slab",
    "still_person",
    "wall_scene",
]
