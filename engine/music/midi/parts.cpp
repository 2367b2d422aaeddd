#include "midi/parts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace crosstown::midi {

namespace {

enum class PartControl {
  bank = 0,
  data = 6,
  bank_fine = 32,
  data_fine = 38,
  data_up = 96,
  data_down = 97,
  unregistered_fine = 98,
  unregistered = 99,
  registered_fine = 100,
  registered = 101,
  first_mode = 120,
  reset_all = 121
};

namespace controller = theory::controller;

// Banks.
constexpr int xg_kits = 127;
constexpr int xg_effect_kits = 126;
constexpr int general_midi_kits = 120;
constexpr int general_midi_variations = 121;

/// One part of a General MIDI synthesiser, as its messages leave it.
class PartState {
 public:
  explicit PartState(Channel channel, Standard standard = Standard::general_midi)
      : standard_(standard), is_drums_(channel == drum_channel) {}

  void take(const PartMessage& message) {
    switch (message.kind) {
      case PartMessage::Kind::reset:
        *this = PartState(message.part.channel, static_cast<Standard>(message.value));
        break;
      case PartMessage::Kind::drum_mode:
        is_drums_ = message.value != 0;
        has_drum_bank_ = false;
        selected_bank_.reset();
        break;
      case PartMessage::Kind::program: set_program(message.value); break;
      case PartMessage::Kind::control: set_controller(message.number, message.value); break;
      case PartMessage::Kind::bend: bend_ = message.value; break;
      case PartMessage::Kind::pressure: values_[controller::pressure] = message.value; break;
    }
  }

  Patch patch() const { return {is_drums_ ? Patch::drum_bank : bank_, program_}; }
  bool is_pedal_down() const { return value_of(controller::sustain) >= theory::half_way; }
  bool has_bend_range() const { return bend_range_.has_value(); }

  std::optional<double> value_of(theory::Controller which) const {
    if (which != controller::bend || !bend_) return values_[which];
    const double range =
        bend_range_ ? 100.0 * bend_range_->coarse + bend_range_->fine : theory::usual_bend_cents;
    return range * (*bend_ - bend_centre) / bend_centre;
  }

 private:
  /// A number that two controllers set between them.
  struct Pair {
    int coarse = 0;
    int fine = 0;
  };

  static constexpr Pair no_parameter{127, 127};

  // In GS, bank 127 holds melodic sounds. Only in XG does an ordinary bank take the drums off channel 10:
  // other songs select bank 0 there as a matter of course.
  void set_program(int program) {
    program_ = program;
    if (!selected_bank_) return;
    const auto [coarse, fine] = *selected_bank_;
    const bool is_xg = standard_ == Standard::xg;
    bank_ = coarse == general_midi_variations || (is_xg && coarse == 0) ? fine : coarse;
    if (standard_ == Standard::gs) return;
    if (coarse == xg_kits || coarse == xg_effect_kits || coarse == general_midi_kits) {
      has_drum_bank_ = has_drum_bank_ || !is_drums_;
      is_drums_ = true;
    } else if (has_drum_bank_ || is_xg || coarse == general_midi_variations) {
      is_drums_ = has_drum_bank_ = false;
    }
  }

  void set_controller(int number, int value) {
    const bool sets_bend_range = parameter_.coarse == 0 && parameter_.fine == 0;
    switch (static_cast<PartControl>(number)) {
      case PartControl::bank: selected_bank_ = {value, selected_bank_.value_or(Pair{}).fine}; break;
      case PartControl::bank_fine:
        selected_bank_ = {selected_bank_.value_or(Pair{is_drums_ ? xg_kits : 0}).coarse, value};
        break;
      case PartControl::registered: parameter_.coarse = value; break;
      case PartControl::registered_fine: parameter_.fine = value; break;
      case PartControl::unregistered:
      case PartControl::unregistered_fine: parameter_ = no_parameter; break;
      case PartControl::data:
        if (sets_bend_range) bend_range_ = {value, 0};
        break;
      case PartControl::data_fine:
        if (sets_bend_range) bend_range_ = {bend_range_.value_or(Pair{2}).coarse, value};
        break;
      case PartControl::data_up:
      case PartControl::data_down: break;
      case PartControl::reset_all:
        // General MIDI leaves the volume, the pan and the bend's range as they are.
        for (const int which : {controller::modulation, controller::expression, controller::sustain, 65,
                                controller::sostenuto, 67, controller::pressure})
          values_[which].reset();
        bend_.reset();
        parameter_ = no_parameter;
        break;
      default:
        if (number < static_cast<int>(PartControl::first_mode)) values_[number] = value;
    }
  }

  Standard standard_;
  bool is_drums_;
  /// It was a bank select that made it a drum part, so another can undo that.
  bool has_drum_bank_ = false;
  /// It waits for the next program change.
  std::optional<Pair> selected_bank_;
  int bank_ = 0;
  int program_ = 0;
  std::array<std::optional<double>, controller::count> values_;
  std::optional<int> bend_;
  /// Semitones and cents.
  std::optional<Pair> bend_range_;
  /// What data entry sets.
  Pair parameter_ = no_parameter;
};

class PartFollower {
 public:
  PartFollower(PortChannel part, SongTicks song_end)
      : part_(part), song_end_(song_end), state_(part.channel) {}

  void take(PartMessage message, Song& song) {
    const bool was_down = state_.is_pedal_down();
    message.part = part_;
    state_.take(message);
    const bool resets = message.kind == PartMessage::Kind::reset ||
                        message.number == static_cast<int>(PartControl::reset_all);
    for (const int which : {message.number, controller::bend, controller::pressure})
      note_change(which, message.start, song);
    for (int which = 0; resets && which < controller::count; ++which) note_change(which, message.start, song);
    if (state_.is_pedal_down() && !was_down) pedallings_.push_back({message.start, song_end_});
    if (!state_.is_pedal_down() && was_down) pedallings_.back().up = message.start;
  }

  void lift_pedals(Song& song) {
    for (const int pedal : {controller::sustain, controller::sostenuto}) {
      if (noted_[pedal] >= theory::half_way) song.changes[part_].push_back({song_end_, pedal, 0});
    }
  }

  Patch patch() const { return state_.patch(); }

  /// A pedal that goes down just as a key comes up is meant for the next chord.
  SongTicks damping_of(const SongNote& note) const {
    const auto later = std::ranges::lower_bound(pedallings_, note.end, {}, &Pedalling::down);
    return later == pedallings_.begin() ? note.end : std::max(note.end, std::prev(later)->up);
  }

 private:
  struct Pedalling {
    SongTicks down;
    SongTicks up;
  };

  void note_change(theory::Controller which, SongTicks at, Song& song) {
    const std::optional<double> value = state_.value_of(which);
    if (std::exchange(noted_[which], value) != value)
      song.changes[part_].push_back(
          {at, which, value, which == controller::bend && !state_.has_bend_range()});
  }

  PortChannel part_;
  SongTicks song_end_;
  PartState state_;
  std::array<std::optional<double>, controller::count> noted_;
  std::vector<Pedalling> pedallings_;
};

/// Only for the parts that have notes.
using PartFollowers = std::map<PortChannel, PartFollower>;

void deliver(const PartMessage& message, PartFollowers& parts, Song& song) {
  const bool is_for_port = message.kind == PartMessage::Kind::reset;
  const PortChannel last = is_for_port ? PortChannel{message.part.port, 15} : message.part;
  for (auto part = parts.lower_bound(message.part); part != parts.end() && part->first <= last; ++part)
    part->second.take(message, song);
}

// As on a piano, a key that is struck again under the pedal takes over from its last note.
void apply_pedals(const PartFollowers& parts, std::vector<SongNote>& notes) {
  std::map<std::pair<PortChannel, int>, SongNote*> last_on_key;
  for (SongNote& note : notes) {
    note.damped = parts.at(note.part()).damping_of(note);
    if (SongNote* const last = std::exchange(last_on_key[{note.part(), note.pitch}], &note))
      last->damped = std::clamp(note.start, last->end, last->damped);
  }
}

}  // namespace

// The order of tracks is chance, so at one instant the resets come first, and the notes last.
void follow_parts(std::vector<PartMessage> messages, SongTicks song_end, Song& song) {
  std::ranges::stable_sort(messages, {}, [](const PartMessage& message) {
    return std::pair{message.start, message.kind != PartMessage::Kind::reset};
  });
  PartFollowers parts;
  for (const SongNote& note : song.notes) parts.try_emplace(note.part(), note.part(), song_end);
  auto next = messages.begin();
  for (SongNote& note : song.notes) {
    for (; next != messages.end() && next->start <= note.start; ++next) deliver(*next, parts, song);
    note.patch = parts.at(note.part()).patch();
  }
  for (; next != messages.end(); ++next) deliver(*next, parts, song);
  for (auto& entry : parts) entry.second.lift_pedals(song);
  apply_pedals(parts, song.notes);
}

}  // namespace crosstown::midi
