#include "midi/controls.hpp"

#include <algorithm>
#include <array>

namespace crosstown::midi {

namespace {

constexpr int bend_centre = 8192;

enum WrittenController : int {
  portamento_time = 5,
  data_entry = 6,
  pan_position = 10,
  data_entry_fine = 38,
  portamento_from = 84,
  rpn_fine = 100,
  rpn_coarse = 101
};

int seven_bits(double value) {
  return static_cast<int>(std::clamp<std::int64_t>(nearest_whole(value), 0, 127));
}

}  // namespace

int pan_for(double side) { return seven_bits(64 + 63 * side); }

int bend_for(double cents, int range_semitones) {
  const std::int64_t bend = bend_centre + nearest_whole(cents / (100 * range_semitones) * bend_centre);
  return static_cast<int>(std::clamp<std::int64_t>(bend, 0, 2 * bend_centre - 1));
}

void set_pan(Track& track, BeatTicks at, Channel channel, int pan) {
  track.message(at, Status::control, channel, {pan_position, pan});
}

void set_bend(Track& track, BeatTicks at, Channel channel, int bend) {
  track.message(at, Status::bend, channel, {bend & 0x7F, bend >> 7});
}

// RPN 0, then the null RPN, so that a stray data entry cannot change it.
void set_bend_range(Track& track, BeatTicks at, Channel channel, int semitones) {
  const std::array<std::pair<int, int>, 6> steps{{{rpn_coarse, 0},
                                                  {rpn_fine, 0},
                                                  {data_entry, semitones},
                                                  {data_entry_fine, 0},
                                                  {rpn_coarse, 127},
                                                  {rpn_fine, 127}}};
  for (const auto& [controller, value] : steps)
    track.message(at, Status::control, channel, {controller, value});
}

// General MIDI gives portamento time no unit. This counts milliseconds, of which the coarse byte holds 128 a
// step.
std::optional<Slide> slide_into(const score::Note& note, SampleRate rate) {
  const int from = seven_bits(*note.pitch + note.portamento.from_cents / 100);
  if (from == *note.pitch) return std::nullopt;
  return Slide{from, std::max(1, seven_bits(in_seconds(rate.time(note.portamento.length)) / 0.128))};
}

void set_slide(Track& track, BeatTicks at, Channel channel, Slide slide) {
  track.message(at, Status::control, channel, {portamento_time, slide.time});
  track.message(at, Status::control, channel, {portamento_from, slide.from_key});
}

void lift_key(Track& track, BeatTicks at, Channel channel, int key) {
  constexpr int default_release_velocity = 64;
  track.message(at, Status::note_off, channel, {key, default_release_velocity});
}

}  // namespace crosstown::midi
