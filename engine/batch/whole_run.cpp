#include "batch/whole_run.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/byte_reader.hpp"
#include "core/files.hpp"
#include "pipeline/audio_reader.hpp"

namespace crosstown::batch {
namespace {

Frames length_in_summary(const std::filesystem::path& log) {
  constexpr std::streamoff longest_summary = 256;
  std::ifstream file = open_to_read(log, Reading::to_replace);
  file.seekg(-longest_summary, std::ios::end);
  std::string last;
  for (std::string line; std::getline(file, line);) last = line;
  const auto summary = nlohmann::json::parse(last);
  if (summary.at("type") != "summary") fail("the log is cut off");
  return {summary.at("frames")};
}

bool has_every_track(const std::filesystem::path& midi) {
  std::ifstream file = open_to_read(midi, Reading::to_replace);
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

bool is_whole_run(const pipeline::OutputNames& names, bool has_audio) {
  try {
    const Frames length = length_in_summary(names.timing);
    return has_every_track(names.midi) && (!has_audio || pipeline::is_whole_audio(names.audio, length));
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace crosstown::batch
