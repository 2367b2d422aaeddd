// Layers hear each other.
#include "support/intervals.hpp"
#include "support/told.hpp"

namespace crosstown::composer {
namespace {

const std::string rubbing_score = R"(
parameters: {danger: {}}
signals: {sting: {layer: bells, phrase: call, fit: root, at: now}}
transitions: [{at: now, fade: 2}]
music:
  tempo: 70
  progression: Cmaj7 | Fmaj7 E7b9 | Am9 | Dm6 G13
  phrases:
    tune: C5:2 F4:2 | E4:2 F4:2 | C4:3 B3 | F4:2 Eb4:2
    call: 7:2 ^1:2 4:3
layers:
  lead: {generator: melody, phrases: tune, freedom: 0.8, hold: 1.5}
  second: {generator: melody, range: C3..C5}
  keys: {generator: comp, voices: 5, step: 1, steps: x_______}
  harp: {generator: arpeggio, figure: random, notes: 6, hold: 6, release: 2}
  low: {generator: bassline, style: walking, range: C2..E3}
  bells: {sound: glass}
sections:
  calm: {}
  storm: {when: {danger: 0.5..}, music: {progression: Dbmaj7 | Gb7}, layers: {keys: {enabled: false}}}
)";

std::string restless_game(int seed) {
  Rng rng(seed, "game");
  std::string events;
  for (double time = 1; time < 200; time += rng.uniform(0.2, 9))
    events +=
        rng.chance(percent(50)) ? parameter(time, rng.uniform(0, 1)) : line(time, "signal", "'name':'sting'");
  return events;
}

Piece slowly(const std::string& music, const std::string& layers, double length = 4) {
  return compose_score(
      fmt::format("city: false\nmusic: {{tempo: 60, cadence: none, {}}}\nlayers: {{{}}}", music, layers),
      length);
}

}  // namespace

TEST_CASE("clashes: none is held through any changes of chord and section, stingers and fades") {
  for (const int seed : {1, 2, 3}) {
    CAPTURE(seed);
    const std::string score = fmt::format("seed: {}{}", seed, rubbing_score);
    const Piece piece = compose_score(score, 200, restless_game(seed));
    CHECK(held_clashes(piece) == "");
    CHECK(piece.notes("harp").size() > 250);
  }
  std::string careless = rubbing_score;
  careless.insert(careless.find("generator: arpeggio"), "may_clash: true, ");
  CHECK(held_clashes(compose_score(careless, 200, restless_game(1))).size() > 200);
}

TEST_CASE("clashes: a chord is voiced around a written note that is still to come, which stays as it is") {
  const auto voiced = [](const std::string& keys) {
    const Piece piece = slowly(
        "progression: Cmaj7, phrases: {a: r:2 C5:2}",
        "keys: {generator: comp, room: 0, step: 4, steps: x, range: G3..B4" + keys + "}, lead: {phrases: a}");
    CHECK(played(piece, "lead") == "C5@2 ");
    return played(piece, "keys");
  };
  check_has(voiced(", may_clash: true"), "B4@0");
  CHECK(voiced("").find('B') == std::string::npos);
  CHECK(std::ranges::count(voiced(""), '@') >= 3);
}

TEST_CASE("clashes: a quick note passes, two written notes stay, and a drone holds under the tune") {
  const Piece piece =
      slowly("key: C, progression: C, phrases: {a: F4:0.25 r:1.75 Db4:2, b: r:2 D4:2}",
             "lead: {phrases: a}, second: {phrases: b}, "
             "keys: {generator: comp, voices: 3, room: 0, step: 2, steps: x., range: C4..B4}, "
             "low: {generator: bassline, style: drone, step: 4, steps: x, range: C3..B3}");
  CHECK(played(piece, "lead") + played(piece, "second") == "F4@0 Db4@2 D4@2 ");
  CHECK(played(piece, "keys") + played(piece, "low") == "C4@0 E4@0 G4@0 C3@0 ");
  for (const auto& release : piece.all<score::Release>()) CHECK(release.why == score::ReleaseReason::ending);
}

TEST_CASE("clashes: an arpeggio that rings into the next chord keeps only the tones that both have") {
  const Piece piece =
      slowly("progression: C Am", "harp: {generator: arpeggio, step: 1, hold: 8, range: C4..C6}", 5);
  std::string damped;
  for (const auto& release : piece.all<score::Release>()) {
    if (release.why == score::ReleaseReason::harmony)
      damped += fmt::format("{}@{} ", theory::pitch_name(*piece.notes("harp").at(release.id.value).pitch),
                            in_beats(release.beat));
  }
  CHECK(damped == "G4@4 ");
}

TEST_CASE("clashes: accompaniment keeps off the tune's notes, thins while it moves, and fills its rests") {
  const auto harp = [](const std::string& keys) {
    return slowly("progression: C, phrases: {a: G4 G4 G4 G4 | r:4}",
                  "lead: {phrases: a}, harp: {generator: arpeggio, range: C4..C5, step: 1, " + keys + "}", 8);
  };
  CHECK(played(harp("steps: x4x7, room: 0"), "harp") == "C4@0 E4@1 G4@2 C4@4 E4@5 G4@6 ");
  CHECK(played(harp("steps: x4x7"), "harp") == "C4@0 E4@2 C4@4 E4@5 G4@6 C5@7 ");
  CHECK(played(harp("steps: x, hold: 1"), "harp", 4) == "C4@0 E4@1 E4@2 C5@3 ");
}

}  // namespace crosstown::composer
