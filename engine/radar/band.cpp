#include "radar/band.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "instruments/general_midi.hpp"

namespace crosstown::radar {

namespace {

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

// In General MIDI the level goes with the square of the volume and of the expression, and 0 and 1 are both
// hard left.
PartCurve::PartCurve(std::span<const midi::ControllerChange> changes, const midi::TempoMap& tempo,
                     SampleRate rate) {
  constexpr midi::Controllers usual;
  for (const midi::ControllerChange& change : changes) {
    const midi::Controllers& now = change.controllers;
    const Frames start = rate.frames(tempo.time_at(change.start));
    const double fader = 1.0 * now.volume * now.expression / (usual.volume * usual.expression);
    Step step{
        .start = start, .gain = fader * fader, .cents = now.bend_cents, .energy_before = energy_until(start)};
    if (now.pan) step.pan = std::max(-1.0, (*now.pan - 64) / 63.0);
    steps_.push_back(step);
  }
}

std::optional<Frames> PartCurve::next_change(Frames frame) const {
  const auto next = after(frame);
  return next == steps_.end() ? std::nullopt : std::optional(next->start);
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

score::Ramp Placing::at(Frames frame) const {
  const PartCurve::Step& step = curve->at(frame);
  score::Ramp ramp{.cents = cents + step.cents, .gain = gain * step.gain, .pan = step.pan.value_or(pan)};
  if (step.pan && is_drum) ramp.pan += pan * (1 - std::abs(*step.pan));
  return ramp;
}

Band::Band(const midi::Song& song, const SongPresets& presets, SampleRate rate)
    : song_(song), presets_(presets), rate_(rate) {
  for (const auto& [part, changes] : song.changes) curves_.try_emplace(part, changes, song.tempo, rate);
  for (const midi::SongNote& written : song.notes) curves_.try_emplace(written.part());
  set_level();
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
    const Frames end = start + *played.note.length + played.tail;
    const Frames body = body_of(played);
    const double gain = played.placing.gain * std::sqrt(played.placing.curve->power(start, body));
    energy += gain * gain * static_cast<double>(body.count);
    loudest = std::max(loudest, gain);
    sounding += std::max(end, end_) - std::max(start, end_);
    end_ = std::max(end, end_);
  }
  if (energy > 0)
    level_ = std::min(score::loudest_gain / loudest,
                      std::sqrt(wanted_power * static_cast<double>(sounding.count) / energy));
}

Frames Band::body_of(const BandNote& played) const {
  const Frames length = *played.note.length;
  const Frames struck = rate_.frames(seconds(0.3));
  if (played.placing.is_drum) return struck;
  return played.note.sound->sustains || played.note.lets_go ? length : std::min(length, struck);
}

BandNote Band::note_for(const midi::SongNote& written) const {
  const Micros held = std::min(song_.tempo.time_at(written.damped), limits::audio_length) - written.time;
  const score::Sound preset = presets_.sound_for(written.patch);
  BandNote played = preset != nullptr ? preset_note(written, held, preset) : built_in_note(written, held);
  score::Note& note = played.note;
  // General MIDI's level goes with the square of the velocity.
  note.gain *= level_ * written.velocity * written.velocity / (127 * 127);
  played.placing = {&curves_.at(written.part()), note.cents, note.gain, note.pan,
                    written.patch.is_drum_kit()};
  const score::Ramp onset = played.placing.at(rate_.frames(written.time));
  note.cents = onset.cents;
  note.gain = onset.gain;
  note.pan = onset.pan;
  return played;
}

BandNote Band::built_in_note(const midi::SongNote& written, Micros held) const {
  score::Note note = stand_in_for(written);
  const Micros longest = note.sound->sustains ? limits::audio_length : seconds(6);
  note.length =
      rate_.frames(written.patch.is_drum_kit() ? seconds(0.3) : std::clamp(held, seconds(0.06), longest));
  note.fade_in = rate_.frames(seconds(note.sound->sustains ? 0.012 : 0));
  note.fade_out = rate_.frames(seconds(note.sound->sustains ? 0.12 : 0.25));
  return {.note = note, .tail = note.fade_out};
}

// It takes only the stand-in's layer, for the sends.
BandNote Band::preset_note(const midi::SongNote& written, Micros held, score::Sound preset) const {
  score::Note note{.layer = stand_in_for(written).layer,
                   .sound = preset,
                   .length = rate_.frames(std::max(held, seconds(0.01))),
                   .pitch = written.pitch};
  note.velocity = written.velocity;
  note.lets_go = true;
  return {.note = note, .tail = rate_.frames(one_second)};
}

}  // namespace crosstown::radar
