"""Holds SoundFont playback to FluidSynth's, over every program of two public banks."""
import pathlib
import resource
import subprocess
import tempfile
import unittest

import mido
import numpy as np
import soundfile

BANKS = pathlib.Path("/usr/share/sounds")
RATE = 48000
NOTES = [(48, 100), (60, 100), (72, 100), (60, 50)]
# The key comes up in the middle of a tenth, since FluidSynth times it only to a few milliseconds.
HOLD, LENGTH, SLOT = 0.85, 1.6, 2


def fluidsynth_notes(bank, strikes, folder):
    track = mido.MidiTrack()
    ticks = 1000
    for channel, program, key, velocity in strikes:
        track += [mido.Message("program_change", channel=channel, program=program),
                  mido.Message("note_on", channel=channel, note=key, velocity=velocity),
                  mido.Message("note_off", channel=channel, note=key, time=round(HOLD * ticks)),
                  mido.Message("control_change", channel=channel, control=120, time=round((LENGTH - HOLD) * ticks)),
                  mido.MetaMessage("marker", time=round((SLOT - LENGTH) * ticks))]
    mido.MidiFile(ticks_per_beat=ticks // 2, tracks=[track]).save(folder / "notes.mid")
    subprocess.run(["fluidsynth", "-niq", "-R0", "-C0", f"-r{RATE}", "-Ofloat", "-F", folder / "theirs.wav", bank,
                    folder / "notes.mid"], check=True, capture_output=True)
    audio = soundfile.read(folder / "theirs.wav", dtype="float32")[0]
    # It starts each note one of its blocks late.
    return [audio[index * SLOT * RATE + 64:][:round(LENGTH * RATE)] for index in range(len(strikes))]


def our_note(bank, strike, folder):
    channel, program, key, velocity = strike
    subprocess.run(["crosstown", "audition", bank, f"--bank={128 if channel == 9 else 0}", f"--program={program}",
                    f"--note={key}", f"--velocity={velocity}", f"--hold={HOLD}", f"--duration={SLOT}",
                    "--format=float", "-o", folder / "ours.wav"], check=True, capture_output=True)
    return soundfile.read(folder / "ours.wav", dtype="float32")[0][:round(LENGTH * RATE)]


def decibels(power):
    return 10 * np.log10(power + 1e-20)


def envelope(note):
    """The level of each tenth of a second."""
    return decibels((note ** 2).reshape(-1, RATE // 10 * 2).mean(axis=1))


def cents_apart(ours, theirs):
    """Of the centre of the strongest partial."""
    held = round(HOLD * RATE)
    ours, theirs = ((np.abs(np.fft.rfft(note[:held].T * np.hanning(held), 1 << 17)) ** 2).sum(axis=0)
                    for note in (ours, theirs))
    bins = np.arange(len(theirs))
    peak = 100 + np.argmax(theirs[100:])
    near = np.exp(-((bins - peak) / (0.02 * peak + 8)) ** 2)
    return 1200 * np.log2(np.average(bins, weights=ours * near) / np.average(bins, weights=theirs * near))


def differences(bank, strikes):
    """For each note, in pitch, in level, and at the worst point of its envelope within 30 dB of the top."""
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        for strike, theirs in zip(strikes, fluidsynth_notes(bank, strikes, folder)):
            if np.abs(theirs).max() < 1e-5:
                continue
            ours = our_note(bank, strike, folder)
            level = decibels((ours ** 2).mean()) - decibels((theirs ** 2).mean())
            heard = envelope(theirs) > envelope(theirs).max() - 30
            shape = np.abs(envelope(ours) - envelope(theirs) - level)[heard].max()
            rows.append((strike, cents_apart(ours, theirs), level, shape))
    usual = np.median([row[2] for row in rows])
    return [(strike, abs(cents), abs(level - usual), shape) for strike, cents, level, shape in rows]


class AgainstFluidSynth(unittest.TestCase):
    def check(self, bank, strikes, pitched=True):
        rows = differences(BANKS / bank, strikes)
        self.assertGreater(len(rows), 0.9 * len(strikes))
        for column, (name, limit) in enumerate([("cents", 2), ("balance in dB", 1.5), ("envelope in dB", 3)], 1):
            if name == "cents" and not pitched:
                continue
            values = [row[column] for row in rows]
            print(f"{bank}: {name}: median {np.median(values):.2f}, worst {max(values):.2f}")
            with self.subTest(name):
                self.assertEqual([(row[0], round(row[column], 1)) for row in rows if row[column] > limit], [])

    def test_every_program_of_a_large_bank(self):
        self.check("sf2/FluidR3_GM.sf2", [(0, program, *note) for program in range(128) for note in NOTES])

    def test_every_program_of_a_small_bank(self):
        self.check("sf2/sf_GMbank.sf2", [(0, program, *note) for program in range(128) for note in NOTES])

    def test_a_compressed_bank(self):
        self.check("sf3/FluidR3Mono_GM.sf3", [(0, program, 60, 100) for program in range(0, 128, 4)])

    def test_a_drum_kit(self):
        self.check("sf2/FluidR3_GM.sf2", [(9, 0, key, 100) for key in range(35, 82)], pitched=False)

    def test_one_preset_takes_little_of_a_large_bank(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (100_000_000, 100_000_000))
        played = subprocess.run(["crosstown", "audition", BANKS / "sf2/FluidR3_GM.sf2", "--sweep=both", "--hold=0.05",
                                 "-o", "-"], capture_output=True, preexec_fn=limit)
        self.assertEqual(played.returncode, 0, played.stderr)
