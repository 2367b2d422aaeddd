"""What the tests of a render's report have in common."""

import json

from browser import PageTest

RATE = 48000


class ReportTest(PageTest):
    def place_of(self, seconds, track, y):
        """`track` is a row's name, or the names of a row and of one that lies under it."""
        names = [track] if isinstance(track, str) else list(track)
        return self.js("""const [seconds, names, y] = arguments;
            const find = (from, name) => timeline.tracks.findIndex((one, index) => index >= from && one.name === name);
            const down = () => byId('tracks').getBoundingClientRect().top + timeline.tracks[names.reduce(find, 0)].top;
            if (down() > innerHeight - 100) scrollBy(0, down() - innerHeight / 2);
            return [byId('tracks').getBoundingClientRect().left + gutter + timeline.view.x(seconds), down() + y]""",
                       seconds, names, y)

    def read(self, seconds, track, y=10):
        self.point(*self.place_of(seconds, track, y))
        return self.text("#why")

    def open_log(self, scenario, name, events, seconds=0, width=1280):
        header = {"type": "header", "format": "crosstown-events", "version": 1}
        (self.folder / f"{name}.jsonl").write_text("".join(json.dumps(event) + "\n" for event in [header, *events]))
        self.crosstown("render", scenario, "--events", f"{name}.jsonl", "--report", "--no-audio", "-o", name)
        self.open(f"{name}.html", seconds, width)
