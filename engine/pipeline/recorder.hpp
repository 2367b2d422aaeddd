// A synth with its sounds and threads, whose blocks go to an audio file.
#pragma once

#include "pipeline/audio_file.hpp"
#include "pipeline/thread_crew.hpp"
#include "synth/synth.hpp"

namespace crosstown::pipeline {

/// Only the format changes the output.
struct AudioOptions {
  SampleFormat format = SampleFormat::pcm24;
  int threads = 1;
  Frames block{4096};
};

class Recorder {
 public:
  Recorder(OutputFile& file, const AudioOptions& options, SampleRate rate, Frames longest)
      : crew_(std::min(options.threads, synth::Synth::rack_count)),
        synth_(palette_, rate, crew_),
        audio_(file, options.format, rate, longest) {}

  synth::Synth& synth() { return synth_; }

  void record(Frames length) {
    block_.resize(length.count * synth::channels);
    synth_.render(block_);
    audio_.write(block_);
  }

  void finish() { audio_.finish(); }

 private:
  synth::Palette palette_;
  ThreadCrew crew_;
  synth::Synth synth_;
  AudioFile audio_;
  std::vector<float> block_;
};

}  // namespace crosstown::pipeline
