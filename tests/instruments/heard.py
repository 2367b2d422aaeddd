"""Renders a MIDI cue on one sound, dry, and measures what comes out."""
import functools
import json
import pathlib
import subprocess
import tempfile

import mido
import numpy as np
import soundfile

RATE = 48000


def decibels(power):
    return 10 * np.log10(power + 1e-20)


def cents(hertz, against):
    return 1200 * np.log2(hertz / against)


def note(key=60, start=0.0, length=3.0, velocity=127, channel=0):
    return [(start, mido.Message("note_on", note=key, velocity=velocity, channel=channel)),
            (start + length, mido.Message("note_off", note=key, channel=channel))]


def move(start=0.0, **values):
    """Each is cc1 or the like, pressure, or wheel from -1 to 1."""
    def message(name, value):
        if name == "wheel":
            return mido.Message("pitchwheel", pitch=min(8191, round(8192 * value)))
        if name == "pressure":
            return mido.Message("aftertouch", value=value)
        return mido.Message("control_change", control=int(name[2:]), value=value)
    return [(start, message(name, value)) for name, value in values.items()]


def write_midi(path, events, length, bpm=120):
    track, last = mido.MidiTrack([mido.MetaMessage("set_tempo", tempo=mido.bpm2tempo(bpm))]), 0
    for time, message in sorted([*events, (length, mido.MetaMessage("end_of_track"))], key=lambda event: event[0]):
        tick = round(time * bpm * 16)
        track.append(message.copy(time=tick - last))
        last = tick
    mido.MidiFile(ticks_per_beat=960, tracks=[track]).save(path)


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stderr


def fluidsynth(bank, song, output):
    run("fluidsynth", "-niq", "-R0", "-C0", f"-r{RATE}", "-Ofloat", "-F", output, bank, song)
    return Heard(output)


def render(sfz, events, length=5.0, bpm=120, reverb=0):
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        write_midi(folder / "a.mid", events, length + 1, bpm)
        (folder / "a.yaml").write_text(json.dumps({
            "cue": "a.mid", "sounds": {"it": {"sfz": str(sfz)}}, "layers": {"one": {"track": 1, "sound": "it"}},
            "mix": {"gain": -30, "one": {"reverb": reverb, "echo": 0}}}))
        run("crosstown", "render", folder / "a.yaml", "--format=float", "-o", folder / "out.wav")
        return Heard(folder / "out.wav")


class Heard:
    """Times are in seconds, and are the middles of windows."""

    ceiling = 4000

    def __init__(self, path):
        self.audio = soundfile.read(path)[0]
        self.mono = self.audio.mean(axis=1)

    @staticmethod
    def window(time, width):
        return slice(max(0, round((time - width / 2) * RATE)), round((time + width / 2) * RATE))

    def level(self, time, width=0.05, side=slice(None)):
        return decibels((self.audio[self.window(time, width), side] ** 2).mean())

    def is_silent(self, time, width=0.05):
        return self.level(time, width) < -100

    @functools.cached_property
    def turns(self):
        """Of the analytic signal below the ceiling, from each frame to the next."""
        size = 1 << len(self.mono).bit_length()
        spectrum = np.fft.fft(self.mono, size)
        spectrum[size * self.ceiling // RATE:] = 0
        signal = np.fft.ifft(spectrum)
        return signal[1:] * signal[:-1].conj()

    def hertz(self, time, width=0.04):
        """Of one tone, or of a resonance."""
        return np.angle(self.turns[self.window(time, width)].sum()) * RATE / (2 * np.pi)

    def spectrum(self, time, width):
        """The power at each half of a hertz."""
        part = self.mono[self.window(time, width)]
        return np.abs(np.fft.rfft(part * np.hanning(len(part)), 2 * RATE) / len(part)) ** 2

    def band(self, hertz, time=1.0, width=1.6, span=0.04):
        low, high = round(2 * hertz * (1 - span)), round(2 * hertz * (1 + span))
        return decibels(self.spectrum(time, width)[low:high + 1].mean())

    def has(self, hertz, time, width=0.2):
        """Whether a tone is there, within 20 dB of the strongest."""
        power = self.spectrum(time, width)
        return not self.is_silent(time, width) and power[round(2 * hertz)] > power.max() / 100 > np.median(power) * 10

    def strongest(self, time, width, near):
        """The frequency of the strongest partial within a semitone of `near`, to a small part of a cent."""
        power = decibels(self.spectrum(time, width))
        low = round(2 * near / 1.06)
        top = low + np.argmax(power[low:round(2 * near * 1.06)])
        before, middle, after = power[top - 1:top + 2]
        return (top + (before - after) / (2 * (before - 2 * middle + after))) / 2
