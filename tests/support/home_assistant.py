import json
import re
import subprocess
from threading import Thread

import pytest

from support.system import CHECKOUT
from support.waiting import PATIENCE, wait_until

PYTHON = CHECKOUT / ".venv-home-assistant/bin/python"
DRIVER = CHECKOUT / "tests/home_assistant/driver.py"
EXAMPLE = CHECKOUT / "deploy/examples/home-assistant.yaml"
SLOWNESS = re.compile(r"(taking (over|longer than)|took|server in) [0-9.]+ seconds")


class HomeAssistant:
    """The real one, in a process of its own."""

    def __init__(self, folder, broker_port):
        if not PYTHON.exists():
            pytest.skip("needs Home Assistant: run `make home-assistant`")
        folder.mkdir()
        (folder / "configuration.yaml").write_text(f"automation: !include {EXAMPLE}\n")
        self.news = []
        self._command = [PYTHON, DRIVER, folder, str(broker_port)]
        self._process = None

    def start(self):
        self._first = len(self.news)
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, text=True)
        Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

        def ready():
            assert self._process.poll() is None, self.warnings
            return {"ready": True} in self.news[self._first :]

        wait_until(ready)

    def _listen(self, lines):
        for line in lines:
            self.news.append(json.loads(line))

    def stop(self):
        if self._process:
            self._process.stdin.close()
            self._process.wait(PATIENCE)

    @property
    def warnings(self):
        """But for those that only say that the machine is busy."""
        return [n for n in self.news if "warning" in n and not SLOWNESS.search(n["warning"])]

    @property
    def states(self):
        """Since its last start; a removed entity is left out."""
        latest = {n["entity"]: n["state"] for n in self.news[self._first :] if "entity" in n}
        return {entity: state for entity, state in latest.items() if state is not None}

    def history(self, entity):
        return [each for each in list(self.news) if each.get("entity") == entity]

    def wait_for(self, entity, *states):
        wait_until(lambda: self.states.get(entity) in states, lambda: (self.states, self.warnings))

    def call(self, service, entity, **data):
        domain = entity.partition(".")[0]
        line = json.dumps([domain, service, {"entity_id": entity, **data}])
        print(line, file=self._process.stdin, flush=True)
