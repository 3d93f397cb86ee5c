import json
import re
import subprocess
from contextlib import contextmanager

from support.system import DEPTHCOUNT
from support.waiting import PATIENCE, wait_until


class Demo:
    def __init__(self, output, log):
        self._output, self._log = output, log

    def printed_address(self):
        return re.search(r"page is at (\S+)", self._log.read_text())

    @property
    def address(self):
        return wait_until(self.printed_address, self._log.read_text)[1]

    @property
    def events(self):
        """What the demo's own subscriber has received over MQTT."""
        return [json.loads(line) for line in self._output.read_text().split("\n")[:-1]]


@contextmanager
def running_demo(folder, port):
    """`depthcount demo`, with its state in `folder`."""
    output, log = folder / "events", folder / "log"
    command = [DEPTHCOUNT, "demo", "--state-dir", folder / "state", "--port", str(port)]
    with output.open("w") as events, log.open("w") as messages:
        process = subprocess.Popen(command, stdout=events, stderr=messages)
    try:
        yield Demo(output, log)
    finally:
        process.terminate()
        process.wait(PATIENCE)
    assert "Traceback" not in log.read_text()
