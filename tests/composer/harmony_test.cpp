#include <map>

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
      compose(events, 60, "chord_changes: {destination: 1, connection: 1, day: 1}").all<HarmonyChange>();
  REQUIRE(changes.size() == 4);
  CHECK(changes[1].cause == score::HarmonyCause::destination);
  CHECK(changes[1].beat == one_bar * 5);
  CHECK(changes[2].cause == score::HarmonyCause::connection);
  CHECK(changes[2].beat == one_bar * 10);
  CHECK(changes[3].cause == score::HarmonyCause::day);
  CHECK(compose(events, 40, "chord_changes: {destination: 0, connection: 0}").all<HarmonyChange>().size() ==
        1);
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
    if (!note.pitch) continue;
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

}  // namespace crosstown::composer
