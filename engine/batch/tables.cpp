#include "batch/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/escapes.hpp"
#include "core/json_line.hpp"
#include "report/page.hpp"

namespace crosstown::batch {

namespace {

using analysis::all_measures;
using analysis::Measure;

void write_profile(const Profile& profile, std::optional<pipeline::Container> audio, report::Page& page) {
  std::vector<std::optional<double>> means;
  std::vector<double> deviations;
  for (const Spread& spread : profile.spreads.items) {
    means.push_back(spread.runs > 0 ? std::optional(spread.mean) : std::nullopt);
    deviations.push_back(spread.deviation);
  }
  const Entrant& entrant = *profile.entrant;
  JsonLine()
      .begin("scenario")
      .field("name", entrant.stem)
      .field("description", entrant.description)
      .field("runs", profile.runs.size())
      .field("audio",
             audio ? entrant.run_name(profile.runs.front()->seed) + std::string(name_of(*audio)) : "")
      .field("means", means)
      .field("deviations", deviations)
      .end(page);
}

void write_differing_settings(std::span<const Profile> profiles, report::Page& page) {
  std::set<std::string> keys;
  for (const Profile& profile : profiles) {
    for (const auto& setting : profile.entrant->settings) keys.insert(setting.first);
  }
  for (const char* key : {"name", "description", "base", "seed"}) keys.erase(key);
  for (const std::string& key : keys) {
    std::vector<std::optional<std::string>> values;
    for (const Profile& profile : profiles) {
      const auto& settings = profile.entrant->settings;
      values.push_back(settings.contains(key) ? std::optional(settings.at(key)) : std::nullopt);
    }
    if (std::ranges::count(values, values.front()) < std::ssize(values))
      JsonLine().begin("setting").field("key", key).field("values", values).end(page);
  }
}

}  // namespace

void write_summary(std::span<const Record> records, ByteSink& file) {
  file.write(fmt::format("scenario,seed,name,{},ending,error\n", fmt::join(enum_names<Measure>, ",")));
  for (const Record& record : records) {
    std::string row =
        fmt::format("{},{},{},", csv_text(record.entrant->stem), record.seed, csv_text(record.entrant->name));
    for (const std::optional<double>& value : record.measures.items)
      row += value ? fmt::format("{},", *value) : ",";
    const char* const ending =
        !record.error.empty() ? "failed" : (record.game_over ? "game_over" : "duration");
    file.write(fmt::format("{}{},{}\n", row, ending, csv_text(record.error)));
  }
}

void write_comparison(std::span<const Profile> profiles, std::optional<pipeline::Container> audio,
                      ByteSink& file) {
  report::Page page("compare", {"Scenarios side by side"}, {"compare.js"}, file);
  JsonLine line;
  line.begin("measures").field("names", std::vector(all_measures.begin(), all_measures.end())).end(page);
  for (const Profile& profile : profiles) write_profile(profile, audio, page);
  write_differing_settings(profiles, page);
  for (const Pair& pair : pairs_of(profiles)) {
    line.begin("pair")
        .field("a", pair.a - profiles.data())
        .field("b", pair.b - profiles.data())
        .field("distance", pair.distance)
        .field("widest", pair.widest)
        .field("is_alike", pair.is_alike())
        .end(page);
  }
  page.finish();
}

}  // namespace crosstown::batch
