"""Kinds of scene. A kind and a seed always give the same scene."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from zlib import crc32

from depthcount.errors import InputError
from depthcount.sources.simulator.kinds import (
    belongings,
    challenges,
    crowds,
    groups,
    household,
    mishaps,
    sitting,
)
from depthcount.sources.simulator.kinds.gate import traffic
from depthcount.sources.simulator.kinds.ranges import (
    LEAST_FLOOR,
    RUNNER_FPS,
    Dice,
    RedrawError,
    require,
)
from depthcount.sources.simulator.kinds.survey import Survey
from depthcount.sources.simulator.scene import Scene

EIGHT_HOURS, DAY = 8 * 3600.0, 24 * 3600.0

_PASSAGES = {
    "alone": partial(traffic, draw_group=groups.alone, groups=6),
    "abreast": partial(traffic, draw_group=groups.abreast, groups=4),
    "queue": partial(traffic, draw_group=groups.queue, groups=2),
    "opposing": partial(traffic, draw_group=groups.opposing, groups=4),
    "runners": partial(traffic, draw_group=groups.runner, groups=8, fps=RUNNER_FPS),
    "child": partial(traffic, draw_group=groups.child_beside_adult, groups=4),
    "cart": partial(traffic, draw_group=groups.cart, groups=5),
}
_TRAFFIC = _PASSAGES | {
    "passing-pets": partial(traffic, draw_group=groups.pet, groups=5),
    "vacuum": partial(traffic, draw_group=groups.robot_vacuum, groups=1),
    "turning-back": partial(traffic, draw_group=groups.turning_back, groups=4),
}
_LONG: dict[str, Callable[[Dice], Scene]] = {
    "sitter-8h": partial(sitting.sitter, seconds=EIGHT_HOURS),
    "sleeper-8h": partial(sitting.sleeper, seconds=EIGHT_HOURS),
    "quiet-day": partial(household.without_people, seconds=DAY, pause=(300, 3600)),
    "hurried-day": partial(household.without_people, seconds=600.0, pause=(12, 30)),
}
_ROOMS: dict[str, Callable[[Dice], Scene]] = {
    "swinging-door": household.swinging_door,
    "curtain": household.curtain,
    "pets": household.pets,
    "crowd": partial(crowds.crowd, sizes=(2, 3, 4, 5)),
    "six-people": partial(crowds.crowd, sizes=(6,)),
    "sofa-pair": sitting.sofa_pair,
    "wheelchair": sitting.wheelchair,
    "lying": sitting.lying_on_floor,
    "sitter": partial(sitting.sitter, seconds=60),
    "sleeper": partial(sitting.sleeper, seconds=60),
    "behind-person": crowds.behind_person,
    "behind-cupboard": crowds.behind_cupboard,
    "through-door": household.through_door,
    "moved-chair": belongings.moved_chair,
    "dropped-bag": belongings.dropped_bag,
    "coat-on-hook": belongings.coat_on_hook,
    "mirror": crowds.mirror,
    "seated-at-start": sitting.seated_at_start,
    "in-view-at-start": crowds.in_view_at_start,
    "bumped": mishaps.bumped,
    "covered": mishaps.covered,
    "sun-patch": mishaps.sun_patch,
    **_LONG,
}
_CHALLENGES: dict[str, Callable[[Dice], Scene]] = {
    "general": challenges.general,
    "shadows": challenges.shadows,
    "color-camouflage": challenges.color_camouflage,
    "depth-camouflage": challenges.depth_camouflage,
    "moved-background": challenges.moved_background,
    "crowded-start": challenges.crowded_start,
    "black-objects": challenges.black_objects,
    "asleep": challenges.asleep,
    "light-switch": challenges.light_switch,
    "auto-exposure": challenges.auto_exposure,
    "darkness": challenges.darkness,
    "television": challenges.television,
    "misregistration": challenges.misregistration,
}

MASK_KINDS = tuple(_CHALLENGES)
PASSAGE_KINDS = tuple(_PASSAGES)
LONG_KINDS = tuple(_LONG)
SCENE_KINDS = (*_TRAFFIC, *_ROOMS)


def check_kind(kind: str) -> None:
    if kind not in (kinds := SCENE_KINDS + MASK_KINDS):
        raise InputError(f"There is no scene kind {kind!r}. The kinds: {', '.join(kinds)}")


def draw_scene(kind: str, seed: int) -> Scene:
    """Over a counting line, even seeds have a tilted sensor and odd seeds one overhead."""
    check_kind(kind)
    dice = Dice(seed, crc32(kind.encode()))
    draw = (_ROOMS | _CHALLENGES).get(kind) or partial(_TRAFFIC[kind], overhead=seed % 2 == 1)
    while True:
        with suppress(RedrawError):
            scene = draw(dice)
            survey = Survey(scene)
            require(min(map(survey.floor_share, (0, scene.duration))) >= LEAST_FLOOR)
            return replace(scene, name=f"{kind}/{seed}", seed=int(dice.random.integers(2**32)))
