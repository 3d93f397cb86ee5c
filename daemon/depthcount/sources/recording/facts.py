"""What a recording knows about the sensor that made it."""

from itertools import pairwise
from pathlib import Path
from statistics import median

from depthcount.config import load_config
from depthcount.config.file import SETTINGS_FILE
from depthcount.sources.recording.layouts import list_frames


def facts_of(folder: Path) -> dict[str, float]:
    """`fps` and `focal_length`, where known: from its settings, else its times and layout."""
    listing = list_frames(folder)
    facts = {}
    if listing.focal_length:
        facts["focal_length"] = listing.focal_length
    times = listing.times or ()
    if steps := [b - a for a, b in pairwise(times) if b > a]:
        facts["fps"] = 1 / median(steps)
    if (folder / SETTINGS_FILE).exists():
        own = load_config(folder / SETTINGS_FILE).source
        facts |= own.model_dump(include={"fps", "focal_length"}, exclude_unset=True)
    return facts
