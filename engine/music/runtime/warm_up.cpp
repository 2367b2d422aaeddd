#include "runtime/warm_up.hpp"

#include <cctype>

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

/// Empty for a layer that has nothing to play.
std::optional<theory::PitchRange> range_of(const composer::LayerSettings& layer,
                                           const composer::PhraseBook& book,
                                           const scenario::Scenario& scenario) {
  // A stinger moves to the present key, and may then be fitted to the chord.
  constexpr theory::Semitones furthest_move = theory::octave;
  const composer::LayerTraits traits = layer.traits();
  const bool has_only_stingers =
      layer.row->generator == "notes" && traits.phrases.empty() && !scenario.script;
  std::optional<theory::PitchRange> range;
  const auto take_in = [&](theory::PitchRange more) {
    range = {std::max(0, std::min(range.value_or(more).low, more.low)),
             std::min(127, std::max(range.value_or(more).high, more.high))};
  };
  const auto take_in_phrases = [&](std::span<const NameInUse> names, theory::Semitones margin) {
    for (const NameInUse& name : names) {
      for (const theory::PhraseNote& note : name.in(book)->notes)
        take_in({note.pitch + traits.transpose - margin, note.pitch + traits.transpose + margin});
    }
  };
  if (!has_only_stingers) take_in(traits.compass.value_or(usual_range));
  take_in_phrases(traits.phrases, 0);
  for (const composer::Signal& signal : scenario.signals) {
    if (signal.layer && scenario.music.layers.find(signal.layer->name)->row == layer.row)
      take_in_phrases(signal.phrase, furthest_move);
  }
  return range;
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
      const auto range = range_of(layer, arrangement.music.phrases, scenario);
      if (!traits.is_enabled || !range) continue;
      build_those_in(text_of(layer), *range, traits.touch != nullptr && traits.touch->glide > Micros{});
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
