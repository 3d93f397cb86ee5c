from dataclasses import replace

from depthcount.config import Config
from depthcount.counting.camera import Camera, Lens
from depthcount.evaluation.centroid import CentroidCounter
from depthcount.sources.simulator import Build, Human, Simulation, wall_scene

SETTINGS = {
    "lines": {"door": {"from": [0, 2], "to": [0, 4], "inside": [1, 3]}},
    "zones": {"right": {"polygon": [[0, 2], [3, 2], [3, 4], [0, 4]]}},
}


def watch_a_walk(settings):
    person = Human.standing(Build(), (-2.5, 3), heading=0, start=8)
    person.motion.walk([(2.5, 3)], 1.25, flying=True)
    scene = replace(wall_scene(4.5, person, duration=13.5), drift=0)
    counter = CentroidCounter(Config.model_validate(settings))
    camera = Camera(Lens(160, 120, 580), scene.pose)
    frames = Simulation(scene, 160, 120, fps=20)
    return {frame.offset: counter.process(frame.depth, frame.offset, camera) for frame in frames}


def test_the_peer_counts_one_walker_rightly():
    answers = watch_a_walk(SETTINGS)
    (crossing,) = [event for _, events in answers.values() for event in events]
    assert crossing.direction == "in"
    assert abs(crossing.offset - 10) < 0.3
    counts = [(answers[at][0].people, answers[at][0].zones["right"]) for at in (0, 9.5, 10.5, 13)]
    assert counts == [(0, 0), (1, 0), (1, 1), (0, 0)]


def test_the_peer_keeps_out_of_ignored_areas():
    everywhere = {"polygon": [[-5, 0], [5, 0], [5, 5], [-5, 5]]}
    answers = watch_a_walk(SETTINGS | {"ignore": {"all": everywhere}})
    assert not any(occupancy.people or events for occupancy, events in answers.values())
