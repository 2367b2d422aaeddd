#include "render/session.hpp"

#include <iostream>

#include "city/game.hpp"
#include "core/files.hpp"
#include "events/event_log.hpp"
#include "files/output_file.hpp"
#include "render/bar_length.hpp"

namespace crosstown::tools {

namespace {

std::istream& open_input(const std::string& name, std::ifstream& file) {
  if (name != standard_stream) return file = open_to_read(name);
  remember_input("/dev/stdin");
  return std::cin;
}

/// A temporary file has no name, so that nothing is left however the run ends. Linux still lets it be opened
/// anew.
std::string path_of(std::FILE* file) { return fmt::format("/proc/self/fd/{}", fileno(file)); }

}  // namespace

std::shared_ptr<std::FILE> spool(const std::string& name) {
  std::ifstream file;
  std::istream& input = open_input(name, file);
  std::FILE* const temporary = std::tmpfile();
  if (temporary == nullptr) fail("cannot make a temporary file: {}", system_reason());
  std::shared_ptr<std::FILE> copy(temporary, std::fclose);
  std::ofstream output(path_of(temporary), std::ios::binary);
  std::copy(std::istreambuf_iterator(input), {}, std::ostreambuf_iterator(output));
  if (!output.flush()) fail("cannot keep a copy of the event log: {}", system_reason());
  return copy;
}

Session::Session(const SessionRequest& request, const Warn& warn) {
  std::vector<std::string> assignments;
  if (request.event_log) assignments = open_log(request, warn);
  assignments.insert(assignments.end(), request.assignments.begin(), request.assignments.end());
  scenario_ = scenario::load(request.scenario, assignments, warn, request.overrides);
  if (request.seed) scenario_.seed = *request.seed;
  if (request.duration) scenario_.duration = request.duration;
  if (scenario_.duration && scenario_.duration->bars)
    scenario_.duration = events::Duration{time_of(*scenario_.duration->bars)};
  const sim::Stakes stakes = scenario_.duration ? sim::Stakes::endless : sim::Stakes::can_lose;
  if (!source_) source_ = std::make_unique<sim::Game>(scenario_.game, scenario_.seed, stakes);
  timed_.emplace(*source_, scenario_.duration, warn);
}

Micros Session::time_of(int bars) {
  if (!source_) {
    sim::Game rehearsal(scenario_.game, scenario_.seed, sim::Stakes::endless);
    return length_of_bars(scenario_, rehearsal, bars);
  }
  auto log = std::make_unique<Rewindable>(std::move(source_));
  const Micros time = length_of_bars(scenario_, *log, bars);
  log->rewind();
  source_ = std::move(log);
  return time;
}

std::optional<Micros> Session::length() const {
  const auto& duration = scenario_.duration;
  return duration && !duration->weeks ? std::optional(duration->time) : std::nullopt;
}

std::vector<std::string> Session::open_log(const SessionRequest& request, const Warn& warn) {
  const std::string& name = *request.event_log;
  std::istream& input = open_input(request.log_copy ? path_of(request.log_copy.get()) : name, log_file_);
  auto reader =
      std::make_unique<events::LogReader>(input, name == standard_stream ? "standard input" : name, warn);
  const events::LogHeader& header = reader->header();
  std::vector<std::string> assignments;
  if (header.seed) assignments.push_back(fmt::format("seed={}", *header.seed));
  if (header.duration) assignments.push_back("duration=" + header.duration->text());
  source_ = std::move(reader);
  return assignments;
}

}  // namespace crosstown::tools
