#include "pipeline/simulate.hpp"

#include "events/log_writer.hpp"
#include "pipeline/output_file.hpp"
#include "pipeline/output_names.hpp"

namespace crosstown::pipeline {

SimulateResult simulate(const PlayRequest& request, const std::optional<std::filesystem::path>& output,
                        const Observer& observer) {
  Play play(request, observer);
  const scenario::Scenario& scenario = play.scenario();
  SimulateResult result{.file = output.value_or(default_stem(scenario) + ".events.jsonl")};
  OutputFile file(result.file);
  events::LogWriter log(file, {scenario.name, scenario.seed, scenario.duration});
  while (const auto event = play.next()) {
    log.write(*event);
    ++result.events;
    result.length = event->time;
    if (event->as<events::Delivery>()) ++result.score;
    if (event->as<events::Hour>()) observer.progress(event->time, play.length());
    if (const auto* end = event->as<events::End>())
      result.game_over = end->reason == events::Ending::game_over;
  }
  file.commit();
  return result;
}

}  // namespace crosstown::pipeline
