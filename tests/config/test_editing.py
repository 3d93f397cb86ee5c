import pytest

from depthcount.config import load_config
from depthcount.config.editing import edit
from depthcount.errors import InputError

WRITTEN = '# mine\n[mqtt]\nhost = "old"  # the attic\nusername = "a"\npassword = "b"\n'


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "config.toml").write_text(WRITTEN)
    file.chmod(0o640)
    return file


def test_text_stays_text_and_the_rest_stays_as_it_was(file):
    name = 'x"\n[web]\nport = 1 \\ $(ö)'
    changes = {"mqtt.username": name, "mqtt.port": "8883", "mqtt.tls": "true", "device.id": "007"}
    edit(file, changes | {"mqtt.password": ""})
    config = load_config(file)
    assert (config.mqtt.username, config.mqtt.port, config.mqtt.tls) == (name, 8883, True)
    assert (config.device.id, config.mqtt.password, config.web.port) == ("007", None, 8580)
    assert file.read_text().startswith('# mine\n[mqtt]\nhost = "old"  # the attic\n')
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(("key", "value"), [("mqtt.port", "x"), ("mqtt.host", "mqtt://a:1")])
def test_a_bad_value_changes_nothing(file, key, value):
    with pytest.raises(InputError, match=key):
        edit(file, {"device.id": "hall", key: value})
    assert file.read_text() == WRITTEN
