#include "midi/channel_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crosstown::midi {

namespace {

enum WrittenController : int {
  portamento_time = 5,
  data_entry = 6,
  data_entry_fine = 38,
  portamento_from = 84,
  rpn_fine = 100,
  rpn_coarse = 101
};

enum RegisteredParameter : int { bend_sensitivity = 0, tuning_program = 3, no_parameter = 127 };

constexpr int widest_bend = 24;

}  // namespace

int seven_bits(double value) {
  return static_cast<int>(std::clamp<std::int64_t>(nearest_whole(value), 0, 127));
}

int bend_range_for(double cents) {
  constexpr int usual = 2;
  return std::clamp(static_cast<int>(std::abs(cents) / 100) + 1, usual, widest_bend);
}

// The drum tracks share one channel, where a General MIDI kit places its own pieces. A library's wheel goes
// as far as it was made to, whatever it is told, so that is the range.
ChannelWriter::ChannelWriter(std::string_view name, int port, Channel channel, const score::Note& first)
    : track_(name),
      port_(port),
      channel_(channel),
      playing_(first.sound->playing),
      bend_range_(is_drum() ? bend_range_for(0)
                            : std::max(bend_range_for(first.cents),
                                       bend_range_for(std::abs(playing_.bend_up_cents) - 1))) {
  if (port > 0) track_.meta({}, Meta::port, big_endian(port, 1));
  message({}, Status::program, {is_drum() ? 0 : first.sound->program});
  if (is_drum()) write_pan({});
  else set_parameter({}, bend_sensitivity, bend_range_);
}

void ChannelWriter::lift_switch(BeatTicks now) {
  if (switch_up_ && *switch_up_ <= now)
    track_.message(*std::exchange(switch_up_, {}), Status::note_off, channel_, {*switch_, 0});
}

void ChannelWriter::message(BeatTicks at, Status status, std::initializer_list<int> data) {
  lift_switch(at);
  track_.message(at, status, channel_, data);
}

void ChannelWriter::control(BeatTicks at, int controller, int value) {
  message(at, Status::control, {controller, value});
}

// The null parameter follows, so that a stray data entry cannot change this one.
void ChannelWriter::set_parameter(BeatTicks at, int number, int value) {
  control(at, rpn_coarse, 0);
  control(at, rpn_fine, number);
  control(at, data_entry, value);
  if (number == bend_sensitivity) control(at, data_entry_fine, 0);
  control(at, rpn_coarse, no_parameter);
  control(at, rpn_fine, no_parameter);
}

void ChannelWriter::write_bend(BeatTicks at) {
  const double semitones = (note_cents_ + bend_cents_) / 100;
  if (std::abs(semitones) > bend_range_ && bend_range_ < widest_bend) {
    bend_range_ = std::abs(semitones) > theory::octave ? widest_bend : theory::octave;
    set_parameter(at, bend_sensitivity, bend_range_);
  }
  const auto bend = static_cast<int>(std::clamp<std::int64_t>(
      bend_centre + nearest_whole((note_cents_ + bend_cents_) / (100 * bend_range_) * bend_centre), 0,
      2 * bend_centre - 1));
  const auto [written, is_first] = written_.try_emplace(theory::controller::bend, bend);
  if (std::exchange(written->second, bend) != bend || is_first)
    message(at, Status::bend, {bend & 0x7F, bend >> 7});
}

void ChannelWriter::write_pan(BeatTicks at) {
  const int pan = seven_bits(pan_ + 63 * side_);
  const auto [written, is_first] = written_.try_emplace(theory::controller::pan, pan);
  if (std::exchange(written->second, pan) != pan || is_first) control(at, theory::controller::pan, pan);
}

void ChannelWriter::place(BeatTicks at, double side) {
  side_ = side;
  write_pan(at);
}

void ChannelWriter::move(BeatTicks at, theory::Controller which, std::optional<double> value) {
  const double now = value.value_or(playing_.controllers[which]);
  if (which == theory::controller::bend) {
    bend_cents_ = now;
    return write_bend(at);
  }
  if (which == theory::controller::pan) {
    pan_ = now;
    return write_pan(at);
  }
  const auto [written, is_first] = written_.try_emplace(which, seven_bits(now));
  if (std::exchange(written->second, seven_bits(now)) == seven_bits(now) && !is_first) return;
  if (which == theory::controller::pressure) message(at, Status::pressure, {seven_bits(now)});
  else control(at, which, seven_bits(now));
}

// The single note tuning change of the MIDI Tuning Standard, in a tuning program of the channel's own. It is
// to the nearest cent, and never under it, since FluidSynth drops any fraction.
void ChannelWriter::write_tuning(BeatTicks at, int key, double cents) {
  constexpr std::int64_t steps_a_semitone = 1 << 14;
  const std::int64_t tempered = key * steps_a_semitone;
  const std::int64_t steps = std::clamp<std::int64_t>(
      tempered + static_cast<std::int64_t>(std::ceil(std::round(cents) * steps_a_semitone / 100)), 0,
      128 * steps_a_semitone - 2);
  if (steps == (tunings_.contains(key) ? tunings_[key] : tempered)) return;
  const int program = (port_ * 16 + channel_) & 0x7F;
  const bool is_first = tunings_.empty();
  tunings_[key] = steps;
  std::string data = "\x7F\x7F\x08\x02";
  for (const std::int64_t value :
       std::initializer_list<std::int64_t>{program, 1, key, steps >> 14, steps >> 7, steps})
    data += static_cast<char>(value & 0x7F);
  lift_switch(at);
  track_.system_exclusive(at, data);
  if (is_first) set_parameter(at, tuning_program, program);
}

// It is down for one tick, as softly as can be, since General MIDI will take it for a note.
void ChannelWriter::write_switch(BeatTicks at, std::optional<int> key) {
  const bool is_held = key && playing_.has_held_switches;
  if (!key) key = playing_.usual_switch;
  lift_switch(at);
  if (!key || (key == switch_ && (switch_up_ || !is_held))) return;
  if (switch_up_) lift_switch(*(switch_up_ = at));
  message(at, Status::note_on, {*(switch_ = key), 1});
  switch_up_ = at + BeatTicks{1};
}

void ChannelWriter::strike(BeatTicks at, const KeyDown& down) {
  if (!is_drum()) {
    note_cents_ = down.cents;
    write_bend(at);
    write_tuning(at, down.key, down.tuning);
    write_switch(at, down.key_switch);
  }
  if (down.slide) {
    control(at, portamento_time, down.slide->time);
    control(at, portamento_from, down.slide->from_key);
  }
  message(at, Status::note_on, {down.key, down.velocity});
}

void ChannelWriter::lift(BeatTicks at, int key) {
  constexpr int default_release_velocity = 64;
  message(at, Status::note_off, {key, default_release_velocity});
}

void ChannelWriter::finish(BeatTicks end, ByteSink& sink) {
  if (switch_up_) lift_switch(*(switch_up_ = std::min(*switch_up_, end)));
  for (const theory::Controller pedal : {theory::controller::sustain, theory::controller::sostenuto}) {
    if (written_.contains(pedal)) move(end, pedal, 0);
  }
  track_.finish(end, sink);
}

}  // namespace crosstown::midi
