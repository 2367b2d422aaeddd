#include "lint/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "core/error.hpp"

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
  std::vector<std::string> names;
  for (const Stop stop : stops.first(std::min(stops.size(), most_named)))
    names.push_back(printable(network.scale(stop).name()));
  const std::size_t more = stops.size() - names.size();
  return fmt::format("{}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string notes_text(theory::Window window) {
  std::ranges::sort(window);
  std::vector<std::string> names;
  for (const theory::Pitch pitch : window) names.push_back(theory::pitch_name(pitch));
  return fmt::to_string(fmt::join(names, " "));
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

}  // namespace crosstown::lint
