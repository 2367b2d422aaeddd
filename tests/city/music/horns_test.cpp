#include "support/staged.hpp"

namespace crosstown::composer {
namespace {

using city::HornReason;

std::string jam_of(int cars, const std::string& state) {
  std::string lines;
  for (int id = 0; id < cars; ++id) lines += car_line(1.01, id, state);
  return lines;
}

auto honks(const std::string& events, const std::string& horns, double length = 60) {
  return compose(events, length, "horns: {" + horns + "}").notes("horn");
}

}  // namespace

TEST_CASE("horns: the most generous driver still honks when tailgating") {
  const auto notes = honks(jam_of(1, "held"), "generosity: 1");
  REQUIRE(!notes.empty());
  CHECK(score::annotation_of<city::Honk>(notes[0])->reason == HornReason::tailgating);
  CHECK(score::annotation_of<city::Honk>(notes[0])->car == events::CarId{0});
  CHECK(notes[0].cause->event_line == 2);
  CHECK(notes[0].frame - notes[0].cause->delay == Frames{48'480});
}

TEST_CASE("horns: the most generous driver honks after 8 s at a light, and not before") {
  const auto notes = honks(jam_of(1, "at_light"), "generosity: 1");
  REQUIRE(!notes.empty());
  CHECK(score::annotation_of<city::Honk>(notes[0])->reason == HornReason::light);
  CHECK(notes[0].second() > 9.01);
  CHECK(notes[0].second() < 9.5);
}

TEST_CASE("horns: the least generous driver is quiet when parked, at full speed or nearly there") {
  for (const char* state : {"parked", "full_speed", "nearly_there"})
    CHECK(honks(jam_of(20, state), "generosity: 0").empty());
}

TEST_CASE("horns: any other driver rolls against their generosity") {
  for (const char* state : {"driving", "at_junction"}) {
    CHECK(honks(jam_of(20, state), "generosity: 1").empty());
    CHECK(score::annotation_of<city::Honk>(honks(jam_of(20, state), "generosity: 0").at(0))->reason ==
          HornReason::impatient);
  }
}

TEST_CASE("horns: they wait for the grid, and are 10 to 30 cents off") {
  const auto notes = honks(jam_of(200, "held"), "grid: 1/3");
  CHECK(notes.size() > 10);
  CHECK(notes.size() < 60);
  for (const auto& note : notes) {
    CHECK(note.beat % (one_beat / 3) == BeatTicks{});
    CHECK(std::abs(note.cents) >= 10);
    CHECK(std::abs(note.cents) <= 30);
  }
}

TEST_CASE("horns: a driver rests between honks, and a city can have none") {
  CHECK(honks(jam_of(1, "held"), "driver_rest: 20").size() == 3);
  CHECK(honks(jam_of(9, "held"), "enabled: false").empty());
}

TEST_CASE("horns: a tenth horn at once is dropped") {
  const Piece piece =
      compose(jam_of(50, "at_light"), 12, "tempo: 300, horns: {rest: 0, driver_rest: 0, grid: 1/8}");
  const auto notes = piece.notes("horn");
  for (const auto& note : notes) {
    REQUIRE(std::ranges::count_if(notes, [&](const auto& other) {
              return other.frame <= note.frame && note.frame <= other.frame + *other.length + other.fade_out;
            }) <= layer("horn")->voices.most_voices);
  }
  CHECK(!piece.all<score::Drop>().empty());
}

TEST_CASE("horns: nobody honks during a pause, and the pause does not count as waiting") {
  const auto notes = honks(
      jam_of(1, "at_light") + line(2, "speed", "'speed':'paused'") + line(22, "speed", "'speed':'normal'"),
      "generosity: 1");
  CHECK(notes.at(0).second() == doctest::Approx(29.2).epsilon(0.01));
}

TEST_CASE("horns: a tune is in the major key of the mode, and follows a change of chord") {
  const Piece piece =
      compose(jam_of(1, "held"), 200,
              "qualities: {name: Major, omit: Locrian}, longest_chord: 5, "
              "horns: {driver_rest: 0, rest: 0, tune: {chance: 1, notes: [G3, C4, E4], steps: 3}}");
  const auto notes = piece.notes("horn");
  REQUIRE(notes.size() > 60);
  int changes_in_mid_tune = 0;
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const theory::PitchClass tonic = piece.harmony_at(notes[i].frame).scale.parent_major();
    CHECK(theory::PitchClass(*notes[i].pitch) == tonic + std::array{7, 0, 4}[i % 3]);
    if (i % 3 > 0 && piece.harmony_at(notes[i - 1].frame).scale.parent_major() != tonic)
      ++changes_in_mid_tune;
  }
  CHECK(changes_in_mid_tune > 2);
}

TEST_CASE("horns: a honk tells of the patience that was in force, so that a report can") {
  const auto notes =
      honks(jam_of(1, "held") + line(30, "set", "'key':'music.horns.patience','value':3"), "patience: 1");
  REQUIRE(notes.size() > 1);
  CHECK(score::annotation_of<city::Honk>(notes.front())->patience == seconds(1));
  CHECK(score::annotation_of<city::Honk>(notes.back())->patience == seconds(3));
}

}  // namespace crosstown::composer
