#include "midi/part_state.hpp"

namespace crosstown::midi {

namespace {

enum class PartControl {
  bank = 0,
  data = 6,
  volume = 7,
  pan = 10,
  expression = 11,
  bank_fine = 32,
  data_fine = 38,
  pedal = 64,
  unregistered_fine = 98,
  unregistered = 99,
  registered_fine = 100,
  registered = 101,
  reset_all = 121
};

// Banks.
constexpr int xg_kits = 127;
constexpr int xg_effect_kits = 126;
constexpr int general_midi_kits = 120;
constexpr int general_midi_variations = 121;

}  // namespace

void PartState::take(const PartMessage& message) {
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
  }
}

Controllers PartState::controllers() const {
  Controllers now = levels_;
  now.bend_cents = (100.0 * bend_range_.coarse + bend_range_.fine) * (bend_ - bend_centre) / bend_centre;
  return now;
}

// In GS, bank 127 holds melodic sounds. Only in XG does an ordinary bank take the drums off channel 10: other
// songs select bank 0 there as a matter of course.
void PartState::set_program(int program) {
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

void PartState::set_controller(int number, int value) {
  const bool sets_bend_range = parameter_.coarse == 0 && parameter_.fine == 0;
  switch (static_cast<PartControl>(number)) {
    case PartControl::bank: selected_bank_ = {value, selected_bank_.value_or(Pair{}).fine}; break;
    case PartControl::bank_fine:
      selected_bank_ = {selected_bank_.value_or(Pair{is_drums_ ? xg_kits : 0}).coarse, value};
      break;
    case PartControl::volume: levels_.volume = value; break;
    case PartControl::pan: levels_.pan = value; break;
    case PartControl::expression: levels_.expression = value; break;
    case PartControl::pedal: is_pedal_down_ = value >= 64; break;
    case PartControl::registered: parameter_.coarse = value; break;
    case PartControl::registered_fine: parameter_.fine = value; break;
    case PartControl::unregistered:
    case PartControl::unregistered_fine: parameter_ = no_parameter; break;
    case PartControl::data:
      if (sets_bend_range) bend_range_ = {value, 0};
      break;
    case PartControl::data_fine:
      if (sets_bend_range) bend_range_.fine = value;
      break;
    case PartControl::reset_all: reset_controllers(); break;
  }
}

// General MIDI leaves the volume, the pan and the bend's range as they are.
void PartState::reset_controllers() {
  levels_.expression = Controllers{}.expression;
  is_pedal_down_ = false;
  bend_ = bend_centre;
  parameter_ = no_parameter;
}

}  // namespace crosstown::midi
