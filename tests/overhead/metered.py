"""Plays a recording from memory at 30 frames a second, and prints a frame's processor time in ms.

Usage: metered.py pipeline|daemon SETTINGS. A slower recording's frames are held, so that people
move at their true speed. The first lap is a warm-up, and the source's own time is left out.
"""

import sys
from pathlib import Path
from time import process_time, thread_time

from depthcount.config.file import SettingsFile, load_config
from depthcount.pipeline import Pipeline
from depthcount.service import sensor
from depthcount.service.compiling import rehearse
from depthcount.service.daemon import serve
from depthcount.service.signals import Stop
from depthcount.sources.playback import Playback, Timeline
from depthcount.sources.recording.reader import Recording
from depthcount.sources.source import Frame

FPS = 30
WARM_UP, MEASURED = 36, 72  # s


class MeteredSource(Playback):
    def __init__(self, folder, fps):
        depths = [frame.depth for frame in Recording(folder).frames()]
        super().__init__(
            Timeline([0.0], period=1 / FPS),
            lambda number: Frame(depths[int(number * fps / FPS) % len(depths)], 0),
        )
        self._own, self._frames, self._began = 0.0, 0, None

    def read(self, timeout):
        before = thread_time()
        frame = super().read(timeout)
        self._own += thread_time() - before
        if frame and frame.offset >= WARM_UP:
            spent = process_time() - self._own
            self._began = self._began or spent
            if frame.offset >= WARM_UP + MEASURED:
                print(1000 * (spent - self._began) / self._frames)
                raise EOFError
            self._frames += 1
        return frame


def run_pipeline(config, source):
    rehearse(config)
    pipeline = Pipeline(config)
    try:
        while True:
            if frame := source.read(1):
                pipeline.process(frame.depth, frame.offset)
    except EOFError:
        return


def main(what, path):
    config = load_config(path)
    source = MeteredSource(
        config.source.path, load_config(config.source.path / "config.toml").source.fps
    )
    if what == "pipeline":
        run_pipeline(config, source)
    else:
        sensor.open_source = lambda _config: source
        serve(SettingsFile.read(path), Stop())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
