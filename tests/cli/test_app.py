import os
from importlib.metadata import version

import pytest
from typer.main import get_command

from depthcount.cli import app
from depthcount.errors import InputError, RunError
from support.system import DEPTHCOUNT, attempt, output_of

WITH_SETTINGS = [
    ["doctor"],
    ["report"],
    ["record", "out"],
    ["count", "."],
    ["segment", ".", "--out", "out"],
    ["bench", "."],
]


def commands(group):
    for name, command in getattr(group, "commands", {}).items():
        yield [name]
        yield from ([name, *rest] for rest in commands(command))


def test_version():
    assert output_of(DEPTHCOUNT, "--version") == f"depthcount {version('depthcount')}\n"


@pytest.mark.parametrize(("error", "status"), [(InputError, 2), (RunError, 1), (OSError, 1)])
def test_a_fault_becomes_a_message_and_a_status(monkeypatch, capsys, error, status):
    def fail(**_):
        raise error("the cause")

    monkeypatch.setattr(app, "app", fail)
    with pytest.raises(SystemExit) as caught:
        app.main()
    assert caught.value.code == status
    assert capsys.readouterr() == ("", "depthcount: the cause\n")


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        (["--help"], 0, "Count people"),
        *(([*command, "--help"], 0, "Usage:") for command in commands(get_command(app.app))),
        *(([*command, "--config", "misspelt.toml"], 2, "mqtt.hots") for command in WITH_SETTINGS),
        (["run", "--config", "absent.toml"], 2, "absent.toml: cannot read the settings file"),
        (["run", "--config", "broken.toml"], 2, "broken.toml: not valid TOML"),
        (["run", "--config", "misspelt.toml"], 2, "mqtt.hots: unknown key; did you mean `host`?"),
    ],
)
def test_help_and_settings_errors_load_nothing_heavy(tmp_path, arguments, status, text):
    (tmp_path / "broken.toml").write_text("[mqtt")
    (tmp_path / "misspelt.toml").write_text('mqtt.hots = "broker"')
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = attempt(DEPTHCOUNT, *arguments, cwd=tmp_path, env=environment)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == status
    assert text in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    assert "typer" in imported
    assert not imported & {"numba", "cv2"}
