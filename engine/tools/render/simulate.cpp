#include "render/simulate.hpp"

#include "city/events/events.hpp"
#include "files/output_names.hpp"

namespace crosstown::tools {

SimulateResult simulate(const SessionRequest& request, const std::optional<std::filesystem::path>& output,
                        const Observer& observer) {
  Session session(request, observer.warn);
  const scenario::Scenario& scenario = session.scenario();
  SimulateResult result{.file = output.value_or(default_stem(scenario) + ".events.jsonl")};
  OutputFile file(result.file);
  events::LogWriter log(file, {scenario.name, scenario.seed, scenario.duration});
  while (const auto event = session.next()) {
    log.write(*event);
    ++result.events;
    result.length = event->time;
    if (event->as<events::Delivery>()) ++result.score;
    if (event->as<events::Hour>()) observer.progress(event->time, session.length());
    if (const auto* end = event->as<events::End>())
      result.game_over = end->reason == events::Ending::game_over;
  }
  file.commit();
  return result;
}

}  // namespace crosstown::tools
