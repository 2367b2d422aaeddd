#include "radar/radar_log.hpp"

#include "core/maths.hpp"
#include "core/text_formats.hpp"
#include "radar/run_key.hpp"

namespace crosstown::radar {

namespace {

double to_millionths(double value) { return as_fraction(share(value)); }

JsonLine& add_place(JsonLine& line, Slots slot) {
  return line.field("lap", slot / lap_slots)
      .field("slot", (slot % lap_slots).count)
      .field("angle", degrees_of(slot));
}

void write_beat(const Chart& chart, const Beat& beat, bool has_spawned, JsonLine& line) {
  const midi::SongNote& note = chart.note_of(beat);
  const Payload& payload = chart.payload_of(beat);
  line.field("track", chart.track_name(beat))
      .field("channel", note.channel + 1)
      .field("pitch", note.pitch)
      .field("velocity", note.velocity);
  if (payload.kind == Payload::Kind::label) line.field("payload", payload.label);
  else line.field("payload", ratio(payload.chance_for(note), percent(1)));
  const double radians = maths::two_pi * degrees_of(beat.slot) / 360;
  add_place(line, beat.slot)
      .field("x", to_millionths(maths::sin(radians)))
      .field("y", to_millionths(maths::cos(radians)))
      .field("spawned", has_spawned);
}

void write_shot(const Shot& shot, JsonLine& line) {
  add_place(line.field("enemy", shot.beat), shot.slot)
      .field("error", in_seconds(shot.error))
      .field("grade", shot.grade)
      .field("combo", shot.combo)
      .field("score", shot.score)
      .field("survivors", shot.survivors)
      .field("depth", as_fraction(shot.depth));
}

}  // namespace

void write_log(const std::string& title, const Chart& chart, const Run& run, SampleRate rate,
               ByteSink& sink) {
  JsonLine line;
  const auto begin = [&](std::string_view type, Micros time, Micros heard) -> JsonLine& {
    return line.begin(type).field("t", in_seconds(time)).field("frame", rate.frames(heard).count);
  };
  line.begin("header")
      .field("format", std::string("crosstown-radar"))
      .field("version", 1)
      .field("song", title);
  line.field("seed", run.attempt.seed)
      .field("skill", as_fraction(run.attempt.skill))
      .field("sample_rate", rate.hertz)
      .end(sink);
  for (int index = 0; index < std::ssize(chart.beats); ++index) {
    const Micros time = chart.note_of(chart.beats[index]).time;
    write_beat(chart, chart.beats[index], std::ranges::binary_search(run.enemies, index),
               begin("beat", time, time).field("id", index));
    line.end(sink);
  }
  for (const midi::Marker& marker : chart.song.markers) {
    const Micros time = chart.song.tempo.time_at(marker.start);
    begin("marker", time, time).field("label", marker.text).end(sink);
  }
  for (const Shot& shot : run.shots) {
    write_shot(shot, begin(shot.is_hit() ? "hit" : "miss", shot.due, shot.time()));
    line.end(sink);
  }
  for (const Stray& stray : run.strays)
    begin("stray", stray.time, stray.time)
        .field("score", stray.score)
        .field("depth", as_fraction(stray.depth))
        .end(sink);
  const std::int64_t misses = run.grades[Grade::miss];
  line.begin("summary").field("beats", chart.beats.size()).field("enemies", run.enemies.size());
  line.field("hits", std::ssize(run.shots) - misses)
      .field("misses", misses)
      .field("best_combo", run.best_combo)
      .field("score", run.score);
  if (run.ran_out_of_laps) line.field("reason", run.reason());
  line.field("ending", run.ending())
      .field("end", in_seconds(run.end))
      .field("key", RunKey::of(chart, run).text())
      .end(sink);
}

}  // namespace crosstown::radar
