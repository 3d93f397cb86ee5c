"""Takes the README's picture of the demo: `make picture`."""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from depthcount.mqtt.embedded import free_port
from support.browser import Visitor, chromium
from support.demo import running_demo

OFFSET = 84.8  # s; on the scene's second lap, one person sits and another has just come in


def main(path):
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        running_demo(Path(folder), free_port()) as demo,
    ):
        page = Visitor(browser, demo.address).page
        page.wait_for_function(f"() => document.querySelector('canvas').dataset.offset > {OFFSET}")
        picture = Image.open(BytesIO(page.screenshot()))
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(
        path, optimize=True
    )


if __name__ == "__main__":
    main(sys.argv[1])
