// Writes what one channel plays, and remembers how it has left the channel, so that nothing is said twice.
#pragma once

#include <map>
#include <optional>

#include "midi/track.hpp"
#include "score/cue.hpp"

namespace crosstown::midi {

/// In semitones, and with some room to spare.
int bend_range_for(double cents);
int seven_bits(double value);

struct KeyDown {
  struct Slide {
    int from_key;
    int time;
  };

  int key;
  int velocity;
  /// By the wheel, for the whole channel.
  double cents = 0;
  /// For this key alone.
  double tuning = 0;
  std::optional<Slide> slide;
  /// Empty for the sound's usual one.
  std::optional<int> key_switch;
};

/// Times never decrease.
class ChannelWriter {
 public:
  /// `first` gives it its program, and a bend range that is wide enough.
  ChannelWriter(std::string_view name, int port, Channel channel, const score::Note& first);

  int port() const { return port_; }
  Channel channel() const { return channel_; }
  bool is_drum() const { return channel_ == drum_channel; }

  void strike(BeatTicks at, const KeyDown& down);
  void lift(BeatTicks at, int key);
  /// Empty to put it back where the sound has it.
  void move(BeatTicks at, theory::Controller which, std::optional<double> value);
  /// The notes' own place, from -1 (left) to 1 (right), which the controller adds to.
  void place(BeatTicks at, double side);
  void finish(BeatTicks end, ByteSink& sink);

 private:
  void message(BeatTicks at, Status status, std::initializer_list<int> data);
  void control(BeatTicks at, int controller, int value);
  void set_parameter(BeatTicks at, int number, int value);
  void write_bend(BeatTicks at);
  void write_pan(BeatTicks at);
  void write_tuning(BeatTicks at, int key, double cents);
  void write_switch(BeatTicks at, std::optional<int> key);
  void lift_switch(BeatTicks now);

  Track track_;
  int port_;
  Channel channel_;
  instruments::Playing playing_;
  int bend_range_;
  double note_cents_ = 0;
  double bend_cents_ = 0;
  double side_ = 0;
  double pan_ = theory::half_way;
  std::map<theory::Controller, int> written_;
  /// In the steps of a tuning message, for the keys that one has moved.
  std::map<int, std::int64_t> tunings_;
  std::optional<int> switch_ = playing_.usual_switch;
  /// When the key switch that is down is to come up.
  std::optional<BeatTicks> switch_up_;
};

}  // namespace crosstown::midi
