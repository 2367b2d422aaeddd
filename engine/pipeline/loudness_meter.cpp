#include "pipeline/loudness_meter.hpp"

#include <ebur128.h>

#include <cmath>

namespace crosstown::pipeline {

/// Null for a format that the library cannot meter.
struct LoudnessMeter::State {
  ebur128_state* meter;
};

LoudnessMeter::LoudnessMeter(int channels, SampleRate rate)
    : state_(std::make_unique<State>(State{ebur128_init(channels, rate.hertz, EBUR128_MODE_I)})) {}

LoudnessMeter::~LoudnessMeter() {
  if (state_->meter != nullptr) ebur128_destroy(&state_->meter);
}

void LoudnessMeter::add(std::span<const float> interleaved) {
  if (state_->meter != nullptr)
    ebur128_add_frames_float(state_->meter, interleaved.data(), interleaved.size() / state_->meter->channels);
}

std::optional<double> LoudnessMeter::lufs() const {
  double loudness = -HUGE_VAL;
  if (state_->meter != nullptr) ebur128_loudness_global(state_->meter, &loudness);
  return std::isfinite(loudness) ? std::optional(loudness) : std::nullopt;
}

}  // namespace crosstown::pipeline
