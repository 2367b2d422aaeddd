#include "batch/entrant.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/numbers.hpp"
#include "core/text_formats.hpp"
#include "files/inputs.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::batch {

std::vector<Seed> parse_seeds(std::string_view text) {
  std::set<Seed> seeds;
  for (const std::string_view item : split(text, ",")) {
    const std::size_t dots = item.find("..");
    if (dots == std::string::npos && item.find('-', 1) != std::string::npos)
      fail("expected a range such as 1..20, not {}", in_quotes(item));
    const Seed first = parse_seed(item.substr(0, dots));
    const Seed last = dots == std::string::npos ? first : parse_seed(item.substr(dots + 2));
    if (last < first) fail("{} runs backwards", in_quotes(item));
    if (last - first >= limits::batch_runs - seeds.size())
      fail("past the limit of {} runs", limits::batch_runs);
    for (Seed step = 0; step <= last - first; ++step) seeds.insert(seeds.end(), first + step);
  }
  return {seeds.begin(), seeds.end()};
}

std::vector<std::size_t> Shard::share_of(std::size_t runs) const {
  std::vector<std::size_t> share;
  for (std::size_t run = number - 1; run < runs; run += count) share.push_back(run);
  return share;
}

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) fail("expected I/N, such as 2/8, not {}", in_quotes(text));
  const int count = parse_whole(text.substr(slash + 1), 1, limits::batch_runs);
  if (trimmed(text.substr(0, slash)) == "0") fail("shards count from 1, so the first is 1/{}", count);
  return {parse_whole(text.substr(0, slash), 1, count), count};
}

namespace {

void flatten(const Node& section, const std::string& prefix, std::map<std::string, std::string>& settings) {
  for (const Node& child : section.children) {
    if (child.kind == Node::Kind::section) flatten(child, prefix + child.key + ".", settings);
    else settings[prefix + child.key] = as_written(child);
  }
}

std::string fingerprint_of(const scenario::Scenario& scenario, const BatchRequest& request) {
  // It is part of the format of a record.
  constexpr std::string_view salt = "0.1.0";
  std::map<std::string, std::string> written;
  flatten(scenario.written, "", written);
  std::uint64_t hash = checksum(salt);
  const auto add = [&](std::string_view text) { hash = checksum(text, hash); };
  add(request.duration ? request.duration->text() : "");
  add(request.audio ? name_of(*request.audio) : "");
  for (const auto& [key, value] : written) add(json_text(key) + json_text(value));
  if (scenario.script) add(scenario.script->text);
  if (scenario.events) add(scenario.events->text);
  for (const auto& song : scenario.files->songs) hash = scenario.assets.hash_of(song.first, hash);
  for (const auto& clip : scenario.files->clips) hash = scenario.assets.hash_of(clip.first, hash);
  for (const auto& tuning : scenario.files->tunings) add(tuning.second);
  for (const instruments::Sound sound : scenario.sounds.all()) {
    const instruments::Instrument& row = *scenario.sounds.in_place_of(sound);
    if (row.is_library) add(std::to_string(row.fingerprint));
    std::set<std::filesystem::path> seen;
    for (const instruments::Region& region : row.regions) {
      if (region.waveform) continue;
      if (!row.is_library || seen.insert(region.path).second) hash = region.assets.hash_of(region.path, hash);
    }
  }
  return fmt::format("{:016x}", hash);
}

Entrant entrant_of(const std::string& source, const BatchRequest& request, const Warn& warn) {
  Entrant entrant{.source = source, .stem = std::filesystem::path(source).stem().string()};
  entrant.name = entrant.stem;
  try {
    const scenario::Scenario scenario = scenario::load(tools::inputs(), source, request.assignments, warn);
    entrant.stem = scenario.file_stem;
    entrant.name = scenario.name;
    entrant.description = scenario.description;
    entrant.settings = settings_of(scenario);
    entrant.fingerprint = fingerprint_of(scenario, request);
  } catch (const Error& fault) {
    entrant.error = fault.what();
  }
  return entrant;
}

}  // namespace

std::vector<Entrant> entrants_of(const BatchRequest& request, const Warn& warn) {
  std::vector<Entrant> entrants;
  for (const std::string& source : request.scenarios) {
    Entrant entrant = entrant_of(source, request, warn);
    if (const auto twin = std::ranges::find(entrants, entrant.stem, &Entrant::stem); twin != entrants.end())
      fail("{} and {} would write the same files; rename one", in_quotes(twin->source), in_quotes(source));
    entrants.push_back(std::move(entrant));
  }
  if (std::ranges::none_of(entrants, &std::string::empty, &Entrant::error))
    throw Error(entrants.front().error);
  return entrants;
}

}  // namespace crosstown::batch
