#include "render/stem_plan.hpp"

namespace crosstown::tools {

namespace {

constexpr const char* effects_stem = "effects";

}  // namespace

StemPlan::StemPlan(const scenario::Scenario& scenario, StemsBy by, const std::optional<Survey>& survey)
    : by_(by), mix_(scenario.mix) {
  if (by == StemsBy::layer) {
    for (const score::StripSettings& strip : mix_.strips)
      stems_.push_back(
          {strip.layer->name, {stems_.size() + 1}, strip.layer->is_built_in() && !scenario.has_city});
  } else if (by == StemsBy::bus) {
    for (const score::StripSettings* strip : mix_.all()) {
      if (!strip->bus.empty() || strip->mix_key.empty()) continue;
      stem_strips_.push_back(strip->name);
      stems_.push_back({strip->name,
                        {stems_.size() + 1},
                        strip->layer && strip->layer->is_built_in() && !scenario.has_city});
    }
  } else {
    // The layers' own strips stay, unfed, since a solo on any of them silences the rest.
    for (const Player& player : survey->players)
      add_strip(mix_.strips[player.layer], stem_of(player.instrument, player.group));
    for (const score::StripSettings& strip : scenario.mix.strips)
      refuse_split_compressor(*strip.layer, strip);
    std::ranges::sort(stems_, {}, &Stem::name);
  }
  stems_.push_back({effects_stem, {(stem_strips_.empty() ? mix_.strips.size() : stem_strips_.size()) + 1}});
}

std::string StemPlan::stem_of(const std::string& instrument, GroupId group) const {
  if (by_ == StemsBy::instrument)
    return same_name(instrument, effects_stem) ? instrument + " (instrument)" : instrument;
  return group ? fmt::format("group-{}", group.value) : "ungrouped";
}

void StemPlan::add_strip(score::StripSettings strip, const std::string& stem) {
  const score::Layer*& known = strips_[strip.layer->index][stem];
  if (known != nullptr) return;
  auto layer = std::make_shared<score::Layer>(*strip.layer);
  layer->index = static_cast<int>(mix_.strips.size());
  known = layer.get();
  strip.layer = std::move(layer);
  mix_.strips.push_back(std::move(strip));
  auto found = std::ranges::find(stems_, stem, &Stem::name);
  if (found == stems_.end()) found = stems_.insert(found, Stem{stem});
  found->tracks.push_back(mix_.strips.size());
}

// Each part would be compressed by its own level, and not by that of the whole layer.
void StemPlan::refuse_split_compressor(const score::Layer& layer, const score::StripLevels& levels) {
  const auto compresses = [](const score::InsertSettings& insert) {
    return insert.kind == &effects::compress;
  };
  if (strips_[layer.index].size() > 1 && std::ranges::any_of(levels.inserts(), compresses))
    fail(
        "stems by {} would split the layer {} and change how it is compressed; put its compress on a bus "
        "that holds it",
        name_of(by_), layer.name);
}

void StemPlan::play(const score::Cue& cue) {
  if (!splits_layers(by_)) return renderer_->play(cue);
  if (const auto* moved = std::get_if<score::StripChange>(&cue.what))
    refuse_split_compressor(*moved->layer, moved->levels);
  score::Cue dealt = cue;
  const auto to_each_strip = [&](const score::Layer*& target) {
    for (const auto& [stem, layer] : strips_[target->index]) {
      target = layer;
      renderer_->play(dealt);
    }
  };
  // Only a note past the end of an excerpt can have escaped the survey.
  const auto to_its_strip = [&](const score::Layer*& target, const std::string& instrument, GroupId group) {
    const auto& strips = strips_[target->index];
    if (const auto strip = strips.find(stem_of(instrument, group)); strip != strips.end())
      target = strip->second;
  };
  if (auto* change = std::get_if<score::StripChange>(&dealt.what)) return to_each_strip(change->layer);
  if (auto* fade = std::get_if<score::LayerFade>(&dealt.what)) return to_each_strip(fade->layer);
  if (auto* control = std::get_if<score::Control>(&dealt.what)) {
    // Only one strip may play the zones that it starts.
    const score::Sound sound = std::exchange(control->sound, nullptr);
    const std::string own = sound != nullptr ? stem_of(sound->name, {}) : "";
    for (const auto& [stem, layer] : strips_[control->layer->index]) {
      control->layer = layer;
      control->sound = stem == own ? sound : nullptr;
      renderer_->play(dealt);
    }
    return;
  }
  if (auto* note = std::get_if<score::Note>(&dealt.what))
    to_its_strip(note->layer, note->sound->name, note->group);
  if (auto* clip = std::get_if<score::Clip>(&dealt.what)) to_its_strip(clip->layer, clip->layer->name, {});
  renderer_->play(dealt);
}

}  // namespace crosstown::tools
