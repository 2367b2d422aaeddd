#include "pipeline/play.hpp"

#include <iostream>

#include "events/log_reader.hpp"
#include "pipeline/output_file.hpp"
#include "sim/game.hpp"

namespace crosstown::pipeline {

Play::Play(const PlayRequest& request, const Warn& warn) {
  std::vector<std::string> assignments;
  if (request.event_log) assignments = open_log(*request.event_log, warn);
  assignments.insert(assignments.end(), request.assignments.begin(), request.assignments.end());
  scenario_ = scenario::load(request.scenario, assignments);
  if (request.seed) scenario_.seed = *request.seed;
  if (request.duration) scenario_.duration = request.duration;
  const sim::Stakes stakes = scenario_.duration ? sim::Stakes::endless : sim::Stakes::can_lose;
  if (!source_) source_ = std::make_unique<sim::Game>(scenario_.game, scenario_.seed, stakes);
  timed_.emplace(*source_, scenario_.duration, warn);
}

std::optional<Micros> Play::length() const {
  const auto& duration = scenario_.duration;
  return duration && !duration->weeks ? std::optional(duration->time) : std::nullopt;
}

std::vector<std::string> Play::open_log(const std::string& name, const Warn& warn) {
  const bool is_piped = name == standard_stream;
  if (!is_piped) log_file_.open(name, std::ios::binary);
  if (!log_file_) fail("cannot read {}: {}", in_quotes(name), system_reason());
  auto reader = std::make_unique<events::LogReader>(is_piped ? std::cin : log_file_,
                                                    is_piped ? "standard input" : name, warn);
  const events::LogHeader& header = reader->header();
  std::vector<std::string> assignments;
  if (header.seed) assignments.push_back(fmt::format("seed={}", *header.seed));
  if (header.duration) assignments.push_back("duration=" + header.duration->text());
  source_ = std::move(reader);
  return assignments;
}

}  // namespace crosstown::pipeline
