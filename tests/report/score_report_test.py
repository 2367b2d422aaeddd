import json
import re

from browser import MARKUP, PHONE
from report import RATE, ReportTest
from selenium.webdriver import Keys


class ScoreReportTest(ReportTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.crosstown("render", "quest", "--report", "--no-audio", "-o", "quest")
        cls.starts = {line["name"]: line["frame"] / RATE for line in cls.log("quest.timing.jsonl", "section")}

    def open_score(self, name, score, events, **more):
        (self.folder / f"{name}.yaml").write_text(json.dumps({"city": False, **score}))
        self.open_log(f"{name}.yaml", name, events, **more)

    def ways(self, is_taken):
        return set(self.js("""return latest(form.scenarios, transport.time).outline.ways
            .filter((way) => diagram.parts.get(way).matches('.taken') === arguments[0])
            .map((way) => `${way.from.name}>${way.to.name}`)""", is_taken))

    def lit_at(self, seconds):
        self.js("transport.seek(arguments[0])", seconds)
        return self.js("return [...document.querySelectorAll('#form [aria-current] b')].map((b) => b.textContent)")

    def test_quest_has_its_form_in_place_of_a_map_and_no_figures_of_a_city(self):
        self.open("quest.html", self.starts["chase"] + 5)
        self.assertEqual([self.find(name).is_displayed() for name in ("#map", "#pictures", "#form")],
                         [False, False, True])
        self.assertEqual(self.js("return [...byId('figures').querySelectorAll('dd')].map((dd) => dd.id)"),
                         ["section", "bar", "tempo", "metre", "parameter-0"])
        self.assertEqual([self.text(f"#{name}") for name in ("section", "tempo", "metre", "parameter-0")],
                         ["chase", "144 BPM", "4/4", "0.8"])
        self.assertEqual(self.js("return timeline.tracks.flatMap((track) => track.curves || []).map((c) => c.name)"),
                         ["voices"])

    def test_quests_present_section_is_lit_and_the_ways_taken_stand_out(self):
        self.open("quest.html")
        self.assertEqual(list(self.starts), ["explore", "danger", "chase", "victory"])
        for name, start in self.starts.items():
            self.assertEqual(self.lit_at(start + 1), [name])
        self.assertEqual(self.lit_at(999), ["end"])
        self.assertEqual(self.ways(True), {"explore>danger", "danger>chase", "chase>victory", "victory>end"})
        self.assertEqual(self.ways(False), {"explore>chase", "explore>victory", "danger>explore", "danger>victory",
                                            "chase>explore", "chase>danger"})

    def test_a_click_on_a_section_of_quest_goes_there_and_names_its_condition(self):
        self.open("quest.html")
        self.find("#form button:nth-of-type(3)").click()
        self.assertEqual(self.js("return transport.time"), self.starts["chase"])
        self.assertRegex(self.text("#why"), "^chase, when danger ≥ 0.7, .*: danger was 0.7 or more$")
        self.assertEqual(self.text("#entry"), "chase began because danger was 0.7 or more.")
        wait = self.log("quest.timing.jsonl", "section")[-1]["delay"] / RATE
        told = f"{wait * 1000:.0f} ms" if wait < 1 else f"{wait:.1f} s"
        self.assertIn(f"the signal victory called for it; it began {told} after that",
                      self.read(self.starts["victory"] + 5, "form"))

    def test_quests_parameter_glides_and_its_signals_are_marked(self):
        self.open("quest.html")
        values = self.js("return [35, 37, 40, 93.5].map((t) => Calls.valueAt(calls.parameters[0].points, t))")
        for value, wanted in zip(values, (0, 0.1, 0.2, 0.5)):
            self.assertAlmostEqual(value, wanted, places=3)
        self.assertEqual(self.js("return calls.parameters[0].thresholds"), [0.35, 0.25, 0.7, 0.6])
        self.assertIn("it is 0.45; it set out for 0.45 at 0:43", self.read(50, "danger"))
        self.assertRegex(self.read(65.5, "signals"), "^boss_appears at 1:05, bar .*: the game sent it$")

    def test_quests_ruler_has_each_bar_where_the_log_has_it(self):
        self.open("quest.html")
        chords = [chord for chord in self.log("quest.timing.jsonl", "harmony") if chord["beat"] % 4 == 0]
        bars = self.js("return score.bars.map((bar) => bar.t)")
        self.assertGreater(len(chords), 40)
        for chord in chords:
            self.assertAlmostEqual(bars[round(chord["beat"] / 4)], chord["frame"] / RATE, places=3)
        self.assertRegex(self.read(self.starts["chase"] + 0.8, "bar"), r"^Bar \d+ at 1:06: it is in 4/4 as 3\+3\+2$")
        self.assertIn("144 BPM", self.read(self.starts["chase"] + 5, "tempo"))

    def test_quests_theme_is_marked_and_its_drums_lie_apart(self):
        self.open("quest.html")
        self.assertRegex(self.read(5, ("flute", "└ phrase")),
                         r"^theme on flute at 0:00, .*: statement 1 of \d, as written$")
        lines = self.js("""const track = timeline.tracks.find(({ name }) => name === 'percussion');
            return track.items.map((hit) => (
                [hit.sound, Math.round(hit.y + hit.height), track.boxOf(hit, timeline.view)[2]]))""")
        self.assertEqual({sound for sound, _, _ in lines}, {"war_drum", "snare", "hat"})
        self.assertEqual(len({(sound, floor) for sound, floor, _ in lines}), 3)
        self.assertEqual(len({floor for _, floor, _ in lines}), 3)
        self.assertEqual({width for _, _, width in lines}, {1})

    def test_everything_in_quest_has_a_reason_and_it_fits_a_phone(self):
        self.assert_fits_a_phone("quest.html")
        texts = self.js("""return timeline.lanes
            .flatMap((lane) => lane.items.map((item) => lane.describe(item, timeline.view)))
            .map(({ heading, why }) => `${heading}: ${why}`)""")
        self.assertGreater(len(texts), 1000)
        self.assertEqual([text for text in texts if re.search("undefined|NaN|null|: line|: $", text)], [])

    def test_each_statement_is_marked_though_a_phrase_follows_itself(self):
        self.open_score("twice", {
            "music": {"tempo": 120, "progression": "C", "cadence": "none",
                      "phrases": {"tune": "C5:0.5 D5:0.5 r:3 | r:3 E5", "toll": "C4+G4:4"}},
            "layers": {"lead": {"sound": "glass", "phrases": "tune", "swing": 1}, "bell": {"phrases": "toll"}},
        }, [{"type": "end", "t": 11.9}])
        for layer, starts in (("lead", [0, 4, 8]), ("bell", [0, 2, 4, 6, 8, 10])):
            self.assertEqual(self.js("return score.statements.get(arguments[0]).map(({ t }) => t)", layer), starts)

    def test_written_chords_share_their_own_tones_and_not_their_scales(self):
        self.open_score("chords", {"music": {"tempo": 120, "key": "Gm", "progression": "D | Cm | Eb | N.C."}},
                        [{"type": "end", "t": 8}])
        for seconds, chord, tones, common in ((3, "Cm", "CEbG", 0), (5, "Eb", "EbGBb", 2), (7, "N.C.", "", 0)):
            self.js("transport.seek(arguments[0])", seconds)
            self.assertEqual([self.text("#chord"), self.text("#tones")], [chord, tones])
            self.assertEqual(self.js("return document.querySelectorAll('.common').length"), common)
        self.assertIn("it shares no tones with the last chord", self.read(3, "harmony"))
        self.assertFalse(self.find("#picture").is_displayed())

    def test_events_that_share_a_type_with_the_timing_log_are_kept_apart(self):
        self.open_log("quest", "told", [
            {"type": "signal", "t": 2, "name": "treasure", "frame": 5, "line": MARKUP},
            {"type": "signal", "t": 4, "name": "treasure"},
            {"type": "set", "t": 6, "key": "mix.harp.gain", "value": -6},
            {"type": "section", "t": 9, "name": "chase"},
            {"type": "pause", "t": 14},
            {"type": "live_standstill", "t": 14, "at": 14.03, "length": 7.5},
            {"type": "scenario", "t": 20, "name": "voyage"},
            {"type": "parameter", "t": 22, "name": "weather", "value": 0.9},
            {"type": "scenario", "t": 30, "name": "rio"},
            {"type": "end", "t": 36}])
        logged = [[line["name"], line["frame"] / RATE] for line in self.log("told.timing.jsonl", "section")]
        self.assertEqual(self.js("return form.visits.map(({ name, t }) => [name, t])"), logged)
        self.assertEqual([name for name, _ in logged], ["explore", "chase", "calm", "rise", "storm"])
        self.assertRegex(self.read(15, "form"), r"^chase at .*: the game called for it; it began 2\.4 s after")
        self.assertIn(f"the game sent it, frame 5, line {MARKUP}", self.read(2, "signals"))
        self.assertIn("the score let it pass", self.read(4, "signals"))
        self.assertIn("the game set mix.harp.gain to -6", self.read(6, "settings"))
        self.assertIn("the game called for the section chase", self.read(9, "calls"))
        self.assertRegex(self.read(14, "pauses"), "^pause, 7.5 s at 0:14")
        self.assertRegex(self.read(25, "scenario"), "^The scenario voyage .*: the game called for it at 0:20$")
        self.assertEqual(self.lit_at(29), ["storm"])
        self.assertEqual([self.ways(True), self.ways(False)], [{"calm>rise", "rise>storm"}, {"storm>calm"}])
        self.assertEqual([self.lit_at(35), self.text("#form"), self.text("#section")],
                         [[], "rio has no sections.", "None"])

    def test_no_way_crosses_any_of_thirty_sections_and_the_lit_one_is_in_view(self):
        names = [f"room{number}" for number in range(30)]
        sections = {name: {"bars": 1, "next": {names[(index + 1) % 30]: 1000, names[index * 7 % 30]: 1}}
                    for index, name in enumerate(names)}
        for width in (1280, PHONE):
            self.open_score("rooms", {"music": {"tempo": 240, "progression": "C"}, "sections": sections},
                            [{"type": "end", "t": 29}], seconds=28.5, width=width)
            faults = self.js("""const [frame, svg] = [byId('form'), byId('form').querySelector('svg')]
                  .map((part) => part.getBoundingClientRect());
                const boxes = [...byId('form').querySelectorAll('button')].map((one) => one.getBoundingClientRect());
                const points = [...document.querySelectorAll('.line')].flatMap((path) => Array.from(
                  { length: path.getTotalLength() / 4 }, (_, step) => path.getPointAtLength(4 * step + 2)));
                const isIn = ({ x, y }, box) => x + svg.left > box.left && x + svg.left < box.right &&
                  y + svg.top > box.top && y + svg.top < box.bottom;
                const lit = document.querySelector('button[aria-current]').getBoundingClientRect();
                return [boxes.length, points.length > 1000, lit.top >= frame.top && lit.bottom <= frame.bottom,
                  points.filter((point) => !isIn(point, svg) || boxes.some((box) => isIn(point, box))).length]""")
            self.assertEqual(faults, [30, True, True, 0])

    def test_the_keys_step_through_the_sections(self):
        self.open("quest.html")
        self.point(*self.place_of(5, "form", 10), presses=True)
        self.press("n", "n")
        self.assertEqual(self.js("return transport.time"), self.starts["chase"])
        self.find("#timeline").send_keys(Keys.ARROW_DOWN)
        self.assertIn("it set out for 0.8", self.text("#why"))

    def test_pointing_at_a_clip_tells_its_file_and_why_it_plays(self):
        self.crosstown("render", "voyage", "--report", "--no-audio", "-o", "voyage.wav")
        self.open("voyage.html")
        self.assertRegex(self.read(22, "strings", 14), "calm/strings.wav.*the last lap was over")
        back = next(clip for clip in self.log("voyage.timing.jsonl", "clip") if "fade" in clip)
        self.assertIn(f"its layer came in; it plays from its frame {back['from']}",
                      self.read(back["frame"] / RATE + 3, back["layer"], 14))

    def test_pointing_at_a_strip_tells_its_level_and_gain_reduction(self):
        self.crosstown("render", "quest", "--duration", "20", "--report", "-o", "ducked.wav",
                       "--set", "parameters.speech=1", "--set", "mix.effects={duck: {by: speech, gain: -7}}")
        self.open("ducked.html")
        self.assertRegex(self.read(5, "▮ mix", 12), r"its peak is -\d+\.\d dB, with 7\.0 dB of gain reduction")
