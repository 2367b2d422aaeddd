#include "lint/cures.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crosstown::lint {

namespace {

struct Remedy {
  std::string words;
  composer::Settings settings;
};

/// Of one kind, with the mildest first.
using Remedies = std::vector<Remedy>;

Remedies added_qualities(const Examination& examined, Bucket bucket) {
  const bool is_split = examined.network.buckets().size() > 1;
  const auto size = [](const theory::Quality& quality) { return quality.scales({}).size(); };
  std::vector<theory::Quality> qualities = theory::built_in_qualities();
  std::ranges::stable_sort(qualities, {}, size);
  Remedies remedies;
  for (const theory::Quality& quality : qualities) {
    if (examined.network.size() + size(quality) > limits::lint_scales) break;
    Remedy remedy{fmt::format("add {} to music.qualities{}", quality.name,
                              is_split ? fmt::format(".{}", name_of(bucket)) : ""),
                  examined.settings};
    if (!is_split || bucket == Bucket::day) remedy.settings.qualities.day.push_back(quality);
    if (!is_split || bucket == Bucket::night) remedy.settings.qualities.night.push_back(quality);
    remedies.push_back(remedy);
  }
  return remedies;
}

Remedies looser_rules(const Examination& examined) {
  Remedies remedies;
  composer::Settings settings = examined.settings;
  std::string also;
  if (std::exchange(settings.exact_tones, false)) {
    also = "music.exact_tones to false";
    remedies.push_back({"set " + also, settings});
    also = ", and " + also;
  }
  const int most = std::ranges::max(examined.eras.front().rules, {}, &theory::CommonToneRule::count).count;
  for (int count = most - 1; count > 0; --count) {
    settings.common_tones = count;
    remedies.push_back({fmt::format("set music.common_tones to {}{}", count, also), settings});
  }
  return remedies;
}

Remedies higher_tensions(const Examination& examined) {
  Remedies remedies;
  for (const double tension : {0.1, 0.2, 0.3, 0.4, 0.6, 1.0}) {
    if (tension <= examined.settings.tension) continue;
    remedies.push_back({fmt::format("raise music.tension to {}", tension), examined.settings});
    remedies.back().settings.tension = tension;
  }
  return remedies;
}

enum class Relief { none, this_stall, every_stall };

Relief relief_in(std::span<const Era> eras, const Stall& stall) {
  Relief relief = Relief::every_stall;
  for (const Era& era : eras) {
    for (const Stall& left : era.stalls) {
      const bool is_apart =
          left.bucket != stall.bucket || (left.fault == Fault::tension) != (stall.fault == Fault::tension);
      relief = std::min(relief, is_apart ? Relief::this_stall : Relief::none);
    }
  }
  return relief;
}

// The walks take longest, so unless they are what failed, only the network is examined again.
Relief relief_from(const Remedy& remedy, int groups, const Stall& stall) {
  return relief_in(stall.fault == Fault::tension ? Examination(remedy.settings, groups).eras
                                                 : eras_of(Network(remedy.settings), remedy.settings, groups),
                   stall);
}

std::optional<std::string> best_of(const Remedies& remedies, int groups, const Stall& stall) {
  std::optional<std::string> best;
  for (const Remedy& remedy : remedies) {
    const Relief relief = relief_from(remedy, groups, stall);
    if (relief == Relief::every_stall) return remedy.words;
    if (relief == Relief::this_stall && !best) best = remedy.words;
  }
  return best;
}

}  // namespace

std::vector<std::string> cures_for(const Examination& examined, const Stall& stall) {
  std::vector<std::string> cures;
  const auto try_kind = [&](const Remedies& remedies) {
    if (const auto cure = best_of(remedies, examined.groups, stall)) cures.push_back(*cure);
  };
  try_kind(stall.fault == Fault::tension ? higher_tensions(examined)
                                         : added_qualities(examined, stall.bucket));
  if (stall.fault != Fault::tension || cures.empty()) try_kind(looser_rules(examined));
  if (cures.empty())
    cures.emplace_back(
        "remove music.qualities, music.common_tones and music.tension, to begin from their defaults");
  return cures;
}

}  // namespace crosstown::lint
