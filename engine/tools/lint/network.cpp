#include "lint/network.hpp"

#include <algorithm>

#include "composer/harmony.hpp"
#include "core/error.hpp"
#include "core/maths.hpp"

namespace crosstown::lint {

namespace {

constexpr int tone_bits = (1 << theory::octave) - 1;

/// A bit for each tone, and the root above them, so that scales are equal when their bits are.
std::uint16_t bits_of(const theory::Scale& scale) {
  int bits = scale.root().number() << theory::octave;
  for (int tone = 0; tone < theory::octave; ++tone) bits |= scale.contains(tone) ? 1 << tone : 0;
  return static_cast<std::uint16_t>(bits);
}

/// On the oldest processors that we build for, `std::popcount` is a call into a library.
constexpr auto tone_counts = [] {
  std::array<std::uint8_t, tone_bits + 1> counts{};
  for (int bits = 1; bits <= tone_bits; ++bits)
    counts[bits] = static_cast<std::uint8_t>(counts[bits / 2] + bits % 2);
  return counts;
}();

}  // namespace

Network::Network(const composer::Settings& settings) : key_change_(as_fraction(settings.key_change)) {
  if (key_change_ < 1) key_steps_.push_back(0);
  for (const theory::Semitones step : composer::key_steps) {
    if (key_change_ > 0 && std::ranges::count(key_steps_, step) == 0) key_steps_.push_back(step);
  }
  const theory::PitchClass key = settings.key.value_or(theory::WrittenKey{}).tonic.pitch_class();
  add(Bucket::day, settings.qualities.day, key);
  add(Bucket::night, settings.qualities.night, key);
  if (odds_[Bucket::day] != odds_[Bucket::night]) buckets_.push_back(Bucket::night);
  std::vector<Tones> tones(size());
  for (Stop stop = 0; stop < size(); ++stop)
    std::ranges::transform(scales_[stop], tones[stop].begin(), bits_of);
  for (Stop stop = 0; stop < size(); ++stop) survey_from(stop, tones);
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

void Network::survey_from(Stop from, std::span<const Tones> tones) {
  const int here = tones[from].front();
  const auto visit = [&](Stop to, theory::Semitones step, const auto& take_count) {
    const int there = tones[to][theory::PitchClass(step).number()];
    if (there != here) take_count(tone_counts[here & there & tone_bits]);
  };
  std::vector<std::uint16_t>& counts = shared_counts_.emplace_back(size());
  for (const theory::Semitones step : key_steps_) {
    for (Stop to = 0; to < size(); ++to)
      visit(to, step, [&](int common) { counts[to] |= static_cast<std::uint16_t>(1 << common); });
  }
  for (const Bucket bucket : buckets_) {
    Prospects& prospects = prospects_[bucket].emplace_back();
    for (Stop to = 0; to < size(); ++to) {
      const double odds = odds_[bucket][to];
      if (odds == 0) continue;
      visit(to, 0, [&](int common) { prospects.same_key[common] += odds; });
      for (const theory::Semitones step : composer::key_steps)
        visit(to, step, [&](int common) { prospects.new_key[common] += odds / composer::key_steps.size(); });
    }
  }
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
