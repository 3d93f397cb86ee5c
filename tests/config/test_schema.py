import json

from depthcount import Config, load_config
from depthcount.config import names
from depthcount.config.keys import tables
from depthcount.config.reference import with_current_reference
from support.system import CHECKOUT


def test_the_reference_is_current():
    page = (CHECKOUT / "docs/settings.md").read_text("utf-8")
    assert page == with_current_reference(page), "run `make settings-reference`"


def test_every_key_has_a_description_and_every_number_bounds():
    for table in tables().values():
        for key, entry in table.keys.items():
            assert entry["description"], key
            value = entry.get("anyOf", [entry])[0]
            if value["type"] in ("number", "integer"):
                assert value["minimum"] < value["maximum"], key


def test_published_settings_are_valid_settings():
    config = load_config(CHECKOUT / "deploy/config.example.toml")
    assert Config.model_validate(config.without_secrets()) == config


def test_the_password_is_neither_published_nor_printed():
    config = Config.model_validate({"mqtt": {"username": "me", "password": "424242"}})
    assert "424242" not in json.dumps(config.without_secrets()) + repr(config)
    assert "password" not in config.without_secrets()["mqtt"]


def test_the_default_id_follows_the_board_then_the_machine_id(tmp_path, monkeypatch):
    serial, machine_id = tmp_path / "serial-number", tmp_path / "machine-id"
    monkeypatch.setattr(names, "_MACHINE_MARKS", (serial, machine_id))

    def id_with(path, mark):
        path.write_text(mark)
        return names.checked_device_id(names.default_device_id.__wrapped__())

    assert id_with(machine_id, "1") == id_with(machine_id, "1") != id_with(machine_id, "2")
    assert id_with(serial, "a") != id_with(serial, "b") == id_with(machine_id, "3")
