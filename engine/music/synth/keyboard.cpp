#include "synth/keyboard.hpp"

#include <algorithm>

namespace crosstown::synth {

using instruments::Keystroke;
namespace controller = instruments::controller;

namespace {

/// The two fades of a slur. The second is the shorter, so that the level holds through them.
constexpr Micros slur_fade_out = seconds(0.035);
constexpr Micros slur_fade_in = seconds(0.024);

const std::string& kit_of(Sound sound) { return sound->kit.empty() ? sound->name : sound->kit; }

bool is_key_switch(const PlayedNote& played) {
  return played.note.sound->playing.switch_keys[played.stroke.key] && played.zones.empty();
}

}  // namespace

PlayedNote* Keyboard::find(score::NoteId id) {
  const auto found = notes_.find(id);
  return found != notes_.end() ? &found->second : nullptr;
}

void Keyboard::lose_sounds() {
  for (auto& entry : notes_) entry.second.lose_sound();
}

bool Keyboard::forget_notes_of(const Sampler& sampler, Frames now) {
  bool are_all_past = true;
  std::erase_if(notes_, [&](const auto& entry) {
    const PlayedNote& played = entry.second;
    if (!sampler.owns(played.note.sound)) return false;
    const bool is_past = played.is_past(now);
    if (is_past) forgotten_early_.push_back(played.over_at());
    are_all_past &= is_past;
    return is_past;
  });
  return are_all_past;
}

void Keyboard::forget_notes_that_are_over() {
  std::erase_if(notes_, [&](const auto& entry) { return entry.second.over_at() <= stage_.now; });
  std::erase_if(forgotten_early_, [&](Frames over) { return over <= stage_.now; });
  forget_at_size_ = (notes_.size() + forgotten_early_.size()) * 3 / 2 + 4;
}

double Keyboard::value_of(instruments::Controller which, Sound sound) const {
  const auto moved = controllers_.find(which);
  return moved != controllers_.end() ? moved->second : sound->playing.controllers[which];
}

// An articulation holds its key down for its own note, and leaves the last that was played as it is.
Keystroke Keyboard::keystroke_for(const score::Note& note) const {
  Keystroke stroke = keystroke_of(note);
  for (const auto& [which, value] : controllers_) stroke.controllers[which] = static_cast<float>(value);
  stroke.is_expressive = is_expressive_;
  if (!note.sound->is_library) return stroke;
  stroke.tempo = stage_.tempo;
  if (last_note_)
    stroke.previous = {last_note_->key, last_note_->velocity,
                       stage_.rate.time(stage_.now - last_note_->onset)};
  if (note.articulation != nullptr) stroke.keys_down.set(note.articulation->key);
  else if (key_switch_ && note.sound->playing.switch_keys[*key_switch_]) stroke.key_switch = key_switch_;
  for (const auto& entry : notes_) {
    if (!entry.second.is_key_down()) continue;
    stroke.keys_down.set(entry.second.stroke.key);
    stroke.is_legato |= !is_key_switch(entry.second);
  }
  return stroke;
}

bool Keyboard::is_pedal_down(const PlayedNote& played) const {
  const instruments::Pedal pedal = played.pedal();
  return played.is_caught ||
         (pedal.controller && value_of(*pedal.controller, played.note.sound) >= pedal.down_from);
}

PlayedNote& Keyboard::add(score::NoteId id, const score::Note& note, const Keystroke& stroke,
                          const std::vector<Struck>& struck) {
  Rack& rack = racks_[static_cast<std::size_t>(std::max(0, id.value)) % racks_.size()];
  return notes_.insert_or_assign(id, PlayedNote(stage_, rack, gain_, note, stroke, struck)).first->second;
}

void Keyboard::play(const score::Note& note) {
  if (notes_.size() + forgotten_early_.size() >= forget_at_size_) forget_notes_that_are_over();
  Keystroke stroke = keystroke_for(note);
  const std::vector<Struck> struck = stage_.sampler_of(note.sound).strike(note, stroke);
  PlayedNote& played = add(note.id, note, stroke, struck);
  if (note.sound->playing.switch_keys[stroke.key]) key_switch_ = stroke.key;
  if (!is_key_switch(played)) last_note_ = {stroke.key, stroke.velocity, stage_.now};
  const std::optional<Frames> joined_since =
      note.is_slurred && played.can_be_joined() ? join(played) : std::nullopt;
  if (is_pedal_down(played)) take_over_key(played);
  choke_for(played);
  played.start(is_pedal_down(played), joined_since);
}

// Under the pedal, the note before rings on.
std::optional<Frames> Keyboard::join(PlayedNote& played) {
  constexpr Micros longest_overlap = seconds(0.25);
  std::optional<Frames> slur_start;
  for (auto& entry : notes_) {
    PlayedNote& last = entry.second;
    if (!last.note.slurs_on || last.onset == stage_.now || last.key_up < stage_.now ||
        last.key_up > stage_.now + stage_.rate.frames(longest_overlap))
      continue;
    slur_start = last.slur_start;
    if (!last.is_held_by_pedal()) last.end(stage_.rate.frames(slur_fade_out), false);
  }
  if (slur_start) played.note.fade_in = stage_.rate.frames(slur_fade_in);
  return slur_start;
}

// As on a piano, a key that is struck again under the pedal takes over from its last note.
void Keyboard::take_over_key(const PlayedNote& played) {
  const auto has_own_rule = [&](const PlayedNote::Sounding& zone) {
    return played.choke_of(zone).most_on_a_key > 0;
  };
  if (std::ranges::any_of(played.zones, has_own_rule)) return;
  for (auto& entry : notes_) {
    PlayedNote& last = entry.second;
    if (last.note.sound == played.note.sound && last.stroke.key == played.stroke.key && !last.is_key_down() &&
        last.is_held())
      last.end({}, false);
  }
}

void Keyboard::cut_down_to(const PlayedNote& played, std::size_t most, const auto& counts,
                           const auto& spares) {
  std::vector<std::pair<PlayedNote*, PlayedNote::Sounding*>> rivals;
  for (auto& entry : notes_) {
    PlayedNote& other = entry.second;
    if (&other == &played || kit_of(other.note.sound) != kit_of(played.note.sound)) continue;
    for (PlayedNote::Sounding& zone : other.zones) {
      if (other.is_live(zone) && counts(other, zone)) rivals.emplace_back(&other, &zone);
    }
  }
  std::size_t left = rivals.size();
  for (const auto& [other, zone] : rivals) {
    if (left <= most || spares(*other)) continue;
    const std::optional<Micros> fade = other->choke_of(*zone).fade;
    const Micros least = played.note.is_slurred ? slur_fade_out : Micros{};
    other->cut_off(*zone, fade ? std::optional(stage_.rate.frames(std::max(*fade, least))) : std::nullopt);
    --left;
  }
  for (const auto& rival : rivals) rival.first->plan_release();
}

void Keyboard::choke_for(const PlayedNote& played) {
  using Zoned = const PlayedNote::Sounding&;
  const auto no_one = [](const PlayedNote& /*other*/) { return false; };
  for (Zoned own : played.zones) {
    const instruments::Choke& choke = played.choke_of(own);
    const auto is_off = [&](const PlayedNote& other, Zoned zone) {
      return other.choke_of(zone).off_by == choke.group;
    };
    const auto is_in_pool = [&](const PlayedNote& other, Zoned zone) {
      return other.choke_of(zone).pool == choke.pool && zone.start <= stage_.now;
    };
    const auto is_on_key = [&](const PlayedNote& other, Zoned zone) {
      return other.stroke.key == played.stroke.key && other.choke_of(zone).group == choke.group &&
             zone.start <= stage_.now;
    };
    const auto is_louder = [&](const PlayedNote& other) {
      return choke.spares_louder && other.stroke.velocity > played.stroke.velocity;
    };
    if (own.is_of_release()) continue;
    if (choke.group != 0) cut_down_to(played, 0, is_off, no_one);
    if (choke.most_in_pool > 0) cut_down_to(played, choke.most_in_pool - 1, is_in_pool, no_one);
    if (choke.most_on_a_key > 0) cut_down_to(played, choke.most_on_a_key - 1, is_on_key, is_louder);
  }
}

void Keyboard::move(const score::Control& control) {
  const instruments::Controller which = control.controller;
  const auto moved = controllers_.extract(which);
  const std::optional<double> before = moved ? std::optional(moved.mapped()) : std::nullopt;
  if (control.value) controllers_[which] = *control.value;
  is_expressive_ |= instruments::shapes_tone(which);
  forget_notes_that_are_over();
  for (auto& entry : notes_) {
    PlayedNote& played = entry.second;
    if (which == controller::sostenuto && control.presses() != (before >= theory::half_way))
      played.is_caught =
          control.presses() && played.is_key_down() && !played.note.sound->playing.heeded[which];
    played.follow(control);
    played.follow_pedal(is_pedal_down(played));
  }
  if (control.sound != nullptr && (control.value || before)) start_zones_of(control, before);
}

// Such a zone plays as it was recorded, once each time that the controller enters its range.
void Keyboard::start_zones_of(const score::Control& control, std::optional<double> before) {
  const Sound sound = control.sound;
  const double value = value_of(control.controller, sound);
  const auto is_entered = [&](const auto& start) {
    return start.first == control.controller && start.second.contains(value) &&
           !(before && start.second.contains(*before));
  };
  for (std::size_t index = 0; index < sound->regions.size(); ++index) {
    const instruments::Region& region = sound->regions[index];
    if (std::ranges::none_of(region.starts, is_entered)) continue;
    const score::Note note{.layer = control.layer,
                           .sound = sound,
                           .length = Frames{},
                           .pitch = std::clamp(static_cast<int>(region.root.value_or(60)), 0, 127),
                           .gain = score::loudest_gain,
                           .lets_go = true,
                           .part = control.part};
    Keystroke stroke = keystroke_for(note);
    stroke.count = stage_.sampler_of(sound).turns_of(sound).starts[{this, index}]++;
    const double draw = Rng(0, "zone", stroke.count).uniform(0, 1);
    if (stroke.count % region.turns != region.turn || draw < region.chance.low ||
        draw >= region.chance.high || !region.plays_for(stroke))
      continue;
    last_without_note_ = {last_without_note_.value - 1};
    PlayedNote& played =
        add(last_without_note_, note, stroke, {stage_.sampler_of(sound).strike(sound, index, stroke.key)});
    choke_for(played);
    played.start(false, {});
  }
}

}  // namespace crosstown::synth
