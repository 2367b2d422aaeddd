#include "playtest/sounding.hpp"

#include <set>

#include "core/maths.hpp"

namespace crosstown::playtest {

static double heard_gain(const score::StripLevels& levels) {
  const double gain = maths::decibels_to_gain(levels.gain + levels.master_gain) * levels.held_gain;
  return levels.mute || gain <= maths::decibels_to_gain(any_decibels.low + 1) ? 0 : gain;
}

Sounding::Sounding(const scenario::Scenario& scenario) {
  for (const score::StripSettings& strip : scenario.mix.strips)
    levels_[strip.layer->index].gain = heard_gain(scenario.mix.levels_of(strip));
}

void Sounding::play(const score::Cue& cue) {
  match(
      cue.what,
      [&](const score::Note& note) {
        const Frames key_up = note.length ? cue.frame + *note.length : last_frame;
        voices_.push_back({note.layer, note.sound->name, note.pitch, note.gain, cue.frame, key_up,
                           key_up + note.fade_out, note.id});
      },
      [&](const score::Release& release) {
        const auto voice = std::ranges::find(voices_, release.id, &Voice::note);
        if (voice == voices_.end()) return;
        voice->key_up = std::min(voice->key_up, cue.frame);
        voice->end = std::min(voice->end, cue.frame + release.fade);
      },
      [&](const score::Clip& clip) { follow(clip, cue.frame); },
      [&](const score::StripChange& change) {
        levels_[change.layer->index].gain = heard_gain(change.levels);
      },
      [&](const score::LayerFade& fade) {
        levels_[fade.layer->index].fades_out_at = fade.to > 0 ? last_frame : cue.frame + fade.length;
      });
}

void Sounding::follow(const score::Clip& clip, Frames at) {
  auto voice = std::ranges::find(voices_, clip.id, &Voice::clip);
  if (voice == voices_.end())
    voice = voices_.insert(
        voice,
        {.layer = clip.layer, .name = clip.name, .gain = score::loudest_gain, .onset = at, .clip = clip.id});
  voice->key_up = voice->end = clip.course.silent_at();
}

void Sounding::forget_before(Frames frame) {
  std::erase_if(voices_, [&](const Voice& voice) { return voice.end < frame; });
}

const Sounding::Voice* Sounding::find(score::NoteId id) const {
  const auto found = std::ranges::find(voices_, id, &Voice::note);
  return found != voices_.end() ? &*found : nullptr;
}

Sounding::Level Sounding::level_of(const score::Layer& layer) const {
  const auto found = levels_.find(layer.index);
  return found != levels_.end() ? found->second : Level{};
}

double Sounding::gain_of(const score::Layer& layer, Frames at) const {
  const Level level = level_of(layer);
  return at < level.fades_out_at ? level.gain : 0;
}

std::vector<std::string> Sounding::layers(Frames at, bool are_heard) const {
  std::set<std::string> names;
  for (const Voice& voice : voices_) {
    if ((gain_of(*voice.layer, at) > 0) == are_heard) names.insert(voice.layer->name);
  }
  return {names.begin(), names.end()};
}

double Sounding::load(Frames at) const {
  double sum = 0;
  for (const Voice& voice : voices_) sum += voice.gain * gain_of(*voice.layer, at);
  return sum;
}

}  // namespace crosstown::playtest
