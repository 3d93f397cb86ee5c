import traceback

import pytest

from depthcount import load_config
from depthcount.errors import InputError
from support.system import CHECKOUT

SQUARE = "polygon = [[0, 0], [1, 0], [1, 1], [0, 1]]"


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "box.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path)

    return load


def test_the_example_loads():
    config = load_config(CHECKOUT / "deploy/config.example.toml")
    assert config.device.id == "hall"
    assert config.lines["door"].start == (-1.0, 1.7)
    assert config.zones["sofa"].off_delay == 5


def test_a_file_saved_on_windows_with_whole_numbers(load):
    mount = load(b"\xef\xbb\xbf[mount]\r\nheight = 3\r\n").mount
    assert (mount.height, mount.pitch, mount.roll) == (3.0, None, None)


def test_relative_paths_start_from_the_file(load, tmp_path):
    assert load('source.path = "takes/hall"').source.path == tmp_path / "takes/hall"
    assert str(load('source.path = "/takes/hall"').source.path) == "/takes/hall"


@pytest.mark.parametrize("name", ["Küche Süd", "बैठक", "居間", "007", "door_2-a"])
def test_names_of_any_script_stay_as_written(load, name):
    assert list(load(f'[zones."{name}"]\n{SQUARE}').zones) == [name]


def test_many_zones_and_lines(load):
    line = "from = [0, 0]\nto = [1, 0]\ninside = [0, 1]"
    config = load("".join(f"[zones.z{n}]\n{SQUARE}\n[lines.l{n}]\n{line}\n" for n in range(256)))
    assert len(config.zones) == len(config.lines) == 256


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("[mqtt\n", "not valid TOML: Expected ']' at the end of a table declaration (at line 1"),
        ("[mount]\nheight = 2,5", "decimals a point"),
        ("[mask]".encode("utf-16"), "not UTF-8 text; save it as UTF-8"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="huge"),
        ("mount.hieght = 2", "mount.hieght: unknown key; did you mean `height`?"),
        ("[MQTT]", "MQTT: unknown key; did you mean `mqtt`?"),
        ("[zone.sofa]", "zone: unknown key; did you mean `zones`?"),
        ("[zones.café]", "a name with accents or spaces is quoted"),
        ("port = 1", "port: unknown key; move it under [mqtt]"),
        ("mask.colour = 1", "mask.colour: unknown key; remove it, or use one of interval"),
        (f"[zones.a]\n{SQUARE}\nof_delay = 1", "zones.a.of_delay: unknown key; did you mean `off_"),
        (f"[zones]\n{SQUARE}", "zones.polygon: must be a table"),
        ('mount.height = "2.5 m"', "mount.height: must be a number; write it like 2.5"),
        ("mount.height = true", "mount.height: must be a number"),
        ("mount.height = nan", "mount.height: must be a finite number"),
        ("mount.height = 250", "mount.height: is too large; use 10 or less"),
        ("source.fps = 0", "source.fps: is too small; use 0.01 or more"),
        ('source.loop = "no"', "source.loop: must be true or false"),
        ('source.kind = "webcam"', "use 'kinect', 'recording' or 'simulator'"),
        ("mqtt.port = 18.83", "mqtt.port: must be a whole number"),
        ('mqtt.host = "broker:1883"', "mqtt.host: give only a name or an address"),
        ('mqtt.prefix = "home/#"', "mqtt.prefix: use topic levels"),
        ('mqtt.password = "x"', "`password` needs a `username`"),
        ('mqtt.ca_file = "ca.pem"', "add `tls = true`"),
        ('mqtt = {tls = true, key_file = "a"}', "`key_file` needs a `cert_file`"),
        ('device.id = "front hall"', "device.id: use ASCII without spaces"),
        ('device.id = "a/b"', "device.id: use ASCII without spaces"),
        ("device.id = 7", "device.id: must be text; put it in quotes"),
        (f'[zones."a+b"]\n{SQUARE}', "zones.a+b: a name cannot hold '+'"),
        (f'[zones.""]\n{SQUARE}', "a name cannot be blank"),
        ("[lines.door]\nfrom = [0, 0]\nto = [1, 0]", "lines.door.inside: is missing"),
        ("[lines.door]\nfrom = [0]", "lines.door.from: must be a point of two numbers"),
        ("[lines.door]\nfrom = [0, 1, 2]", "lines.door.from: must be a point of two numbers"),
        pytest.param(
            "".join(f"[zones.z{n}]\n{SQUARE}\n" for n in range(257)),
            "zones: is too long; the limit is 256",
            id="257 zones",
        ),
    ],
)
def test_a_fault_names_file_key_cause_and_cure(load, content, complaint):
    with pytest.raises(InputError, match=r"box\.toml: ") as caught:
        load(content)
    assert complaint in str(caught.value)


def test_every_fault_is_named_at_once(load):
    with pytest.raises(InputError, match=r"(?s)mount\.pitch.*mqtt\.port"):
        load("mount.pitch = 100\nmqtt.port = 0")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.toml: .*No such file"):
        load_config(tmp_path / "absent.toml")


@pytest.mark.parametrize(
    "content",
    [
        "mqtt.password = 424242",
        "mqtt.password = 424242x",
        'mqtt.password = "424242"',
        'mqtt.pasword = "424242"',
        'mqtt.host = "mqtt://me:424242@broker"',
    ],
)
def test_errors_never_hold_a_password(load, content):
    with pytest.raises(InputError) as caught:
        load(content)
    assert "424242" not in "".join(traceback.format_exception(caught.value))
