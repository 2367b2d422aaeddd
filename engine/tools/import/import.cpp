#include "import/import.hpp"

#include "core/numbers.hpp"
#include "files/inputs.hpp"
#include "files/output_file.hpp"

namespace crosstown::sumo {
namespace {

namespace fs = std::filesystem;

void check_rereadable(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (fs::is_directory(status)) fail("cannot import {}: it is a folder", in_quotes(file.string()));
  if (file == tools::standard_stream || fs::is_other(status))
    fail("cannot import {}: the data is read three times, so save it as a file first",
         in_quotes(file.string()));
}

fs::path log_name_for(const fs::path& file) {
  const fs::path unzipped = file.extension() == ".gz" ? file.stem() : file;
  return unzipped.stem().string() + ".events.jsonl";
}

}  // namespace

ImportResult import_traffic(const Excerpt& excerpt, const std::optional<fs::path>& output, const Warn& warn) {
  check_rereadable(excerpt.file);
  tools::inputs().record(excerpt.file);
  tools::OutputFile file(output.value_or(log_name_for(excerpt.file)));
  const Projection projection(excerpt);
  const TownPlan plan = plan_town(excerpt, projection);
  events::LogWriter log(file, {.duration = events::Duration{plan.length}});
  Narrator narrator(projection, plan, log);
  read_timesteps(excerpt, [&](const Timestep& step) { narrator.tell(step); });
  const Tally tally = narrator.finish();
  file.commit();
  if (excerpt.duration && plan.length < *excerpt.duration)
    warn(fmt::format("the data ends after {}, short of --duration", clock_text(plan.length)));
  if (tally.trips_without_a_car > 0) {
    warn(fmt::format("{} trips have no car in the log, past the limit of {} cars at once",
                     tally.trips_without_a_car, events::most_cars));
  }
  return {file.name(), plan.length, projection.map(), projection.metres_per_tile(), plan.goals.size(), tally};
}

}  // namespace crosstown::sumo
