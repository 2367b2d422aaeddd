// Loudness, by EBU R 128.
#pragma once

#include <ebur128.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/time.hpp"

namespace crosstown::tools {

class LoudnessMeter {
 public:
  LoudnessMeter(int channels, SampleRate rate)
      : state_(ebur128_init(channels, static_cast<unsigned long>(rate.hertz), EBUR128_MODE_I),
               [](ebur128_state* state) { ebur128_destroy(&state); }) {}

  void add(std::span<const float> interleaved) {
    if (state_)
      ebur128_add_frames_float(state_.get(), interleaved.data(), interleaved.size() / state_->channels);
  }
  /// Empty for silence, or for less than 400 ms.
  std::optional<double> lufs() const { return reading(ebur128_loudness_global); }
  /// Of the last 400 ms.
  std::optional<double> momentary_lufs() const { return reading(ebur128_loudness_momentary); }

 private:
  std::optional<double> reading(int (*read)(ebur128_state*, double*)) const {
    double loudness = -HUGE_VAL;
    if (state_) read(state_.get(), &loudness);
    return std::isfinite(loudness) ? std::optional(loudness) : std::nullopt;
  }

  /// Null for a format that the library cannot meter.
  std::unique_ptr<ebur128_state, void (*)(ebur128_state*)> state_;
};

class LoudnessTrace {
 public:
  LoudnessTrace(SampleRate rate, Micros step)
      : meter_(channels, rate), step_(rate.frames(step).count * channels) {}

  void add(std::span<const float> interleaved) {
    while (!interleaved.empty()) {
      const std::size_t size = std::min(interleaved.size(), step_ - filled_);
      meter_.add(interleaved.first(size));
      interleaved = interleaved.subspan(size);
      filled_ = (filled_ + size) % step_;
      if (filled_ == 0) moments_.push_back(rounded(meter_.momentary_lufs()));
    }
  }

  std::optional<double> lufs() const { return rounded(meter_.lufs()); }
  /// Its last digits depend on the CPU.
  std::optional<double> exact_lufs() const { return meter_.lufs(); }
  /// At the end of each step.
  const std::vector<std::optional<double>>& moments() const { return moments_; }

 private:
  static constexpr int channels = 2;

  /// The meter's last digits depend on the CPU.
  static std::optional<double> rounded(std::optional<double> lufs) {
    return lufs ? std::optional(static_cast<double>(nearest_whole(*lufs * 10)) / 10) : std::nullopt;
  }

  LoudnessMeter meter_;
  /// Both in samples.
  std::size_t step_;
  std::size_t filled_ = 0;
  std::vector<std::optional<double>> moments_;
};

}  // namespace crosstown::tools
