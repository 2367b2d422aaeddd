#include "composer/voice_allocator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace crosstown::composer {
namespace {

using score::Crowding;
using score::DropReason;
using score::ReleaseReason;

constexpr Frames never{std::numeric_limits<std::int64_t>::max()};

/// A Pythagorean sixth, 27/16.
constexpr theory::Semitones lift_semitones = 9;
constexpr double lift_cents = 5.865;
/// The ear is keener up there.
constexpr double lift_gain = 0.85;

void lift(auto& note) {
  note.cents += lift_cents;
  note.gain *= lift_gain;
}

}  // namespace

void VoiceAllocator::follow_on(const VoiceAllocator& before, FormerLayers& former) {
  sounding_ = before.sounding_;
  is_lifted_ = before.is_lifted_;
  notes_ = before.notes_;
  peak_voices_ = before.peak_voices_;
  for (Sounding& note : sounding_) {
    note.layer = &former.copy_of(*note.layer);
    note.is_written = false;
    if (note.standing) note.standing->role = Role::background;
    fade(note, ReleaseReason::replaced, seconds(2.5));
  }
  controllers_.undo(before.controllers_);
}

// The note of a scenario that has been left takes up a voice until it has faded, and that is all.
void Voices::Sounding::keep(State& state) {
  const auto& context = state.context<ScoreContext>();
  const bool is_own = state.loads() || !context.former_layers->has(*layer);
  std::optional<int> priority = is_own ? std::nullopt : std::optional(layer->voices.priority);
  state("id former_priority pitch onset silent_at fade_out", id, priority, pitch, onset, silent_at, fade_out);
  state("is_written is_of_phrase part key_up", is_written, is_of_phrase, part, key_up);
  state("standing released is_pedalled is_caught", standing, released, is_pedalled, is_caught);
  if (!priority) state.field("layer", layer);
  else if (state.loads())
    layer = &context.former_layers->copy_of(
        {.name = fmt::format("priority {}", *priority), .voices = {.priority = *priority}});
}

void VoiceAllocator::keep(State& state) {
  state("sounding resting taken_until controllers", sounding_, resting_, taken_until_, controllers_);
  state("ear has_no_chord is_lifted notes peak_voices", State::quietly(ear_), has_no_chord_, is_lifted_,
        notes_, peak_voices_);
}

theory::Semitones Voices::night_shift() const { return is_lifted_ ? lift_semitones : 0; }

score::NoteId Voices::play(score::Note note, LayerLimit limit, const Leeway& leeway) {
  last_move_ = 0;
  if (is_resting(*note.layer) && note.phrase.empty()) return {};
  if (revise_) revise_(note);
  if (note.grid) note.grid = true_grid(*note.grid);
  note.sound = in_place_of(note.sound);
  const Frames now = clock_.frame();
  if (is_lifted_ && note.pitch && !note.is_written) {
    *note.pitch += lift_semitones;
    lift(note);
  }
  std::optional<Standing> standing = standing_of(note, leeway);
  std::optional<DropReason> refused;
  if (standing && !give_way(note, *standing, leeway)) refused = DropReason::clash;
  if (note.pitch) tune(note);
  controllers_.welcome(*note.layer, note.part);
  std::erase_if(sounding_, [&](const Sounding& other) { return other.silent_at < now; });
  if (!refused) refused = make_room_in_layer(note, limit);
  if (!refused) refused = make_room_in_mix(note);
  if (refused) {
    announce(score::Drop{note.layer, *refused, note.group});
    return {};
  }
  if (standing) damp_clashes_with(note, *standing);
  note.id = {notes_++};
  const bool is_pedalled = controllers_.is_down(*note.layer, note.part, theory::controller::sustain);
  if (is_pedalled) strike_again(note);
  sounding_.push_back({note.id, note.layer, note.pitch, clock_.now(),
                       note.length ? now + *note.length + note.fade_out : never, note.fade_out,
                       note.is_written, !note.phrase.empty(), note.part,
                       note.length ? now + *note.length : never, standing});
  set_pedalled(sounding_.back(), is_pedalled);
  peak_voices_ = std::max(peak_voices_, static_cast<int>(sounding_.size()));
  announce(note);
  return note.id;
}

// The pedal then holds only the new note of that key.
void Voices::strike_again(const score::Note& note) {
  for (Sounding& other : sounding_) {
    if (other.layer == note.layer && other.part == note.part && other.pitch == note.pitch &&
        other.key_up <= clock_.frame())
      set_pedalled(other, false);
  }
}

// A note that is out of tune on purpose, as a horn is, leans the way that the tuning does. It then stays
// clear of the tuned pitch and of the tempered one, and is never taken for the next.
void Voices::tune(score::Note& note) const {
  constexpr double widest_error = 40;
  const double reference = settings_.reference == 440 ? 0 : 1200 * maths::log2(settings_.reference / 440);
  const double cents =
      std::clamp(reference + settings_.tuning.cents_of(std::clamp(*note.pitch - harmony_.shift(), 0, 127),
                                                       settings_.key),
                 -100.0 * *note.pitch, 100.0 * (127 - *note.pitch));
  if (cents == 0) return;
  if (note.layer->midi != score::MidiUse::exactly_tuned) note.tuning = cents;
  else if (std::abs(cents) >= widest_error) note.cents += cents;
  else note.cents = cents + std::copysign(note.cents * (1 - std::abs(cents) / widest_error), cents);
}

void Voices::follow(score::Control control) {
  if (control.sound != nullptr) control.sound = in_place_of(control.sound);
  announce(control);
  if (!control.is_pedal()) return;
  const bool sustains = controllers_.is_down(*control.layer, control.part, theory::controller::sustain);
  for (Sounding& note : sounding_) {
    if (note.layer != control.layer || note.part != control.part) continue;
    const bool is_key_down = note.key_up > clock_.frame() + clock_.frames(score::same_instant);
    if (control.controller == theory::controller::sostenuto)
      note.is_caught = control.presses() && (note.is_caught || is_key_down);
    set_pedalled(note, note.is_caught || (sustains && (note.is_pedalled || is_key_down)));
  }
}

void Voices::set_pedalled(Sounding& note, bool is_pedalled) {
  if (note.released || note.key_up == never || std::exchange(note.is_pedalled, is_pedalled) == is_pedalled)
    return;
  note.silent_at = is_pedalled ? never : std::max(note.key_up, clock_.frame()) + note.fade_out;
}

bool Voices::is_latest(score::NoteId id) const {
  const std::size_t index = index_of(id);
  return index < sounding_.size() && std::ranges::count(std::span(sounding_).subspan(index),
                                                        sounding_[index].layer, &Sounding::layer) == 1;
}

// Swing and uneven metres move a note off the grid that it waited for, and onto a finer one.
BeatTicks Voices::true_grid(BeatTicks grid) const {
  const BeatTicks now = clock_.now();
  return now % grid == BeatTicks{}
             ? grid
             : BeatTicks{std::gcd(grid.count,
                                  (now - clock_.timeline().bar_numbered(clock_.bar().number).start).count)};
}

void VoiceAllocator::set_resting(const score::Layer& layer, bool rests) {
  if (!rests) resting_.erase(LayerId{layer.index});
  if (rests && resting_.insert(LayerId{layer.index}).second) stop(layer);
}

// Short notes end by themselves.
void VoiceAllocator::stop(const score::Layer& layer) {
  for (Sounding& note : sounding_) {
    if (note.layer == &layer && !note.is_of_phrase) fade(note, ReleaseReason::stopped, seconds(2));
  }
}

void VoiceAllocator::silence(const score::Layer& layer) {
  for (Sounding& note : sounding_) {
    if (note.layer == &layer) fade(note, ReleaseReason::stopped, seconds(0.01));
  }
}

std::optional<DropReason> Voices::make_room_in_layer(const score::Note& note, LayerLimit limit) {
  const score::VoicePolicy& policy = note.layer->voices;
  const int most = limit.voices.value_or(policy.most_voices);
  if (policy.crowding == Crowding::self_limited) return std::nullopt;
  if (policy.crowding == Crowding::refuse_new) {
    const bool is_full = std::ranges::count(sounding_, note.layer, &Sounding::layer) >= most;
    return is_full ? std::optional(DropReason::voice_limit) : std::nullopt;
  }
  const auto is_rival = [&](const Sounding& other) { return other.layer == note.layer && !other.released; };
  const auto is_unison = [&](const Sounding& other) {
    return is_rival(other) && note.pitch && other.pitch == note.pitch && other.onset == clock_.now();
  };
  if (std::ranges::any_of(sounding_, is_unison)) return DropReason::unison;
  if (std::ranges::count_if(sounding_, is_rival) >= most)
    fade(*std::ranges::find_if(sounding_, is_rival), ReleaseReason::stolen, limit.fade);
  return std::nullopt;
}

// The oldest note of the lowest priority gives way, unless it matters more than the new one.
std::optional<DropReason> Voices::make_room_in_mix(const score::Note& note) {
  if (std::ssize(sounding_) < settings_.voice_limit) return std::nullopt;
  if (std::ranges::count(sounding_, false, &Sounding::released) < settings_.voice_limit) return std::nullopt;
  Sounding& least = *std::ranges::min_element(sounding_, {}, [](const Sounding& other) {
    return std::pair(other.released, other.layer->voices.priority);
  });
  const bool may_steal = note.layer->voices.crowding != Crowding::self_limited;
  if (least.layer->voices.priority > note.layer->voices.priority || !may_steal)
    return DropReason::voice_limit;
  fade(least, ReleaseReason::stolen, LayerLimit{}.fade);
  return std::nullopt;
}

std::size_t Voices::index_of(score::NoteId id) const {
  const auto found = std::ranges::lower_bound(sounding_, id, {}, &Sounding::id);
  return found != sounding_.end() && found->id == id ? found - sounding_.begin() : sounding_.size();
}

bool Voices::is_held(score::NoteId id) const {
  const std::size_t index = index_of(id);
  return index < sounding_.size() && !sounding_[index].released &&
         sounding_[index].silent_at > clock_.frame();
}

void Voices::ramp(score::Ramp ramp) {
  if (!is_held(ramp.id)) return;
  if (is_lifted_ && sounding_[index_of(ramp.id)].pitch) lift(ramp);
  announce(ramp);
}

void Voices::release(score::NoteId id, ReleaseReason why, Micros fade_length) {
  if (const std::size_t index = index_of(id); index < sounding_.size())
    fade(sounding_[index], why, fade_length);
}

void Voices::let_go(score::NoteId id, ReleaseReason why) {
  if (!is_held(id)) return;
  Sounding& note = sounding_[index_of(id)];
  if (clock_.frame() + note.fade_out < note.silent_at) fade(note, why, note.fade_out);
}

void VoiceAllocator::release_all(Micros fade_length) {
  for (Sounding& note : sounding_) fade(note, ReleaseReason::ending, fade_length);
  controllers_.close();
}

// Written chords stay where they are written, by night too.
void VoiceAllocator::announce_harmony(score::HarmonyChange change) {
  if (is_lifted_ && change.chord) set_lifted(false);
  if (is_lifted_) {
    change.scale = change.scale.transposed(lift_semitones);
    for (theory::Pitch& pitch : change.window) pitch += lift_semitones;
  }
  if (!change.chord) change.key = theory::key_around(change.scale, settings_.key);
  announce(change);
  has_no_chord_ = change.chord && change.chord->is_silent;
  for (Sounding& note : sounding_) {
    if (has_no_chord_ && note.layer->voices.needs_chord && !note.is_of_phrase)
      fade(note, ReleaseReason::harmony, seconds(0.15));
    if (note.pitch && !note.is_written && !change.scale.contains(*note.pitch)) fade_for_harmony(note);
  }
  damp_strangers_to(harmony_.chord_tones());
}

void VoiceAllocator::set_lifted(bool lifted) {
  is_lifted_ = lifted;
  for (Sounding& note : sounding_) {
    if (note.pitch && !note.is_written) fade_for_harmony(note);
  }
}

void Voices::fade_for_harmony(Sounding& note) {
  fade(note, ReleaseReason::harmony, note.layer->voices.harmony_fade);
}

void Voices::fade(Sounding& note, ReleaseReason why, Micros length) {
  fade(note, why, clock_.frames(length));
}

void Voices::fade(Sounding& note, ReleaseReason why, Frames length) {
  note.released = true;
  if (clock_.frame() + length >= note.silent_at) return;
  note.silent_at = clock_.frame() + length;
  note.fade_out = length;
  announce(score::Release{note.id, why, length});
}

Frames VoiceAllocator::silent_at() const {
  Frames latest = clock_.frame();
  for (const Sounding& note : sounding_) latest = std::max(latest, note.silent_at);
  return latest;
}

}  // namespace crosstown::composer
