#include "support/staged.hpp"

namespace crosstown::composer {

TEST_CASE("scenes: horns and warnings mean trouble") {
  const Piece flowing = compose_game("free-flow", {});
  const auto jam_horns = compose_game("gridlock", {}).notes("horn").size();
  CHECK(flowing.notes("warning").empty());
  CHECK(flowing.notes("horn").size() * 10 < jam_horns);
  CHECK(jam_horns >= 2 * 10);
  CHECK(jam_horns <= 2 * 90);
}

TEST_CASE("scenes: rush-hour and drone-city sound over a hundred voices") {
  for (const char* scene : {"rush-hour", "drone-city"})
    CHECK(compose_game(scene, {"duration=1m"}).summary.peak_voices > 100);
}

TEST_CASE("scenes: los-angeles opens on pads, and is all pulses by its fifth minute") {
  for (int seed = 1; seed <= 10; ++seed) {
    const Piece piece = compose_game("los-angeles", {"duration=5m", fmt::format("seed={}", seed)});
    CHECK(piece.notes("pad", 0, 15).size() > piece.notes("pulse", 0, 15).size());
    CHECK(piece.notes("pulse", 240).size() >= 5 * piece.notes("pad", 240).size());
  }
}

}  // namespace crosstown::composer
