// The lists of a SoundFont, as its specification (version 2.04) lays them out.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "instruments/articulation.hpp"

namespace crosstown::instruments {

/// The numbers of the generators that are followed.
namespace sf {
enum Generator {
  start_offset = 0,
  end_offset,
  loop_start_offset,
  loop_end_offset,
  start_coarse,
  wobble_to_pitch,
  vibrato_to_pitch,
  sweep_to_pitch,
  cutoff,
  resonance,
  wobble_to_cutoff,
  sweep_to_cutoff,
  end_coarse,
  wobble_to_volume,
  reverb_send = 16,
  pan,
  wobble_delay = 21,
  wobble_rate,
  vibrato_delay,
  vibrato_rate,
  sweep_envelope,
  loudness_envelope = 33,
  instrument = 41,
  key_range = 43,
  velocity_range,
  loop_start_coarse,
  fixed_key,
  fixed_velocity,
  attenuation,
  loop_end_coarse = 50,
  coarse_tune,
  fine_tune,
  sample,
  sample_modes,
  scale_tuning = 56,
  exclusive_class,
  root_key,
  generator_count
};
}  // namespace sf

/// Its source, target, second source and transform, which together tell one modulator from another.
using ModulatorKind = std::array<int, 4>;

/// A zone of a preset or an instrument, with what its global zone gives.
struct BankZone {
  std::array<std::optional<int>, sf::generator_count> generators;
  std::map<ModulatorKind, int> modulators;
};

struct BankPreset {
  std::string name;
  int program;
  int bank;
  std::size_t first_bag;
};

struct SampleHeader {
  std::int64_t start, end, loop_start, loop_end, rate;
  int pitch, correction, type;
};

struct BankTables {
  /// The last preset and instrument only mark the ends of their lists.
  std::vector<BankPreset> presets;
  std::vector<std::size_t> instruments;
  std::vector<SampleHeader> samples;
  std::int64_t first_sample_byte = 0;
  std::int64_t sample_bytes = 0;
  /// The raw lists of bags, modulators and generators.
  std::map<std::string, std::string> chunks;

  /// `level` is p for a preset's zones, and i for an instrument's. Each of them names an instrument or a
  /// sample.
  std::vector<BankZone> zones(char level, std::size_t first_bag, std::size_t end_bag) const;
};

BankTables read_bank_tables(std::istream& file);

/// The articulation that an instrument's zone gives under a preset's. It notes the controllers that it heeds.
Articulate articulator_of(const BankZone& preset, const BankZone& zone, const SampleHeader& sample,
                          Playing& playing);

}  // namespace crosstown::instruments
