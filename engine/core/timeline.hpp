// The one map of tempo and metre, which converts between musical, listening and audio time. It changes only
// at its end, so an answer about the past never changes. Past its last change it carries on as it is.
#pragma once

#include <vector>

#include "core/meter.hpp"
#include "core/time.hpp"

namespace crosstown {

class State;

class Timeline {
 public:
  Timeline() : Timeline(Tempo{}) {}
  explicit Timeline(Tempo tempo, SampleRate rate = {}, Meter meter = {});

  /// Neither may come before the last change of its kind, and one at the same place replaces that.
  void change_tempo(BeatTicks at, Tempo tempo);
  /// It starts a new bar, at `place` in that, and cuts short any bar that has not ended.
  void change_meter(BeatTicks at, const Meter& meter, BeatTicks place = {});
  /// Answers about the time before this may be wrong from now on.
  void forget_before(BeatTicks tick);
  void keep(State& state);

  SampleRate rate() const { return rate_; }
  Tempo tempo_at(BeatTicks tick) const { return span_at(tick).tempo; }

  Frames frame_at(BeatTicks tick) const;
  Micros time_at(BeatTicks tick) const;
  BeatTicks tick_at(Frames frame) const;
  /// Rounds up, so that an answer never sounds before its cause.
  BeatTicks first_tick_from(Micros time) const;

  // Lengths, at the tempo in force at `start`.
  Frames frames_in(BeatTicks length, BeatTicks start) const { return steady_from(start).frame_at(length); }
  Micros time_in(BeatTicks length, BeatTicks start) const { return steady_from(start).time_at(length); }
  BeatTicks ticks_in(Micros length, BeatTicks start) const {
    return steady_from(start).first_tick_from(length);
  }

  Bar bar_at(BeatTicks tick) const;
  /// One that was joined part of the way through starts there. Where a bar ends, the next one says.
  Bar bar_numbered(std::int64_t number) const;
  /// The first bar line at or after `tick`.
  BeatTicks next_bar_line(BeatTicks tick) const;
  /// The first pulse at or after `tick`.
  BeatTicks next_pulse(BeatTicks tick) const;
  /// The first step of a grid at or after `tick`. Outside a piece's opening 4/4, a grid counts from each bar
  /// line, and one that is longer than a bar counts whole bars.
  BeatTicks next_on(BeatTicks grid, BeatTicks tick) const;
  /// 1 on a bar line, and less for weaker places in the bar.
  double weight_at(BeatTicks tick) const;
  /// Each place past `tick` where the tempo changes, or where a bar begins a metre, in no order.
  std::vector<BeatTicks> changes_after(BeatTicks tick) const;

 private:
  /// A stretch of one tempo.
  struct Span {
    BeatTicks start;
    std::int64_t start_nanoseconds = 0;
    Tempo tempo;
    SampleRate rate;

    /// The time of a tick, in parts of which a second has so many.
    std::int64_t parts_at(BeatTicks tick, std::int64_t parts_a_second) const;
    Frames frame_at(BeatTicks tick) const { return {parts_at(tick, rate.hertz)}; }
    Micros time_at(BeatTicks tick) const { return {parts_at(tick, one_second.count)}; }
    BeatTicks tick_at(Frames frame) const;
    BeatTicks first_tick_from(Micros time) const;
    void keep(auto& state) { state("start nanoseconds tempo", start, start_nanoseconds, tempo); }
  };

  /// Of a metre, and where that comes into force.
  struct FirstBar {
    BeatTicks from;
    Bar bar;

    void keep(auto& state) { state("from number start meter", from, bar.number, bar.start, bar.meter); }
  };

  const Span& span_at(BeatTicks tick) const;
  Span steady_from(BeatTicks start) const { return {.tempo = tempo_at(start), .rate = rate_}; }

  SampleRate rate_;
  std::vector<Span> spans_;
  std::vector<FirstBar> meters_;
};

}  // namespace crosstown
