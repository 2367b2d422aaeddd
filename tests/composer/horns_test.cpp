#include "support/staged.hpp"

namespace crosstown::composer {
namespace {

using score::HornReason;

std::string jam_of(int cars, const std::string& state) {
  std::string lines;
  for (int id = 0; id < cars; ++id) lines += car_line(1.01, id, state);
  return lines;
}

auto honks(const std::string& events, const std::string& horns, double length = 60) {
  return compose(events, length, "horns: {" + horns + "}").notes(score::Layer::horn);
}

}  // namespace

TEST_CASE("horns: the most generous driver still honks when tailgating") {
  const auto notes = honks(jam_of(1, "held"), "generosity: 1");
  REQUIRE(!notes.empty());
  CHECK(notes[0].honk->reason == HornReason::tailgating);
  CHECK(notes[0].honk->car == CarId{0});
  CHECK(notes[0].cause->event_line == 2);
  CHECK(notes[0].frame - notes[0].cause->delay == Frames{48'480});
}

TEST_CASE("horns: the most generous driver honks after 8 s at a light, and not before") {
  const auto notes = honks(jam_of(1, "at_light"), "generosity: 1");
  REQUIRE(!notes.empty());
  CHECK(notes[0].honk->reason == HornReason::light);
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
    CHECK(honks(jam_of(20, state), "generosity: 0").at(0).honk->reason == HornReason::impatient);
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
  const auto notes = piece.notes(score::Layer::horn);
  for (const auto& note : notes) {
    REQUIRE(std::ranges::count_if(notes, [&](const auto& other) {
              return other.frame <= note.frame && note.frame <= other.frame + *other.length + other.fade_out;
            }) <= score::max_sounding_horns);
  }
  CHECK(!piece.all<score::Drop>().empty());
}

}  // namespace crosstown::composer
