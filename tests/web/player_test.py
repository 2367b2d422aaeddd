"""The Player in a page. In an offline context, each frame that it has played is known."""

from pathlib import Path

import browser

PACKAGE = Path(__file__).parents[2] / "build/wasm"


class PlayerTest(browser.PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "wasm").symlink_to(PACKAGE)

    def outcome_of(self, script):
        self.open("wasm/playground/index.html", is_served=True)
        self.find("h1").click()
        self.js("""const settle = () => new Promise((resolve) => setTimeout(resolve, 1000));
                   import(new URL('../index.js', location)).then(async ({ load, Player }) => {""" + script + """
                   }).catch(String).then((outcome) => (window.outcome = outcome))""")
        self.wait_for("window.outcome")
        return self.js("return outcome")

    def test_it_tells_of_what_is_heard_and_not_of_what_waits(self):
        self.assertEqual(self.outcome_of("""
            const context = new OfflineAudioContext(2, 49152, 48000);
            const player = await Player.create(context, 'quest', { latency: 4, streamLog: true });
            player.node.connect(context.destination);
            await player.setParameter('danger', 1);
            await settle();
            await context.startRendering();
            await settle();
            const { seconds, bar, chord } = await player.position();
            return [seconds, bar, chord, await player.parameter('danger'), (await player.status()).now > 5,
                    (await player.score()).sections[0], (await player.takeLog()).includes('danger'),
                    player.version === (await load()).version];
        """), [1.024, 1, "D", 0, True, "explore", True, True])

    def test_a_bus_has_an_output_of_its_own(self):
        self.assertEqual(self.outcome_of("""
            const context = new OfflineAudioContext(2, 48000, 48000);
            const buses = ['tunes', 'harp'];
            const player = await Player.create(context, 'quest', { buses, latency: 2 });
            player.node.connect(context.destination, 2);
            const harp = (await load()).create('quest', { buses }).renderBuses(48000)[2];
            await settle();
            const heard = await context.startRendering();
            const sides = [heard.getChannelData(0), heard.getChannelData(1)];
            return [harp.some(Boolean), harp.findIndex((sample, at) => sample !== sides[at % 2][at >> 1])];
        """), [True, -1])

    def test_it_restarts_after_its_end_and_its_meters_move(self):
        self.assertEqual(self.outcome_of("""
            const context = new AudioContext();
            let onEnd;
            const ending = new Promise((resolve) => (onEnd = resolve));
            const player = await Player.create(context, 'quest', { onEnd });
            player.node.connect(context.destination);
            await player.post((await player.status()).now + 0.5, 'end');
            await ending;
            await player.takeMeters();
            await player.restart();
            const again = (await player.position()).seconds;
            while ((await player.position()).seconds < 1) await settle();
            const { peak } = (await player.takeMeters()).find(({ name }) => name === 'mix');
            return [again < 0.5, peak > 0.01];
        """), [True, True])
