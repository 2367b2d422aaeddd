// A track that plays one instrument on one channel.
//
// Pan belongs to the whole channel, so the notes change it only in silence. Notes that overlap form a run,
// which sits at the average of their places.
#pragma once

#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "midi/channel_writer.hpp"

namespace crosstown::midi {

class InstrumentTrack {
 public:
  InstrumentTrack(std::string_view name, int port, Channel channel, const score::Note& first, SampleRate rate)
      : writer_(name, port, channel, first), rate_(rate), bend_range_(bend_range_for(first.cents)) {}

  int port() const { return writer_.port(); }
  Channel channel() const { return writer_.channel(); }

  /// Whether it can play the note in tune without putting another out of tune.
  bool can_take(const score::Note& note, Frames now) const;
  void take(const score::Note& note, Frames now);
  void cut_short(score::NoteId id, Frames silent_at);

  void strike(BeatTicks at, int key, const score::Note& note);
  void lift(BeatTicks at, int key) { add({at, KeyUp{key}}); }
  void move(BeatTicks at, Frames frame, const score::Control& control);
  void finish(BeatTicks end, ByteSink& sink);

 private:
  struct KeyUp {
    int key;
  };

  struct Move {
    theory::Controller controller;
    std::optional<double> value;
  };

  struct Action {
    BeatTicks at;
    std::variant<KeyDown, KeyUp, Move> what;
    double pan = 0;
  };

  bool is_silent_at(Frames now) const;
  /// Empty if the note does not slide from another key.
  std::optional<KeyDown::Slide> slide_into(const score::Note& note) const;
  void add(const Action& action);
  void open_run();
  void write_waiting();

  ChannelWriter writer_;
  SampleRate rate_;
  int bend_range_;
  /// When each note of the run falls silent, but for the pedal.
  std::map<score::NoteId, Frames> tails_;
  bool is_pedal_down_ = false;
  /// When the notes that it has held fall silent. Empty if it has held none.
  std::optional<Frames> pedal_tail_;
  /// The start of a run waits here until its pan is known.
  std::vector<Action> waiting_;
  bool next_strike_starts_run_ = false;
  bool is_run_open_ = true;
  /// Of the latest note taken.
  double cents_ = 0;
};

}  // namespace crosstown::midi
