#include "batch/record.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/json_line.hpp"

namespace crosstown::batch {

namespace {

constexpr int record_version = 1;

}  // namespace

std::filesystem::path record_path(const std::filesystem::path& folder, const Entrant& entrant, Seed seed) {
  return folder / (entrant.run_name(seed) + ".run.json");
}

void write_record(const Record& record, ByteSink& file) {
  JsonLine line;
  line.begin("run").field("version", record_version).field("fingerprint", record.entrant->fingerprint);
  line.field("seed", record.seed).field("game_over", record.game_over).field("error", record.error);
  for (const analysis::Measure measure : analysis::all_measures)
    line.field(name_of(measure), record.measures[measure]);
  line.end(file);
}

std::optional<Record> read_record(const std::filesystem::path& folder, const Entrant& entrant, Seed seed) {
  std::ifstream file(record_path(folder, entrant, seed));
  if (!file) return std::nullopt;
  try {
    const auto json = nlohmann::json::parse(file);
    if (json.at("version") != record_version || json.at("fingerprint") != entrant.fingerprint ||
        json.at("seed") != seed)
      return std::nullopt;
    Record record{
        .entrant = &entrant, .seed = seed, .game_over = json.at("game_over"), .error = json.at("error")};
    for (const analysis::Measure measure : analysis::all_measures) {
      if (const auto& value = json.at(name_of(measure)); !value.is_null())
        record.measures[measure] = value.get<double>();
    }
    return record;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace crosstown::batch
