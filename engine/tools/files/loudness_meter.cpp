#include "files/loudness_meter.hpp"

#include <ebur128.h>

#include <cmath>

namespace crosstown::tools {

/// Null for a format that the library cannot meter.
struct LoudnessMeter::State {
  ebur128_state* meter;
};

LoudnessMeter::LoudnessMeter(int channels, SampleRate rate)
    : state_(std::make_unique<State>(
          State{ebur128_init(channels, static_cast<unsigned long>(rate.hertz), EBUR128_MODE_I)})) {}

LoudnessMeter::~LoudnessMeter() {
  if (state_->meter != nullptr) ebur128_destroy(&state_->meter);
}

void LoudnessMeter::add(std::span<const float> interleaved) {
  if (state_->meter != nullptr)
    ebur128_add_frames_float(state_->meter, interleaved.data(), interleaved.size() / state_->meter->channels);
}

namespace {

std::optional<double> reading(ebur128_state* meter, int (*read)(ebur128_state*, double*)) {
  double loudness = -HUGE_VAL;
  if (meter != nullptr) read(meter, &loudness);
  return std::isfinite(loudness) ? std::optional(loudness) : std::nullopt;
}

}  // namespace

std::optional<double> LoudnessMeter::lufs() const { return reading(state_->meter, ebur128_loudness_global); }

std::optional<double> LoudnessMeter::momentary_lufs() const {
  return reading(state_->meter, ebur128_loudness_momentary);
}

}  // namespace crosstown::tools
