#include "core/timeline.hpp"
#include "support/check.hpp"

namespace crosstown {

TEST_CASE("timeline: a day of beats lands on its exact frame") {
  const Timeline timeline(bpm(71));
  CHECK(timeline.frame_at(one_beat * 71 * 60 * 24) == Frames{48'000LL * 86'400});
  CHECK(timeline.time_at(one_beat * 71 * 60 * 24) == one_hour * 24);
}

TEST_CASE("timeline: an answer never comes before its cause") {
  const Timeline timeline(bpm(72));
  for (Micros time; time < seconds(0.01); time += Micros{7}) {
    const BeatTicks tick = timeline.first_tick_from(time);
    REQUIRE(timeline.frame_at(tick) >= timeline.rate().frames(time));
    REQUIRE(timeline.time_at(tick - BeatTicks{1}) <= time);
  }
}

TEST_CASE("timeline: a change of tempo moves nothing before it, and thousands of them do not drift") {
  Timeline timeline(bpm(60));
  double exact = 0;
  for (int beat = 0; beat < 10'000; ++beat) {
    const double tempo = 61 + beat % 97 * 1.237;
    timeline.change_tempo(one_beat * beat, bpm(tempo));
    exact += 60 / bpm(tempo).bpm();
  }
  CHECK(timeline.frame_at(beats(0.5)) == Frames{nearest_whole(24'000.0 * 60 / 61)});
  CHECK(std::abs(in_seconds(timeline.time_at(one_beat * 10'000)) - exact) < 2e-6);
  for (BeatTicks tick; tick < one_beat * 10'000; tick += BeatTicks{99'991}) {
    REQUIRE(timeline.tick_at(timeline.frame_at(tick)) == tick);
    REQUIRE(timeline.first_tick_from(timeline.time_at(tick) - Micros{1}) == tick);
  }
  CHECK(timeline.frames_in(one_beat * 61, {}) == Frames{48'000} * 60);
}

TEST_CASE("timeline: bars are counted through changes of metre") {
  Timeline timeline(bpm(60), {}, {3, 4});
  timeline.change_meter(beats(6), {7, 8});
  CHECK(timeline.bar_at(beats(5.9)).number == 2);
  CHECK(timeline.bar_at(beats(9.5)).number == 4);
  CHECK(timeline.bar_numbered(5).start == beats(13));
  CHECK(timeline.next_bar_line(beats(6.5)) == beats(9.5));
  CHECK(timeline.next_bar_line(beats(3)) == beats(3));
}

TEST_CASE("timeline: swing delays the last step of its cycle, and keeps the others") {
  CHECK(Swing::of_eighths(whole_share).moved(beats(4.5)) == one_beat * 14 / 3);
  const Swing triplets{one_beat / 3, 3, beats(0.1)};
  CHECK(triplets.moved(one_beat / 3) == one_beat / 3);
  CHECK(triplets.moved(one_beat * 2 / 3) == one_beat * 2 / 3 + beats(0.1));
  CHECK(triplets.moved(one_beat) == one_beat);
}

}  // namespace crosstown
