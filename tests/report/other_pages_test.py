import json

from browser import MARKUP, PageTest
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
        self.assertEqual(self.text(".alike td:last-child"), "mix.gain, music.key")
        self.assertIn("music.tempo929258", self.text("#settings"))

    def test_a_heading_sorts(self):
        self.open("sweep/compare.html")
        self.find("#measures th:nth-child(8) button").click()
        self.assertEqual(self.text("#measures td"), "moscow")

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
