"""The page of a person's run, against the log of that run."""

from browser import PageTest
from radar_scripts import DUE, JUDGED

SHOWN = """return arguments[0].map((seconds) => {
    replay.transport.seek(seconds);
    return ['score', 'combo', 'survivors', 'depth'].map((name) => byId(name).textContent) })"""
NEXT_LAP = """const { slot } = game.judgeOf(lines('chart')[1]).fresh[arguments[0]];
    return lines('game')[0].times[slot + lapSlots] / 1000"""
REACH = 90_000


def micros(line):
    return round(line["t"] * 1e6)


class RadarReplayTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.crosstown("render", "lagos", "--duration", "20s", "--no-audio", "-o", "song.wav")
        cls.crosstown("radar", "song.mid", "--report", "--no-audio", "-o", "song.wav")

    def replay(self, shots_for):
        """Opens the page of a run on normal, and returns the lines of its play in the order they were judged."""
        self.open("song.html")
        key = self.js(JUDGED, 1, sorted(max(0, time) for time in shots_for(self.js(DUE, 1))))[0]
        self.crosstown("radar", "song.mid", "--replay", key, "--runs", "1", "--report", "--no-audio", "-o", "run.wav")
        self.open("run.html")
        play = [line for kind in ("hit", "miss", "stray") for line in self.log("run.radar.jsonl", kind)]
        # A stray is judged before each enemy that is not yet in reach.
        return sorted(play, key=lambda line: micros(line) - (0 if line["type"] == "stray" else REACH))

    def assert_follows(self, play):
        def logged(time):
            state = {"score": 0, "combo": 0, "survivors": 0, "depth": 0.5}
            for line in play:
                if micros(line) > time:
                    break
                state = {**state, "combo": 0, **line}
            return [*(str(state[name]) for name in ("score", "combo", "survivors")),
                    f"{int(100 * state['depth'] + 0.5)}%"]

        times = sorted({micros(line) + step for line in play for step in (-1, 0, 1) if micros(line) + step > 0})
        self.assertEqual(self.js(SHOWN, [time / 1e6 for time in times]), [logged(time) for time in times])
        summary = self.log("run.radar.jsonl", "summary")[0]
        self.assertEqual(self.js(SHOWN, [1e6])[0][0], str(summary["score"]))
        self.assertIn("It ended because", self.text("#why"))
        return summary

    def test_it_follows_the_log_through_hits_misses_and_strays(self):
        def shots(due):
            # Some strays come between an early hit and its beat, and some just after a miss.
            return ([time - 60 for time in due if time != due[9]] + [time - 30 for time in due[3::7]]
                    + [time + 120 for time in due[9::5]] + [round(self.js(NEXT_LAP, 9))])

        play = self.replay(shots)
        self.assertEqual({line["type"] for line in play}, {"hit", "miss", "stray"})
        self.assertNotEqual(play, sorted(play, key=micros))
        self.assertEqual(self.assert_follows(play)["ending"], "surfaced")
        self.assertEqual(self.text("#whose"), "Replay of a player's run")

    def test_a_run_that_strays_sink_ends_on_the_sea_bed(self):
        play = self.replay(lambda due: due[:3] + [due[2] + 100 + step for step in range(80)])
        self.assertEqual(play[-1]["type"], "stray")
        self.assertEqual(self.assert_follows(play)["ending"], "sunk")
        self.assertEqual([self.text("#score"), self.text("#depth")], ["0", "100%"])

    def test_a_run_that_is_out_of_laps_ends_on_the_sea_bed(self):
        self.assertIn("four laps", self.assert_follows(self.replay(lambda due: due[:-1]))["reason"])
        self.assertEqual(self.text("#depth"), "100%")
        self.assertEqual(self.js("""const judge = game.judgeOf(lines('chart')[1]);
            for (const time of arguments[0]) judge.fire(1000 * time);
            judge.passTo(Infinity);
            return judge.depth""", self.js(DUE, 1)[:-1]), 1)

    def test_a_new_page_has_no_score_though_its_first_hit_is_at_once(self):
        self.assertEqual(self.log("song.radar.jsonl", "hit")[0]["t"], 0)
        self.open("song.html")
        self.assertEqual(self.js(SHOWN, [0]), [["0", "0", "0", "50%"]])
        self.assertEqual(self.text("#whose"), "Replay of the automatic player's run")
