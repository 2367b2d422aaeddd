#include "core/beat_clock.hpp"
#include "support/check.hpp"

namespace crosstown {

TEST_CASE("clock: a day of beats lands on its exact frame") {
  const BeatClock clock(bpm(71), {});
  CHECK(clock.frame_at(one_beat * 71 * 60 * 24) == Frames{48'000LL * 86'400});
  CHECK(clock.time_at(one_beat * 71 * 60 * 24) == one_hour * 24);
}

TEST_CASE("clock: an answer never comes before its cause") {
  const BeatClock clock(bpm(72), {});
  for (Micros time; time < seconds(0.01); time += Micros{7}) {
    const BeatTicks tick = clock.first_tick_from(time);
    REQUIRE(clock.frame_at(tick) >= clock.rate().frames(time));
    REQUIRE(clock.time_at(tick - BeatTicks{1}) <= time);
  }
}

}  // namespace crosstown
