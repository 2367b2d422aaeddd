// Streams any audio file that libsndfile reads.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/time.hpp"

struct sf_private_tag;

namespace crosstown::pipeline {

class AudioReader {
 public:
  /// Errors name the file and the cause.
  explicit AudioReader(const std::filesystem::path& path);

  int channels() const { return channels_; }
  SampleRate rate() const { return rate_; }
  /// The size of one step of its samples, or a float's at full scale.
  double step() const { return step_; }
  /// Interleaved, and short only at the end. Doubles hold even 32-bit integers exactly.
  std::vector<double> read(Frames most);

 private:
  std::string name_;
  std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> file_;
  int channels_ = 0;
  SampleRate rate_;
  double step_ = 0;
};

}  // namespace crosstown::pipeline
