"""A folder in which to run the program, and a browser with no network to open its pages."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

MARKUP = '</script><img src=x onerror="document.title=1"> {x} & é'


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "mute-audio"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    @classmethod
    def crosstown(cls, *words):
        subprocess.run(["crosstown", *words], cwd=cls.folder, check=True, stdout=subprocess.DEVNULL)

    @classmethod
    def log(cls, name, kind):
        lines = map(json.loads, (cls.folder / name).read_text().splitlines())
        return [line for line in lines if line["type"] == kind]

    def tearDown(self):
        faults = [entry["message"] for entry in self.browser.get_log("browser") if entry["source"] == "javascript"]
        self.assertEqual(faults, [])
        self.assertEqual(self.js("return document.images.length"), 0)
        fetched = self.js("return performance.getEntriesByType('resource').map((entry) => entry.name)")
        self.assertEqual([name for name in fetched if not name.startswith("file:")], [])

    def open(self, name, seconds=0, width=1280):
        screen = {"width": width, "height": 1200, "deviceScaleFactor": 1, "mobile": width < 500}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.get("about:blank")
        self.browser.get(f"{(self.folder / name).as_uri()}#t={seconds}")

    def js(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def wait_for(self, script):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.js(f"return {script}"))

    def pixels(self, canvas):
        return self.js("return document.querySelector(arguments[0]).toDataURL()", canvas)

    def assert_fits_a_phone(self, name):
        self.open(name, width=360)
        self.assertEqual(self.js("return document.documentElement.scrollWidth"), 360)
