// A ring of stereo audio. Whatever is recorded past its end is added to its start, so that tails wrap round.
// It lies in a temporary file, so memory does not grow with the loop.
#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <vector>

#include "core/time.hpp"

namespace crosstown::tools {

class LoopTape {
 public:
  explicit LoopTape(Frames length);

  void record(std::span<const float> interleaved);
  /// Up to `most` frames, as far as the end. Valid until the next call.
  std::span<float> read(Frames from, Frames most);

 private:
  void seek(Frames frame);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Frames length_;
  Frames recorded_;
  std::vector<float> samples_;
};

}  // namespace crosstown::tools
