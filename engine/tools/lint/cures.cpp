#include "lint/cures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace crosstown::lint {

std::string weeks_text(const Era& first, const Era& last) {
  if (!last.last_week)
    return first.first_week == 0 ? "every week" : fmt::format("week {} on", first.first_week);
  if (last.last_week == first.first_week) return fmt::format("week {}", first.first_week);
  return fmt::format("weeks {} to {}", first.first_week, *last.last_week);
}

std::string count_text(const Era& era) {
  const auto [least, most] = std::ranges::minmax(era.rules, {}, &theory::CommonToneRule::count);
  const std::string count = least.count == most.count ? fmt::to_string(least.count)
                                                      : fmt::format("{} to {}", least.count, most.count);
  return least.exact ? "exactly " + count : count;
}

std::string chance_text(double chance) {
  return chance < 0.001 ? "under 0.1%" : fmt::format("{:.1f}%", 100 * chance);
}

std::string size_text(const Network& network) {
  PerEnum<Bucket, int> sizes;
  for (const Bucket bucket : network.buckets()) {
    for (Stop stop = 0; stop < network.size(); ++stop) sizes[bucket] += network.holds(bucket, stop) ? 1 : 0;
  }
  const std::string scales =
      fmt::format("{} scale{}", sizes[Bucket::day], sizes[Bucket::day] == 1 ? "" : "s");
  return network.buckets().size() == 1
             ? scales
             : fmt::format("{} by day and {} by night", scales, sizes[Bucket::night]);
}

std::string scales_text(const Network& network, std::span<const Stop> stops) {
  constexpr std::size_t most_named = 6;
  const auto names = mapped(stops.first(std::min(stops.size(), most_named)),
                            [&](Stop stop) { return printable(network.scale(stop).name()); });
  const std::size_t more = stops.size() - names.size();
  return fmt::format("{}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string notes_text(theory::Window window) {
  std::ranges::sort(window);
  return fmt::to_string(fmt::join(mapped(window, theory::pitch_name), " "));
}

std::string stall_text(const Network& network, const Era& era, const Stall& stall) {
  const std::string scales = scales_text(network, stall.stops);
  const std::string in_bucket = network.buckets().size() > 1 ? fmt::format("{} ", name_of(stall.bucket)) : "";
  const theory::CommonToneRule rule = era.rules[stall.stops.empty() ? 0 : stall.stops.front()];
  const std::string tones =
      fmt::format("{}{} tone{}", rule.exact ? "exactly " : "", rule.count, rule.count == 1 ? "" : "s");
  switch (stall.fault) {
    case Fault::dead_end:
      return fmt::format("there is no way out of {}: no other {}scale shares {}", scales, in_bucket, tones);
    case Fault::gap:
      return fmt::format("there is a gap between day and night: no {}scale shares {} with {}", in_bucket,
                         tones, scales);
    case Fault::trap:
      return fmt::format(
          "a small loop traps the {}music: keeping {}, it goes round four sets of notes at most from {}",
          in_bucket, tones, scales);
    case Fault::long_odds:
      return fmt::format("most searches from {} time out: few {}scales share {}", scales, in_bucket, tones);
    case Fault::tension: break;
  }
  return fmt::format(
      "half the searches or more time out: few scales that share {} have a voicing within music.tension",
      tones);
}

namespace {

struct Remedy {
  std::string words;
  composer::Settings settings;
  bool adds_scales = false;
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
                  examined.settings, true};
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
std::vector<Era> eras_after(const Remedy& remedy, const Examination& examined, bool with_walks) {
  const composer::Settings& settings = remedy.settings;
  if (with_walks) return Examination(settings, examined.groups, examined.weeks).eras;
  if (remedy.adds_scales) return eras_of(Network(settings), settings, examined.groups, examined.weeks);
  return eras_of(examined.network, settings, examined.groups, examined.weeks);
}

std::optional<std::string> best_of(const Remedies& remedies, const Examination& examined, const Stall& stall,
                                   TriedCures& tried) {
  const bool with_walks = stall.fault == Fault::tension;
  std::optional<std::string> best;
  for (const Remedy& remedy : remedies) {
    std::vector<Era>& eras = tried[{remedy.words, with_walks}];
    if (eras.empty()) eras = eras_after(remedy, examined, with_walks);
    const Relief relief = relief_in(eras, stall);
    if (relief == Relief::every_stall) return remedy.words;
    if (relief == Relief::this_stall && !best) best = remedy.words;
  }
  return best;
}

}  // namespace

std::vector<std::string> cures_for(const Examination& examined, const Stall& stall, TriedCures& tried) {
  std::vector<std::string> cures;
  const auto try_kind = [&](const Remedies& remedies) {
    if (const auto cure = best_of(remedies, examined, stall, tried)) cures.push_back(*cure);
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
