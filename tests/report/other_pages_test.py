import json
import shutil

from browser import MARKUP, PHONE, PageTest
from selenium.webdriver import Keys


class ComparisonPageTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        twin = {"base": "rio", "description": MARKUP, "music": {"key": "F"}, "mix": {"gain": -1}}
        (cls.folder / "<b>twin.yaml").write_text(json.dumps(twin))
        cls.crosstown("batch", "rio", "<b>twin.yaml", "moscow", "--seeds", "1..6", "--duration", "3m", "--no-audio",
                      "-o", "sweep")

    def test_it_names_the_alike_pair_and_how_its_settings_differ(self):
        self.open("sweep/compare.html")
        self.assertIn("One pair measures too much alike", self.text("#verdict"))
        self.assertEqual(self.text(".alike td"), "rio and <b>twin")
        self.assertEqual(self.text(".alike td:last-child"), "music.key, mix.gain")
        self.assertIn("music.tempo929258", self.text("#settings"))

    def test_the_settings_that_tell_most_come_first_and_the_rest_can_be_shown(self):
        self.crosstown("batch", "lisbon", "berlin", "quest", "--seeds", "1", "--duration", "1", "--no-audio",
                       "-o", "scores")
        self.open("scores/compare.html")
        rows = """return [...byId('settings').rows]
            .filter((row) => row.querySelector('.value')).map((row) => row.innerText)"""
        first = self.js(rows)
        self.assertRegex(first[0], r"^music\.tempo\s+78\s+118\s+84\s*$")
        self.assertLess(len(first), 45)
        self.js("byId('settings').querySelectorAll('button').forEach((button) => button.click())")
        self.assertGreater(len(self.js(rows)), len(first))
        self.assertEqual(len(self.js(rows)), self.js("return lines('setting').length"))
        self.assertEqual(self.js("return document.querySelectorAll('.value:empty').length"), 0)

    def test_a_heading_sorts(self):
        self.open("sweep/compare.html")
        self.find("#measures th:nth-child(8) button").click()
        self.assertEqual(self.text("#measures td span"), "moscow")

    def test_settings_differ_by_value_and_script_and_failures_are_told(self):
        long_name = "a-very-long-name" * 6
        for name, music, lua in (("a", "{key: F#, key_change: 50%, tempo: 72}", "return {}"),
                                 (long_name, "{Key: Gb, key-change: 0.5}", "return {} -- other")):
            (self.folder / name).mkdir()
            (self.folder / name / "city.lua").write_text(lua)
            (self.folder / name / f"{name}.yaml").write_text(f"script: city.lua\nmusic: {music}")
        (self.folder / "bad.yaml").write_text("tempo: 3")
        self.crosstown("batch", "a/a.yaml", f"{long_name}/{long_name}.yaml", "bad.yaml", "--seeds", "1..2",
                       "--duration", "5", "--no-audio", "-o", "odd", status=2)
        self.open("odd/compare.html", width=PHONE)
        self.assertEqual(self.text("#pairs td:last-child"), "script")
        self.assertIn("2 of 2 runs of bad failed", self.text("#faults"))
        figure = self.find("#measures td:nth-child(2)")
        self.assertLess(figure.rect["x"] + figure.rect["width"], PHONE)
        self.assertIn("±", figure.text)

    def test_when_served_it_knows_a_table_that_is_not_its_own(self):
        shutil.copytree(self.folder / "sweep", self.folder / "copy")
        self.open("copy/compare.html", is_served=True)
        self.assertFalse(self.browser.execute_async_script(
            "window.eval('findCompanion()').then(({ isOther }) => arguments[0](isOther))"))
        (self.folder / "copy/summary.csv").write_text("scenario,seed\n")
        self.open("copy/compare.html", is_served=True)
        self.wait_for("byId('faults').textContent.includes('out of date')")

    def test_it_tells_of_missing_audio_and_does_not_link_to_it(self):
        self.crosstown("batch", "rio", "moscow", "--seeds", "1", "--duration", "1", "-o", "heard")
        (self.folder / "heard/rio-1.wav").unlink()
        for is_served in (False, True):
            self.open("heard/compare.html", is_served=is_served)
            self.wait_for("byId('faults').textContent")
            self.assertEqual(self.text("#faults"), "This audio is not beside this page, or cannot be played: rio-1.wav")
            self.assertEqual(self.js("return [...document.links].map((link) => link.text)"), ["moscow"])

    def test_it_fits_a_phone(self):
        self.assert_fits_a_phone("sweep/compare.html")


class RadarPageTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.crosstown("render", "rio", "--duration", "40s", "--no-audio", "-o", "<b>song.wav")
        cls.crosstown("radar", "<b>song.mid", "--chance", "50", "--report", "-o", "radar.wav")

    def test_the_beam_turns_with_the_audio_and_ends_on_the_score(self):
        self.open("radar.html", 10)
        self.wait_for("document.querySelector('#notice').hidden")
        before = self.pixels("#scope")
        self.press(Keys.SPACE)
        self.wait_for("byId('seek').value > 10.4")
        self.assertNotEqual(self.pixels("#scope"), before)
        self.press(Keys.SPACE, Keys.END)
        score = self.log("radar.radar.jsonl", "summary")[0]["score"]
        self.assertEqual(self.text("#score").replace(",", ""), str(score))

    def test_it_fits_a_phone(self):
        self.assert_fits_a_phone("radar.html")
