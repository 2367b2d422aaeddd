#include "theory/chord_network.hpp"

namespace crosstown::theory {

bool CommonToneRule::allows(const Scale& from, const Scale& to) const {
  return from != to && is_met_by(from.tones().common_with(to.tones()));
}

Search search_network(const Scale& current, CommonToneRule rule, const std::function<Scale()>& draw,
                      const std::function<bool(const Scale&)>& suits) {
  for (int attempt = 1; attempt <= max_draws; ++attempt) {
    Scale drawn = draw();
    if (rule.allows(current, drawn) && (!suits || suits(drawn))) return {std::move(drawn), attempt};
  }
  return {std::nullopt, max_draws};
}

Scale draw_scale(std::span<const Quality> qualities, PitchClass key, Rng& rng) {
  const std::vector<Scale> scales = rng.pick(qualities).scales(key);
  return rng.pick(scales);
}

}  // namespace crosstown::theory
