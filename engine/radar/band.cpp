#include "radar/band.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "instruments/general_midi.hpp"

namespace crosstown::radar {

namespace {

/// Of a built-in sound that dies away.
constexpr Micros longest_ring = seconds(6);

score::Note instrument_for(const midi::SongNote& written) {
  const score::Sound sound = instruments::stand_in_for_program(written.patch.program);
  const bool is_bass = sound == &sounds::round_bass;
  const double pan = is_bass ? 0 : std::clamp((written.pitch - 60) / 60.0, -0.4, 0.4);
  return {
      .layer = song_layer(is_bass ? "bass" : "pulse"), .sound = sound, .pitch = written.pitch, .pan = pan};
}

score::Note drum_for(int key) {
  const instruments::DrumStandIn drum = instruments::stand_in_for_drum(key);
  return {.layer = song_layer("drum"),
          .sound = drum.sound,
          .cents = drum.cents,
          .gain = drum.gain,
          .pan = drum.pan};
}

/// The built-in sound that stands in for General MIDI's: its layer and pitch, and its place and level among
/// the other stand-ins.
score::Note stand_in_for(const midi::SongNote& written) {
  return written.patch.is_drum_kit() ? drum_for(written.pitch) : instrument_for(written);
}

}  // namespace

// In General MIDI the level goes with the square of the volume and of the expression.
PartCurve::PartCurve(std::span<const midi::ControllerChange> changes, const midi::TempoMap& tempo,
                     SampleRate rate) {
  namespace controller = theory::controller;
  std::map<theory::Controller, double> faders{{controller::volume, 1}, {controller::expression, 1}};
  for (const midi::ControllerChange& change : changes) {
    const double usual = theory::usual_value(change.controller);
    const bool is_pan = change.controller == controller::pan;
    if (!is_pan && !faders.contains(change.controller)) continue;
    if (!is_pan) faders[change.controller] = change.value.value_or(usual) / usual;
    const Frames start = rate.frames(tempo.time_at(change.start));
    const double fader = faders[controller::volume] * faders[controller::expression];
    steps_.push_back({start, fader * fader, is_pan ? change.value.has_value() : steps_.back().is_panned,
                      energy_until(start)});
  }
}

double PartCurve::power(Frames start, Frames length) const {
  return std::max(0.0, energy_until(start + length) - energy_until(start)) /
         static_cast<double>(length.count);
}

std::vector<PartCurve::Step>::const_iterator PartCurve::after(Frames frame) const {
  return std::ranges::upper_bound(steps_, frame, {}, &Step::start);
}

double PartCurve::energy_until(Frames frame) const {
  const Step& step = at(frame);
  return step.energy_before + step.gain * step.gain * static_cast<double>((frame - step.start).count);
}

Band::Band(const midi::Song& song, const SongPresets& presets, SampleRate rate)
    : song_(song), presets_(presets), rate_(rate) {
  for (const auto& [part, changes] : song.changes) curves_.try_emplace(part, changes, song.tempo, rate);
  for (const midi::SongNote& written : song.notes) curves_.try_emplace(written.part());
  set_level();
  gather_controls();
}

// A part that changes its program may play on several layers.
void Band::gather_controls() {
  std::map<midi::PortChannel, std::map<int, score::Control>> players;
  for (const midi::SongNote& written : song_.notes) {
    const score::Note note = note_for(written).note;
    players[written.part()].try_emplace(note.layer->index,
                                        score::Control{.layer = note.layer, .part = note.part});
  }
  for (const auto& [part, changes] : song_.changes) {
    for (const midi::ControllerChange& change : changes) {
      for (auto [layer, control] : players[part]) {
        control.controller = change.controller;
        control.value = change.value;
        controls_.push_back(
            {{}, rate_.frames(std::min(song_.tempo.time_at(change.start), limits::audio_length)), control});
      }
    }
  }
  std::ranges::stable_sort(controls_, {}, &score::Cue::frame);
}

// Songs range from one line to an orchestra, so the level is set from the energy of all the notes.
void Band::set_level() {
  constexpr double wanted_power = 0.2;
  double energy = 0;
  double loudest = 0;
  Frames sounding;
  for (const midi::SongNote& written : song_.notes) {
    const BandNote played = note_for(written);
    const Frames start = rate_.frames(written.time);
    const Frames end = start + played.ringing();
    const Frames body = body_of(played, written.patch.is_drum_kit());
    const double gain = played.note.gain * std::sqrt(curves_.at(written.part()).power(start, body));
    energy += gain * gain * static_cast<double>(body.count);
    loudest = std::max(loudest, gain);
    sounding += std::max(end, end_) - std::max(start, end_);
    end_ = std::max(end, end_);
  }
  if (energy > 0)
    level_ = std::min(score::loudest_gain / loudest,
                      std::sqrt(wanted_power * static_cast<double>(sounding.count) / energy));
}

Frames Band::body_of(const BandNote& played, bool is_drum) const {
  const Frames length = *played.note.length + played.pedalled;
  const Frames struck = rate_.frames(seconds(0.3));
  if (is_drum) return struck;
  return played.note.sound->sustains || played.note.lets_go ? length : std::min(length, struck);
}

BandNote Band::note_for(const midi::SongNote& written) const {
  const auto time_until = [&](midi::SongTicks end) {
    return std::min(song_.tempo.time_at(end), limits::audio_length) - written.time;
  };
  const Micros held = time_until(written.end);
  const score::Sound preset = presets_.sound_for(written.patch);
  BandNote played = preset != nullptr ? preset_note(written, held, preset) : built_in_note(written, held);
  score::Note& note = played.note;
  // General MIDI's level goes with the square of the velocity.
  note.gain *= level_ * written.velocity * written.velocity / (127 * 127);
  note.part = written.port * 16 + written.channel;
  // A drum keeps its place in the kit. Any other note goes just where its part is panned.
  if (!written.patch.is_drum_kit() && curves_.at(written.part()).at(rate_.frames(written.time)).is_panned)
    note.pan = 0;
  const bool goes_on = note.sound->sustains || note.lets_go;
  const Micros ringing = std::min(time_until(written.damped), goes_on ? limits::audio_length : longest_ring);
  if (written.damped > written.end)
    played.pedalled = std::max(Frames{}, rate_.frames(ringing) - *note.length);
  return played;
}

BandNote Band::built_in_note(const midi::SongNote& written, Micros held) const {
  score::Note note = stand_in_for(written);
  const Micros longest = note.sound->sustains ? limits::audio_length : longest_ring;
  note.length =
      rate_.frames(written.patch.is_drum_kit() ? seconds(0.3) : std::clamp(held, seconds(0.06), longest));
  note.fade_in = rate_.frames(seconds(note.sound->sustains ? 0.012 : 0));
  note.fade_out = rate_.frames(seconds(note.sound->sustains ? 0.12 : 0.25));
  return {.note = note, .tail = note.fade_out};
}

BandNote Band::preset_note(const midi::SongNote& written, Micros held, score::Sound preset) const {
  score::Note note{.layer = song_layer("preset"),
                   .sound = preset,
                   .length = rate_.frames(std::max(held, seconds(0.01))),
                   .pitch = written.pitch};
  note.velocity = written.velocity;
  note.lets_go = true;
  return {.note = note, .tail = rate_.frames(one_second)};
}

}  // namespace crosstown::radar
