#include <map>

#include "radar/charts.hpp"
#include "radar/run_key.hpp"
#include "radar/standings.hpp"
#include "radar/survey.hpp"

namespace crosstown::radar {

TEST_CASE("run: spawn rates match payloads over many seeds, and a chord spawns as one note does") {
  const std::string file = midi_file({steady_notes(100, 48, 70), steady_notes(100, 48, 70)});
  const std::map<std::string, int> rates{{"0", 0},         {"12", 12},   {"50", 50}, {"pitch", 60},
                                         {"velocity", 70}, {"100", 100}, {"expl", 0}};
  for (const auto& [payload, rate] : rates) {
    const Chart chart = chart_of(file, {"all.payload=" + payload});
    double mean = 0;
    for (Seed seed = 0; seed < 400; ++seed)
      mean += static_cast<double>(play(chart, {seed}).enemies.size()) / 400;
    CHECK(std::abs(mean - rate) < 0.8);
  }
}

TEST_CASE("run: skill 1 misses nothing and surfaces, and skill 0 hits nothing and sinks") {
  for (const int notes : {1, 20, 500}) {
    const Chart chart = chart_of(midi_file({steady_notes(notes, 24)}));
    const Run best = play(chart, {3, whole_share});
    CHECK(best.grades[Grade::perfect] == notes);
    CHECK(best.best_combo == notes);
    CHECK((!best.has_sunk && best.shots.back().depth == Share{}));
    const Run worst = play(chart, {3, Share{}});
    CHECK(worst.grades[Grade::miss] == std::ssize(worst.shots));
    CHECK((worst.has_sunk && worst.score == 0));
  }
  CHECK(play(chart_of(midi_file({steady_notes(12, 96)})), {1, whole_share}).score == 10 * 300 + 2 * 600);
}

TEST_CASE("run: a missed enemy comes round a lap later, hits lift, and misses drag") {
  const Run run = play(chart_of(midi_file({steady_notes(200, 48)})), {5, percent(65)});
  std::map<int, Slots> waiting;
  Share depth = starting_depth;
  for (const Shot& shot : run.shots) {
    if (waiting.contains(shot.beat)) CHECK(shot.slot == waiting[shot.beat]);
    waiting.erase(shot.beat);
    if (!shot.is_hit()) waiting[shot.beat] = shot.slot + lap_slots;
    CHECK(shot.is_hit() == (std::abs(in_seconds(shot.error)) <= 0.09));
    CHECK(shot.is_hit() == (shot.depth < std::exchange(depth, shot.depth)));
    CHECK(shot.survivors == std::ssize(waiting));
  }
  CHECK(run.grades[Grade::miss] > 20);
}

TEST_CASE("run: standings follow hits, strays and misses in the order that they were judged") {
  // The enemies are at 0, 1 and 2 s. The second is hit early, with a stray behind, and the third is missed.
  const Chart chart = chart_of(midi_file({steady_notes(3, 192)}));
  const std::vector fired{seconds(0), seconds(0.5), seconds(0.96), seconds(0.98), seconds(2.1), seconds(10)};
  using Row = std::tuple<double, std::int64_t, int, int>;
  std::vector<Row> rows;
  for (const Standing& standing : standings(play(chart, {.fired = fired})))
    rows.emplace_back(in_seconds(standing.from), standing.score, standing.combo, standing.survivors);
  CHECK(rows == std::vector<Row>{{0, 0, 0, 0},
                                 {0, 300, 1, 0},
                                 {0.5, 200, 0, 0},
                                 {1, 400, 1, 0},
                                 {1, 300, 0, 0},
                                 {2, 300, 0, 1},
                                 {2.1, 200, 0, 1},
                                 {10, 500, 1, 0}});
}

TEST_CASE("run: the survey finds a dense lap harder, and less skill sinks more often") {
  MidiTrack track = steady_notes(16, 96);
  for (int slot = 0; slot < 64; ++slot) track.note(1536 + 24 * slot);
  const Chart chart = chart_of(midi_file({track}));
  const Survey fair = survey(chart, {1, percent(70)}, 100);
  CHECK(fair.laps[0].enemies_per_second == 2);
  CHECK(fair.laps[1].enemies_per_second == 8);
  CHECK(*fair.laps[1].hit_rate < *fair.laps[0].hit_rate - 0.1);
  CHECK(survey(chart, {1, percent(50)}, 100).sunk > fair.sunk + 0.5);
}

TEST_CASE("key: it replays a run with its tracks, and any slip in it is noticed") {
  const Chart chart =
      chart_of(midi_file({steady_notes(90, 48), MidiTrack().note(24, 40)}),
               {"low={pitch: [0..45, 47], payload: expl}", "rest={channel: 1, payload: 62.5}"});
  const Run run = play(chart, {~Seed{0}, percent(71)});
  const std::string text = RunKey::of(chart, run).text();
  const RunKey key = RunKey::parse(text);
  CHECK(key.text() == text);
  CHECK(play(Chart(chart.song, key.tracks), key.attempt).score == run.score);
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    std::string slipped = text;
    slipped[at] = text[at] == 'x' ? 'y' : 'x';
    check_has(error_of([&] { RunKey::parse(slipped); }), "not a whole key");
    check_has(error_of([&] { RunKey::parse(text.substr(0, at)); }), "not a whole key");
  }
}

// Users keep keys, so a change to the rules of play must not reach this one.
TEST_CASE("key: one of version 1 still earns its score") {
  const RunKey key = RunKey::parse("Afio9EkHpAT0-gIARYZB");
  const Chart chart(midi::read_song(midi_file({steady_notes(300, 24)})), key.tracks);
  CHECK(key.song == fingerprint(chart.song));
  CHECK(play(chart, key.attempt).score == key.score);
  CHECK(key.score > 0);
}

}  // namespace crosstown::radar
