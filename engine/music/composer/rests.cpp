// Which layers rest in a phrase: by their own keys, and by the long form.
#include <algorithm>

#include "composer/form.hpp"
#include "composer/performance.hpp"

namespace crosstown::composer {

// Each phrase has its own draw, so that a pickup can ask about the next.
bool Form::rests_by_keys(const LayerSettings& layer, const BarView& bar) const {
  const CommonKeys& common = layer.common;
  if (!common.when.holds(performance_.keys.parameters())) return true;
  if (common.plays.is_empty() && common.chance == whole_share) return false;
  Rng rng(performance_.piece.seed, "entry " + layer.row->name,
          bar.number - bar.form.bar_in_section % bar.settings.phrase_bars);
  const std::string& letters = common.plays.letters();
  const std::int64_t phrase = bar.form.bar_in_section / bar.settings.phrase_bars;
  const char letter = letters.empty() ? 'x' : letters[phrase % std::ssize(letters)];
  return letter == '.' || !rng.chance(letter == '?' ? common.chance / 2 : common.chance);
}

const LayerSettings* Form::deputy_in(const BarView& bar) const {
  const LayerSettings* const deputy = deputy_lead(bar.stage, bar.settings);
  return deputy != nullptr && !rests_by_keys(*first_lead(bar.settings), bar) ? deputy : nullptr;
}

// A deputy stands in the lead's shoes. Where the lead rests, it needs more tension than there ever is.
std::optional<double> Form::tension_needed(const LayerSettings& layer, const BarView& bar) const {
  constexpr double beyond_any = 2;
  const LayerSettings* const lead = first_lead(bar.settings);
  const LayerSettings* const deputy = deputy_in(bar);
  const bool has_tune = &layer == (deputy != nullptr ? deputy : lead);
  if ((&layer == lead && !has_tune) || rests_by_keys(has_tune ? *lead : layer, bar)) return std::nullopt;
  if (has_tune) return bar.stage.is(Episode::rest) ? beyond_any : 0;
  return as_fraction(layer.common.joins_at);
}

// However thin the music grows, the layer that needs the least tension plays on.
bool Form::rests_in(const score::Layer& layer, const BarView& bar) const {
  const LayerSettings& own = bar.settings.layers.at(layer);
  if (bar.stage.steps == 0) return rests_by_keys(own, bar);
  const std::optional<double> needed = tension_needed(own, bar);
  if (!needed || *needed <= bar.stage.tension) return !needed;
  return std::ranges::any_of(bar.settings.layers, [&](const LayerSettings& other) {
    const LayerTraits traits = other.traits();
    const bool has_notes = traits.accompanies || !traits.phrases.empty() ||
                           &other == first_lead(bar.settings) || &other == deputy_in(bar);
    return traits.is_enabled && has_notes && tension_needed(other, bar).value_or(*needed) < *needed;
  });
}

}  // namespace crosstown::composer
