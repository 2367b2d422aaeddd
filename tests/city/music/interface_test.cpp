#include "core/limits.hpp"
#include "support/staged.hpp"

namespace crosstown::composer {
namespace {

std::string screen_line(double time, const std::string& name) {
  return line(time, "screen", "'name':'" + name + "'");
}

std::string camera_line(double time, double x, double width, const std::string& move) {
  return line(time, "camera",
              fmt::format("'x':{},'y':10,'width':{},'height':10,'move':'{}'", x, width, move));
}

}  // namespace

TEST_CASE("interface: road drawing waits for the grid, one tap a step") {
  std::string events;
  for (int piece = 0; piece < 40; ++piece)
    events += line(1.01 + 0.05 * piece, "road", "'x':1,'y':1,'to_x':2,'to_y':1");
  const auto notes = compose(events, 5).notes("ui");
  REQUIRE(notes.size() == 11);
  for (std::size_t i = 1; i < notes.size(); ++i)
    CHECK(notes[i].beat == notes[0].beat + beats(0.25) * static_cast<int>(i));
  CHECK(notes[0].beat == beats(1.25));
}

TEST_CASE("interface: a dragged motorway sounds at once, wobbles, and rises as it stretches") {
  const auto notes = compose(line(1.01, "drag", "'x':1,'y':1,'to_x':2,'to_y':1") +
                                 line(1.31, "drag", "'x':1,'y':1,'to_x':14,'to_y':1"),
                             5)
                         .notes("ui");
  REQUIRE(notes.size() == 2);
  CHECK(notes[0].cause->delay < Frames{10});
  CHECK(notes[0].vibrato.cents > 50);
  CHECK(notes[0].vibrato.settling > Micros{});
  CHECK(notes[1].pitch > notes[0].pitch);
}

TEST_CASE("interface: buildings, upgrades and menus chime in key") {
  const Piece piece =
      compose(line(2, "house", "'id':0,'x':1,'y':1") + line(4, "destination", "'id':0,'x':2,'y':1") +
                  line(6, "expansion", "'destination':0") + line(8, "upgrade", "'kind':'light','x':1,'y':1") +
                  line(10, "pick", "'kind':'bridge'") + screen_line(12, "menu"),
              14);
  for (int second = 2; second <= 12; second += 2)
    CHECK_MESSAGE(!piece.notes("ui", second, second + 0.3).empty(), second);
  for (const auto& note : piece.notes("ui")) CHECK(piece.harmony_at(note.frame).scale.contains(*note.pitch));
}

TEST_CASE(
    "interface: screens and game over play chords with bend, vibrato, tremolo and some reversed notes") {
  const Piece piece = compose(screen_line(2, "week_end") + screen_line(6, "game") + screen_line(10, "menu") +
                                  line(14, "end", "'reason':'game_over'"),
                              20, "cadence: none");
  for (int second = 2; second <= 14; second += 4) CHECK(piece.notes("chord", second, second + 1).size() == 6);
  const auto notes = piece.notes("chord");
  for (const auto& note : notes)
    CHECK((note.portamento.from_cents != 0 && note.vibrato.cents > 0 && note.tremolo.depth > 0));
  const auto reversed = std::ranges::count(notes, true, &score::Note::reverse);
  CHECK((reversed > 2 && reversed < 16));
  CHECK(piece.summary.length < SampleRate{}.frames(seconds(14) + limits::tail));
}

TEST_CASE("camera: a placed sound is panned by it, and fades off screen") {
  const auto chime = [](double camera_x) {
    return compose(camera_line(0, camera_x, 10, "pan") + line(1, "house", "'id':0,'x':20,'y':10"), 3)
        .notes("ui")
        .at(0);
  };
  CHECK(chime(20).pan == 0);
  CHECK(chime(17).pan > 0.4);
  CHECK(chime(23).pan < -0.4);
  CHECK(chime(17).gain == chime(20).gain);
  CHECK(chime(5).gain < chime(20).gain / 10);
}

TEST_CASE("effects: filters soften editing and the week-end screen") {
  std::vector<double> cutoffs;
  const Piece piece = compose(line(1, "edit", "'on':true") + screen_line(2, "week_end") +
                                  screen_line(3, "game") + line(4, "edit", "'on':false"),
                              5);
  for (const auto& effects : piece.all<score::Effects>()) cutoffs.push_back(effects.low_pass_hertz);
  CHECK(cutoffs == std::vector<double>{2400, 1000, 2400, 20'000});
}

TEST_CASE("effects: zooming, pausing, menus and falling trees bend the mix, and panning does not") {
  const auto bends =
      compose(camera_line(2, 5, 10, "zoom") + line(4, "speed", "'speed':'paused'") + screen_line(6, "menu") +
                  line(8, "tree", "'x':1,'y':1") + camera_line(10, 9, 10, "pan"),
              12)
          .all<score::Bend>();
  REQUIRE(bends.size() == 4);
  for (int i = 0; i < 4; ++i) CHECK(bends[i].second() == doctest::Approx(2 + 2 * i).epsilon(0.001));
}

}  // namespace crosstown::composer
