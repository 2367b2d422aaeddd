#include <cmath>
#include <set>

#include "support/staged.hpp"

namespace crosstown::composer {
namespace {

std::string stream_of(int cars, double speed = 2) {
  std::string lines;
  for (int id = 0; id < cars; ++id) lines += car_line(0, id, "full_speed", 17.5 + 0.1 * id, speed);
  return lines;
}

std::string train_line(double time, double speed, const std::string& state = "cruising") {
  return line(time, "train", fmt::format("'id':1,'state':'{}','x':18,'y':10,'speed':{}", state, speed));
}

}  // namespace

TEST_CASE("engines: a moving car has an unpitched loop with tremolo until it parks, and half run reversed") {
  const Piece piece = compose(stream_of(10) + car_line(5, 0, "parked"), 10);
  const auto notes = piece.notes("engine");
  REQUIRE(notes.size() == 10);
  CHECK(std::ranges::count(notes, true, &score::Note::reverse) == 5);
  for (const auto& note : notes) CHECK((!note.pitch && !note.length && note.tremolo.depth > 0));
  const auto release = piece.all<score::Release>().at(0);
  CHECK(release.id == notes[0].id);
  CHECK(release.second() == doctest::Approx(5.1).epsilon(0.03));
}

TEST_CASE("engines: they rise with speed") {
  const Piece piece = compose(stream_of(1, 0.5) + car_line(3, 0, "full_speed", 17.5, 2), 5);
  CHECK(piece.all<score::Ramp>().back().cents > piece.notes("engine").at(0).cents + 200);
  CHECK(piece.all<score::Ramp>().back().gain > piece.notes("engine").at(0).gain);
}

TEST_CASE("engines: the nearest cars get voices, and the rest a wash that grows with them") {
  const auto wash_gain = [](int cars) {
    const Piece piece = compose(stream_of(cars), 10, "engines: {voices: 4}");
    const auto notes = piece.notes("engine");
    REQUIRE(notes.size() == 6);
    for (const auto& note : notes) CHECK((note.sound == &sounds::road_wash || std::abs(note.pan) < 0.02));
    return piece.all<score::Ramp>().back().gain;
  };
  CHECK(wash_gain(100) > 2 * wash_gain(8));
}

TEST_CASE("engines: cars can hum chord tones, in equal or just intonation, and glide to a new chord") {
  for (const bool is_just : {false, true}) {
    const Piece piece = compose(
        stream_of(10), 100, fmt::format("common_tones: 1, engines: {{hum: {}}}", is_just ? "just" : "equal"));
    const auto notes = piece.notes("engine");
    CHECK(notes.size() > 10);
    CHECK(notes.back().portamento.from_cents != 0);
    for (const auto& note : notes) {
      const theory::Scale scale = piece.harmony_at(note.frame).scale;
      REQUIRE(scale.contains(*note.pitch));
      CHECK(note.cents == (is_just ? theory::just_cents(*note.pitch, scale.root()) : 0));
    }
  }
  CHECK(theory::just_cents(64, theory::PitchClass(0)) == doctest::Approx(-13.686).epsilon(0.001));
}

TEST_CASE("trains: their tempo follows their speed") {
  const Piece piece = compose(train_line(0, 3) + train_line(20, 1.5) + train_line(40, 0) + train_line(50, 3) +
                                  train_line(60, 3, "gone"),
                              70);
  CHECK(piece.notes("train", 0, 20).size() == 48);
  CHECK(piece.notes("train", 20, 40).size() == 24);
  CHECK(piece.notes("train", 40, 50).empty());
  CHECK(piece.notes("train", 50, 60).size() == 24);
  CHECK(piece.notes("train", 60).empty());
}

TEST_CASE("warnings: they tick while a timer runs, faster as it fills") {
  std::string events = busy_destination(0, 0);
  for (const auto& [time, fill] : {std::pair{10, 0.1}, {20, 0.3}, {30, 0.6}, {40, 0.9}, {50, 0.0}})
    events += line(time, "warning", fmt::format("'destination':0,'fill':{}", fill));
  const Piece piece = compose(events, 60);
  std::vector<std::size_t> ticks;
  for (int from = 0; from < 60; from += 10) ticks.push_back(piece.notes("warning", from, from + 10).size());
  CHECK(ticks == std::vector<std::size_t>{0, 6, 12, 24, 48, 0});
}

}  // namespace crosstown::composer
