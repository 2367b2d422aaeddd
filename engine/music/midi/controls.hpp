// The messages that play a note and set its channel up.
#pragma once

#include <optional>
#include "midi/track.hpp"
#include "score/cue.hpp"

namespace crosstown::midi {

inline constexpr Channel drum_channel = 9;
/// In semitones.
inline constexpr int usual_bend_range = 2;

inline int drum_key_of(const score::Note& note) { return note.drum_key.value_or(note.sound->drum_key); }
inline int velocity_of(const score::Note& note) {
  return note.velocity.value_or(score::velocity_for(note.gain));
}

/// The controller's value for a place from -1 (left) to 1 (right).
int pan_for(double side);
int bend_for(double cents, int range_semitones);

void set_pan(Track& track, BeatTicks at, Channel channel, int pan);
void set_bend(Track& track, BeatTicks at, Channel channel, int bend);
void set_bend_range(Track& track, BeatTicks at, Channel channel, int semitones);

struct Slide {
  int from_key;
  int time;
};

/// Empty if the note does not slide from another key.
std::optional<Slide> slide_into(const score::Note& note, SampleRate rate);
void set_slide(Track& track, BeatTicks at, Channel channel, Slide slide);

void lift_key(Track& track, BeatTicks at, Channel channel, int key);

}  // namespace crosstown::midi
