// Reads the presets of an SF2 or SF3 bank. Samples stay in the file until a note needs them.
#pragma once

#include <memory>

#include "instruments/instrument.hpp"

namespace crosstown::instruments {

struct BankTables;

class SoundFont {
 public:
  static constexpr int drum_bank = 128;

  /// Throws an Error that names the file and the fault.
  SoundFont(const Assets& assets, const std::filesystem::path& path);

  bool has(int bank, int program) const;
  /// The bank and program that a General MIDI player would take: the same program in the first bank, and then
  /// the first program or kit.
  std::optional<std::pair<int, int>> nearest(int bank, int program) const;
  /// Throws an Error that lists what the bank has, if it lacks this preset.
  Instrument instrument(int bank, int program, std::string name) const;

 private:
  /// What all its regions have in common.
  SoundFile file_;
  std::shared_ptr<const BankTables> tables_;
};

}  // namespace crosstown::instruments
