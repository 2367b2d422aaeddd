#include "lint/network.hpp"

#include <algorithm>

#include "composer/harmony.hpp"
#include "core/error.hpp"
#include "core/maths.hpp"

namespace crosstown::lint {

Network::Network(const composer::Settings& settings) : key_change_(as_fraction(settings.key_change)) {
  if (key_change_ < 1) key_steps_.push_back(0);
  for (const theory::Semitones step : composer::key_steps) {
    if (key_change_ > 0 && std::ranges::count(key_steps_, step) == 0) key_steps_.push_back(step);
  }
  const theory::PitchClass key = settings.key.value_or(theory::WrittenKey{}).tonic.pitch_class();
  add(Bucket::day, settings.qualities.day, key);
  add(Bucket::night, settings.qualities.night, key);
  if (odds_[Bucket::day] != odds_[Bucket::night]) buckets_.push_back(Bucket::night);
  for (const Bucket bucket : buckets_) {
    for (Stop stop = 0; stop < size(); ++stop) prospects_[bucket].push_back(prospects_from(stop, bucket));
  }
}

void Network::add(Bucket bucket, const std::vector<theory::Quality>& qualities, theory::PitchClass key) {
  for (const theory::Quality& quality : qualities) {
    const std::vector<theory::Scale> drawn = quality.scales(key);
    for (const theory::Scale& scale : drawn) {
      const auto stop = std::ranges::find(
                            scales_, scale, [](const auto& keys) -> auto& { return keys.front(); }) -
                        scales_.begin();
      if (stop == limits::lint_scales)
        fail("music.qualities is past lint's limit of {} different scales", stop);
      if (stop == size()) {
        auto& keys = scales_.emplace_back();
        for (theory::Semitones step = 0; step < theory::octave; ++step)
          keys.push_back(scale.transposed(step));
        for (std::vector<double>& odds : odds_.items) odds.push_back(0);
      }
      odds_[bucket][stop] += 1.0 / static_cast<double>(qualities.size() * drawn.size());
    }
  }
}

Network::Prospects Network::prospects_from(Stop from, Bucket bucket) const {
  Prospects prospects;
  const auto count = [&](Spread& spread, const theory::Scale& drawn, double chance) {
    if (drawn != scale(from)) spread[drawn.tones().common_with(scale(from).tones())] += chance;
  };
  for (Stop to = 0; to < size(); ++to) {
    count(prospects.same_key, scale(to), odds_[bucket][to]);
    for (const theory::Semitones step : composer::key_steps)
      count(prospects.new_key, scale(to, step), odds_[bucket][to] / composer::key_steps.size());
  }
  return prospects;
}

bool Network::leads(Stop from, Stop to, theory::CommonToneRule rule) const {
  return std::ranges::any_of(key_steps_, [&](theory::Semitones step) { return leads(from, to, step, rule); });
}

double Network::chance_of_meeting(const Spread& spread, theory::CommonToneRule rule) {
  double chance = 0;
  for (int common = 0; common <= theory::octave; ++common)
    chance += rule.is_met_by(common) ? spread[common] : 0;
  return std::min(chance, 1.0);
}

bool Network::has_way_out(Stop from, Bucket bucket, theory::CommonToneRule rule) const {
  const Prospects& prospects = prospects_[bucket][from];
  return (key_change_ < 1 && chance_of_meeting(prospects.same_key, rule) > 0) ||
         (key_change_ > 0 && chance_of_meeting(prospects.new_key, rule) > 0);
}

double Network::timeout_chance(Stop from, Bucket bucket, theory::CommonToneRule rule) const {
  const auto all_miss = [&](const Spread& spread) {
    return maths::pow(1 - chance_of_meeting(spread, rule), theory::max_draws);
  };
  const Prospects& prospects = prospects_[bucket][from];
  return maths::blend(all_miss(prospects.same_key), all_miss(prospects.new_key), key_change_);
}

}  // namespace crosstown::lint
