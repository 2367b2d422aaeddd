#include "report/report_page.hpp"

#include <fmt/format.h>

#include "core/numbers.hpp"
#include "events/event_log.hpp"
#include "report/outline.hpp"

namespace crosstown::report {

ReportPage::ReportPage(const std::string& title, const ReportFacts& facts, ByteSink& file)
    : page_(
          "report", title,
          {"transport.js", "report_data.js", "report_city.js", "report_map.js", "report_score.js",
           "report_form.js", "report_calls.js", "report_reasons.js", "report_layout.js", "report_diagram.js",
           "report_tracks.js", "report_time_tracks.js", "report_note_tracks.js", "report_level_tracks.js",
           "report_rows.js", "report_timeline.js", "report_panel.js", "report.js"},
          file),
      timing_(page_, title, facts.seed, facts.rate, facts.layers),
      voices_(facts.rate.frames(trace_step)) {
  const auto& states = enum_names<events::CarState>;
  // The seed is text, since a script's numbers cannot hold every one.
  line_.begin("facts")
      .field("description", facts.description)
      .field("seed", fmt::to_string(facts.seed))
      .field("width", facts.map.width)
      .field("height", facts.map.height)
      .field("train_length", ratio(facts.train_length, events::one_tile))
      .field("car_states", std::vector<std::string>(states.begin(), states.end()))
      .end(page_);
  for (const auto& layer : facts.layers) {
    const score::Look& look = layer->look;
    line_.begin("layer")
        .field("name", layer->name)
        .field("height", look.height)
        .field("colour", std::string(look.colour));
    line_.field("reason", std::string(look.reason)).field("group_reason", std::string(look.group_reason));
    line_.field("sets_groove", layer->bearing.sets_groove).end(page_);
  }
}

void ReportPage::add_outline(const std::string& name, const composer::Composition& composition) {
  write_outline(name, composition, page_);
}

// Each event lies inside a line of the page's own, since some share their type with a line of the timing log.
void ReportPage::hear(const events::Event& event) {
  if (const auto* car = event.as<events::Car>()) return add_car(*car, event.time);
  events::Event shown = event;
  if (const auto* upgrade = event.as<events::Upgrade>())
    shown.what = events::Upgrade{upgrade->kind, upgrade->at, upgrade->to_x.value_or(upgrade->at.x),
                                 upgrade->to_y.value_or(upgrade->at.y)};
  StringSink told;
  events::describe(shown, line_).end(told);
  page_.write(
      fmt::format("{{\"type\":\"event\",\"line\":{},\"event\":{}}}\n", event.line, trimmed(told.text)));
}

void ReportPage::play(const score::Cue& cue) {
  timing_.play(cue);
  voices_.play(cue);
}

// A row is the milliseconds since the last, the id, group and state, and the place in twentieths of a tile.
void ReportPage::add_car(const events::Car& car, Micros time) {
  constexpr std::size_t numbers_a_line = 6000;
  const auto twentieths = [](events::MilliTiles place) {
    return nearest_whole(20 * ratio(place, events::one_tile));
  };
  const std::int64_t milliseconds = time / (one_second / 1000);
  car_rows_.insert(car_rows_.end(), {milliseconds - std::exchange(last_car_milliseconds_, milliseconds),
                                     car.id.value, car.group.value, static_cast<int>(car.state),
                                     twentieths(car.at.x), twentieths(car.at.y)});
  if (car_rows_.size() >= numbers_a_line) write_cars();
}

void ReportPage::write_cars() {
  line_.begin("cars").field("rows", car_rows_).end(page_);
  car_rows_.clear();
}

void ReportPage::finish(const score::Summary& summary, const std::vector<std::optional<double>>& lufs,
                        const MeterTraces& meters, const Link& audio) {
  write_cars();
  for (const MeterTrace& meter : meters) {
    if (std::ranges::max(meter.levels) == MeterTrace::silence) continue;
    line_.begin("strip")
        .field("name", meter.name)
        .field("levels", meter.levels)
        .field("reductions", meter.reductions)
        .end(page_);
  }
  line_.begin("traces")
      .field("step", in_seconds(trace_step))
      .field("voices", voices_.peaks(summary.length))
      .field("lufs", lufs)
      .end(page_);
  timing_.finish(summary);
  page_.finish(audio);
}

}  // namespace crosstown::report
