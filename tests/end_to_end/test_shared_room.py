"""Whole daemons, each at one door of the same room."""

import pytest

from support.recordings import EVERYWHERE, line_across_passer
from support.waiting import wait_until


@pytest.mark.parametrize("boxes", [3, pytest.param(20, marks=pytest.mark.acceptance)])
def test_boxes_keep_a_room_right_through_deaths_and_a_broker_restart(
    broker, subscribe, launch, passer, tmp_path, boxes
):
    names = [f"box{number}" for number in range(boxes)]
    signs = {name: -1 if number % 3 == 2 else 1 for number, name in enumerate(names)}
    doors = [f"{'-' * (sign < 0)}{name}/door" for name, sign in signs.items()]

    def start(name):
        return launch(
            **passer,
            **{"lines.door": line_across_passer(0), "ignore.all": EVERYWHERE},
            **({"rooms.hall": {"doors": doors}} if name == names[0] else {}),
            device={"id": name, "state_dir": tmp_path / f"state-{name}"},
        )

    def net(name):
        door = seen[name].latest("state")["lines"]["door"]
        return door["in"] - door["out"]

    def wait_for_more_passages():
        before = {name: net(name) for name in names}
        wait_until(lambda: all(net(name) > before[name] for name in names))

    seen = {name: subscribe(broker.port, box=name) for name in names}
    owner = seen[names[0]]
    daemons = {names[0]: start(names[0])}
    owner.wait_for_status("running")  # So that only one of them has to compile the kernels.
    daemons |= {name: start(name) for name in names[1:]}
    owner.wait_for("rooms/hall/people", "0")
    assert owner.ask("command/set_room", room="hall", people=100)["ok"]
    for name in names:
        assert seen[name].ask("config/set", ignore=None)["ok"]
    wait_for_more_passages()

    daemons[names[1]].kill()
    owner.wait_for("rooms/hall/people", "None")
    daemons[names[0]].kill()
    for name in names[:2]:
        start(name)
    broker.stop()
    broker.start()
    wait_for_more_passages()
    wait_until(lambda: owner.texts("rooms/hall/people")[-1] != "None")

    for name in names:
        assert seen[name].ask("config/set", ignore={"all": EVERYWHERE})["ok"]
    for name in names:
        seen[name].wait_for("people", "0")

    def expected():
        return 100 + sum(sign * net(name) for name, sign in signs.items())

    wait_until(lambda: owner.texts("rooms/hall/people")[-1] == str(expected()), expected)
    print(f"{boxes} boxes: {sum(map(net, names))} passages, {expected()} in the room")
