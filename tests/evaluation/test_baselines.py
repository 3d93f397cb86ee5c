import numpy as np
import pytest

from depthcount.evaluation.baselines import Subtractor, UsualPipeline, to_8_bit
from support.layouts import flat

WALL = flat(3000, (60, 80))


def with_someone_and_a_speck():
    depth = WALL.copy()
    depth[10:40, 20:40] = 2000  # OpenCV takes this for a shadow on the wall.
    depth[50, 70] = 500
    return to_8_bit(depth)


def test_8_bits_span_8_metres():
    assert to_8_bit(np.array([[0, 1600, 8000, 60000]], np.uint16)).tolist() == [[0, 51, 255, 255]]


@pytest.mark.parametrize("name", ["MOG2", "KNN"])
def test_the_cleaned_mask_keeps_a_person_and_drops_a_speck(name):
    subtractor = Subtractor(name)
    for _ in range(50):
        subtractor.apply(to_8_bit(WALL))
    mask = subtractor.cleaned_mask(with_someone_and_a_speck())
    assert (mask[14:36, 24:36] == 255).all()
    assert not mask[42:].any()


def test_the_usual_pipeline_gives_one_row_for_each_blob():
    pipeline = UsualPipeline()
    for _ in range(50):
        pipeline.process(to_8_bit(WALL))
    found = pipeline.process(with_someone_and_a_speck())
    assert found.stats[:, :4].tolist() == [[20, 10, 20, 30]]
    assert found.centroids.tolist() == [[29.5, 24.5]]
