"""Takes the README's picture of the demo: `make picture`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from depthcount.mqtt.embedded import free_port
from support.browser import Visitor, chromium
from support.demo import running_demo
from support.system import CHECKOUT

SECOND = 25  # One person sits, and another has just come in.


def main():
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        running_demo(Path(folder), free_port()) as demo,
    ):
        page = Visitor(browser, demo.address).page
        page.wait_for_selector(f'canvas[data-offset^="{SECOND}."]')
        picture = Image.open(BytesIO(page.screenshot()))
    picture.save(CHECKOUT / "docs/page.webp", quality=88, method=6)


if __name__ == "__main__":
    main()
