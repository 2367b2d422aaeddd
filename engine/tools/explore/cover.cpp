#include "explore/cover.hpp"

#include <fmt/format.h>

#include "explore/case_writer.hpp"
#include "explore/shrink.hpp"
#include "goldens/case_trials.hpp"

namespace crosstown::explore {

namespace {

std::set<Item> common_to(const std::set<Item>& a, const std::set<Item>& b) {
  std::set<Item> both;
  std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
  return both;
}

/// A few seconds after the last of them begins, so that the case holds some of it.
std::optional<Micros> time_to_hear(const std::set<Item>& items, const PlayThrough& game,
                                   playtest::Subject& subject) {
  constexpr Micros stay = seconds(4);
  playtest::Trial trial(subject, game, playtest::Listening::cues);
  const auto is_heard = [&](const Item& item) { return trial.coverage().heard().contains(item); };
  while (!std::ranges::all_of(items, is_heard)) {
    if (!trial.step()) return std::nullopt;
  }
  return trial.time() + stay;
}

std::filesystem::path free_folder(const std::filesystem::path& goldens, const std::string& stem) {
  for (int number = 1;; ++number) {
    std::filesystem::path folder = goldens / fmt::format("{}-cover-{}", stem, number);
    if (!std::filesystem::exists(folder)) return folder;
  }
}

}  // namespace

std::vector<std::pair<std::filesystem::path, std::string>> cover_the_rest(
    const std::filesystem::path& goldens, std::span<const Sample> samples,
    const tools::SessionRequest& request, playtest::Subject& subject) {
  std::set<Item> wanted = playtest::Coverage(subject.scenario).written;
  if (std::filesystem::exists(goldens)) {
    for (const auto& covered : tools::coverage_of({goldens}, request.scenario))
      std::erase_if(wanted, [&](const Item& item) { return covered.second.heard.contains(item); });
  }
  std::vector<std::pair<std::filesystem::path, std::string>> cases;
  while (!samples.empty()) {
    const Sample& best = *std::ranges::max_element(
        samples, {}, [&](const Sample& one) { return common_to(one.heard, wanted).size(); });
    const std::set<Item> items = common_to(best.heard, wanted);
    if (items.empty()) break;
    for (const Item& item : items) wanted.erase(item);
    const PlayThrough game = shrink(best.game, subject.own_seed, [&](const PlayThrough& smaller) {
      return time_to_hear(items, smaller, subject);
    });
    const std::string names = fmt::format(
        "{}", fmt::join(mapped(items, [](const Item& item) { return printable(item.second); }), ", "));
    cases.emplace_back(free_folder(goldens, subject.scenario.file_stem), names);
    write_case({cases.back().first, game, fmt::format("It covers {}.", names)}, request, subject);
  }
  return cases;
}

}  // namespace crosstown::explore
