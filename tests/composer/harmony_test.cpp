#include <cmath>
#include <map>
#include <set>

#include "support/staged.hpp"

namespace crosstown::composer {

using score::HarmonyChange;
using score::Outcome;

TEST_CASE("harmony: in a game, every change keeps its common tones and every note is in the scale") {
  const Piece piece = compose_game("los-angeles", {"duration=10m"});
  const auto changes = piece.all<HarmonyChange>();
  REQUIRE(changes.size() > 15);
  for (std::size_t i = 1; i < changes.size(); ++i) {
    CHECK(changes[i].scale.name().find("Locrian") == std::string::npos);
    if (!changes[i].search) continue;
    CHECK(changes[i].outcome == Outcome::found);
    CHECK(changes[i].scale.tones().common_with(changes[i - 1].scale.tones()) >= changes[i].search->asked);
  }
  auto change = changes.begin();
  for (const auto& note : piece.all<score::Note>()) {
    while (change + 1 != changes.end() && change[1].frame <= note.frame) ++change;
    if (note.pitch) REQUIRE(change->scale.contains(*note.pitch));
  }
}

TEST_CASE("harmony: with no events at all, the chord still changes within a minute") {
  for (const int tempo : {20, 72, 300}) {
    const auto changes = compose("", 60, fmt::format("tempo: {}", tempo)).all<HarmonyChange>();
    REQUIRE(changes.size() > 1);
    CHECK(changes[1].outcome == Outcome::found);
  }
}

TEST_CASE("harmony: each occasion brings a change on the next bar line, with a rest between") {
  const std::string events = line(14, "destination", "'id':0,'x':1,'y':1") +
                             line(18, "connection", "'x':1,'y':1") + line(31, "connection", "'x':1,'y':1") +
                             line(48, "hour", "'day':1,'hour':0");
  const auto changes =
      compose(events, 60, "cadence: none, chord_changes: {destination: 1, connection: 1, day: 1}")
          .all<HarmonyChange>();
  REQUIRE(changes.size() == 4);
  CHECK(changes[1].cause == "destination");
  CHECK(changes[1].beat == beats(4) * 5);
  CHECK(changes[2].cause == "connection");
  CHECK(changes[2].beat == beats(4) * 10);
  CHECK(changes[3].cause == "day");
  CHECK(compose(events, 40, "cadence: none, chord_changes: {destination: 0, connection: 0}")
            .all<HarmonyChange>()
            .size() == 1);
}

TEST_CASE("harmony: common tones start one under the groups, and fall to one") {
  const auto changes =
      compose(line(60, "hour", "'week':2,'hour':0") + line(120, "hour", "'week':30,'hour':0"), 200)
          .all<HarmonyChange>();
  std::vector<int> asked;
  for (const auto& change : changes) {
    if (change.search && (asked.empty() || asked.back() != change.search->asked))
      asked.push_back(change.search->asked);
  }
  CHECK(asked == std::vector{4, 3, 1});
}

TEST_CASE("harmony: a search that cannot succeed logs a timeout and keeps the scale") {
  const auto changes = compose("", 60, "common_tones: 9").all<HarmonyChange>();
  REQUIRE(changes.size() > 1);
  CHECK(changes[1].outcome == Outcome::timeout);
  CHECK(changes[1].scale == changes[0].scale);
  CHECK(changes[1].search->attempts == 100);
}

TEST_CASE("harmony: notes left ringing outside a new scale fade within a second") {
  const Piece piece = compose(busy_destination(0, 6), 600, "qualities: all, common_tones: 2");
  std::map<score::NoteId, Frames> faded_by;
  for (const auto& release : piece.all<score::Release>()) faded_by[release.id] = release.frame + release.fade;
  const auto changes = piece.all<HarmonyChange>();
  int outside = 0;
  for (const auto& note : piece.all<score::Note>()) {
    if (!note.pitch || !note.length) continue;
    const Frames planned_end = note.frame + *note.length + note.fade_out;
    for (const auto& change : changes) {
      if (change.frame <= note.frame || change.frame >= planned_end || change.scale.contains(*note.pitch))
        continue;
      ++outside;
      CHECK((faded_by.contains(note.id) ? faded_by[note.id] : planned_end) <= change.frame + Frames{48'000});
    }
  }
  CHECK(outside > 10);
}

TEST_CASE("harmony: a city can ask for exactly N tones, and define a quality of its own") {
  const auto changes = compose("", 400,
                               "cadence: none, common_tones: 2, exact_tones: true, longest_chord: 10, "
                               "qualities: {name: Open, intervals: [0, 2, 5, 7]}")
                           .all<HarmonyChange>();
  REQUIRE(changes.size() > 20);
  for (std::size_t i = 1; i < changes.size(); ++i) {
    CHECK(changes[i].scale.name().ends_with(" Open"));
    CHECK(changes[i].scale.tones().common_with(changes[i - 1].scale.tones()) == 2);
  }
}

TEST_CASE("harmony: with ten groups and five tones, the chord still changes within a minute") {
  for (int seed = 1; seed <= 5; ++seed) {
    const Piece piece = compose_game(
        "los-angeles",
        {"duration=1m", "map.groups=10", "music.qualities=Penta Chromodal", fmt::format("seed={}", seed)});
    CHECK(piece.all<HarmonyChange>().at(1).outcome == Outcome::found);
  }
}

TEST_CASE("harmony: tension caps how rough a voicing may be") {
  const auto roughest = [](const std::string& tension) {
    const auto changes =
        compose("", 900, "qualities: all, common_tones: 3, longest_chord: 5, tension: " + tension)
            .all<HarmonyChange>();
    double most = 0;
    for (const auto& change : changes) {
      if (change.outcome == Outcome::found)
        most = std::max(most, theory::roughness(change.window, change.scale.root()));
    }
    return most;
  };
  CHECK(roughest("1") > 2 * 0.08);
  CHECK(roughest("0.08") <= 0.08);
}

TEST_CASE("harmony: the end of a week may transpose") {
  const auto changes = compose(hour_line(5, 1), 20, "cadence: none, week_transposes: 1").all<HarmonyChange>();
  REQUIRE(changes.size() == 2);
  CHECK(changes[1].outcome == Outcome::transposed);
  const int step = changes[1].window[0] - changes[0].window[0];
  CHECK(step != 0);
  CHECK(changes[1].scale == changes[0].scale.transposed(step));
  CHECK(compose(hour_line(5, 1), 10, "cadence: none, week_transposes: 0").all<HarmonyChange>().size() == 1);
}

TEST_CASE("harmony: the scale carries over nightfall, and the next search looks in the night's bucket") {
  const auto changes =
      compose(line(5, "night", "'on':true"), 60,
              "cadence: none, qualities: {day: Lydian, night: Dorian}, effects: {night_lift: false}")
          .all<HarmonyChange>();
  REQUIRE(changes.size() == 2);
  CHECK(changes[0].scale.name().ends_with("Lydian"));
  CHECK(changes[1].second() > 40);
  CHECK(changes[1].scale.name().ends_with("Dorian"));
}

TEST_CASE("harmony: night lifts what sounds by 27/16 and brings in echo, and the network goes on as by day") {
  const std::string events = busy_destination(0, 30);
  const Piece day = compose(events, 200);
  const Piece night =
      compose(events + line(10, "night", "'on':true") + line(150, "night", "'on':false"), 200);
  CHECK(night.harmony_at(SampleRate{}.frames(seconds(11))).outcome == Outcome::transposed);
  for (const int second : {11, 70, 140, 160, 199}) {
    const Frames frame = SampleRate{}.frames(seconds(second));
    CHECK(night.harmony_at(frame).scale == day.harmony_at(frame).scale.transposed(second < 150 ? 9 : 0));
  }
  const auto by_day = day.notes("pulse", 11, 150);
  const auto by_night = night.notes("pulse", 11, 150);
  REQUIRE(by_night.size() == by_day.size());
  for (std::size_t i = 0; i < by_day.size(); ++i)
    REQUIRE(100 * (*by_night[i].pitch - *by_day[i].pitch) + by_night[i].cents ==
            doctest::Approx(1200 * std::log2(27.0 / 16)));
  const auto effects = night.all<score::Effects>();
  REQUIRE(effects.size() == 2);
  CHECK(effects[0].echo == 1);
  CHECK(effects[1].echo == 0);
}

TEST_CASE("harmony: the low register takes only roots, or fifths if the voicing allows") {
  for (const bool fifths : {false, true}) {
    const Piece piece =
        compose(busy_destination(0, 30), 400,
                fmt::format("qualities: {{name: Dorian, low_fifths: {}}}, pulses: {{rungs: -5}}", fifths));
    std::set<int> intervals;
    for (const auto& note : piece.all<score::Note>()) {
      if (note.pitch && *note.pitch < theory::lowest_voice)
        intervals.insert(
            theory::PitchClass(*note.pitch - piece.harmony_at(note.frame).scale.root().number()).number());
    }
    CHECK(intervals == (fifths ? std::set{0, 7} : std::set{0}));
  }
}

}  // namespace crosstown::composer
