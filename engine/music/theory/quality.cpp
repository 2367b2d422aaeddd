#include "theory/quality.hpp"

namespace crosstown::theory {

namespace {

Scale scale_on(PitchClass root, const Quality& quality, const Mode& mode) {
  std::vector<Semitones> from_root = quality.intervals;
  for (Semitones& interval : from_root) interval -= quality.intervals[mode.degree];
  return {root, mode.name, from_root, quality.low_voicing};
}

}  // namespace

std::vector<Scale> Quality::scales(PitchClass key) const {
  const bool every_key = keying == Keying::chromatic || keying == Keying::chromodal;
  std::vector<Scale> result;
  for (Semitones shift = 0; shift < (every_key ? octave : 1); ++shift) {
    for (const Mode& mode : modes) {
      const Semitones above_key = keying == Keying::keyful ? intervals[mode.degree] : shift;
      result.push_back(scale_on(key + above_key, *this, mode));
      if (keying == Keying::chromatic) break;
    }
  }
  return result;
}

const Quality& quality_named(std::string_view name) {
  return built_in_qualities()[require_name("quality", name, names_in(built_in_qualities()))];
}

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
