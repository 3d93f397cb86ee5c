"""The default fusion before a wall, 2 m away, where one step of disparity is 11 mm."""

import numpy as np
import pytest

from depthseg import DepthSegmenter, FusionSegmenter

SHAPE, FPS = (240, 320), 10
WALL, SHIRT, BLACK = (130, 140, 150), (40, 60, 200), (20, 20, 20)
BODY, BESIDE = np.s_[60:200, 100:160], np.s_[80:160, 160:240]
SOMEONE = BODY, 1500, SHIRT


class Wall:
    def __init__(self):
        self.segmenter, self.random = FusionSegmenter(FPS), np.random.default_rng(0)
        self.show(seconds=12)

    def frame(self, *patches, light=1.0):
        """A patch is a place, its millimetres and its colour; None leaves either as it is."""
        depth, color = np.full(SHAPE, 2000.0), np.full((*SHAPE, 3), WALL, float)
        for place, millimetres, paint in patches:
            depth[place] = depth[place] if millimetres is None else millimetres
            color[place] = color[place] if paint is None else paint
        depth += (depth > 0) * 5 * self.random.standard_normal(SHAPE, np.float32)
        color = color * light + 3 * self.random.standard_normal(color.shape, np.float32)
        return depth.astype(np.uint16), color.clip(0, 255).astype(np.uint8)

    def show(self, *patches, seconds=0.3, light=1.0):
        frames = [self.frame(*patches, light=light) for _ in range(3)]
        for number in range(round(seconds * FPS)):
            mask = self.segmenter.apply(*frames[number % 3])
        return mask > 0


@pytest.fixture
def wall():
    return Wall()


def test_a_thin_board_that_someone_holds_is_found(wall):
    assert wall.show(SOMEONE, (BESIDE, 1988, (60, 180, 60)))[BESIDE].mean() > 0.95


@pytest.mark.parametrize("paint", [(60, 180, 60), (70, 75, 80), BLACK, (230, 240, 250)])
def test_colour_alone_adds_nothing_even_beside_someone(wall, paint):
    assert wall.show(SOMEONE, (BESIDE, None, paint))[BESIDE].mean() < 0.02


def test_a_black_thing_is_found_without_its_depth_shadow(wall):
    shadow = np.s_[60:200, 85:100]
    mask = wall.show((BODY, 0, BLACK), (shadow, 0, (78, 84, 90)), seconds=5)
    assert mask[BODY].mean() > 0.98
    assert mask[shadow].mean() < 0.02


def test_a_black_thing_fades_unless_depth_sees_its_wearer(wall):
    alone = np.s_[60:120, 20:70]
    wall.segmenter.configure(fps=1)
    mask = wall.show(SOMEONE, (BESIDE, 0, BLACK), (alone, 0, BLACK), seconds=20)
    assert mask[BESIDE].mean() > 0.95
    assert not mask[alone].any()


def test_a_sunlit_patch_without_depth_is_no_object(wall):
    assert wall.show(SOMEONE, (BESIDE, 0, (190, 240, 255)))[BESIDE].mean() < 0.02


def test_a_screen_without_depth_is_no_object_when_it_goes_black(wall):
    wall.segmenter.reset()
    wall.show((BESIDE, 0, SHIRT), seconds=2)
    assert wall.show(SOMEONE, (BESIDE, 0, BLACK))[BESIDE].mean() < 0.02


@pytest.mark.parametrize("shift", [0, 3, -4])
def test_a_bulge_in_depths_outline_goes_even_if_colour_is_off(wall, shift):
    bulge, painted = np.s_[120:132, 160:161], np.s_[60:200, 100 + shift : 160 + shift]
    patches = (BODY, 1500, None), (bulge, 1500, None), (painted, None, SHIRT)
    by_depth = DepthSegmenter(FPS)
    by_depth.apply(wall.frame()[0])
    assert by_depth.apply(wall.frame(*patches)[0])[bulge].any()
    mask = wall.show(*patches)
    assert not mask[bulge].any()
    assert mask[62:198, 100:160].all()
    assert mask.sum() <= 140 * 60


def test_someone_of_the_walls_colour_stays_whole(wall):
    assert wall.show((BODY, 1500, None))[BODY].mean() > 0.99


def test_what_is_hidden_follows_the_exposure(wall):
    shadow, clear_of_outline = np.s_[60:200, 92:100], np.s_[60:200, 92:98]
    for light in (1.0, 0.85, 0.7, 0.55):
        mask = wall.show(SOMEONE, (shadow, 0, (78, 84, 90)), (BESIDE, 0, BLACK), light=light)
    assert mask[BESIDE].mean() > 0.95
    assert not mask[clear_of_outline].any()


def test_a_lamp_that_goes_out_does_not_turn_holes_into_objects(wall):
    assert not wall.show((np.s_[:, 180:], None, BLACK), (np.s_[80:160, 200:260], 0, None)).any()


def test_without_colour_or_light_the_mask_is_depths_and_the_fault_is_named(wall):
    patches = SOMEONE, (BESIDE, 0, BLACK)
    assert wall.segmenter.color_fault is None
    assert not wall.segmenter.apply(wall.frame(*patches)[0], None)[BESIDE].any()
    assert wall.segmenter.color_fault == "missing"
    dark = wall.show(*patches, light=0.03)
    assert (dark[BODY].mean() > 0.99, dark[BESIDE].any()) == (True, False)
    assert wall.segmenter.color_fault == "dark"
    wall.show()
    assert wall.show(*patches)[BESIDE].mean() > 0.95
    assert wall.segmenter.color_fault is None


def test_what_is_absorbed_leaves_the_mask(wall):
    patches = SOMEONE, (BESIDE, 0, BLACK)
    wall.segmenter.absorb(wall.show(*patches), wall.frame(*patches)[0])
    assert not wall.show(*patches).any()


def test_the_state_is_depths_alone_and_restores(wall):
    state, fresh = wall.segmenter.export_state(), FusionSegmenter(FPS)
    by_depth = DepthSegmenter(FPS)
    by_depth.restore_state(state)
    assert state.keys() == by_depth.export_state().keys()
    fresh.restore_state(state)
    assert fresh.apply(*wall.frame(SOMEONE))[BODY].mean() > 250


@pytest.mark.parametrize("shape", [(1, 1), (5, 700), (61, 67)])
def test_any_size_and_grey_pictures_will_do(shape):
    segmenter = FusionSegmenter()
    for millimetres, level in ((3000, 100), (3000, 100), (1000, 200)):
        mask = segmenter.apply(
            np.full(shape, millimetres, np.uint16), np.full(shape, level, np.uint8)
        )
    assert mask.all()


@pytest.mark.parametrize(
    ("color", "error", "cause"),
    [
        (np.zeros((*SHAPE, 3)), TypeError, "uint8"),
        (np.zeros((480, 640, 3), np.uint8), ValueError, "register"),
        (np.zeros((*SHAPE, 4), np.uint8), ValueError, "shape"),
    ],
)
@pytest.mark.parametrize("make", [FusionSegmenter, FusionSegmenter.as_published])
def test_colour_that_does_not_fit_is_refused(make, color, error, cause):
    with pytest.raises(error, match=cause):
        make().apply(np.ones(SHAPE, np.uint16), color)
