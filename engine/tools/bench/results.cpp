#include "bench/results.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "core/limits.hpp"
#include "dsp/simd.hpp"
#include "files/inputs.hpp"

namespace crosstown::bench {

double median_of(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

Cost Cost::of(const std::vector<double>& runs) {
  const double median = median_of(runs);
  return {median, median > 0 ? (std::ranges::max(runs) - std::ranges::min(runs)) / median : 0};
}

BlockTimes BlockTimes::of(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return {1e6 * seconds[seconds.size() / 2], 1e6 * seconds[seconds.size() * 99 / 100], 1e6 * seconds.back()};
}

Machine Machine::here() {
#ifdef __clang__
  const std::string compiler = fmt::format("clang++ {}.{}", __clang_major__, __clang_minor__);
#else
  const std::string compiler = fmt::format("g++ {}.{}", __GNUC__, __GNUC_MINOR__);
#endif
  return {platform::cpu_name(), compiler, dsp::simd_targets().front()};
}

// Least squares on the relative error, or the largest load would decide the fixed cost too.
Fit Fit::of(std::span<const Load> loads) {
  const auto mean = [&](auto value) {
    double sum = 0;
    double weights = 0;
    for (const Load& load : loads) {
      const double weight = 1 / (load.cost.nanoseconds * load.cost.nanoseconds);
      sum += weight * value(static_cast<double>(load.voices), load.cost.nanoseconds);
      weights += weight;
    }
    return sum / weights;
  };
  const double voices = mean([](double x, double /*y*/) { return x; });
  const double cost = mean([](double /*x*/, double y) { return y; });
  const double spread = mean([&](double x, double /*y*/) { return (x - voices) * (x - voices); });
  const double slope =
      spread < 1e-9 ? 0 : mean([&](double x, double y) { return (x - voices) * (y - cost); }) / spread;
  const bool is_sound = slope > 0 && cost >= slope * voices;
  return is_sound ? Fit{cost - slope * voices, slope} : Fit{0, cost / voices};
}

int Fit::voices_within(Budget budget) const {
  const double spare = budget.core_share * nanoseconds_per_frame / budget.slowdown - fixed;
  return static_cast<int>(std::clamp<double>(spare / per_voice, 0, limits::voices));
}

namespace {

using Json = nlohmann::json;

Cost cost_in(const Json& row) {
  const Cost cost{row.at("ns_per_frame"), row.at("noise")};
  if (cost.nanoseconds <= 0 || cost.noise < 0) fail("a time is not above zero, or its noise is under zero");
  return cost;
}

Results results_in(const Json& json) {
  if (json.at("format") != "crosstown-bench") fail("this is not the output of bench --json");
  if (json.at("version").get<int>() != 1) fail("this is from a later Crosstown");
  Results results{
      .method = {json.at("runs"), json.at("threads"), {json.at("block")}, json.value("bright", false)},
      .machine = {json.at("cpu"), json.at("compiler"), json.at("simd")}};
  if (json.contains("scenario")) results.scene = Scene{json.at("scenario")};
  results.sound = json.value("sound", "");
  if (results.method.runs < least_runs_to_compare)
    fail("a baseline needs --runs {} or more", least_runs_to_compare);
  for (const Json& row : json.at("results")) results.loads.push_back({row.at("voices"), cost_in(row)});
  for (const Json& row : json.at("parts"))
    results.parts.push_back({row.at("kind"), row.at("name"), cost_in(row)});
  return results;
}

/// A scene's layers and loads are left out: some last for only a few blocks.
std::map<std::string, Cost> figures_of(const Results& results) {
  std::map<std::string, Cost> figures;
  for (const Load& load : results.loads) {
    if (!results.scene) figures[fmt::format("{} voices", load.voices)] = load.cost;
  }
  for (const CostItem& part : results.parts) {
    if (part.kind != "layer") figures[part.kind + " " + part.name] = part.cost;
  }
  return figures;
}

std::string subject_of(const Results& results) {
  const std::string load = results.sound.empty() ? "the voice load" : "the sound " + in_quotes(results.sound);
  return fmt::format(
      "{} with {}--block {} --threads {}", results.scene ? in_quotes(results.scene->name) : load,
      results.method.is_bright ? "--bright " : "", results.method.block.count, results.method.threads);
}

}  // namespace

Results read_baseline(const std::filesystem::path& path) {
  constexpr std::size_t most_bytes = std::size_t{8} << 20;
  const std::string text = tools::inputs().read_start(path, most_bytes + 1);
  return at_place({path.string()}, [&] {
    if (text.size() > most_bytes) fail("a baseline is past the limit of 8 MiB");
    try {
      return results_in(Json::parse(text));
    } catch (const Json::exception& fault) {
      fail("this is not the output of bench --json: {}", fault.what());
    }
  });
}

std::vector<std::string> slowdowns(const Results& before, const Results& now, const Warn& warn) {
  // A few runs can agree by chance.
  constexpr double least_noise = 0.05;
  if (subject_of(before) != subject_of(now))
    fail("the baseline timed {}, and this is {}", subject_of(before), subject_of(now));
  if (before.machine.text() != now.machine.text())
    warn("the baseline is from " + in_quotes(before.machine.text()));
  const auto earlier = figures_of(before);
  std::vector<std::string> lines;
  bool has_compared = false;
  for (const auto& [name, cost] : figures_of(now)) {
    const auto found = earlier.find(name);
    if (found == earlier.end()) continue;
    has_compared = true;
    const double growth = cost.nanoseconds / found->second.nanoseconds - 1;
    const double noise = least_noise + cost.noise + found->second.noise;
    if (growth > noise)
      lines.push_back(
          fmt::format("{}: {:.0f}% slower, where noise explains {:.0f}%", name, 100 * growth, 100 * noise));
  }
  if (!has_compared) fail("the baseline has none of these voice counts");
  return lines;
}

}  // namespace crosstown::bench
