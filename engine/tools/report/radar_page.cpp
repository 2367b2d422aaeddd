#include "report/radar_page.hpp"

#include "core/limits.hpp"
#include "core/text_formats.hpp"
#include "radar/radar_log.hpp"
#include "radar/run_key.hpp"
#include "radar/standings.hpp"

namespace crosstown::report {

namespace {

/// The beam turns evenly between these points, so there is one for each change of pace.
void write_beam(const RadarStory& story, Page& page) {
  constexpr Micros rounding{2};
  const radar::Slots last = radar::lap_slots * (story.chart.laps() + radar::spare_laps + 1);
  JsonLine line;
  Micros time;
  Micros pace{-1000};
  for (radar::Slots slot; slot <= last; slot += radar::Slots{1}) {
    const Micros next = story.chart.time_of(slot + radar::Slots{1});
    if (std::abs((next - time - pace).count) > rounding.count || slot == last) {
      line.begin("beam").field("t", in_seconds(time)).field("slot", slot.count).end(page);
      pace = next - time;
    }
    time = next;
  }
}

void write_standings(const radar::Run& run, Page& page) {
  JsonLine line;
  for (const radar::Standing& standing : radar::standings(run)) {
    line.begin("standing").field("t", in_seconds(standing.from)).field("score", standing.score);
    line.field("combo", standing.combo).field("survivors", standing.survivors);
    line.field("depth", as_fraction(standing.depth)).end(page);
  }
}

// Times are whole microseconds, so that the page judges exactly as the program does.
void write_charts(const RadarStory& story, Page& page) {
  const radar::Chart& chart = story.chart;
  std::vector<std::int64_t> times;
  for (radar::Slots slot; slot < radar::lap_slots * (chart.laps() + radar::spare_laps);
       slot += radar::Slots{1}) {
    if (chart.time_of(slot) <= limits::audio_length + limits::tail)
      times.push_back(chart.time_of(slot).count);
  }
  JsonLine line;
  line.begin("game").field("times", times).field("audio", url_text(story.song_audio));
  line.field("audio_name", story.song_audio).field("is_automatic", !story.run.attempt.fired);
  line.field("hue", story.look.hue)
      .field("backdrop", story.look.backdrop)
      .field("reason", story.run.reason())
      .end(page);
  for (const radar::Difficulty difficulty : radar::all_difficulties) {
    const radar::Attempt attempt{.seed = story.run.attempt.seed, .difficulty = difficulty};
    line.begin("chart").field("difficulty", difficulty).field("enemies", radar::play(chart, attempt).enemies);
    line.field("key", radar::RunKey{radar::fingerprint(chart.song), attempt, 0, chart.tracks}.text())
        .end(page);
  }
}

}  // namespace

void write_radar_page(const std::string& title, const RadarStory& story, ByteSink& file) {
  Page page("radar", title,
            {"transport.js", "radar_look.js", "radar_scope.js", "radar_judge.js", "radar_clock.js",
             "radar_board.js", "radar.js", "radar_play.js"},
            file);
  radar::write_log(title, story.chart, story.run, {}, page);
  write_beam(story, page);
  write_standings(story.run, page);
  write_charts(story, page);
  JsonLine line;
  for (const radar::LapFigures& row : story.survey.laps) {
    line.begin("lap")
        .field("lap", row.lap)
        .field("t", in_seconds(row.start))
        .field("beats", row.beats)
        .field("enemies", row.enemies)
        .field("rate", row.enemies_per_second)
        .field("hit", row.hit_rate)
        .field("survivors", row.survivors)
        .field("depth", row.depth)
        .field("sunk", row.sunk)
        .end(page);
  }
  // As text, since a script's numbers cannot hold every seed.
  line.begin("survey")
      .field("seed", fmt::to_string(story.run.attempt.seed))
      .field("runs", story.survey.runs)
      .field("length", in_seconds(story.length))
      .end(page);
  page.finish(story.audio);
}

}  // namespace crosstown::report
