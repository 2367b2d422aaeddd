#include "synth/played_note.hpp"

#include <algorithm>

namespace crosstown::synth {

using instruments::Trigger;

PlayedNote::PlayedNote(Stage& stage, Rack& rack, double gain, const score::Note& its_note,
                       const instruments::Keystroke& its_stroke, const std::vector<Struck>& struck)
    : note(its_note),
      stroke(its_stroke),
      zones(mapped(struck, [](Struck one) { return Sounding{one}; })),
      onset(stage.now),
      key_up(note.length ? onset + *note.length : never_ending),
      stage_(&stage),
      rack_(&rack),
      gain_(gain) {}

bool PlayedNote::can_be_joined() const {
  const instruments::Instrument& sound = *note.sound;
  if (sound.playing.has_legato || note.reverse) return false;
  return sound.regions.empty() || sound.sustains || sound.seems_sustained;
}

void PlayedNote::start(bool is_pedal_down, std::optional<Frames> joined_since) {
  constexpr Micros past_any_attack = seconds(0.25);
  constexpr Micros longest_lead = seconds(10);
  if (is_pedal_down) let_go_ = never_ending;
  Frames lead;
  if (joined_since) {
    const bool sustains = note.sound->sustains || note.sound->seems_sustained;
    lead = std::clamp(onset - (slur_start = *joined_since),
                      stage_->rate.frames(sustains ? past_any_attack : Micros{}),
                      stage_->rate.frames(longest_lead));
  }
  for (Sounding& zone : zones) {
    if (!zone.is_of_release()) start_voices(zone, onset, lead);
  }
  plan_release();
}

std::vector<Source> PlayedNote::sources_of(const Sounding& zone) const {
  std::vector<Source> sources =
      stage_->sampler_of(note.sound)
          .sources_of(note, stroke, zone.struck, zone.is_of_release() ? zone.start - onset : Frames{});
  for (Source& source : sources) {
    source.left *= gain_;
    source.right *= gain_;
  }
  return sources;
}

Frames PlayedNote::tail_of(const Source& source) const {
  const auto& contour = source.motion.loudness;
  return contour && ends_by_itself(note, source, stage_->rate)
             ? stage_->rate.frames(seconds(contour->release))
             : note.fade_out;
}

// A recording that has no loop is joined just after its attack, so that a long slur does not run out of it.
void PlayedNote::start_voices(Sounding& zone, Frames at, Frames lead) {
  zone.start = at;
  zone.voices = 0;
  for (Source& source : sources_of(zone)) {
    const Frames length = source.sample->length();
    const bool is_whole = source.sample->loops() || note.sound->regions.empty();
    const Frames past_attack = std::min(length / 3, source.sample->rate().frames(seconds(0.25)));
    source.wait += at - stage_->now;
    source.lead = lead;
    if (lead > Frames{})
      source.skip += is_whole ? scaled(lead, std::min<double>(source.speed, dsp::max_speed)) : past_attack;
    if (!source.sample->loops())
      zone.lasts = source.wait - (at - stage_->now) +
                   scaled(length, 1 / std::max(1e-3, source.speed * maths::cents_to_ratio(note.cents)));
    zone.tail = tail_of(source);
    zone.is_one_shot = source.is_one_shot;
    const VoiceId id = stage_->voices_made += VoiceId{1};
    zone.samples.at(zone.voices) = source.sample;
    if (zone.voices++ == 0) zone.first = id;
    Rack::Change start{id,
                       Voice(id, note, source, stage_->rate, source.is_shaped() ? &rack_->bank() : nullptr)};
    std::get<Voice>(start.what).count_among(stage_->sampler_of(note.sound).voices());
    stage_->send(*rack_, start);
  }
  if (is_held_by_pedal() && !zone.is_of_release()) tell(zone, Rack::LetGo{});
}

void PlayedNote::tell(const Sounding& zone, const auto& what) const {
  for (int side = 0; side < zone.voices; ++side) stage_->send(*rack_, {zone.first + VoiceId{side}, what});
}

Frames PlayedNote::silent_at(const Sounding& zone, int slowing) const {
  if (zone.voices == 0) return {};
  const Frames runs_out = zone.lasts == never_ending ? never_ending : zone.start + zone.lasts * slowing;
  const Frames dies = zone.is_one_shot ? never_ending : std::max(let_go_, zone.tail_changed) + zone.tail;
  return std::min({runs_out, dies, zone.cut_at.value_or(never_ending)});
}

Frames PlayedNote::over_at() const {
  constexpr int slowest = 16;
  Frames over = let_go_;
  for (const Sounding& zone : zones) over = std::max(over, silent_at(zone, slowest));
  return over;
}

bool PlayedNote::is_past(Frames frame) const {
  const auto is_silent = [&](const Sounding& zone) { return silent_at(zone, 1) < frame; };
  return std::max(key_up, let_go_) < frame && std::ranges::all_of(zones, is_silent);
}

bool PlayedNote::has_voice_at(Frames frame) const {
  return std::ranges::any_of(
      zones, [&](const Sounding& zone) { return !zone.is_of_release() && silent_at(zone, 1) > frame; });
}

bool PlayedNote::sounds_at(Frames frame) const {
  const auto is_struck = [](const Sounding& zone) { return !zone.is_of_release() && zone.voices > 0; };
  const auto goes_on = [&](const Sounding& zone) { return is_struck(zone) && silent_at(zone, 1) >= frame; };
  return std::ranges::none_of(zones, is_struck) || std::ranges::any_of(zones, goes_on);
}

void PlayedNote::plan_release() {
  for (Sounding& zone : zones) {
    if (!zone.is_of_release() || zone.start <= stage_->now || zone.cut_at) continue;
    const instruments::Region& region = *zone.struck.region;
    Frames wanted = region.trigger == Trigger::key_up ? key_up : let_go_;
    const bool plays = has_sound_ && sounds_release_ && wanted >= stage_->now && region.plays_for(stroke) &&
                       (!region.needs_live_note || sounds_at(wanted));
    if (!plays) wanted = never_ending;
    if (wanted == zone.start) continue;
    tell(zone, Rack::Release{});
    zone = {zone.struck};
    if (wanted < never_ending) start_voices(zone, wanted, {});
  }
}

void PlayedNote::follow_pedal(bool is_down) {
  const Frames wanted = is_down ? never_ending : std::max(key_up, stage_->now);
  if (!is_held() || std::exchange(let_go_, wanted) == wanted) return;
  for (const Sounding& zone : zones) {
    if (!zone.is_of_release() && !zone.cut_at)
      tell(zone, Rack::LetGo{wanted < never_ending ? std::optional(wanted) : std::nullopt});
  }
  plan_release();
}

void PlayedNote::reshape(Sounding& zone, Frames glide) {
  VoiceId id = zone.first;
  for (const Source& source : sources_of(zone)) {
    const dsp::Sample*& sample = zone.samples.at((id - zone.first).count);
    if (sample != source.sample) source.sample->expect_as(*std::exchange(sample, source.sample));
    stage_->send(*rack_, {std::exchange(id, id + VoiceId{1}), Rack::Reshape{source, glide}});
    const bool may_move = is_held() || source.motion.has_live_release;
    if (may_move && std::exchange(zone.tail, tail_of(source)) != tail_of(source))
      zone.tail_changed = stage_->now;
  }
}

void PlayedNote::follow(const score::Control& control) {
  constexpr Micros least_glide = seconds(0.005);
  const instruments::Controller which = control.controller;
  const auto value = static_cast<float>(control.value.value_or(note.sound->playing.controllers[which]));
  if ((control.spares_tails && !is_key_down()) || std::exchange(stroke.controllers[which], value) == value)
    return;
  for (Sounding& zone : zones) {
    if (!has_sound_ || zone.voices == 0 || !answers_to(*note.sound, which)) continue;
    Frames glide = std::max(control.glide, stage_->rate.frames(least_glide));
    for (const auto& [lagging, lag] : zone.struck.region->lags)
      glide = std::max(glide, stage_->rate.frames(lagging == which ? lag : Micros{}));
    reshape(zone, glide);
  }
  plan_release();
}

void PlayedNote::ramp(const score::Ramp& ramp) {
  for (const Sounding& zone : zones) tell(zone, ramp);
}

void PlayedNote::end(std::optional<Frames> fade, bool sounds_release) {
  for (Sounding& zone : zones) {
    if (zone.start <= stage_->now) cut_off(zone, fade);
  }
  key_up = std::min(key_up, stage_->now);
  let_go_ = std::min(let_go_, stage_->now);
  sounds_release_ = sounds_release;
  plan_release();
}

void PlayedNote::cut_off(Sounding& zone, std::optional<Frames> fade) {
  if (fade) tell(zone, Rack::Release{*fade});
  else if (is_held() && !zone.cut_at) tell(zone, Rack::LetGo{stage_->now});
  const Frames silent = !fade && zone.is_one_shot ? never_ending : stage_->now + fade.value_or(zone.tail);
  zone.cut_at = std::min(zone.cut_at.value_or(never_ending), silent);
}

}  // namespace crosstown::synth
