#include "runtime/warm_up.hpp"

#include <cctype>
#include <string_view>

#include "composer/layer_settings.hpp"
#include "core/declaration.hpp"

namespace crosstown::runtime {

namespace {

/// Where the layers that have no range of their own keep their notes.
constexpr theory::PitchRange usual_range{36, 96};

bool has_word(std::string_view text, std::string_view word) {
  const auto is_in_a_word = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!is_in_a_word(at - 1) && !is_in_a_word(at + word.size())) return true;
  }
  return false;
}

theory::PitchRange range_of(const composer::LayerTraits& layer, const composer::PhraseBook& book) {
  theory::PitchRange range = layer.compass.value_or(usual_range);
  for (const composer::NameInUse& name : layer.phrases) {
    for (const theory::PhraseNote& note : name.in(book)->notes)
      range = {std::min(range.low, note.pitch + layer.transpose),
               std::max(range.high, note.pitch + layer.transpose)};
  }
  return {std::max(range.low, 0), std::min(range.high, 127)};
}

}  // namespace

// Every generator declares its sounds among its keys, so none needs to be asked in a way of its own.
void warm_up(const scenario::Scenario& scenario, synth::Sampler& sampler) {
  const auto build_those_in = [&](std::string_view text, theory::PitchRange range, bool glides = false) {
    for (const instruments::Sound sound : scenario.sounds.all()) {
      if (has_word(text, sound->name)) sampler.build(scenario.sounds.in_place_of(sound), range, glides);
    }
  };
  const auto build_for = [&](const composer::Arrangement& arrangement) {
    for (const composer::LayerSettings& layer : arrangement.music.layers) {
      const composer::LayerTraits traits = layer.traits();
      if (!traits.is_enabled) continue;
      build_those_in(text_of(layer), range_of(traits, arrangement.music.phrases),
                     traits.touch != nullptr && traits.touch->glide > Micros{});
      if (traits.other_sounds != nullptr) build_those_in(traits.other_sounds(arrangement.music), usual_range);
    }
  };
  // A signal, a script or the game may call for any file at any time, and reading one is slow.
  for (const auto& sound : scenario.sounds.own()) {
    if (!sound->regions.empty()) sampler.build(sound.get(), usual_range);
  }
  build_for(scenario);
  for (const composer::Section& section : scenario.sections) build_for(scenario.arrangement_in(section));
  if (scenario.script) build_those_in(scenario.script->text, usual_range);
}

}  // namespace crosstown::runtime
