import pytest
from pydantic import ValidationError

from depthcount import Config
from depthcount.config.complaints import complaints


def complaint_about(settings):
    with pytest.raises(ValidationError) as caught:
        Config.model_validate(settings)
    (complaint,) = complaints(caught.value)
    return complaint


@pytest.mark.parametrize("section", ["zones", "ignore"])
@pytest.mark.parametrize(
    ("polygon", "cause"),
    [
        ([[0, 0], [1, 1], [1, 0], [0, 1]], "crosses itself"),
        ([[0, 0], [2, 0], [2, 2], [1, 0], [0, 2]], "crosses itself"),
        ([[0, 0], [1, 1], [2, 2]], "has no area"),
        ([[0, 0], [1, 1], [0, 0]], "at least 3 different corners"),
        ([], "at least 3 different corners"),
    ],
)
def test_a_bad_polygon_is_refused_by_name(section, polygon, cause):
    complaint = complaint_about({section: {"sofa": {"polygon": polygon}}})
    assert complaint.startswith(f"{section}.sofa.polygon: ")
    assert cause in complaint


@pytest.mark.parametrize("order", [1, -1])
def test_a_concave_ring_with_sides_in_line_is_a_polygon(order):
    corners = ((0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2))[::order]
    config = Config.model_validate({"zones": {"u": {"polygon": [*corners, corners[0]]}}})
    assert config.zones["u"].polygon == corners


@pytest.mark.parametrize(
    ("to", "inside", "cause"),
    [
        ([0, 0], [0, 1], "the line has no length"),
        ([0.3, 0.9], [0.1, 0.3], "`inside` lies on the line"),
        ([1, 0], [5, 0], "`inside` lies on the line"),
    ],
)
def test_a_bad_line_is_refused_by_name(to, inside, cause):
    line = {"from": [0, 0], "to": to, "inside": inside}
    assert complaint_about({"lines": {"door": line}}).startswith(f"lines.door: {cause}")
