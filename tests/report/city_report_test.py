import json
import re
import shutil
from pathlib import Path

from browser import MARKUP, PHONE
from report import RATE, ReportTest
from selenium.webdriver import Keys


class CityReportTest(ReportTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        scenario = {"base": "gridlock", "name": MARKUP, "description": MARKUP,
                    "music": {"qualities": [{"name": MARKUP, "intervals": [0, 2, 4, 7, 9]}]}}
        (cls.folder / "jam.yaml").write_text(json.dumps(scenario))
        cls.crosstown("render", "jam.yaml", "--duration", "1m", "--report", "-o", "a #1?.wav")
        cls.crosstown("render", "los-angeles", "--duration", "6m", "--report", "--no-audio", "-o", "city.wav")
        cls.horns = [note for note in cls.log("a #1?.timing.jsonl", "note") if note["layer"] == "horn"]

    def place_of_horn(self, horn):
        y = self.js("return score.layers.get('horn').find((note) => note.id === arguments[0]).y", horn["id"])
        return self.place_of(horn["frame"] / RATE, "horn", y + 1)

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
        self.point(*self.place_of_horn(horn))
        waited = horn["delay"] / RATE
        self.assertIn(f"car {horn['car']}, {waited:.1f} s behind another car; waited", self.text("#why"))

    def test_a_ring_surrounds_the_car_that_honks(self):
        self.open("a #1?.html", self.horns[0]["frame"] / RATE + 0.1)
        with_ring = self.pixels("#map")
        self.js("map.horns = []; transport.refresh()")
        self.assertNotEqual(self.pixels("#map"), with_ring)

    def test_a_click_seeks_and_the_figures_follow_the_log(self):
        self.open("city.html")
        self.point(*self.place_of(200, "harmony", 20), presses=True)
        now = self.js("return transport.time")
        self.assertAlmostEqual(now, 200, delta=1)

        def latest(kind):
            return [line for line in self.log("city.timing.jsonl", kind) if line["frame"] <= now * RATE][-1]
        self.assertEqual(self.text("#chord"), latest("harmony")["scale"])
        self.assertEqual(self.js("return document.querySelectorAll('.common').length"), latest("harmony")["common"])
        self.js("transport.seek(arguments[0])", latest("city")["frame"] / RATE - 0.002)
        self.assertEqual([self.text("#score"), self.text("#requests")],
                         [str(latest("city")["score"]), str(latest("city")["requests"])])

    def test_the_map_has_the_cars_that_the_log_counts(self):
        self.open("city.html")
        hour = self.log("city.timing.jsonl", "city")[-9]
        drawn = self.js("""return [...city.cars.values()]
            .filter((car) => city.placeOf(car.reports, arguments[0])).length""", hour["frame"] / RATE - 0.002)
        self.assertGreater(drawn, 20)
        self.assertAlmostEqual(drawn, hour["cars"], delta=2)

    def test_the_voices_peak_as_the_summary_says(self):
        self.open("a #1?.html")
        traces = self.js("return lines('traces')[0]")
        self.assertEqual(max(traces["voices"]), self.log("a #1?.timing.jsonl", "summary")[0]["peak_voices"])
        self.assertTrue(all(-35 < lufs < -10 for lufs in traces["lufs"][40:200]))

    def test_keys_zoom_skip_and_step_through_notes(self):
        self.open("city.html", 100)
        self.press("+", "+", Keys.ARROW_RIGHT)
        self.assertEqual(self.js("return [score.length / timeline.span, transport.time]"), [4, 105])
        self.press("n", "n", "n", "p")
        pulses = [note["frame"] / RATE for note in self.log("city.timing.jsonl", "note") if note["layer"] == "pulse"]
        self.assertEqual(self.js("return transport.time"), [time for time in pulses if time > 105][1])
        self.assertIn("rhythm", self.text("#why"))
        self.find("#timeline").send_keys(Keys.ARROW_DOWN)
        self.assertIn("round bass", self.text("#why"))
        self.press("0")
        self.assertEqual(self.js("return score.length / timeline.span"), 1)

    def test_every_note_and_chord_has_a_reason(self):
        for city in ("saint-petersburg", "wellington", "manila"):
            self.crosstown("render", city, "--report", "--no-audio", "--set", "player.skill=0.3", "-o", f"{city}.wav")
            self.open(f"{city}.html", 200)
            reasons = self.js("""return [...new Set(lines('note').map((note) => reasons.ofNote(note))
                .concat(score.searches.map((chord) => reasons.ofChord(chord))))]""")
            self.assertGreater(len(reasons), 100)
            self.assertEqual([why for why in reasons if re.search("undefined|NaN|null|^line|before$", why)], [])

    def test_a_sparse_log_from_another_game_opens(self):
        self.open_log("rio", "sparse", [{"type": "car", "t": 1, "id": 7, "state": "held", "x": 3, "y": 3},
                                        {"type": "end", "t": 9}], 3)
        self.assertRegex(self.js("return reasons.ofNote(score.layers.get('horn')[0])"), r"^car 7, .* ms for the beat$")

    def test_a_horn_and_its_ring_go_to_the_car_with_that_text_id(self):
        self.open_log("rio", "texts", [{"type": "car", "t": 0, "id": "taxi", "state": "driving", "x": 9, "y": 9},
                                       {"type": "car", "t": 0, "id": 0, "state": "held", "x": 3, "y": 3},
                                       {"type": "car", "t": 4, "id": 0, "state": "gone", "x": 3, "y": 3},
                                       {"type": "car", "t": 4, "id": "taxi", "state": "gone", "x": 9, "y": 9},
                                       {"type": "car", "t": 5, "id": MARKUP, "state": "held", "x": 6, "y": 3},
                                       {"type": "destination", "t": 9, "id": "mill", "x": 4, "y": 3},
                                       {"type": "end", "t": 30}])
        horns = self.js("""return score.layers.get('horn')
            .map((horn) => [reasons.ofNote(horn), city.placeOf(city.carOf(horn).reports, horn.t).x])""")
        self.assertEqual([(why.split(", ")[0], x) for why, x in horns[:2]], [("car 0", 3), (f"car {MARKUP}", 6)])
        self.assertIn("destination mill opened", self.js("return lines('note').map((n) => reasons.ofNote(n)).join()"))

    def test_a_city_with_sections_can_show_its_form_and_plots_what_they_wait_for(self):
        self.crosstown("render", "gridlock", "--duration", "20", "--report", "--no-audio", "-o", "acts",
                       "--set", "sections={day: {}, jam: {when: {cars: 3..}}}")
        self.open("acts.html", 19)
        self.assertEqual([self.find(name).is_displayed() for name in ("#map", "#form")], [True, False])
        self.find("#show-form").click()
        self.assertEqual([self.find(name).is_displayed() for name in ("#map", "#form")], [False, True])
        self.assertEqual(self.text("#form button[aria-current] b"), "jam")
        hour = self.log("acts.timing.jsonl", "city")[-2]
        plotted = self.js("return Calls.valueAt(calls.parameters[0].points, arguments[0])", hour["frame"] / RATE)
        self.assertEqual(plotted, hour["cars"])

    def test_the_manuals_log_is_counted_from_its_events_and_its_held_car_stays_put(self):
        manual = (Path(__file__).parents[2] / "docs/programming/events.md").read_text()
        events = [json.loads(line) for line in manual.split("```jsonl\n")[1].split("```")[0].splitlines()[1:]]
        events.insert(-1, {"type": "car", "t": 29, "id": 7, "state": "driving", "x": 4, "y": 3})
        self.open_log("rio", "manual", events, 25)
        self.assertEqual([self.text(f"#{name}") for name in ("requests", "cars", "score")], ["2", "1", "1"])
        self.assertEqual(self.js("return city.placeOf(city.cars.get(7).reports, 25).x"), 12)

    def test_a_light_shows_when_it_is_placed_and_a_motorway_stays_where_it_is(self):
        self.open_log("rio", "works", [{"type": "upgrade", "t": 1, "kind": "motorway", "x": 9, "y": 8},
                                       {"type": "upgrade", "t": 2, "kind": "light", "x": 3, "y": 3},
                                       {"type": "end", "t": 9}], 3)
        self.assertEqual(self.js("const [{ to_x, to_y }] = events('upgrade'); return [to_x, to_y]"), [9, 8])
        with_light = self.pixels("#map")
        self.js("transport.seek(1.5)")
        self.assertNotEqual(self.pixels("#map"), with_light)

    def test_tones_are_spelt_by_their_scale(self):
        self.open("city.html")
        spell = """const chord = { scale: arguments[0], pitch_classes: arguments[1] };
            return arguments[1].map((tone) => Score.spell(60 + tone, chord)).map((note) => note.name + note.octave)"""
        for scale, tones, names in (("F# Lydian", [6, 8, 10, 0, 1, 3, 5], "F#4 G#4 A#4 B#3 C#4 D#4 E#4"),
                                    ("Eb Aeolian", [3, 5, 6, 8, 10, 11, 1], "Eb4 F4 Gb4 Ab4 Bb4 Cb5 Db4"),
                                    ("E Major Pentatonic", [4, 6, 8, 11, 1], "E4 F#4 G#4 B4 C#4"),
                                    ("C Db F# Bb", [0, 1, 6, 10], "C4 Db4 F#4 Bb4")):
            self.assertEqual(" ".join(self.js(spell, scale, tones)), names)

    def test_on_a_phone_every_tap_on_a_horn_reads_that_horn(self):
        self.open("a #1?.html", width=PHONE)
        for horn in self.horns:
            self.point(*self.place_of_horn(horn), kind="touch", presses=True)
            self.assertIn(f"car {horn['car']},", self.text("#why"))
        self.press("p")
        self.assertIn(f"car {self.horns[-2]['car']},", self.text("#why"))

    def test_both_halves_of_a_marker_explain_its_change(self):
        self.open("city.html")
        chord = self.js("return score.chords[3]")
        for side in (-5, 5):
            x, y = self.place_of(chord["t"], "harmony", 39)
            self.point(x + side, y)
            self.assertEqual(self.js("return timeline.chosen.item.frame"), chord["frame"])

    def test_the_keys_reach_the_harmony_and_its_timeouts(self):
        self.crosstown("render", "rio", "--duration", "1m", "--set", "music.common_tones=12", "--report", "--no-audio",
                       "--set", "music.week_transposes=0", "-o", "stuck")
        self.open("stuck.html")
        self.find("#timeline").send_keys(Keys.ARROW_UP * 9, Keys.ARROW_DOWN, Keys.HOME, "n")
        self.assertIn("but no scale with 12 common tones was found", self.text("#why"))

    def test_it_seeks_on_a_server_with_no_ranges(self):
        self.open("a #1?.html", is_served=True)
        self.wait_for("transport.hasAudio")
        self.press(Keys.SPACE, *[Keys.ARROW_RIGHT] * 8)
        self.wait_for("!transport.audio.seeking && transport.audio.currentTime > 0.3")
        self.assertGreater(self.js("return transport.audio.currentTime"), 39)

    def test_choosing_the_audio_in_mid_play_keeps_the_place(self):
        self.crosstown("render", "jam.yaml", "--duration", "1m", "--report", "--no-audio", "-o", "mute")
        self.open("mute.html", 30)
        self.find("#play").click()
        self.find("#notice input").send_keys(str(self.folder / "a #1?.wav"))
        self.wait_for("transport.hasAudio && !transport.audio.seeking && transport.audio.currentTime > 0.3")
        start = self.js("return transport.time")
        self.assertGreater(start, 30)
        self.wait_for(f"transport.hasAudio && transport.audio.currentTime > {start + 0.3}")

    def test_it_knows_audio_that_is_not_its_own(self):
        render = ("render", "rio", "--duration", "5")
        self.crosstown(*render, "--report", "-o", "own")
        self.crosstown(*render, "--set", "mix.gain=-1", "-o", "other")
        shutil.copy(self.folder / "other.wav", self.folder / "own.wav")
        self.open("own.html", is_served=True)
        self.wait_for("byId('cause').textContent.includes('own.wav is not the audio')")
        shutil.copy(self.folder / "a #1?.wav", self.folder / "own.wav")
        self.open("own.html")
        self.wait_for("byId('cause').textContent.includes('since it lasts')")
        self.crosstown(*render, "--seed", "2", "-o", "own")
        self.open("own.html")
        self.assertIn("a later run has replaced own.wav", self.text("#outdated"))
        self.assertFalse(self.js("return transport.hasAudio"))

    def test_it_fits_a_phone(self):
        self.assert_fits_a_phone("a #1?.html")
