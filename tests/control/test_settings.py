import pytest

from depthcount.config.file import SettingsFile
from depthcount.control.documents import merged
from depthcount.control.requests import RefusedError
from depthcount.control.settings import Settings

TRIANGLE = {"polygon": [[0, 0], [1, 0], [1, 1]]}
LINE = {"from": [0, 0], "to": [1, 0], "inside": [0, 1]}
WRITTEN = {
    "device": {"id": "hall"},
    "mqtt": {"username": "hall", "password": "424242"},
    "mask": {"interval": 9},
    "zones": {"sofa": TRIANGLE, "till": TRIANGLE},
    "lines": {"door": LINE},
    "control": {"locked": ["zones.till", "people.min_height"]},
}


def file_with(patch):
    return SettingsFile(merged(WRITTEN, patch))


@pytest.fixture
def settings():
    return Settings.of(SettingsFile(WRITTEN))


def test_each_value_has_its_origin(settings):
    origins = settings.changed({"zones": {"sofa": {"on_delay": 1}}}).origins
    keys = ("polygon", "on_delay", "off_delay")
    assert [origins[f"zones.sofa.{key}"] for key in keys] == ["file", "remote", "default"]
    assert "mqtt.password" not in origins


def test_null_restores_the_default_or_removes_a_place(settings):
    changed = settings.changed({"mask": {"interval": None}, "zones": {"sofa": None}})
    config = Settings.of(settings.file, changed.overrides).config
    assert (config.mask.interval, list(config.zones)) == (5, ["till"])


def test_the_published_settings_can_be_sent_back(settings):
    assert settings.changed(settings.config.without_secrets()).config == settings.config


@pytest.mark.parametrize(
    "patch",
    [
        {"mqtt": {"host": "elsewhere"}},
        {"mqtt": {"password": "424242"}},  # Refused though right, so it cannot be guessed.
        {"mqtt": {"password": None}},
        {"mqtt": {"ca_file": "other.pem"}},
        {"mqtt": None},
        {"device": {"id": "other"}},
        {"device": {"state_dir": "other"}},
        {"source": {"path": "other"}},
        {"source": {"kind": "simulator"}},
        {"source": None},
        {"control": {"locked": []}},
        {"home_assistant": {"prefix": "other"}},
    ],
    ids=str,
)
def test_closed_keys_are_refused(settings, patch):
    with pytest.raises(RefusedError, match="cannot be changed remotely"):
        settings.changed(patch)


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"people": {"min_height": 0.5}}, "people.min_height: is locked"),
        ({"zones": {"till": {"on_delay": 3}}}, "zones.till.on_delay: is locked"),
        ({"zones": None}, "zones.till.polygon: is locked"),
        ({"mask": {"intervall": 1}}, "did you mean `interval`"),
        ({"zones": {"new": {}}}, "zones.new.polygon: is missing"),
        ({"rooms": {"a": {"doors": ["gate"]}}}, "^rooms.a.doors: this box has no line `gate`"),
        ({"rooms": {"a": {"doors": ["door", "-hall/door"]}}}, "appears twice"),
        ({"rooms": {"a": {"doors": ["+/door"]}}}, "use ASCII"),
        ({"rooms": {"a": {"doors": "door"}}}, "must be a list"),
        ({"rooms": {"a": {"doors": ["door"], "reset_at": "3 am"}}}, "hours and minutes"),
        ({"rooms": {"a": {"doors": ["door"], "zone": "sofa"}}}, "needs `in_view = true`"),
    ],
)
def test_a_refusal_names_the_key(settings, patch, cause):
    with pytest.raises(RefusedError, match=cause):
        settings.changed(patch)


def test_a_misspelt_lock_is_a_fault():
    with pytest.raises(ValueError, match=r"`people\.minheight` is no command or setting"):
        Settings.of(file_with({"control": {"locked": ["people.minheight"]}}))


def test_the_later_edit_of_a_key_wins(settings):
    remote = settings.changed({"mask": {"interval": 1}, "zones": {"sofa": {"on_delay": 2}}})
    edited = Settings.of(file_with({"mask": {"interval": 7}}), remote.overrides)
    assert (edited.config.mask.interval, edited.config.zones["sofa"].on_delay) == (7, 2)
    assert Settings.of(settings.file, edited.overrides).config.mask.interval == 9


def test_a_new_lock_ends_a_remote_change(settings):
    remote = settings.changed({"mask": {"interval": 1}})
    locked = Settings.of(file_with({"control": {"locked": ["mask"]}}), remote.overrides)
    assert locked.config.mask.interval == 9


def test_only_the_changes_that_no_longer_fit_are_dropped(settings):
    remote = settings.changed(
        {
            "zones": {"sofa": {"on_delay": 2}},
            "lines": {"gate": LINE},
            "rooms": {"shop": {"doors": ["gate"]}},
        }
    )
    edited = Settings.of(file_with({"zones": {"sofa": None}}), remote.overrides)
    assert edited.dropped == ("zones.sofa",)
    assert (list(edited.config.zones), list(edited.config.rooms)) == (["till"], ["shop"])
