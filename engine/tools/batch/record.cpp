#include "batch/record.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

#include "core/platform/file_system.hpp"
#include "core/text_formats.hpp"
#include "instruments/audio_reader.hpp"

namespace crosstown::batch {

namespace {

constexpr int record_version = 1;

Frames length_in_summary(const std::filesystem::path& log) {
  constexpr std::streamoff longest_summary = 256;
  std::ifstream file = platform::open_input(log);
  file.seekg(-longest_summary, std::ios::end);
  std::string last;
  for (std::string line; std::getline(file, line);) last = line;
  const auto summary = nlohmann::json::parse(last);
  if (summary.at("type") != "summary") fail("the log is cut off");
  return {summary.at("frames")};
}

bool has_every_track(const std::filesystem::path& midi) {
  std::ifstream file = platform::open_input(midi);
  const auto number_at = [&](std::streamoff start, int size) {
    std::string bytes(size, '\0');
    file.seekg(start).read(bytes.data(), size);
    return ByteReader(bytes).big_endian(size);
  };
  std::streamoff end = 14;
  for (std::int64_t left = number_at(10, 2); left > 0 && file; --left) end += 8 + number_at(end + 4, 4);
  return number_at(end - 3, 3) == 0xFF2F00 && file;
}

}  // namespace

std::filesystem::path record_path(const std::filesystem::path& folder, const Entrant& entrant, Seed seed) {
  return folder / (entrant.run_name(seed) + ".run.json");
}

void write_record(const Record& record, ByteSink& file) {
  JsonLine line;
  line.begin("run").field("version", record_version).field("fingerprint", record.entrant->fingerprint);
  line.field("seed", record.seed).field("game_over", record.game_over).field("error", record.error);
  line.field("release", record.release);
  for (const Measure measure : all_measures) line.field(name_of(measure), record.measures[measure]);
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
    record.release = json.value("release", "");
    for (const Measure measure : all_measures) {
      const auto value = json.find(name_of(measure));
      if (value != json.end() && !value->is_null()) record.measures[measure] = value->get<double>();
    }
    return record;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

bool is_whole_run(const tools::OutputNames& names, bool has_audio) {
  try {
    const Frames length = length_in_summary(names.timing);
    return has_every_track(names.midi) && (!has_audio || instruments::is_whole_audio(names.audio, length));
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace crosstown::batch
