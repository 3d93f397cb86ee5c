import json
import os
import subprocess

from support.system import DEPTHCOUNT
from support.waiting import PATIENCE, wait_until


class Daemon:
    """`depthcount run` as the box `hall`, in a process of its own."""

    def __init__(self, folder, sections, environment, wrapper=()):
        folder.mkdir()
        self.settings = settings = folder / "config.toml"
        device = {"id": "hall", "state_dir": folder / "state", **sections.get("device", {})}
        write_settings(settings, {"web": {"port": 0}, **sections, "device": device})
        self._log = folder / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*wrapper, DEPTHCOUNT, "run", "--config", settings],
                stderr=log,
                env=os.environ | environment,
            )

    @property
    def log(self):
        return self._log.read_text()

    def wait_for_log(self, text):
        wait_until(lambda: text in self.log or self.process.poll() is not None, lambda: self.log)
        assert text in self.log

    def exit_status(self):
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.exit_status()


def write_settings(file, sections):
    file.write_text(_toml(sections))
    return file


def _toml(sections):
    return "".join(
        f"[{name}]\n"
        + "".join(f"{key} = {json.dumps(value, default=str)}\n" for key, value in keys.items())
        for name, keys in sections.items()
    )
