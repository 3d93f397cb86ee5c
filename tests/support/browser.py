from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from support.system import program
from support.waiting import PATIENCE

DESKTOP = {"viewport": {"width": 1440, "height": 816}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@contextmanager
def chromium():
    path = program("chromium", "chromium")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, timeout=1000 * PATIENCE)


class Visitor:
    """Someone at the set-up page, with a mouse or a finger. Points are on the floor."""

    def __init__(self, browser, address, device=DESKTOP):
        self.page = page = browser.new_page(**device)
        self.errors, self.asked = [], []
        self._fingers = page.context.new_cdp_session(page) if device.get("has_touch") else None
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.asked.append(request.url))
        page.goto(address)

    def wait_until_counting(self):
        expect(self.page.locator("#condition")).to_have_text("Counting")
        expect(self.page.locator("#picture .veil")).to_be_hidden()
        self.page.wait_for_selector("#plan path.heads")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def enter(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")

    def row(self, name):
        return self.page.locator(f'#places [data-name="{name}"]')

    def select(self, name):
        self.row(name).click()
        self.wait_for_selection(name)

    def wait_for_selection(self, name):
        expect(self.page.get_by_label("Name", exact=True)).to_have_value(name)

    def tap(self, view, *points):
        for point in points:
            (pixel,) = self.pixels(view, point)
            (self.page.touchscreen.tap if self._fingers else self.page.mouse.click)(*pixel)

    def drag(self, view, start, end):
        start, end = self.pixels(view, start, end)
        if self._fingers:
            for step, pixels in (("Start", [start]), ("Move", [end]), ("End", [])):
                points = [{"x": x, "y": y} for x, y in pixels]
                event = {"type": f"touch{step}", "touchPoints": points}
                self._fingers.send("Input.dispatchTouchEvent", event)
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end)
            self.page.mouse.up()

    def pixels(self, view, *points):
        """In the window, from the projection that the page holds and not from its arithmetic."""
        box, matrix = self.page.locator(f"#{view} svg").evaluate(_BOX_AND_MATRIX, view)
        seen = [[a * x + b * y + d for a, b, _, d in matrix] for x, y in points]
        return [
            (box["x"] + box["width"] * u / w, box["y"] + box["height"] * v / w) for u, v, w in seen
        ]


_BOX_AND_MATRIX = """async (svg, view) => {
    const { store } = await import("./static/store.js");
    svg.scrollIntoView({ block: "nearest" });
    const { to_view } = view === "plan" ? store.plan.projection : store.projection;
    return [svg.getBoundingClientRect().toJSON(), to_view];
}"""
