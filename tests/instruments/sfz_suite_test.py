"""Holds each file of the public SFZ 1 test suite to what its comments and opcodes say, by measurement.

The suite is sfz/tests on GitHub, by René Ceballos of rgc:audio, updated by Plogue. SFZ_SUITE is the folder that
holds its "sfz1 basic tests" and "samples".
"""
import functools
import os
import pathlib
import re
import shutil
import tempfile
import unittest

import numpy as np
from heard import RATE, cents, decibels, move, note, render

SUITE = pathlib.Path(os.environ.get("SFZ_SUITE", pathlib.Path(__file__).parents[3] / "shared/sfz"))
NOT_FOLLOWED = {"effect2 - chorus (turn fx on)", "sync to host"}
CHECKS = {}


def checks(*names):
    def add(function):
        CHECKS.update(dict.fromkeys(names, function))
        return function
    return add


def near(values, wanted, within):
    assert np.all(np.abs(np.subtract(values, wanted)) <= within), f"{np.round(values, 2)} is not {wanted} ± {within}"


def rising(*values, by=0):
    assert np.all(np.diff(values) > by), f"{np.round(values, 2)} does not rise by {by}"


class File:
    def __init__(self, path, name):
        self.path, self.name = path, name
        self.text = re.sub("//.*", "", path.read_text())

    def __call__(self, *events, **keys):
        return render(self.path, [event for some in events or [note()] for event in some], **keys)

    def value(self, opcode, usual=0.0):
        found = re.search(rf"\b{opcode}=(\S+)", self.text)
        return float(found[1]) if found else usual

    def turns(self, each, **keys):
        """Plays a note for 0.4 s at each half second. Each is the keys of the note, with any controllers."""
        events = []
        for index, some in enumerate(each):
            controllers = {name: some[name] for name in sorted(some.keys() - {"key", "velocity", "channel"})}
            events.append(move(index / 2, **controllers))
            events.append(note(some.get("key", 60), index / 2, 0.4, some.get("velocity", 127), some.get("channel", 0)))
        return self(*events, length=len(each) / 2, **keys), [index / 2 + 0.2 for index in range(len(each))]

    def pitches(self, *each):
        heard, times = self.turns(each)
        return [cents(heard.hertz(time, 0.3), 440) for time in times]

    def levels(self, *each):
        heard, times = self.turns(each)
        return np.array([heard.level(time, 0.3) for time in times]) - heard.level(0.2, 0.3)

    def sounds(self, *each):
        heard, times = self.turns(each)
        return [not heard.is_silent(time, 0.3) for time in times]

    def response(self, hertz, velocity=127, span=0.04, time=1.0, **controllers):
        """Against the same sample with no opcodes."""
        events = move(**controllers) + note(velocity=velocity)
        plain = self.path.with_name("plain.sfz")
        plain.write_text("<region> loop_mode=loop_continuous " + re.search(r"sample=.*?\.wav", self.text)[0])
        return np.subtract(*([heard.band(one, time, 1.9, span) for one in hertz]
                             for heard in (self(events), render(plain, events))))


def course(file, heard):
    """What the file's envelope or LFO moves, in its own unit, at any time."""
    if file.name.startswith("amp"):
        return lambda time, _=0: heard.level(time, 0.025)
    base = file.value("cutoff", 261.63 if "*sine" in file.text else 440)
    return lambda time, width=0.03: cents(heard.hertz(time, width), base)


def swing(read, start, end):
    """The rate and the depth of the strongest swing."""
    values = np.array([read(time) for time in np.arange(start, end, 0.01)])
    power = np.abs(np.fft.rfft((values - values.mean()) * np.hanning(len(values)), 4000))
    return power.argmax() / 40, power.max() * 4 / len(values)


@checks(*(f"{kind} lfo {what}" for kind in ("amp", "pitch", "filter") for what in (
    "freq", "freq cc1 and after", "depth", "depth on cc", "depth on channel aftertouch", "delay", "fade")))
def lfo(file):
    kind = {"amp": "amplfo_", "pit": "pitchlfo_", "fil": "fillfo_"}[file.name[:3]]
    if file.text.count("<region>") > 1:
        file.path.write_text("<region>" + file.text.split("<region>")[1])
    for cc1, pressure in [(0, 0), (64, 0), (0, 127)] if re.search("cc1|chanaft", file.text) else [(0, 0)]:
        rate, depth = (file.value(kind + name) + file.value(f"{kind}{name}cc1") * cc1 / 127
                       + file.value(f"{kind}{name}chanaft") * pressure / 127 for name in ("freq", "depth"))
        read = course(file, file(move(cc1=cc1, pressure=pressure), note(length=6), length=6))
        delay, fade = file.value(kind + "delay"), file.value(kind + "fade")
        heard_rate, heard_depth = swing(read, delay + fade + 0.1, 5.8)
        floor = {"amplfo_": 0.2, "pitchlfo_": 3, "fillfo_": 40}[kind]
        near(heard_depth, depth, 0.2 * depth + floor)
        if depth:
            near(heard_rate, rate, 0.06)
        if delay:
            near(swing(read, 0.06, delay - 0.03)[1], 0, 2 * floor + depth / 10)
        if fade:
            near(swing(read, delay, delay + fade)[1], depth / 2, depth / 5)


@checks(*(f"{kind} eg {what}" for kind in ("amp", "pitch", "filter") for what in (
    "delay", "attack", "hold", "decay", "release", "vel2delay", "vel2attack", "vel2hold", "vel2decay", "vel2release")),
    "amp eg all", "amp eg all_changedrelease", "pitch eg all positive depth", "pitch eg all negative depth",
    "pitch eg all huge range", "filter eg one octave test", "filter eg all", "filter HPF eg all")
def envelope(file):
    kind = {"amp": "ampeg_", "pit": "pitcheg_", "fil": "fileg_"}[file.name[:3]]
    for velocity in (127, 40) if "vel2" in file.name else (127,):
        delay, attack, hold, decay, release = (
            max(0, file.value(kind + name) + file.value(f"{kind}vel2{name}") * velocity / 127)
            for name in ("delay", "attack", "hold", "decay", "release"))
        sustain, top = file.value(kind + "sustain", 100) / 100, delay + attack
        up = top + hold + decay + 0.7
        heard = file(note(length=up, velocity=velocity), length=up + release + 1)
        heard.ceiling = 1500 if "HPF" in file.name else heard.ceiling
        read = course(file, heard)
        loudest = max(heard.level(time, 0.025) for time in np.arange(0.02, up, 0.01))
        points = [(up - 0.25, sustain, sustain)]
        points += [(delay - 0.15, 0, 0)] * (delay > 0.25) + [(delay + attack / 2, 0.5, 0.5)] * (attack > 0.2)
        points += [(top + hold - 0.15, 1, 1)] * (hold > 0.25)
        early = decay / (20 if kind == "ampeg_" else 6)
        points += [(top + hold + early, sustain + 0.15 * (1 - sustain), 0.9)] * (decay > 0)
        points += [(up + release / 6, 0.15 * sustain, 0.9 * sustain), (up + release + 0.15, 0, 0)] * (release > 0)
        for time, low, high in points:
            value = read(time, 0.1)
            share = 10 ** ((value - loudest) / 20) if kind == "ampeg_" else value / file.value(kind + "depth")
            near(share, (low + high) / 2, (high - low) / 2 + (0.1 if kind == "fileg_" else 0.04))


@checks(*(f"filter {name}" for name in ("1p hpf", "1p lpf", "2p bpf", "2p brf", "2p hpf", "2p lpf")),
        *(f"filter dynamic cutoff cc1 and channel after {name}" for name in ("hpf_1p", "hpf_2p", "lpf_1p", "lpf_2p")))
def filters(file):
    kind = (re.search(r"filtype=(\S+)", file.text) or [0, "lpf_2p"])[1]
    shapes = {"lpf_1p": (0, -3, -12.3), "hpf_1p": (-12.3, -3, 0), "lpf_2p": (0, -3, -24), "hpf_2p": (-24, -3, 0),
              "bpf_2p": (-9, 0, -9), "brf_2p": (-0.6, -25, -0.6)}
    for controllers, cutoff in [({}, 1000), ({"cc1": 10}, 1726), ({"pressure": 38}, 501)]:
        heard = file.response([cutoff / 4, cutoff, cutoff * 4], **controllers)
        heard[1] -= file.value("resonance") * ("2p" in kind)
        near(heard, shapes[kind], [2, 8 if "brf" in kind else 1.5, 2])


def tabled(measure, within, table):
    def check(each, wanted, file):
        near(measure(file, *each), wanted, within)
    for name, (each, wanted) in table.items():
        CHECKS[name] = functools.partial(check, each, wanted)


def each_of(name, *values):
    return [{name: value} for value in values]


def resonances(file, *each):
    return [cents(file(note(**keys)).hertz(1.5, 2.5), file.value("cutoff")) for keys in each]


KEYS, VELOCITIES = each_of("key", 60, 48, 66), each_of("velocity", 127, 64)
tabled(File.pitches, 2, {
    "pitch keycenter": (each_of("key", 57, 69), [0, 1200]),
    "pitch keytrack - inverted keyboard": (KEYS, [0, 1200, -600]),
    "pitch veltrack positive": (VELOCITIES, [1200, 605]), "pitch veltrack negative": (VELOCITIES, [-1200, -605]),
    "pitch tune": (KEYS, [0, -1200, 600]), "comments": (each_of("wheel", 0, 1), [0, 1200]),
    "bend down and up": (each_of("wheel", 1, -1, 0.5), [2400, -1200, 1200]),
    "bend step octave": (each_of("wheel", 0.02, 0.135, -0.26), [0, 1200, -2400]),
    "bend step semi": (each_of("wheel", 0.05, 0.135, -0.26), [100, 300, -600]),
    "bend step whole": (each_of("wheel", 0.03, 0.18, -0.26), [0, 400, -600]),
    "note names": (each_of("key", 60, 61, 62, 63), [0, 100, 200, 300]),
    "sequence": (each_of("key", 60, 60, 61, 60, 61, 60), [0, 200, 100, 400, 300, 0]),
    "input controls bend": (each_of("wheel", 0.5, -0.5), [100, -2500])})
tabled(File.levels, 0.3, {
    "amp key tracking positive": (KEYS, [0, -12, 6]), "amp key tracking negative": (KEYS, [0, 12, -6]),
    "amp velo tracking": ([{"key": 48}, {"key": 48, "velocity": 30}, *VELOCITIES], [0, 0, 10, -1.9]),
    "xfade in on cc1": (each_of("cc1", 127, 64, 32), [0, -3, -6]),
    "xfade out on cc1": (each_of("cc1", 0, 63, 95), [0, -3, -6]),
    "xfade equal power test": (each_of("cc1", 0, 64, 127), [0, 3, 0])})
tabled(lambda file, *each: np.array(file.sounds(*each), int), 0, {
    "channel": (each_of("channel", 0, 4, 5), [1, 1, 0]), "sw previous": (each_of("key", 62, 60, 64, 64), [0, 0, 1, 0]),
    "input controls midi cc": ([{"cc74": 70}, {"cc1": 31}, {"cc1": 30}, {"cc74": 91}, {"cc74": 63}], [1, 0, 1, 0, 0])})
tabled(resonances, 40, {
    "filter resonance": ([{}], [0]), "filter keytrack": (each_of("key", 60, 72), [0, 1200]),
    "filter keytrack negative": (each_of("key", 60, 48), [0, 1200]),
    "filter velocity tracking": (VELOCITIES, [2400, 1209]),
    "filter velocity tracking negative": (VELOCITIES, [-2400, -1209])})


@checks("amp velo tracking negative")
def negative_velocity(file):
    levels = file.levels({"key": 48}, {"key": 48, "velocity": 30}, *each_of("velocity", 110, 64, 10))
    near(levels[1], 0, 0.1)
    rising(*levels[2:], by=1)


@checks("filter keycenter")
def two_resonances(file):
    heard = file(note(72))
    rising(heard.band(283) + 15, min(heard.band(200), heard.band(400)))


@checks("eq gain on cc20", "eq freq on cc20", "eq bandwidth on cc20")
def equaliser_by_region(file):
    for region in file.text.split("<region>")[1:]:
        low, hertz, octaves, gain = (float(re.search(rf"{name}=(\S+)", region)[1])
                                     for name in ("locc20", "freq", "bw", "gain"))
        near(file.response([hertz, hertz * 2 ** (-octaves / 2)], span=0.008, cc20=int(low)), [gain, gain / 2], 1.5)


@checks("eq1 dynamic", "eq2 dynamic", "eq3 dynamic")
def equaliser_by_controller(file):
    hertz = file.value(file.name[:3] + "_freq")
    near(file.response([hertz], cc22=64), 12, 1)
    near(file.response([hertz + 4000, (hertz + 4000) / 2], cc20=127, cc21=127, cc22=127), [24, 12], 1)


@checks("eq1 vel2gain and vel2freq")
def equaliser_by_velocity(file):
    near([file.response([3100]), file.response([1612], velocity=64)], [[24], [12]], 1)


@checks("eq three bands", "eq three bands stereo")
def three_bands(file):
    plain = file.path.with_name("plain.sfz")
    plain.write_text(re.sub(r"eq\S+", "", file.text))
    length = 5
    ours, bare = (np.abs(np.fft.rfft(heard.audio[:length * RATE, 0])) ** 2
                  for heard in (file(note(length=4)), render(plain, note(length=4))))
    gains = [decibels(ours[hertz * length:][:length].sum() / bare[hertz * length:][:length].sum())
             for hertz in (200, 800, 2000, 5000)]
    near(gains, [6, 6, 6, 0], 1.3)


@checks("bend two regions")
def two_bends(file):
    heard = file(move(wheel=1), note())
    assert [heard.has(hertz, 1) for hertz in (220, 440, 880)] == [True, False, True]


@checks("count", "loop marked without start and end")
def repeats(file):
    heard = file(note(length=0.2 if file.name == "count" else 4.2))
    near([heard.level(0.05 + lap * 1.0695) - heard.level(0.05) for lap in (1, 2)], 0, 1)
    assert heard.is_silent(3.3) == (file.name == "count")


@checks("loop points", "loop points from mono wav", "loop points from stereo wav")
def loops(file):
    heard = file(note(length=4.5))
    near([heard.level(time) - heard.level(0.15) for time in np.arange(0.2, 4.4, 0.05)], 0, 0.5)


@checks("loop_continuous", "loop_sustain")
def loop_modes(file):
    heard = file(note(length=3.5), length=7)
    assert heard.hertz(3.4) < 2 * heard.hertz(0.7) and not heard.is_silent(3.4)
    assert (heard.hertz(4.9) > 1.5 * heard.hertz(0.75)) == heard.is_silent(6.6) == (file.name == "loop_sustain")


@checks("one shot")
def one_shot(file):
    heard = file(note(length=0.1))
    assert not heard.is_silent(1.9) and heard.is_silent(2.1)


@checks("sample end")
def sample_end(file):
    heard = file()
    assert heard.has(1000, 0.05, 0.08) and heard.is_silent(0.2)


@checks("note delay")
def delay(file):
    heard = file()
    assert heard.is_silent(0.24, 0.48) and heard.has(440, 0.54, 0.06)


@checks("note delay multi")
def delays(file):
    heard = file(note(length=4))
    near([cents(heard.hertz(0.125 + step / 4), 440) / 100 for step in range(15)],
         [0, 2, 4, 7, 5, 5, 9, 7, 7, 12, 11, 12, 7, 4, 0], 0.02)


@checks("release trigger", "amp eg on release trigger")
def release(file):
    heard = file(note(length=0.5), note(start=2, length=1.5))
    assert [heard.has(110, time) for time in (0.25, 0.75, 3.25, 3.75)] == [False, True, False, True]
    near(heard.level(3.75, 0.2) - heard.level(0.75, 0.2), -file.value("rtdecay"), 0.2)


@checks("rt")
def release_alone(file):
    heard = file(note(36, length=0.3), note(38, 1, 1))
    assert not heard.is_silent(0.1) and heard.is_silent(1.45, 1) and not heard.is_silent(2.01)


@checks("exclusive regions bi", "exclusive regions uni", "exclusive regions cut one")
def exclusive(file):
    heard = file(note(60, length=1.5), note(48, 0.5, 1), note(48, 2, 1), note(60, 2.5, 1))
    assert heard.has(440, 0.3) and heard.has(440, 0.8) == ("one" in file.name) and not heard.has(659.3, 0.8)
    assert heard.has(55, 0.8) and heard.has(55, 2.8) == ("bi" not in file.name)


@checks("offmode mode fast", "offmode mode normal")
def off_modes(file):
    heard = file(note(), note(48, 1, 1))
    fall = heard.band(8000, 0.5, 0.2) - heard.band(8000, 1.3, 0.2)
    assert fall > 60 if "fast" in file.name else 1 < fall < 10, fall


@checks("legato")
def legato(file):
    heard = file(note(60, length=1.1), note(62, 1, 1))
    assert heard.has(220, 0.5) and not heard.has(440, 0.5) and heard.has(493.9, 1.5) and not heard.has(246.9, 1.5)


@checks("multiple regions basic test")
def regions(file):
    heard, times = file.turns([{}, {"velocity": 60}, {"key": 72}])
    assert [[heard.has(hertz, time, 0.3) for hertz in (55, 110, 220)] for time in times] == [
        [True, True, True], [True, True, False], [False, True, False]]


def is_kick(heard, time):
    return heard.band(67, time + 0.1, 0.2, 0.2) > -110


@checks("on cc")
def started_by_controllers(file):
    heard = file(note(), move(0.5, cc64=127), move(2, cc64=0), move(3, cc1=100), move(4, cc1=0))
    assert [(not heard.is_silent(time + 0.01), is_kick(heard, time + 0.05)) for time in (0.2, 0.5, 2, 3, 4)] == [
        (False, False), (True, True), (True, False), (True, False), (True, True)]


@checks("sample based on bpm")
def by_tempo(file):
    assert [(heard.is_silent(0.01), is_kick(heard, 0.05)) for heard in (file(bpm=100), file(bpm=101))] == [
        (False, True), (False, False)]


@checks("sw if down", "sw if last")
def switches(file):
    held = 0.9 if "down" in file.name else 0.05
    heard = file(note(start=0, length=0.4), note(48, 1, held), note(60, 1.1, 0.5),
                 note(49, 2, held), note(60, 2.1, 0.5), note(60, 3, 0.5))
    assert [[heard.has(hertz, time) for hertz in (440, 110)] for time in (0.2, 1.3, 2.3, 3.3)] == [
        ["last" in file.name, False], [True, False], [False, True], [False, "last" in file.name]]


@checks("sw if up")
def switches_up(file):
    heard = file(*(note(key, 0, 4) for key in (50, 51, 52)), note(60, 0.1, 0.5), note(48, 1, 1), note(60, 1.1, 0.5))
    assert [[heard.has(hertz, time) for hertz in (440, 110)] for time in (0.3, 1.3)] == [[True, True], [False, True]]


def balances(file, keys):
    heard, times = file.turns(each_of("key", *keys))
    return heard, [np.clip(heard.level(time, 0.3, 1) - heard.level(time, 0.3, 0), -40, 40) for time in times]


@checks("pan")
def pan(file):
    near(balances(file, (48, 60, 72))[1], [-40, 0, 40], 0.1)


@checks("width and position")
def width(file):
    heard, sides = balances(file, (60, 62, 64, 65, 67, 69))
    apart = [np.abs(np.diff(heard.audio[heard.window(time, 0.3)])).max() for time in (0.2, 0.7)]
    assert apart[0] < apart[1] / 1000
    near([sides[2], sides[3]], [40, -40], 0.1)
    rising(-40, sides[5], sides[0], sides[4], 40, by=3)


@checks("random amp", "random pitch", "random filter", "random")
def chance(file):
    measure, spread = {"random amp": (file.levels, 12), "random": (file.pitches, 800)}.get(
        file.name, (file.pitches, file.value("pitch_random") + file.value("fil_random")))
    values = measure(*[{}] * 24)
    assert 0.6 * spread < np.ptp(values) < 2.1 * spread, values


@checks("effect1 - reverb (turn fx on)")
def reverb(file):
    heard = file(reverb=0.1)
    rising(heard.level(0.3, 0.1), heard.level(0.72, 0.1), by=12)


@checks("organ")
def organ(file):
    plain, full = file(), file(move(cc20=127, cc21=127, cc22=127, cc23=127), note())
    near([full.band(hertz) - plain.band(hertz) for hertz in (220, 440, 659)], 0, 0.5)
    rising(20, min(full.band(hertz) - plain.band(hertz) for hertz in (880, 1318, 1760, 2637)))


@checks("xfade two layers on cc1 or cc2")
def two_layers(file):
    heard, times = file.turns([{}, {"cc1": 64, "cc2": 64}, {"cc1": 127, "cc2": 127}])
    assert [[heard.has(hertz, time) for hertz in (220, 440)] for time in times] == [
        [True, False], [True, True], [False, True]]


@unittest.skipUnless(SUITE.is_dir(), "the suite is not here; SFZ_SUITE says where it is")
class Suite(unittest.TestCase):
    def test_each_file(self):
        with tempfile.TemporaryDirectory() as name:
            copy = shutil.copytree(SUITE, pathlib.Path(name) / "suite", copy_function=shutil.copyfile)
            for folder in [copy, *copy.rglob("*/")]:
                folder.chmod(0o755)
            # Four files look for their samples in their own folder.
            for sample in ("110.wav", "440.wav"):
                shutil.copyfile(copy / "samples" / sample, copy / "sfz1 basic tests/Unsorted" / sample)
            files = [File(path, re.sub(r"^\d+ - ", "", path.stem).strip()) for path in sorted(copy.rglob("*.sfz"))]
            self.assertEqual({file.name for file in files}, CHECKS.keys() | NOT_FOLLOWED)
            for file in files:
                if file.name in CHECKS:
                    with self.subTest(file.name):
                        CHECKS[file.name](file)
