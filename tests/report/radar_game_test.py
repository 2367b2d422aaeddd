import concurrent.futures
import json
import os
import random
import sqlite3
import subprocess
import urllib.error
import urllib.request

from browser import PHONE, PageTest
from radar_scripts import DUE, JUDGED
from selenium.webdriver import Keys

NAME = "<img src=x> & é"
# Makes the calls to one address fail, before the server has heard them or after.
BREAK = """const [path, isHeard] = arguments;
    window.working = window.working || fetch;
    window.fetch = async (url, options) => {
      if (!url.endsWith(path)) return working(url, options);
      if (isHeard) await working(url, options);
      throw new TypeError('Failed to fetch');
    }"""
# Waits for each of the song's milliseconds, and then presses the key if there is one.
AT_EACH_TIME = """const [times, key, done] = arguments, now = () => window.eval('game.clock.at(performance.now())');
    (function wait() {
      if (now() * 1000 >= times[0] - 30) {
        times.shift();
        if (key) document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      }
      times.length > 0 ? setTimeout(wait, 2) : done();
    })()"""
IS_DIAL_IN_VIEW = """const { top, bottom } = byId('scope').getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight"""


class RadarGameTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.crosstown("render", "lagos", "--duration", "30s", "--no-audio", "-o", "long.wav")
        cls.crosstown("radar", "long.mid", "--report", "--no-audio", "-o", "long.wav")
        (cls.folder / "song.yaml").write_text(
            "city: false\nmusic: {tempo: 120, phrases: {up: C4 D4 E4 F4 G4 A4 B4 C5}}\nlayers: {a: {phrases: up}}")
        cls.crosstown("render", "song.yaml", "--duration", "3.9", "--no-audio", "-o", "song.wav")
        cls.crosstown("radar", "song.mid", "--report", "--scores", "old.jsonl", "-o", os.fsdecode(b"caf\xe9.wav"))
        os.rename(cls.folder / os.fsdecode(b"caf\xe9.html"), cls.folder / "song.html")

    def serve(self, database, *words):
        server = subprocess.Popen(["crosstown", "serve", "--database", database, "--port", "0", *words, "song.mid"],
                                  cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.stdout.close)
        self.addCleanup(server.wait)
        self.addCleanup(server.kill)
        self.address = next(line for line in server.stdout if line.startswith("Serving")).split()[-1]
        return server

    def call(self, path, body=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, {"Content-Type": "application/json", **headers})
        try:
            answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            is_json = answer.headers["Content-Type"] == "application/json"
            return answer.status, json.load(answer) if is_json else answer.read()

    def skip_to_the_result(self):
        """A run with a miss would go on for four more laps."""
        self.js("game.clock.isAudioDue = false; game.clock.audio.pause(); game.clock.origin -= 60")
        self.wait_for("!byId('result').hidden")

    def dive(self, tries=4):
        self.find("#dive").click()
        first, *rest = self.js(DUE, 1)
        # A press from the driver comes too late on a busy machine, so the page makes all but the first itself.
        self.browser.execute_async_script(AT_EACH_TIME, [first], "")
        self.press("f")
        self.browser.execute_async_script(AT_EACH_TIME, rest, "f")
        self.skip_to_the_result()
        # A busy machine can make every press late, as it would a person's.
        if self.text("#score") == "0" and tries > 1:
            return self.dive(tries - 1)
        self.assertGreater(int(self.text("#score")), 0)
        self.assertEqual(len(self.text("#run-key").split(".")[2:]), 1 + len(rest))
        return self.text("#score")

    def test_a_score_is_played_submitted_and_found_again_in_a_fresh_profile(self):
        self.serve("played.db")
        self.browser.get(self.address + "songs/1/")
        self.wait_for("!byId('board').hidden")
        self.find("#name").send_keys(NAME)
        self.find("#join").click()
        self.wait_for("byId('identity').textContent")
        score = self.dive()
        self.assertGreater(self.js("return game.clock.audio.currentTime"), 1)
        self.wait_for("byId('ranks').textContent")
        self.assertTrue(self.find("#picture").get_attribute("href").startswith("data:image/png"))
        identity = self.text("#identity")
        self.assertNotIn(identity.encode(), (self.folder / "played.db").read_bytes())

        self.browser = type(self.browser)(self.folder / "fresh")
        self.addCleanup(self.browser.quit)
        self.browser.get(self.address + "songs/1/")
        self.wait_for("!byId('board').hidden")
        self.assertEqual(self.text("#best"), "")
        self.find("#old-identity").send_keys(identity.upper())
        self.find("#rejoin").click()
        self.wait_for("byId('best').textContent")
        self.assertEqual([self.text("#player"), self.text("#best")], [NAME, f"Your best: {score}"])
        self.wait_for(f"byId('ranks').textContent === {json.dumps(f'1{NAME}{score}Watch')}")
        self.js("location.hash = document.querySelector('#ranks a').hash")
        self.wait_for("byId('hold').textContent === 'Watch'")
        self.find("#hold").click()
        self.skip_to_the_result()
        self.assertEqual(self.text("#score"), score)

    def test_enter_joins_and_the_key_is_kept_though_the_next_call_fails(self):
        self.serve("next.db")
        self.browser.get(self.address + "songs/1/")
        self.js(BREAK, "player", False)
        self.find("#name").send_keys(NAME, Keys.ENTER)
        self.wait_for("byId('board-news').textContent.includes('cannot be reached')")
        identity = self.find("#identity").text
        self.assertEqual(self.call("api/player", {"identity": identity})[1]["name"], NAME)
        self.browser.refresh()
        self.assertEqual([self.find("#player").text, self.find("#identity").text], [NAME, identity])
        self.assertFalse(self.find("#join").is_displayed())
        self.js("localStorage.clear()")
        self.browser.refresh()
        self.find("#old-identity").send_keys(identity, Keys.ENTER)
        self.wait_for(f"byId('player').textContent === {json.dumps(NAME)}")

    def test_a_join_whose_answer_is_lost_can_be_made_again(self):
        self.serve("lost.db")
        self.browser.get(self.address + "songs/1/")
        self.js(BREAK, "join", True)
        self.find("#name").send_keys("Ada", Keys.ENTER)
        self.wait_for("byId('board-news').textContent.includes('cannot be reached')")
        self.assertEqual(self.call("api/join", {"name": "Ada"})[0], 409)
        self.browser.refresh()
        self.find("#name").send_keys("Ada", Keys.ENTER)
        self.wait_for("byId('identity').textContent")
        self.assertEqual(self.call("api/player", {"identity": self.text("#identity")})[1]["name"], "Ada")

    def serve_perfect_runs(self, database, names):
        self.open("song.html")
        run, score, _ = self.js(JUDGED, 1, self.js(DUE, 1))
        self.serve(database)
        for name in names:
            self.call("api/run", {**self.call("api/join", {"name": name})[1], "run": run})
        return run, score

    def test_a_shared_link_says_whose_run_it_is_and_waits_at_its_start(self):
        run, score = self.serve_perfect_runs("shared.db", [NAME])
        for link, name in (f"#run={run}", NAME), (f"#run={run}&by=Bo", "Bo"), (f"#run={run}.900", "a player"):
            self.browser.get("about:blank")
            self.browser.get(f"{self.address}songs/1/{link}")
            self.wait_for("byId('ranks').textContent")
            self.assertEqual(self.find("#whose").text, f"Replay of {name}'s run on normal, which scores {score}")
            self.assertEqual([self.text("#score"), self.find("#hold").text], ["0", "Watch"])
            self.assertIn("Press Watch", self.text("#why"))
        self.find("#leave").click()
        self.assertEqual(self.text("#whose"), "Replay of the automatic player's run")
        self.assertEqual(self.browser.current_url, f"{self.address}songs/1/")

    def test_on_a_phone_watch_brings_the_dial_into_view_each_time(self):
        _, score = self.serve_perfect_runs("watched.db", [f"player {number}" for number in range(40)])
        self.browser.set_width(PHONE)
        self.browser.get(self.address + "songs/1/")
        for _ in range(2):
            self.wait_for("byId('ranks').textContent")
            self.js("byId('ranks').lastChild.scrollIntoView()")
            self.assertFalse(self.js(IS_DIAL_IN_VIEW))
            self.js("game.clock.stop(); byId('result').hidden = true")
            self.find("#ranks tr:last-child a").click()
            self.assertTrue(self.js(IS_DIAL_IN_VIEW))
            self.wait_for("!byId('result').hidden")
            self.assertIn("player 39's run", self.text("#whose"))
            self.assertEqual([self.text("#score"), self.text("#hold")], [str(score), "Watch again"])
        self.find("#hold").click()
        self.assertEqual(self.text("#hold"), "Pause")

    def test_a_dive_without_its_music_says_so(self):
        self.crosstown("radar", "song.mid", "--report", "-o", "gone.wav")
        self.open("gone.html")
        self.wait_for("game.clock.audio.readyState > 0")
        self.assertEqual(self.text("#silence"), "")
        (self.folder / "gone.song.wav").unlink()
        for page, is_served, cause in (("gone.html", False, "gone.song.wav is not beside this page"),
                                       ("gone.html", True, "gone.song.wav is not beside this page"),
                                       ("long.html", False, "There is no audio")):
            self.open(page, is_served=is_served)
            self.find("#dive").click()
            self.wait_for("byId('silence').textContent")
            self.assertIn(cause, self.find("#silence").text)

    def test_from_disk_it_keeps_a_best_and_finds_audio_whose_name_is_not_utf8(self):
        self.open("song.html", width=PHONE)
        self.wait_for("replay.transport.hasAudio")
        score = self.dive()
        self.crosstown("radar", "song.mid", "--replay", self.text("#run-key"), "--no-audio", "-o", "again.wav")
        self.open("song.html")
        self.assertEqual(self.text("#best"), f"Your best: {score}")
        self.find("#dive").click()
        self.press(Keys.ESCAPE)
        self.assertEqual(self.text("#why"), "Paused.")

    def test_the_program_gives_each_random_run_the_score_of_the_page(self):
        self.open("long.html")
        chance, endings = random.Random(1), set()
        for _ in range(60):
            level, spread = chance.randrange(3), chance.choice([20, 50, 90])
            shots = [time + round(chance.gauss(0, spread)) for time in self.js(DUE, level)]
            shots += [chance.randrange(60_000) for _ in range(chance.choice([0, 5, 200]))]
            run, _, ending = self.js(JUDGED, level, sorted(max(0, time) for time in shots))
            self.crosstown("radar", "long.mid", "--replay", run, "--runs", "1", "--no-audio", "-o", "r.wav")
            self.assertEqual(self.log("r.radar.jsonl", "summary")[0]["ending"], ending)
            endings.add(ending)
        self.assertEqual(endings, {"sunk", "surfaced"})

    def test_a_tracks_file_chooses_the_look_and_calibration_and_a_hidden_tab_are_heeded(self):
        (self.folder / "look.yaml").write_text("look: {hue: 280, backdrop: rings}")
        self.crosstown("radar", "long.mid", "--tracks", "look.yaml", "--report", "--no-audio", "-o", "look.wav")
        self.open("look.html")
        self.assertEqual(self.js("return look"), {"hue": 280, "backdrop": "rings"})
        self.addCleanup(self.js, "localStorage.clear()")
        self.find("#calibrate").click()
        self.press("f" * 8)
        latency = self.js("return remembered('latency')")
        self.assertIn(f"a delay of {latency} ms", self.text("#news"))
        self.open("look.html")
        self.assertEqual(self.js("return remembered('latency')"), latency)
        self.find("#dive").click()
        self.js("""Object.defineProperty(document, 'hidden', {value: true});
            document.dispatchEvent(new Event('visibilitychange'))""")
        self.assertEqual(self.text("#why"), "Paused.")

    def test_mashing_loses_and_each_difficulty_has_more_enemies(self):
        self.open("long.html")
        counts = [len(self.js(DUE, level)) for level in range(3)]
        self.assertTrue(counts[0] < counts[1] < counts[2], counts)
        for level, name in enumerate(["easy", "normal", "hard"]):
            self.assertEqual(self.js(JUDGED, level, list(range(0, 60_000, 60)))[2], "sunk")
            self.crosstown("radar", "long.mid", "--difficulty", name, "--no-audio", "-o", "r.wav")
            summary = self.log("r.radar.jsonl", "summary")[0]
            self.assertEqual([summary["enemies"], summary["ending"]], [counts[level], "surfaced"])

    def test_the_server_refuses_forgeries_and_loses_no_score(self):
        self.open("song.html")
        run, score, _ = self.js(JUDGED, 1, self.js(DUE, 1))
        chart = run.split(".")[0]
        server = self.serve("many.db", "--import", "old.jsonl")

        def play(name):
            identity = self.call("api/join", {"name": name})[1]["identity"]
            return self.call("api/run", {"identity": identity, "run": run}), identity

        with concurrent.futures.ThreadPoolExecutor(50) as players:
            results = list(players.map(play, [f"player {number}" for number in range(50)]))
        self.assertEqual([answer for answer, _ in results], [(200, {"score": score})] * 50)
        server.kill()
        server.wait()
        self.serve("many.db", "--rate", "7")
        self.assertEqual([entry["score"] for entry in self.call(f"api/scores?chart={chart}")[1]], [score] * 50)
        self.assertIn(b"the best imported run", self.call("")[1])
        self.assertEqual([(status, len(body)) for status, body in [
            self.call("songs/1/audio.song.mp3", Range="bytes=10-19")]], [(206, 10)])
        identity = results[0][1]
        for path, body, status in [
                ("run", {"identity": identity, "run": run.replace(f".{score}.", f".{score + 100}.", 1)}, 400),
                ("run", {"identity": identity, "run": chart}, 400), ("run", {"identity": "0", "run": run}, 403),
                ("join", {"name": "PLAYER 1"}, 409), ("join", {"name": "x" * 25}, 400), ("join", [], 400),
                ("join", {"name": "x" * 140_000}, 413), ("join", {"name": "a"}, 200), ("join", {"name": "b"}, 429)]:
            self.assertEqual(self.call(f"api/{path}", body)[0], status, str(body)[:80])
        database = sqlite3.connect(self.folder / "later.db")
        database.executescript("CREATE TABLE a (b); PRAGMA application_id = 0x43726F73; PRAGMA user_version = 2")
        database.close()
        self.crosstown("serve", "--database", "later.db", "song.mid", status=2)
