import pytest

from depthcount.counting.people.bodies import Body
from depthcount.counting.people.track import Track


@pytest.fixture
def walker():
    """Makes a person at a place; `walker.move(person, x, y, offset)` takes them elsewhere."""

    def body(x, y):
        plain = dict.fromkeys(Body._fields, 0.2) | {"cut": False, "at_edge": False}
        return Body(**plain | {"x": x, "y": y, "top": 1.7})

    def make(x, y, offset=0.0):
        person = Track.begin(7, body(x, y), offset)
        person.is_person = True
        return person

    make.move = lambda person, x, y, offset: person.follow(body(x, y), offset)
    return make
