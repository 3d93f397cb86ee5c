"""Opens the source that the settings name. Each kind is imported only when asked for."""

from functools import cache
from pathlib import Path

from depthcount.config import Config
from depthcount.errors import InputError
from depthcount.sources.playback import Playback, Timeline
from depthcount.sources.source import REGISTERED_FOCAL_LENGTH, Frame, Source

_FIRST_VISIT_BY = 5  # s into the simulated scene


def open_source(config: Config) -> Source:
    openers = {"kinect": _open_kinect, "recording": _open_recording, "simulator": _open_simulator}
    return openers[config.source.kind](config)


def with_source_facts(config: Config) -> Config:
    """The settings, with the source's own `fps` and `focal_length` where they give none."""
    if config.source.kind == "kinect" and config.uses_color:
        return _filled(config, {"focal_length": REGISTERED_FOCAL_LENGTH})
    return with_recording_facts(config)


def with_recording_facts(config: Config) -> Config:
    """The settings to show. A Kinect's lens changes with the model, so whoever sent it back with
    the rest would pin the wrong one."""
    if config.source.kind != "recording":
        return config
    from depthcount.sources.recording.facts import facts_of

    return _filled(config, facts_of(_folder_of(config)))


def _filled(config: Config, facts: dict[str, float]) -> Config:
    given = config.source.model_dump(exclude_unset=True, exclude_none=True)
    missing = {key: fact for key, fact in facts.items() if key not in given}
    return config.model_copy(update={"source": config.source.model_copy(update=missing)})


def _open_kinect(config: Config) -> Source:
    from depthcount.sources.kinect.supervisor import Kinect

    if config.uses_color and config.source.depth_format == "raw":
        raise InputError(
            'Fusion needs depth that is registered to colour, which "raw" depth is not. '
            'Set source.depth_format to "mm", or segmentation.model to "depth".'
        )
    return Kinect("registered" if config.uses_color else config.source.depth_format)


def _open_recording(config: Config) -> Source:
    from depthcount.sources.recording.reader import Recording

    settings = with_source_facts(config).source
    recording = Recording(_folder_of(config), settings.fps, color=config.uses_color)
    period = recording.offsets[-1] + 1 / settings.fps if settings.loop else None
    timeline = Timeline(recording.offsets, period)
    return Playback(timeline, lambda number: recording.frame(number % len(recording)))


def _open_simulator(config: Config) -> Source:
    from depthcount.sources.simulator import Simulation, demo_scene

    timeline = Timeline([0.0], period=1 / config.source.fps)

    def frame_of(simulation: Simulation, offset: float) -> Frame:
        frame = simulation.frame_at(offset)
        return Frame(frame.depth, offset, frame.color if config.uses_color else None)

    @cache
    def compiled() -> Simulation:
        """At the first read, since a later frame that compiles would cost a visit its frames."""
        small = Simulation(demo_scene(), 64, 48, 1)
        for second in range(_FIRST_VISIT_BY):
            frame_of(small, second)
        return Simulation(demo_scene(), 640, 480, config.source.fps)

    return Playback(timeline, lambda number: frame_of(compiled(), timeline.offset_of(number)))


def _folder_of(config: Config) -> Path:
    if config.source.path is None:
        raise InputError('source.kind is "recording", so set source.path to its folder.')
    return config.source.path
