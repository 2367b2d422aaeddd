// A track that plays one instrument on one channel, and sets that channel up by itself.
//
// Pan belongs to the whole channel, so it changes only in silence. Notes that overlap form a run, which sits
// at the average of their places.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "midi/track.hpp"
#include "score/cue.hpp"

namespace crosstown::midi {

class InstrumentTrack {
 public:
  /// `first` gives it its program, and a bend range that is wide enough.
  InstrumentTrack(std::string_view name, int port, Channel channel, const score::Note& first,
                  SampleRate rate);

  int port() const { return port_; }
  Channel channel() const { return channel_; }

  /// Whether it can play the note in tune without putting another out of tune.
  bool can_take(const score::Note& note, Frames now) const;
  void take(const score::Note& note, Frames now);
  void cut_short(score::NoteId id, Frames silent_at);

  void strike(BeatTicks at, int key, const score::Note& note);
  void lift(BeatTicks at, int key);
  void finish(BeatTicks end, ByteSink& sink);

 private:
  struct Slide {
    int from_key;
    int time;
  };

  struct Stroke {
    BeatTicks at;
    int key;
    /// Zero lifts the key.
    int velocity = 0;
    double pan = 0;
    int bend = 0;
    std::optional<Slide> slide;
  };

  bool is_drum() const { return channel_ == drum_channel; }
  bool is_silent_at(Frames now) const;
  /// Empty if the note does not slide from another key.
  std::optional<Slide> slide_into(const score::Note& note) const;
  void control(BeatTicks at, int controller, int value);
  void write_bend_range();
  void open_run();
  void write_waiting();

  Track track_;
  int port_;
  Channel channel_;
  SampleRate rate_;
  int bend_range_;
  /// When each note of the run falls silent.
  std::map<score::NoteId, Frames> tails_;
  /// The start of a run waits here until its pan is known.
  std::vector<Stroke> waiting_;
  bool next_strike_starts_run_ = false;
  bool is_run_open_ = true;
  /// Of the latest note taken.
  double cents_ = 0;
  int written_bend_ = -1;
  int written_pan_ = -1;
};

}  // namespace crosstown::midi
