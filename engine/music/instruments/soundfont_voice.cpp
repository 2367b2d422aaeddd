// What the generators and modulators of a SoundFont make of a note. Where the specification leaves room, or
// players have settled on something else, this does as FluidSynth does.
#include <algorithm>

#include "core/maths.hpp"
#include "instruments/soundfont_tables.hpp"

namespace crosstown::instruments {

namespace {

using Amounts = std::array<double, sf::generator_count>;

/// Velocity to attenuation, which is General MIDI's square law.
constexpr ModulatorKind usual_velocity{0x0502, sf::attenuation, 0, 0};
/// Velocity to cutoff, as the specification's default has it. Players leave it out.
constexpr ModulatorKind unwanted_dulling{0x0102, sf::cutoff, 0x0D02, 0};

double concave(double value) {
  return value >= 1 ? 1 : std::min(1.0, -maths::gain_to_decibels(1 - value) / 48);
}

double curved(int type, double value) {
  if (type == 1) return concave(value);
  if (type == 2) return 1 - concave(1 - value);
  return value;
}

/// Controllers stand where a reset leaves them.
double source_value(int source, Keystroke stroke) {
  static const std::map<int, int> controllers{{7, 100}, {8, 64},  {10, 64}, {11, 127}, {70, 64},
                                              {71, 64}, {72, 64}, {73, 64}, {74, 64},  {75, 64}};
  const int index = source & 0x7F;
  if ((source & 0xFF) == 0) return 1;
  const std::map<int, int> others{{2, stroke.velocity}, {3, stroke.key}, {14, 64}, {16, 2}};
  const auto& values = (source & 0x80) != 0 ? controllers : others;
  const int type = source >> 10;
  const bool is_bipolar = (source & 0x200) != 0;
  double value = (values.contains(index) ? values.at(index) : 0) / (is_bipolar ? 128.0 : 127.0);
  if ((source & 0x100) != 0) value = 1 - value;
  if (type == 3) return value >= 0.5 ? 1 : -static_cast<double>(is_bipolar);
  if (!is_bipolar) return curved(type, value);
  return value >= 0.5 ? curved(type, 2 * value - 1) : -curved(type, 1 - 2 * value);
}

Amounts usual_amounts() {
  Amounts amounts{};
  amounts[sf::cutoff] = 13'500;
  amounts[sf::scale_tuning] = 100;
  amounts[sf::wobble_delay] = amounts[sf::vibrato_delay] = -12'000;
  for (const int envelope : {sf::sweep_envelope, sf::loudness_envelope}) {
    for (const int stage : {0, 1, 2, 3, 5}) amounts[envelope + stage] = -12'000;
  }
  return amounts;
}

float seconds_of(double timecents, double most) {
  return static_cast<float>(maths::cents_to_ratio(std::clamp(timecents, -12'000.0, most)));
}

Contour contour_at(const Amounts& amounts, int first, int key) {
  return {seconds_of(amounts[first], 5000),
          seconds_of(amounts[first + 1], 8000),
          seconds_of(amounts[first + 2] + amounts[first + 6] * (60 - key), 5000),
          seconds_of(amounts[first + 3] + amounts[first + 7] * (60 - key), 8000),
          static_cast<float>(std::clamp(1 - amounts[first + 4] / 1000, 0.0, 1.0)),
          seconds_of(std::max(-7200.0, amounts[first + 5]), 8000)};
}

float hertz_of(double cents, double low, double high) {
  return static_cast<float>(8.176 * maths::cents_to_ratio(std::clamp(cents, low, high)));
}

float cents_within(double cents) { return static_cast<float>(std::clamp(cents, -12'000.0, 12'000.0)); }

// A resonant filter gives up half of its peak in level. One that is wide open, and stays so, is left out.
void take_motion(const Amounts& amounts, int key, Articulation& articulation) {
  Motion& motion = articulation.motion;
  motion.loudness = contour_at(amounts, sf::loudness_envelope, key);
  motion.sweep = contour_at(amounts, sf::sweep_envelope, key);
  motion.sweep_cents = cents_within(amounts[sf::sweep_to_pitch]);
  motion.sweep_cutoff_cents = cents_within(amounts[sf::sweep_to_cutoff]);
  motion.vibrato = {seconds_of(amounts[sf::vibrato_delay], 5000),
                    hertz_of(amounts[sf::vibrato_rate], -16'000, 4500),
                    cents_within(amounts[sf::vibrato_to_pitch])};
  motion.wobble = {seconds_of(amounts[sf::wobble_delay], 5000),
                   hertz_of(amounts[sf::wobble_rate], -16'000, 4500),
                   cents_within(amounts[sf::wobble_to_pitch]), cents_within(amounts[sf::wobble_to_cutoff]),
                   static_cast<float>(std::clamp(amounts[sf::wobble_to_volume] / 10, -24.0, 24.0))};
  const double peak = std::clamp(amounts[sf::resonance] / 10, 0.0, 96.0);
  articulation.decibels -= peak / 2;
  const double lowest =
      amounts[sf::cutoff] + std::min(0.0F, motion.sweep_cutoff_cents) - std::abs(motion.wobble.cutoff_cents);
  if (lowest >= 13'500) return;
  motion.cutoff_hertz = hertz_of(amounts[sf::cutoff], -4000, 24'000);
  motion.resonance *= static_cast<float>(maths::decibels_to_gain(peak));
}

Amounts modulated(Amounts amounts, const std::map<ModulatorKind, int>& modulators, Keystroke stroke) {
  for (const auto& [kind, amount] : modulators) {
    const double value = amount * source_value(kind[0], stroke) * source_value(kind[2], stroke);
    if (kind[1] < sf::generator_count && (kind[0] & 0xFF) != 0)
      amounts[kind[1]] += kind[3] == 2 ? std::abs(value) : value;
  }
  return amounts;
}

}  // namespace

// Banks are made for E-mu's chips, on which a generator's attenuation counts for only 0.4 of what it says.
Articulate articulator_of(const BankZone& preset, const BankZone& zone, const SampleHeader& sample) {
  Amounts base = usual_amounts();
  for (int index = 0; index < sf::generator_count; ++index)
    base[index] = (zone.generators[index] ? *zone.generators[index] : base[index]) +
                  preset.generators[index].value_or(0);
  base[sf::attenuation] *= 0.4;
  std::map<ModulatorKind, int> modulators = zone.modulators;
  modulators.insert({usual_velocity, 960});
  for (const auto& [kind, amount] : preset.modulators) modulators[kind] += amount;
  modulators.erase(unwanted_dulling);
  const int given_root = zone.generators[sf::root_key].value_or(-1);
  const double root =
      (given_root >= 0 ? given_root : (sample.pitch > 127 ? 60 : sample.pitch)) - sample.correction / 100.0;
  const Keystroke fixed{zone.generators[sf::fixed_key].value_or(-1),
                        zone.generators[sf::fixed_velocity].value_or(-1)};

  return [base, modulators, root, fixed](Articulation& articulation, Keystroke struck) {
    const Keystroke stroke{fixed.key >= 0 ? std::min(127, fixed.key) : struck.key,
                           fixed.velocity > 0 ? std::min(127, fixed.velocity) : struck.velocity};
    const Amounts amounts = modulated(base, modulators, stroke);
    articulation.cents = std::clamp(amounts[sf::scale_tuning] * (stroke.key - root) +
                                        100 * amounts[sf::coarse_tune] + amounts[sf::fine_tune],
                                    -24'000.0, 24'000.0) -
                         100 * (struck.key - 60);
    articulation.decibels = -std::clamp(amounts[sf::attenuation] / 10, 0.0, 144.0) -
                            2 * maths::gain_to_decibels(struck.velocity / 127.0);
    articulation.pan = std::clamp(amounts[sf::pan] / 500, -1.0, 1.0);
    take_motion(amounts, stroke.key, articulation);
  };
}

}  // namespace crosstown::instruments
