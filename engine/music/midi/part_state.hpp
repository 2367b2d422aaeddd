// One part of a General MIDI synthesiser, as its messages leave it.
#pragma once

#include "midi/controls.hpp"
#include "midi/part_message.hpp"

namespace crosstown::midi {

class PartState {
 public:
  explicit PartState(Channel channel, Standard standard = Standard::general_midi)
      : standard_(standard), is_drums_(channel == drum_channel) {}

  void take(const PartMessage& message);

  Patch patch() const { return {is_drums_ ? Patch::drum_bank : bank_, program_}; }
  Controllers controllers() const;
  bool is_pedal_down() const { return is_pedal_down_; }

 private:
  /// A number that two controllers set between them.
  struct Pair {
    int coarse = 0;
    int fine = 0;
  };

  static constexpr int bend_centre = 8192;
  static constexpr Pair no_parameter{127, 127};

  void set_program(int program);
  void set_controller(int number, int value);
  void reset_controllers();

  Standard standard_;
  bool is_drums_;
  /// It was a bank select that made it a drum part, so another can undo that.
  bool has_drum_bank_ = false;
  /// It waits for the next program change.
  std::optional<Pair> selected_bank_;
  int bank_ = 0;
  int program_ = 0;
  Controllers levels_;
  bool is_pedal_down_ = false;
  int bend_ = bend_centre;
  /// Semitones and cents.
  Pair bend_range_{2, 0};
  /// What data entry sets.
  Pair parameter_ = no_parameter;
};

}  // namespace crosstown::midi
