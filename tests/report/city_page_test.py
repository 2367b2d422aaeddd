import json
import re
import shutil

from browser import MARKUP, PageTest
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder

RATE = 48000


class CityPageTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        scenario = {"base": "gridlock", "name": MARKUP, "description": MARKUP,
                    "music": {"qualities": [{"name": MARKUP, "intervals": [0, 2, 4, 7, 9]}]}}
        (cls.folder / "jam.yaml").write_text(json.dumps(scenario))
        cls.crosstown("render", "jam.yaml", "--duration", "1m", "--report", "-o", "a #1?.wav")
        cls.crosstown("render", "los-angeles", "--duration", "6m", "--report", "--no-audio", "-o", "city.wav")
        cls.horns = [note for note in cls.log("a #1?.timing.jsonl", "note") if note["layer"] == "horn"]

    def pointer_at(self, seconds, track, y):
        x, top = self.js("""const box = byId('tracks').getBoundingClientRect();
            return [box.left + gutter + timeline.view.x(arguments[0]),
                    box.top + timeline.tracks.find((track) => track.name === arguments[1]).top]""", seconds, track)
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(x, top + y)
        return actions

    def test_names_stay_text(self):
        self.open("a #1?.html")
        self.assertEqual(self.text("h1"), MARKUP)
        self.assertEqual(self.browser.title, f"{MARKUP} · Crosstown")
        self.assertIn(MARKUP, self.text("#subtitle"))
        self.assertIn(MARKUP, self.text("#chord"))

    def test_the_city_moves_with_the_audio(self):
        self.open("a #1?.html", 20)
        self.wait_for("transport.hasAudio")
        before = self.pixels("#map")
        self.press(Keys.SPACE)
        self.wait_for("transport.audio.currentTime > 20.5")
        self.press(Keys.SPACE)
        self.assertAlmostEqual(self.js("return transport.time - transport.audio.currentTime"), 0, delta=0.5)
        self.assertNotEqual(self.pixels("#map"), before)

    def test_without_its_audio_it_says_so_and_still_plays(self):
        (self.folder / "alone").mkdir()
        shutil.copy(self.folder / "a #1?.html", self.folder / "alone/a.html")
        self.open("alone/a.html")
        self.wait_for("!byId('notice').hidden")
        self.assertIn("a #1?.wav is not beside this page", self.text("#notice"))
        self.find("#play").click()
        self.wait_for("transport.time > 0.3")

    def test_pointing_at_a_horn_tells_its_car_and_wait(self):
        horn = next(horn for horn in self.horns if horn["reason"] == "tailgating")
        self.open("a #1?.html")
        y = self.js("return score.layers.get('horn').find((note) => note.id === arguments[0]).y", horn["id"])
        self.pointer_at(horn["frame"] / RATE, "horn", y).perform()
        waited = horn["delay"] / RATE
        self.assertIn(f"car {horn['car']}, {waited:.1f} s behind another car; waited", self.text("#why"))

    def test_a_ring_surrounds_the_car_that_honks(self):
        self.open("a #1?.html", self.horns[0]["frame"] / RATE + 0.1)
        with_ring = self.pixels("#map")
        self.js("map.horns = []; transport.refresh()")
        self.assertNotEqual(self.pixels("#map"), with_ring)

    def test_a_click_seeks_and_the_figures_follow_the_log(self):
        self.open("city.html")
        actions = self.pointer_at(200, "harmony", 20)
        actions.pointer_action.click()
        actions.perform()
        now = self.js("return transport.time")
        self.assertAlmostEqual(now, 200, delta=1)

        def latest(kind):
            return [line for line in self.log("city.timing.jsonl", kind) if line["frame"] <= now * RATE][-1]
        self.assertEqual(self.text("#score"), str(latest("city")["score"]))
        self.assertEqual(self.text("#chord"), latest("harmony")["scale"])
        self.assertEqual(self.js("return document.querySelectorAll('.common').length"), latest("harmony")["common"])

    def test_the_map_has_the_cars_that_the_log_counts(self):
        self.open("city.html")
        hour = self.log("city.timing.jsonl", "city")[-9]
        drawn = self.js("""return [...game.cars.values()]
            .filter((car) => game.placeOf(car.reports, arguments[0])).length""", hour["frame"] / RATE - 0.002)
        self.assertGreater(drawn, 20)
        self.assertAlmostEqual(drawn, hour["cars"], delta=2)

    def test_the_voices_peak_as_the_summary_says(self):
        self.open("a #1?.html")
        traces = self.js("return lines('traces')[0]")
        self.assertEqual(max(traces["voices"]), self.log("a #1?.timing.jsonl", "summary")[0]["peak_voices"])
        self.assertTrue(all(-35 < lufs < -10 for lufs in traces["lufs"][40:200]))

    def test_keys_zoom_skip_and_step_through_notes(self):
        self.open("city.html", 100)
        length = self.js("return score.length")
        self.press("+", "+", Keys.ARROW_RIGHT)
        self.assertEqual(self.js("return [timeline.span, transport.time]"), [length / 4, 105])
        self.press("n", "n", "n", "p")
        pulses = [note["frame"] / RATE for note in self.log("city.timing.jsonl", "note") if note["layer"] == "pulse"]
        self.assertEqual(self.js("return transport.time"), [time for time in pulses if time > 105][1])
        self.assertIn("rhythm", self.text("#why"))
        self.find("#timeline").send_keys(Keys.ARROW_DOWN)
        self.assertIn("round bass", self.text("#why"))
        self.press("0")
        self.assertEqual(self.js("return timeline.span"), length)

    def test_every_note_and_chord_has_a_reason(self):
        for city in ("saint-petersburg", "wellington", "manila"):
            self.crosstown("render", city, "--report", "--no-audio", "--set", "player.skill=0.3", "-o", f"{city}.wav")
            self.open(f"{city}.html", 200)
            reasons = self.js("""return [...new Set(lines('note').map((note) => reasons.ofNote(note))
                .concat(score.searches.map((chord) => reasons.ofChord(chord))))]""")
            self.assertGreater(len(reasons), 100)
            self.assertEqual([why for why in reasons if re.search("undefined|NaN|null|^line", why)], [])

    def test_a_sparse_log_from_another_game_opens(self):
        events = [{"type": "header", "format": "crosstown-events", "version": 1},
                  {"type": "car", "t": 1, "id": 7, "state": "held", "x": 3, "y": 3}, {"type": "end", "t": 9}]
        (self.folder / "game.jsonl").write_text("".join(json.dumps(event) + "\n" for event in events))
        self.crosstown("render", "rio", "--events", "game.jsonl", "--report", "--no-audio", "-o", "sparse.wav")
        self.open("sparse.html", 3)
        self.assertRegex(self.js("return reasons.ofNote(score.layers.get('horn')[0])"), r"^car 7, .* ms for the beat$")

    def test_it_fits_a_phone(self):
        self.assert_fits_a_phone("a #1?.html")
