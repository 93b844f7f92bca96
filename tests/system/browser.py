"""Drives a report in Chromium, with real input from a mouse, fingers and a keyboard."""

import io
import os
import shutil
import time
from contextlib import contextmanager

import numpy as np

from conftest import wait_until

DESKTOP = {"width": 1280, "height": 760, "mobile": False}
PHONE = {"width": 375, "height": 667, "mobile": True}
FLAGS = [
    "--headless",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
]
REST_BEFORE_LIFTING = 0.1  # seconds. Without it a drag is a fling, which the next tap only stops
STEPS_IN_A_DRAG = 4


@contextmanager
def chromium(*flags):
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    for flag in [*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    try:
        yield driver
    finally:
        driver.quit()


def between(start, end, share):
    return [a + (b - a) * share for a, b in zip(start, end, strict=True)]


class Page:
    """A pixel is (x, y) from the top left of the window."""

    def __init__(self, driver, file, screen=DESKTOP, fragment=""):
        self.driver, self.screen = driver, screen
        driver.get("about:blank")
        driver.get_log("browser")
        self.send("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, **screen)
        self.send("Emulation.setTouchEmulationEnabled", enabled=screen["mobile"])
        driver.get(file.as_uri() + fragment)
        self.settle()

    def send(self, command, **values):
        return self.driver.execute_cdp_cmd(command, values)

    def __call__(self, expression, *arguments):
        """`view` is the viewer, where there is one."""
        code = f"const view = typeof viewer === 'undefined' ? null : await viewer; return {expression};"
        return self.driver.execute_script(f"return (async () => {{ {code} }})()", *arguments)

    def settle(self):
        self(
            "await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        wait_until(lambda: not self.all("[aria-busy]"))

    def faults(self):
        """What the console got: a script's error, a shader's, or a request that was refused."""
        logged = self.driver.get_log("browser")
        return [each["message"] for each in logged if "GPU stall" not in each["message"]]

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.one(selector).text

    def boxes(self, selector):
        """(left, top, right, bottom) of each that shows."""
        found = self(
            "[...document.querySelectorAll(arguments[0])].map((each) => each.getBoundingClientRect())",
            selector,
        )
        sides = ("left", "top", "right", "bottom")
        return [tuple(box[side] for side in sides) for box in found if box["width"] > 0]

    def middle(self, selector="#view"):
        left, top, right, bottom = self.boxes(selector)[0]
        return (left + right) / 2, (top + bottom) / 2

    def pixel_of(self, east, north, up):
        x, y = self("view.stage.eye.toScreen(arguments[0])", [east, north, up])
        left, top, *_ = self.boxes("#view")[0]
        return left + x, top + y

    def picture(self):
        """Of the view, with all that lies over it: rows of (red, green, blue)."""
        from PIL import Image

        whole = Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
        return np.asarray(whole.crop([round(side) for side in self.boxes("#view")[0]]), int)

    def color_at(self, pixel):
        left, top, *_ = self.boxes("#view")[0]
        return self.picture()[round(pixel[1] - top), round(pixel[0] - left)].tolist()

    def mouse(self, kind, pixel, **more):
        self.send("Input.dispatchMouseEvent", type=kind, x=pixel[0], y=pixel[1], **more)

    def point_at(self, *place):
        """What the page says of it."""
        self.mouse("mouseMoved", self.pixel_of(*place))
        self.settle()
        return self.text("#readout")

    def click(self, selector):
        self.one(selector).click()
        self.settle()

    @contextmanager
    def holding(self, pixel, button="left"):
        """Gives a function that drags the mouse on to a pixel, and waits for that frame."""
        last = [pixel]

        def drag_to(end):
            last[0] = end
            self.mouse("mouseMoved", end, button=button)
            self("await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

        self.mouse("mousePressed", pixel, button=button, clickCount=1)
        yield drag_to
        self.mouse("mouseReleased", last[0], button=button, clickCount=1)
        self.settle()

    def drag(self, right, down, button="left"):
        x, y = self.middle()
        with self.holding((x, y), button) as drag_to:
            drag_to((x + right, y + down))

    def touch(self, *strokes):
        """One finger for each (start, end)."""

        def fingers(kind, share):
            places = [between(start, end, share) for start, end in strokes]
            points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(places)]
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=points)

        fingers("touchStart", 0)
        for step in range(1, STEPS_IN_A_DRAG + 1):
            fingers("touchMove", step / STEPS_IN_A_DRAG)
        time.sleep(REST_BEFORE_LIFTING)
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def tap(self, pixel):
        """With no move between, each of which waits for a frame and so makes it a long press."""
        self.settle()
        finger = {"x": pixel[0], "y": pixel[1]}
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[finger])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def type(self, *keys):
        """Into whatever has the focus."""
        self.driver.switch_to.active_element.send_keys(*keys)
        self.settle()

    def focus(self):
        return self("document.activeElement.id || document.activeElement.getAttribute('href')")

    def labels(self):
        return [each.text for each in self.all("#labels span:not([hidden])")]
