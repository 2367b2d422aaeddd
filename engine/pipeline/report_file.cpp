#include "pipeline/report_file.hpp"

namespace crosstown::pipeline {

namespace {

report::CityFacts facts_of(const scenario::Scenario& scenario, SampleRate rate) {
  if (const auto& duration = scenario.duration;
      duration &&
      (duration->weeks ? *duration->weeks > limits::report_weeks : duration->time > limits::report_length)) {
    fail("--report: {} is past the limit of {} h or {} weeks for a page", duration->text(),
         limits::report_length / one_hour, limits::report_weeks);
  }
  const auto area = scenario.game.map.area();
  const composer::HornSettings& horns = scenario.music.horns;
  return {
      scenario.description, scenario.seed,       rate, {area.width, area.height}, scenario.game.trains.length,
      horns.patience,       horns.light_patience};
}

}  // namespace

ReportFile::ReportFile(Play& play, const OutputNames& names, SampleRate rate)
    : play_(play),
      file_(names.with_extension(".html")),
      page_(play.scenario().name, facts_of(play.scenario(), rate), file_) {}

std::optional<events::Event> ReportFile::next() {
  std::optional<events::Event> event = play_.next();
  if (event) page_.hear(*event);
  return event;
}

}  // namespace crosstown::pipeline
