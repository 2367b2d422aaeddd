#include "render/score_files.hpp"

#include "city/music/city_music.hpp"

namespace crosstown::tools {

namespace {

report::CityFacts facts_of(const scenario::Scenario& scenario, SampleRate rate) {
  if (const auto& duration = scenario.duration;
      duration &&
      (duration->weeks ? *duration->weeks > limits::report_weeks : duration->time > limits::report_length)) {
    fail("--report: {} is past the limit of {} h or {} weeks for a page", duration->text(),
         limits::report_length / one_hour, limits::report_weeks);
  }
  const auto area = city::game_of(scenario).map.area();
  return {scenario.description,
          scenario.seed,
          rate,
          {area.width, area.height},
          city::game_of(scenario).trains.length,
          scenario.mix.layers()};
}

}  // namespace

ReportFile::ReportFile(Session& session, const OutputNames& names, SampleRate rate)
    : session_(session),
      file_(names.with_extension(".html")),
      page_(session.scenario().name, facts_of(session.scenario(), rate), file_) {}

std::optional<events::Event> ReportFile::next() {
  std::optional<events::Event> event = session_.next();
  if (event) page_.hear(*event);
  return event;
}

}  // namespace crosstown::tools
