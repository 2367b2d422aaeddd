#include "render/silence.hpp"

#include <fmt/ranges.h>

namespace crosstown::tools {

namespace {

std::string layer_names(const std::map<int, std::string>& layers) {
  return fmt::to_string(fmt::join(mapped(layers, [](const auto& layer) { return layer.second; }), ", "));
}

}  // namespace

SilenceWatch::SilenceWatch(const scenario::Scenario& scenario, const Extent& extent)
    : scenario_(scenario), extent_(extent) {
  for (const score::StripSettings& bus : scenario.mix.strips) {
    if (scenario.mix.levels_of(bus).is_silenced()) muted_now_.insert(bus.layer->index);
  }
}

void SilenceWatch::play(const score::Cue& cue) {
  if (extent_.to && cue.frame >= *extent_.to) return;
  const score::Layer* layer = nullptr;
  if (const auto* note = std::get_if<score::Note>(&cue.what)) {
    layer = note->layer;
    played_.try_emplace(layer->index, layer->name);
    has_note_in_extent_ |= cue.frame >= extent_.from;
    if (!muted_now_.contains(layer->index)) sounds_.insert(note->sound->name);
  } else if (const auto* clip = std::get_if<score::Clip>(&cue.what)) {
    layer = clip->layer;
    played_.try_emplace(layer->index, layer->name);
    if (!muted_now_.contains(layer->index)) clips_.insert(clip->name);
  } else if (const auto* change = std::get_if<score::StripChange>(&cue.what)) {
    layer = change->layer;
    if (change->levels.is_silenced()) muted_now_.insert(layer->index);
    else muted_now_.erase(layer->index);
  }
  if (layer != nullptr && played_.contains(layer->index) && !muted_now_.contains(layer->index))
    unmuted_.try_emplace(layer->index, layer->name);
}

std::string SilenceWatch::reason() const {
  const auto& layers = scenario_.music.layers;
  const auto is_enabled = [](const composer::LayerSettings& layer) { return layer.traits().is_enabled; };
  if (played_.empty()) {
    return std::any_of(layers.begin(), layers.end(), is_enabled)
               ? "no layer played a note; a layer may be waiting for a section, a parameter or an event"
               : "no layer is enabled";
  }
  if (unmuted_.empty()) {
    return fmt::format("each layer that played is muted{}: {}",
                       scenario_.mix.has_solo() ? ", or is not soloed" : "", layer_names(played_));
  }
  if (sounds_.empty() && !clips_.empty())
    return fmt::format("nothing is heard of {} here; look at the recording, and at the gain of {}",
                       printable(fmt::to_string(fmt::join(clips_, " or "))), layer_names(unmuted_));
  if (!has_note_in_extent_) return "no note begins or still rings in this excerpt";
  return fmt::format(
      "the notes of {} made no sound; look at their gain, and at whether {} has a sample for their keys and "
      "velocities",
      layer_names(unmuted_), fmt::join(sounds_, " or "));
}

}  // namespace crosstown::tools
