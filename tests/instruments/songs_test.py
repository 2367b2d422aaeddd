"""Holds whole songs and tunings to what FluidSynth makes of the same MIDI file."""
import json
import pathlib
import tempfile
import unittest

import mido
import numpy as np
from heard import RATE, Heard, cents, decibels, fluidsynth, run, write_midi

BANKS = pathlib.Path("/usr/share/sounds/sf2")
SONGS = pathlib.Path("/usr/share/games/openttd/baseset/openmsx")
SECONDS = 90


def levels(heard):
    """Of each half second, on each side."""
    return decibels((heard.audio[:SECONDS * RATE] ** 2).reshape(-1, RATE // 2, 2).mean(axis=1))


def octaves(heard):
    power = (np.abs(np.fft.rfft(heard.audio[:SECONDS * RATE], axis=0)) ** 2).sum(axis=1)
    return decibels(np.array([power[SECONDS * low:SECONDS * low * 2].sum() for low in 50 * 2 ** np.arange(8)]))


class AgainstFluidSynth(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def render(self, scenario):
        (self.folder / "a.yaml").write_text(json.dumps(scenario))
        run("crosstown", "render", self.folder / "a.yaml", "--format=float", "-o", self.folder / "ours.wav")
        return Heard(self.folder / "ours.wav")

    def compare(self, name):
        song, bank = self.folder / "song.mid", BANKS / "FluidR3_GM.sf2"
        messages = [message for message in mido.MidiFile(SONGS / name) if message.type != "sysex"]
        times = np.cumsum([message.time for message in messages])
        events = [(time, message) for time, message in zip(times, messages) if time < SECONDS and not message.is_meta]
        # FluidSynth goes on for as long as a note is held.
        silence = [(SECONDS + 1, mido.Message("control_change", channel=one, control=120)) for one in range(16)]
        write_midi(song, events + silence, SECONDS + 3)
        channels = {message.channel + 1 for _, message in events if message.type == "note_on"}
        ours = self.render({"cue": {"file": "song.mid", "soundfont": str(bank)},
                            "layers": {f"part{channel}": {"track": 1, "channel": channel} for channel in channels},
                            "mix": {"gain": -20, **{f"part{channel}": {"reverb": 0} for channel in channels}}})
        theirs = fluidsynth(bank, song, self.folder / "theirs.wav")
        apart = (levels(ours) - levels(theirs))[levels(theirs) > levels(theirs).max() - 30]
        level = np.percentile(np.abs(apart - np.median(apart)), 95)
        tone = np.abs(octaves(ours) - octaves(theirs) - np.median(apart)).max()
        print(f"{name}: 95% of levels within {level:.2f} dB, and the worst octave within {tone:.2f} dB")
        self.assertLess(max(level, tone), 1.5)

    def test_whole_songs(self):
        for name in ("keep_on_rolling", "tttheme2", "busy_schedule", "the_hobo_redfarn", "midnight_snow_run"):
            with self.subTest(name):
                self.compare(name + ".mid")

    def test_a_scala_tuning(self):
        steps = [0, 231.174, 474.6, 701.955, 955.2, 1200]
        (self.folder / "five.scl").write_text("! five.scl\nFive notes\n5\n8/7\n474.6\n3/2\n955.2\n2/1\n")
        bank = str(BANKS / "FluidR3_GM.sf2")
        takes = []
        for tuning in ({"tuning": "equal"}, {"tuning": {"scl": "five.scl"}, "reference": 442}):
            ours = self.render({"city": False, "duration": "7s", "sounds": {"tone": {"soundfont": bank, "program": 71}},
                                "music": {"tempo": 60, "key": "D slendro", "phrases": {"up": "1 2 3 4 5 6 r:2"},
                                          **tuning},
                                "layers": {"lead": {"sound": "tone", "phrases": "up"}}, "mix": {"lead": {"reverb": 0}}})
            takes.append((ours, fluidsynth(bank, self.folder / "ours.mid", self.folder / "theirs.wav")))
        for player, tempered, tuned in zip(("crosstown", "fluidsynth"), *takes):
            errors = []
            for index, (step, semitones) in enumerate(zip(steps, (0, 2, 5, 7, 10, 12))):
                hertz = 293.66 * 2 ** (semitones / 12)
                moved = cents(*(take.strongest(index + 0.6, 0.5, hertz) for take in (tuned, tempered)))
                errors.append(abs(moved - (step - 100 * semitones + cents(442, 440))))
            print(f"{player}: a Scala tuning is within {max(errors):.3f} cents")
            self.assertLess(max(errors), 1)
