import getpass
import signal
import subprocess

from depthcount.mqtt.embedded import LOOPBACK, free_port
from support.system import output_of, program
from support.waiting import wait_until


class Mosquitto:
    """A real broker on a free loopback port."""

    def __init__(self, folder):
        self.port = free_port()
        self.settings = {"host": LOOPBACK, "port": self.port}
        self._program = program("mosquitto", "mosquitto")
        self._folder = folder
        self._process = None
        folder.mkdir()

    def start(self, *options):
        settings, log = self._folder / "mosquitto.conf", self._folder / "log"
        options = options or ["allow_anonymous true"]
        lines = [f"user {getpass.getuser()}", f"listener {self.port} {LOOPBACK}", *options]
        settings.write_text("\n".join(lines) + "\n")
        with log.open("w") as output:
            self._process = subprocess.Popen([self._program, "-c", settings], stderr=output)
        wait_until(lambda: " running" in log.read_text() or self._process.poll() is not None)
        assert self._process.poll() is None, log.read_text()

    def start_with_login(self, username, password):
        self.start_with_logins({username: password})

    def start_with_logins(self, passwords, *options):
        for login in passwords.items():
            self._add_login(*login)
        self.start(f"password_file {self._folder}/passwords", *options)

    def start_persistent(self):
        self.start(
            "allow_anonymous true",
            "persistence true",
            f"persistence_location {self._folder}/",
            "max_queued_messages 0",
        )

    def shut_down(self):
        """Unlike `stop`, lets it save what it holds."""
        self._process.terminate()
        self._process.wait()

    def admit(self, username, password):
        """Adds a login while running."""
        self._add_login(username, password)
        self._process.send_signal(signal.SIGHUP)

    def _add_login(self, username, password):
        file = self._folder / "passwords"
        file.touch(0o600)
        output_of(program("mosquitto_passwd", "mosquitto"), "-b", file, username, password)

    @property
    def connections(self):
        """How many have been attempted since the start."""
        log = (self._folder / "log").read_text()
        return max(log.count("New connection from"), log.count("Client connection from"))

    def stall(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
