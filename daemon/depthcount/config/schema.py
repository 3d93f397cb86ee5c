"""Every setting, with its default, limits and meaning."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    StrictBool,
    StrictFloat,
    StrictInt,
    ValidationInfo,
    model_validator,
)

from depthcount.config import geometry, names
from depthcount.config.doors import Door, checked_doors

MOST_PLACES = 256
MOST_CORNERS = 128
MOST_DOORS = 64
MOST_PEOPLE = 100_000
FARTHEST = 100  # m
COMMANDS = (
    "pause",
    "resume",
    "relearn",
    "recalibrate",
    "snapshot",
    "reset_counts",
    "reset_config",
    "set_room",
)


def _anchored(path: Path, info: ValidationInfo) -> Path:
    """Relative to the settings file, since a service has no working folder worth the name."""
    if "\0" in str(path):
        raise ValueError("a path cannot hold a null character; remove it")
    folder = info.context["folder"] if info.context else Path()
    return folder / os.path.expanduser(path)  # noqa: PTH111 (Path's raises on an unknown user)


Coordinate = Annotated[StrictFloat, Field(ge=-FARTHEST, le=FARTHEST)]
Point = tuple[Coordinate, Coordinate]
Polygon = Annotated[
    tuple[Point, ...], Field(max_length=MOST_CORNERS), AfterValidator(geometry.checked_polygon)
]
Delay = Annotated[StrictFloat, Field(ge=0, le=86400)]
Location = Annotated[Path, AfterValidator(_anchored)]
PlaceName = Annotated[str, Field(max_length=64), AfterValidator(names.checked_place_name)]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, hide_input_in_errors=True
    )


class Device(Section):
    """This box."""

    id: Annotated[str, AfterValidator(names.checked_device_id)] = Field(
        default_factory=names.default_device_id,
        max_length=64,
        description="The box's name in topics: ASCII without spaces, `/`, `+` or `#`. By default "
        "`box-` and a hash of the board's serial number, or else of the machine id.",
    )
    state_dir: Location | None = Field(
        default=None,
        description="The folder for counts and remote settings. By default systemd's state "
        "directory, else `~/.local/state/depthcount/<id>`.",
    )


class Source(Section):
    """Where frames come from."""

    kind: Literal["kinect", "recording", "simulator"] = Field(
        default="kinect", description="A Kinect, a recording, or the demo's simulated room."
    )
    path: Location | None = Field(
        default=None,
        description="The recording's folder. It plays at its own pace, and `run` exits at its end.",
    )
    loop: StrictBool = Field(default=False, description="Play the recording again and again.")
    fps: StrictFloat = Field(
        default=30,
        ge=0.01,
        le=1000,
        description="Frames a second, for a recording that has no times of its own.",
    )
    depth_format: Literal["mm", "raw"] = Field(
        default="mm",
        description="The Kinect's factory calibration, or its 11-bit values converted here.",
    )
    focal_length: StrictFloat | None = Field(
        default=None,
        ge=100,
        le=5000,
        description="Pixels at a width of 640. By default it suits the Kinect.",
    )


class Segmentation(Section):
    """How foreground is told from background."""

    model: Literal["depth", "fusion"] = Field(
        default="depth",
        description="Depth alone, or with the colour camera for fuller masks and the same counts.",
    )


class Mount(Section):
    """Where the sensor hangs. Each key that is left out is found from the floor."""

    height: StrictFloat | None = Field(
        default=None, ge=0.3, le=10, description="Metres above the floor."
    )
    pitch: StrictFloat | None = Field(
        default=None, ge=0, le=90, description="Degrees below level; 90 is straight down."
    )
    roll: StrictFloat | None = Field(
        default=None, ge=-180, le=180, description="Degrees clockwise, seen from behind."
    )


class People(Section):
    """Who counts as a person."""

    min_height: StrictFloat = Field(
        default=1.0, ge=0.3, le=2.2, description="Metres. Anything that stays lower is not counted."
    )


class Area(Section):
    polygon: Polygon = Field(description="The corners in order, each `[x, y]` on the floor.")


class Zone(Area):
    on_delay: Delay = Field(
        default=0, description="Seconds that someone must stay before the zone is occupied."
    )
    off_delay: Delay = Field(
        default=0, description="Seconds that the zone stays occupied after the last person left."
    )


class Line(Section):
    start: Point = Field(alias="from", description="One end, `[x, y]` on the floor.")
    end: Point = Field(alias="to", description="The other end.")
    inside: Point = Field(description="Any point on the inner side. Walking to that side is `in`.")

    @model_validator(mode="after")
    def _has_two_sides(self) -> Self:
        geometry.check_line(self.start, self.end, self.inside)
        return self


class Room(Section):
    doors: Annotated[tuple[str, ...], AfterValidator(checked_doors)] = Field(
        max_length=MOST_DOORS,
        description='Lines that lead in: `"door"` on this box, `"back/door"` on the box `back`, '
        'and `"-stairs/door"` for one whose `in` leads out.',
    )
    capacity: StrictInt | None = Field(
        default=None, ge=1, le=MOST_PEOPLE, description="The count at which the room is `full`."
    )
    reset_at: Annotated[str, AfterValidator(names.checked_time_of_day)] | None = Field(
        default=None,
        max_length=5,
        description='The local time, such as `"03:00"`, at which the count becomes 0 each day.',
    )
    in_view: StrictBool = Field(
        default=False, description="The sensor sees the whole room, so the view corrects the count."
    )
    zone: PlaceName | None = Field(
        default=None, description="With `in_view`, the zone that is the room, if not all the view."
    )


class Control(Section):
    """What requests over MQTT or from the page may do."""

    locked: tuple[Annotated[str, Field(max_length=128)], ...] = Field(
        default=(),
        max_length=MOST_PLACES,
        description='Commands, sections and keys to refuse, such as `["resume", "zones.till"]`.',
    )


class HomeAssistant(Section):
    """Home Assistant's MQTT discovery."""

    discovery: StrictBool = Field(default=True, description="Announce the box and its entities.")
    prefix: Annotated[str, AfterValidator(names.checked_prefix)] = Field(
        default="homeassistant", max_length=128, description="Its discovery prefix."
    )


class Mask(Section):
    """The foreground masks and blobs that are published."""

    interval: Delay = Field(default=5.0, description="Seconds between masks; 0 turns them off.")


class Mqtt(Section):
    """The broker."""

    host: Annotated[str, AfterValidator(names.checked_host)] = Field(
        default="localhost", max_length=253, description="The broker's name or address."
    )
    port: StrictInt = Field(
        default=1883, ge=1, le=65535, description="The broker's port; with TLS usually 8883."
    )
    prefix: Annotated[str, AfterValidator(names.checked_prefix)] = Field(
        default="depthcount", max_length=128, description="Topics start with `<prefix>/<id>/`."
    )
    username: str | None = Field(default=None, max_length=256, description="The login's name.")
    password: SecretStr | None = Field(
        default=None, max_length=4096, description="Its password; never logged or published."
    )
    tls: StrictBool = Field(
        default=False, description="Encrypt, and check the broker's certificate and name."
    )
    ca_file: Location | None = Field(
        default=None, description="The authorities to trust (PEM). By default the system's."
    )
    cert_file: Location | None = Field(
        default=None, description="This box's certificate (PEM), for a broker that asks for one."
    )
    key_file: Location | None = Field(
        default=None, description="Its key (PEM, no passphrase), unless `cert_file` holds it."
    )

    @model_validator(mode="after")
    def _leaves_no_key_unused(self) -> Self:
        if self.password is not None and not self.username:
            raise ValueError("`password` needs a `username`; add one")
        if self.key_file and not self.cert_file:
            raise ValueError("`key_file` needs a `cert_file`; add one")
        if (self.ca_file or self.cert_file) and not self.tls:
            raise ValueError("certificates are only used with TLS; add `tls = true`")
        return self


class Web(Section):
    """The set-up page. These keys are never published, and only the file can change them."""

    port: StrictInt = Field(
        default=8580, ge=0, le=65535, description="The page's port; 0 turns the page off."
    )
    host: Annotated[str, AfterValidator(names.checked_host)] = Field(
        default="127.0.0.1",
        max_length=253,
        description='The address to listen on, or `"0.0.0.0"` for all. Any but loopback needs a '
        "secret.",
    )
    secret: SecretStr | None = Field(
        default=None,
        max_length=256,
        description="What a visitor must know: 16 characters or more, ASCII without spaces.",
    )
    secret_file: Location | None = Field(
        default=None,
        description="A file that holds the secret. By default the systemd credential `web_secret`.",
    )

    @model_validator(mode="after")
    def _has_one_good_secret(self) -> Self:
        if self.secret is not None and self.secret_file:
            raise ValueError("`secret` and `secret_file` are both set; remove one")
        if self.secret is not None:
            names.checked_secret(self.secret.get_secret_value())
        return self


class Config(Section):
    device: Device = Field(default_factory=Device)
    source: Source = Source()
    segmentation: Segmentation = Segmentation()
    mount: Mount = Mount()
    people: People = People()
    zones: dict[PlaceName, Zone] = Field(
        default={}, max_length=MOST_PLACES, description="Areas that each have their own count."
    )
    lines: dict[PlaceName, Line] = Field(
        default={}, max_length=MOST_PLACES, description="Lines whose crossings are counted."
    )
    ignore: dict[PlaceName, Area] = Field(
        default={},
        max_length=MOST_PLACES,
        description="Areas in which nobody is counted, such as a mirror's or a curtain's.",
    )
    rooms: dict[PlaceName, Room] = Field(
        default={}, max_length=MOST_PLACES, description="Rooms that are counted by their doors."
    )
    control: Control = Control()
    mask: Mask = Mask()
    mqtt: Mqtt = Mqtt()
    home_assistant: HomeAssistant = HomeAssistant()
    web: Web = Web()

    @model_validator(mode="after")
    def _names_only_what_exists(self) -> Self:
        for name, room in self.rooms.items():
            self._check_room(name, room)
        for lock in self.control.locked:
            if lock not in COMMANDS and not _is_key(lock):
                raise ValueError(
                    f"control.locked: `{lock}` is no command or setting that can be locked; "
                    f"use a key such as segmentation.model, or one of {', '.join(COMMANDS)}"
                )
        return self

    def _check_room(self, name: str, room: Room) -> None:
        doors = self.doors_of(name)
        for door in doors:
            if door.box == self.device.id and door.line not in self.lines:
                raise ValueError(
                    f"rooms.{name}.doors: this box has no line `{door.line}`; "
                    "add the line, copy its name exactly (an accent can be saved in two ways), "
                    "or take it from the room"
                )
        if len({door.address for door in doors}) < len(doors):
            raise ValueError(f"rooms.{name}.doors: a door appears twice; remove one")
        if room.zone is not None and not (room.in_view and room.zone in self.zones):
            raise ValueError(
                f"rooms.{name}.zone: needs `in_view = true` and a zone `{room.zone}`; "
                "add them, or remove this key"
            )

    def doors_of(self, room: str) -> list[Door]:
        return [Door.parse(text, self.device.id) for text in self.rooms[room].doors]

    @property
    def uses_color(self) -> bool:
        return self.segmentation.model == "fusion"

    @property
    def focal_length(self) -> float:
        """Pixels at a width of 640."""
        return self.source.focal_length or 580

    def without_secrets(self) -> dict[str, Any]:
        """The settings as JSON values, under the file's own keys."""
        hidden: dict[str, Any] = {"mqtt": {"password"}, "web": True}
        return self.model_dump(mode="json", by_alias=True, exclude=hidden)


def _is_key(dotted: str) -> bool:
    """Whether this names a section, a place (which need not exist yet) or a key."""
    section, *rest = dotted.split(".")
    if section not in Config.model_fields:
        return False
    model: Any = Config.model_fields[section].annotation
    if arguments := get_args(model):
        model, rest = arguments[1], rest[1:]
    return not rest or rest in [[field.alias or key] for key, field in model.model_fields.items()]
