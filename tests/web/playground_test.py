"""The playground, served as plain files and worked as a visitor would."""

import time
from pathlib import Path

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

import browser

PACKAGE = Path(__file__).parents[2] / "build/wasm"


class PlaygroundTest(browser.PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "wasm").symlink_to(PACKAGE)

    def visit(self, city, width=1280):
        self.open("wasm/playground/index.html", width=width, is_served=True)
        self.wait_for("!document.querySelector('#play').disabled")
        self.js("import(new URL('playground.js', location)).then(({ live }) => (window.live = live))")
        self.wait_for("window.live")
        Select(self.find("#city")).select_by_visible_text(city)

    def play(self, city):
        self.visit(city)
        self.find("#play").click()
        self.wait_for("Boolean(live.player)")
        self.listen()

    def listen(self):
        self.js("""const ear = new AnalyserNode(live.context, { fftSize: 16384 });
                   live.player.node.connect(ear);
                   window.peak = () => {
                     const samples = new Float32Array(ear.fftSize);
                     ear.getFloatTimeDomainData(samples);
                     return Math.max(...samples.map(Math.abs));
                   };""")
        self.wait_for("peak() > 0.02")

    def replace(self, old, new):
        self.assertIn(old, self.find("#yaml").get_property("value"))
        self.js("""const box = document.querySelector('#yaml');
                   box.value = box.value.replace(arguments[0], arguments[1]);
                   box.dispatchEvent(new Event('input'));""", old, new)

    def wait_to_read(self, selector, text):
        self.wait_for(f"document.querySelector('{selector}').textContent.includes('{text}')")

    def test_the_worklet_plays_the_engines_own_samples(self):
        self.visit("rio")
        self.find("h1").click()
        self.js("""import(new URL('../index.js', location)).then(async ({ load, Player }) => {
                     const context = new OfflineAudioContext(2, 96000, 48000);
                     const player = await Player.create(context, 'tokyo', { simulate: true, latency: 3 });
                     player.node.connect(context.destination);
                     const expected = (await load()).create('tokyo', { simulate: true }).render(96000);
                     await new Promise((resolve) => setTimeout(resolve, 1000));
                     const heard = await context.startRendering();
                     const sides = [heard.getChannelData(0), heard.getChannelData(1)];
                     const difference = expected.findIndex((sample, at) => sample !== sides[at % 2][at >> 1]);
                     window.outcome = [expected.some(Boolean), difference];
                   })""")
        self.wait_for("window.outcome")
        self.assertEqual(self.js("return outcome"), [True, -1])

    def test_an_edit_is_heard_with_no_gap(self):
        self.play("lisbon")
        self.assertFalse(self.js("return crossOriginIsolated"))
        gaps = self.js("return live.player.gaps")
        self.replace("gain: 3", "gain: -60")
        self.wait_to_read("#message", "Your change is playing")
        self.wait_for("peak() < 0.002")
        self.find("#revert").click()
        self.wait_for("peak() > 0.02")
        self.assertEqual(self.js("return live.player.gaps"), gaps)

    def test_a_fault_is_shown_as_text_and_the_music_plays_on(self):
        self.play("lisbon")
        self.replace("tempo: 78", "tempo: <img src=x>")
        self.wait_to_read("#message", "<img src=x>")
        self.assertIn("Line 10:", self.text("#message"))
        self.assertEqual(self.find("#yaml").get_attribute("aria-invalid"), "true")
        self.wait_to_read("#bar", int(self.text("#bar")) + 2)
        self.wait_for("peak() > 0.02")

    def test_a_slider_moves_its_parameter(self):
        self.play("lisbon")
        self.assertEqual(self.text("#section"), "morning")
        self.find("input[name=tempo]").send_keys(Keys.END)
        self.find("input[name=score]").send_keys(Keys.END)
        self.wait_to_read("#section", "night")

    def test_it_changes_city_pauses_and_ends(self):
        self.play("rio")
        self.js("window.first = live.player")
        Select(self.find("#city")).select_by_visible_text("berlin")
        self.wait_for("live.player && live.player !== first")
        self.listen()
        self.find("#play").click()
        self.wait_for("live.context.state === 'suspended'")
        paused_at = self.js("return live.context.currentTime")
        time.sleep(0.3)
        self.assertEqual(self.js("return live.context.currentTime"), paused_at)
        self.find("#play").click()
        self.wait_for(f"live.context.currentTime > {paused_at}")
        self.js("live.player.status().then(({ now }) => live.player.post(now + 1, 'end'))")
        self.wait_to_read("#message", "The piece has ended")
        self.assertEqual(self.text("#play"), "Play")

    def test_it_fits_a_phone(self):
        self.visit("saint-petersburg", browser.PHONE)
        self.assertEqual(self.js("return [innerWidth, document.documentElement.scrollWidth]"), [browser.PHONE] * 2)
