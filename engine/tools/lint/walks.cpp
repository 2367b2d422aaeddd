#include "lint/walks.hpp"

#include <algorithm>

#include "composer/harmony.hpp"

namespace crosstown::lint {

namespace {

constexpr Seed walk_seeds = 8;
constexpr int searches_an_era = 24;
constexpr int searches_between_switches = 4;
constexpr std::size_t voicings_kept = 3;

void keep_if_rough(const composer::Harmony& harmony, std::vector<Voicing>& roughest) {
  const Voicing voicing{theory::roughness(harmony.window(), harmony.scale().root()), harmony.scale().name(),
                        harmony.window()};
  const auto rival = std::ranges::find(roughest, voicing.scale, &Voicing::scale);
  if (rival == roughest.end()) roughest.push_back(voicing);
  else if (voicing.roughness > rival->roughness) *rival = voicing;
  std::ranges::stable_sort(roughest, std::greater{}, &Voicing::roughness);
  roughest.resize(std::min(roughest.size(), voicings_kept));
}

}  // namespace

Examination::Examination(composer::Settings music, int voices, Weeks span)
    : settings(std::move(music)),
      groups(voices),
      weeks(span),
      network(settings),
      eras(eras_of(network, settings, groups, weeks)),
      tallies(eras.size()) {
  const std::vector<Bucket>& buckets = network.buckets();
  for (Seed seed = 1; seed <= walk_seeds; ++seed) {
    composer::Harmony harmony(settings, groups, seed);
    Rng rng(seed, "lint");
    keep_if_rough(harmony, roughest);
    for (std::size_t era = 0; era < eras.size(); ++era) {
      for (int search = 0; search < searches_an_era; ++search) {
        const bool is_night = buckets[search / searches_between_switches % buckets.size()] == Bucket::night;
        const bool new_key = rng.chance(settings.key_change);
        tallies[era].add(
            harmony.change({"day", harmony.common_tones(eras[era].first_week), new_key, is_night}));
        keep_if_rough(harmony, roughest);
      }
    }
  }
  for (std::size_t era = 0; era < eras.size(); ++era) {
    if (eras[era].stalls.empty() && tallies[era].is_stalling())
      eras[era].stalls.push_back({Fault::tension, Bucket::day});
  }
}

}  // namespace crosstown::lint
