// What the generators and modulators of a SoundFont make of a note. Where the specification leaves room, or
// players have settled on something else, this does as FluidSynth does.
#include <algorithm>

#include "core/maths.hpp"
#include "instruments/soundfont_tables.hpp"

namespace crosstown::instruments {

namespace {

using Amounts = std::array<double, sf::generator_count>;

/// Those that every zone has unless it says otherwise. The bend is left to the rule for all sounds.
constexpr std::array<std::pair<ModulatorKind, int>, 7> usual_modulators{{
    {{0x0502, sf::attenuation, 0, 0}, 960},      // Velocity, by General MIDI's square law.
    {{0x0587, sf::attenuation, 0, 0}, 960},      // Volume.
    {{0x058B, sf::attenuation, 0, 0}, 960},      // Expression.
    {{0x028A, sf::pan, 0, 0}, 500},              // Pan.
    {{0x0081, sf::vibrato_to_pitch, 0, 0}, 50},  // The modulation wheel.
    {{0x000D, sf::vibrato_to_pitch, 0, 0}, 50},  // Pressure.
    {{0x00DB, sf::reverb_send, 0, 0}, 200},      // Reverb.
}};
/// Velocity to cutoff, as the specification's default has it. Players leave it out.
constexpr ModulatorKind unwanted_dulling{0x0102, sf::cutoff, 0x0D02, 0};

double concave(double value) {
  return value >= 1 ? 1 : std::min(1.0, -maths::gain_to_decibels(1 - value) / 48);
}

double on_bank_curve(int type, double value) {
  if (type == 1) return concave(value);
  if (type == 2) return 1 - concave(1 - value);
  return value;
}

/// Empty for a source that is fixed for the note.
std::optional<Controller> controller_of(int source) {
  if ((source & 0x80) != 0) return source & 0x7F;
  return (source & 0x7F) == 13 ? std::optional(controller::pressure) : std::nullopt;
}

/// From 0 to 127.
double source_level(int source, const Keystroke& stroke) {
  if (const auto which = controller_of(source)) return stroke.controllers[*which];
  switch (source & 0x7F) {
    case 2: return stroke.velocity;
    case 3: return stroke.key;
    case 14:
      return std::clamp(64 + 64 * stroke.controllers[controller::bend] / theory::usual_bend_cents, 0.0,
                        127.0);
    case 16: return 2;
    default: return 0;
  }
}

// Both 0 and 1 are hard left.
double source_value(int source, const Keystroke& stroke) {
  if ((source & 0xFF) == 0) return 1;
  const int type = source >> 10;
  const bool is_bipolar = (source & 0x200) != 0;
  const double level = source_level(source, stroke);
  double value = controller_of(source) == controller::pan ? std::max(0.0, level - 1) / 126
                                                          : level / (is_bipolar ? 128 : 127);
  if ((source & 0x100) != 0) value = 1 - value;
  if (type == 3) return value >= 0.5 ? 1 : -static_cast<double>(is_bipolar);
  if (!is_bipolar) return on_bank_curve(type, value);
  return value >= 0.5 ? on_bank_curve(type, 2 * value - 1) : -on_bank_curve(type, 1 - 2 * value);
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

// A resonant filter gives up half of its peak in level. One that is wide open is left out, unless something
// may close it.
void take_motion(const Amounts& amounts, int key, bool may_close, Articulation& articulation) {
  constexpr int sweep = 0;
  constexpr int vibrato = Motion::first_wobble;
  constexpr int wobble = vibrato + 1;
  const auto cents = [&](sf::Generator which) { return std::clamp(amounts[which], -12'000.0, 12'000.0); };
  const auto wobble_at = [&](sf::Generator delay) {
    return Wobble{seconds_of(amounts[delay], 5000), hertz_of(amounts[delay + 1], -16'000, 4500)};
  };
  Motion& motion = articulation.motion;
  motion.loudness = contour_at(amounts, sf::loudness_envelope, key);
  motion.sweeps[sweep] = contour_at(amounts, sf::sweep_envelope, key);
  motion.wobbles = {wobble_at(sf::vibrato_delay), wobble_at(sf::wobble_delay)};
  motion.route(sweep, Target::cents, cents(sf::sweep_to_pitch));
  motion.route(vibrato, Target::cents, cents(sf::vibrato_to_pitch));
  motion.route(wobble, Target::cents, cents(sf::wobble_to_pitch));
  motion.route(wobble, Target::decibels, std::clamp(amounts[sf::wobble_to_volume] / 10, -24.0, 24.0));
  const double peak = std::clamp(amounts[sf::resonance] / 10, 0.0, 96.0);
  articulation.decibels -= peak / 2;
  const double lowest =
      amounts[sf::cutoff] + std::min(0.0, cents(sf::sweep_to_cutoff)) - std::abs(cents(sf::wobble_to_cutoff));
  if (lowest >= 13'500 && !may_close) return;
  dsp::BandDesign& filter = motion.filters.front() = {dsp::Response::low_pass};
  filter.hertz = hertz_of(amounts[sf::cutoff], -4000, 24'000);
  filter.resonance *= static_cast<float>(maths::decibels_to_gain(peak));
  motion.route(sweep, Target::cutoff_cents, cents(sf::sweep_to_cutoff));
  motion.route(wobble, Target::cutoff_cents, cents(sf::wobble_to_cutoff));
}

Amounts modulated(Amounts amounts, const std::map<ModulatorKind, int>& modulators, const Keystroke& stroke) {
  for (const auto& [kind, amount] : modulators) {
    const double value = amount * source_value(kind[0], stroke) * source_value(kind[2], stroke);
    if (kind[1] < sf::generator_count && (kind[0] & 0xFF) != 0)
      amounts[kind[1]] += kind[3] == 2 ? std::abs(value) : value;
  }
  return amounts;
}

}  // namespace

// Banks are made for E-mu's chips, on which a generator's attenuation counts for only 0.4 of what it says.
Articulate articulator_of(const BankZone& preset, const BankZone& zone, const SampleHeader& sample,
                          Playing& playing) {
  Amounts base = usual_amounts();
  for (int index = 0; index < sf::generator_count; ++index)
    base[index] = (zone.generators[index] ? *zone.generators[index] : base[index]) +
                  preset.generators[index].value_or(0);
  base[sf::attenuation] *= 0.4;
  std::map<ModulatorKind, int> modulators = zone.modulators;
  modulators.insert(usual_modulators.begin(), usual_modulators.end());
  for (const auto& [kind, amount] : preset.modulators) modulators[kind] += amount;
  modulators.erase(unwanted_dulling);
  bool may_close = false;
  for (const auto& entry : modulators) {
    for (const auto which : {controller_of(entry.first[0]), controller_of(entry.first[2])}) {
      if (which) playing.heeded.set(*which);
      may_close |= which && entry.first[1] == sf::cutoff;
    }
  }
  const int given_root = zone.generators[sf::root_key].value_or(-1);
  const double root =
      (given_root >= 0 ? given_root : (sample.pitch > 127 ? 60 : sample.pitch)) - sample.correction / 100.0;
  const int fixed_key = std::min(127, zone.generators[sf::fixed_key].value_or(-1));
  const int fixed_velocity = std::min(127, zone.generators[sf::fixed_velocity].value_or(-1));

  // The note's own gain has the velocity in it already, and is that of the usual volume.
  return [=](Articulation& articulation, const Keystroke& struck) {
    const Keystroke stroke{fixed_key >= 0 ? fixed_key : struck.key,
                           fixed_velocity > 0 ? fixed_velocity : struck.velocity, struck.controllers};
    const Amounts amounts = modulated(base, modulators, stroke);
    articulation.cents = std::clamp(amounts[sf::scale_tuning] * (stroke.key - root) +
                                        100 * amounts[sf::coarse_tune] + amounts[sf::fine_tune],
                                    -24'000.0, 24'000.0) -
                         100 * (struck.key - 60);
    articulation.decibels =
        -std::clamp(amounts[sf::attenuation] / 10, 0.0, 144.0) -
        2 * maths::gain_to_decibels(struck.velocity / 127.0 * theory::usual_value(controller::volume) / 127);
    articulation.reverb = std::clamp(amounts[sf::reverb_send] / 1000, 0.0, 1.0);
    articulation.pan = std::clamp(amounts[sf::pan] / 500, -1.0, 1.0);
    take_motion(amounts, stroke.key, may_close, articulation);
  };
}

}  // namespace crosstown::instruments
