import time

PATIENCE = 180  # s; enough to compile every kernel on a busy machine


def wait_until(condition, explain=lambda: ""):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{explain()}"
        time.sleep(0.02)
    return value
