"""The clips and stages of each case."""

from dataclasses import replace

from depthcount.config import Config
from depthcount.evaluation.speed import clips
from depthcount.evaluation.speed.clips import Clip
from depthcount.evaluation.speed.contenders import CONTENDERS
from depthcount.evaluation.speed.plan import Case, Plan, Stage
from depthcount.evaluation.speed.race import race
from depthcount.evaluation.speed.timings import Timings
from depthcount.service.compiling import rehearse

_ROOMS = {Case.EMPTY: ("empty room", 0), Case.ONE: ("one person", 1), Case.CROWD: ("crowd", 10)}
_SIZES = (320, 240), (640, 480), (1280, 720)
_PLACES = 5, 50
_FEWER_STAGES = {
    Case.SIZES: [Stage.MASK, Stage.MOG2, Stage.PIPELINE, Stage.USUAL],
    Case.PLACES: [Stage.PIPELINE],
}


def time_case(case: Case, plan: Plan) -> list[Timings]:
    chosen = _clips(case, plan)
    left_out = () if chosen[0].has_color else (Stage.FUSION, Stage.MOG2_TWICE)
    stages = [stage for stage in _FEWER_STAGES.get(case, CONTENDERS) if stage not in left_out]
    model = "fusion" if Stage.FUSION in stages else "depth"
    rehearse(Config.model_validate({"segmentation": {"model": model}}))
    return race(chosen, stages, plan.rounds)


def _clips(case: Case, plan: Plan) -> list[Clip]:
    match case:
        case Case.EMPTY | Case.ONE | Case.CROWD:
            return [_room(case, plan)]
        case Case.RECORDING | Case.NARROW:
            return [_subject(plan, Case.ONE)]
        case Case.NOISE:
            room = _room(Case.EMPTY, plan)
            return [
                clips.noisy("noise from the start", room, 0),
                clips.noisy("noise after a room", room, room.untimed),
            ]
        case Case.SIZES:
            return [clips.resized(_subject(plan, Case.ONE), *size) for size in _SIZES]
        case Case.PLACES:
            clip = _subject(plan, Case.CROWD)
            return [
                replace(
                    clip,
                    name=f"{clip.name}, {count} zones and lines",
                    settings=clips.with_places(clip.settings, count),
                )
                for count in _PLACES
            ]


def _subject(plan: Plan, otherwise: Case) -> Clip:
    if plan.recording:
        return clips.recorded(plan.recording, plan.settings, plan.frames)
    return _room(otherwise, plan)


def _room(case: Case, plan: Plan) -> Clip:
    return clips.simulated(*_ROOMS[case], plan.frames)
