// Loudness, by EBU R 128.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/time.hpp"

namespace crosstown::pipeline {

class LoudnessMeter {
 public:
  LoudnessMeter(int channels, SampleRate rate);
  ~LoudnessMeter();

  void add(std::span<const float> interleaved);
  /// Empty for silence, or for less than 400 ms.
  std::optional<double> lufs() const;
  /// Of the last 400 ms.
  std::optional<double> momentary_lufs() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace crosstown::pipeline
