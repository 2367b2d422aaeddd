// Streams stereo audio into a WAV file, or RF64 if it could outgrow one.
#pragma once

#include <memory>
#include <vector>

#include "core/names.hpp"
#include "core/time.hpp"
#include "pipeline/output_file.hpp"

struct sf_private_tag;

namespace crosstown::pipeline {

enum class SampleFormat { pcm16, pcm24, float32 };
constexpr auto names_of(SampleFormat /*unused*/) { return name_array("pcm16", "pcm24", "float"); }

class AudioFile {
 public:
  /// `longest` is the most that will be written.
  AudioFile(OutputFile& file, SampleFormat format, SampleRate rate, Frames longest);

  void write(std::span<const float> interleaved);
  /// Completes the header. The file still needs its commit.
  void finish();

 private:
  void check() const;

  OutputFile& file_;
  SampleFormat format_;
  std::vector<int> integers_;
  std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> sound_;
};

}  // namespace crosstown::pipeline
