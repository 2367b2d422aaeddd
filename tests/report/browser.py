"""A folder in which to run the program, and a browser with no network to open its pages."""

import functools
import http.server
import json
import os
import shutil
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import quote

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.wait import WebDriverWait

MARKUP = '</script><img src=x onerror="document.title=1"> {x} & é'
PHONE = 390


class Chromium(webdriver.Chrome):
    def __init__(self, _folder):
        options = webdriver.ChromeOptions()
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "mute-audio"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        super().__init__(service=ChromiumService(shutil.which("chromedriver")), options=options)

    def set_width(self, width):
        screen = {"width": width, "height": 1200, "deviceScaleFactor": 1, "mobile": width == PHONE}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def new_faults(self):
        return [entry["message"] for entry in self.get_log("browser") if entry["source"] == "javascript"]


class Firefox(webdriver.Firefox):
    def __init__(self, folder):
        profile = folder / "profile"
        (profile / "chrome").mkdir(parents=True)
        # Its toolbars would keep the window wider than a phone.
        (profile / "chrome/userChrome.css").write_text(
            ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }")
        options = webdriver.FirefoxOptions()
        for flag in ("-headless", "-profile", str(profile)):
            options.add_argument(flag)
        for name, value in {"toolkit.legacyUserProfileCustomizations.stylesheets": True,
                            "media.cubeb.force_mock_context": True,  # It will not play without a sound card.
                            "dom.w3c_touch_events.enabled": 1, "ui.useOverlayScrollbars": 1}.items():
            options.set_preference(name, value)
        self.log_file = folder / "firefox.log"
        self.faults_seen = 0
        super().__init__(service=FirefoxService(shutil.which("geckodriver"), log_path=self.log_file), options=options)

    def set_width(self, width):
        self.set_window_size(width, 1200)

    def new_faults(self):
        faults = [line for line in self.log_file.read_text().splitlines()
                  if line.startswith(("JavaScript error: file:", "JavaScript error: http:"))]
        seen, self.faults_seen = self.faults_seen, len(faults)
        return faults[seen:]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = {"chromium": Chromium, "firefox": Firefox}[os.environ["CROSSTOWN_BROWSER"]](cls.folder)
        cls.addClassCleanup(cls.browser.quit)
        # As `python3 -m http.server` does, it serves no ranges.
        handler = functools.partial(QuietHandler, directory=cls.folder)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.address = f"http://127.0.0.1:{server.server_port}/"

    @classmethod
    def crosstown(cls, *words, status=0):
        run = subprocess.run(["crosstown", *words], cwd=cls.folder, capture_output=True, text=True, errors="replace")
        assert run.returncode == status, run.stderr

    @classmethod
    def log(cls, name, kind):
        lines = map(json.loads, (cls.folder / name).read_text().splitlines())
        return [line for line in lines if line["type"] == kind]

    def tearDown(self):
        self.assertEqual(self.browser.new_faults(), [])
        self.assertEqual(self.js("return document.images.length"), 0)
        fetched = self.js("return performance.getEntriesByType('resource').map((entry) => entry.name)")
        self.assertEqual([name for name in fetched if not name.startswith(("file:", "blob:", self.address))], [])

    def open(self, name, seconds=0, width=1280, is_served=False):
        self.browser.set_width(width)
        self.browser.get("about:blank")
        self.browser.get(f"{self.address + quote(name) if is_served else (self.folder / name).as_uri()}#t={seconds}")

    def js(self, script, *arguments):
        # Firefox would run it apart from the names that the page's scripts declare.
        return self.browser.execute_script(
            "return window.eval(`(function () { ${arguments[0]} })`)(...[...arguments].slice(1))", script, *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def point(self, x, y, kind="mouse", presses=False):
        actions = ActionBuilder(self.browser, PointerInput(kind, kind), duration=0)
        actions.pointer_action.move_to_location(round(x), round(y))
        if presses:
            actions.pointer_action.pointer_down().pointer_up()
        actions.perform()

    def wait_for(self, script):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.js(f"return {script}"))

    def pixels(self, canvas):
        return self.js("return document.querySelector(arguments[0]).toDataURL()", canvas)

    def assert_fits_a_phone(self, name):
        self.open(name, width=PHONE)
        self.assertEqual(self.js("return [innerWidth, document.documentElement.scrollWidth]"), [PHONE, PHONE])
