// A synth with its sounds and threads.
#pragma once

#include "pipeline/audio_file.hpp"
#include "pipeline/thread_crew.hpp"
#include "synth/synth.hpp"

namespace crosstown::pipeline {

/// Threads and block change no sample.
struct AudioOptions {
  SampleFormat format = SampleFormat::pcm24;
  int threads = 1;
  Frames block{4096};
};

class Studio {
 public:
  Studio(synth::Palette palette, const synth::Setup& setup, int threads)
      : palette_(std::move(palette)),
        crew_(std::min(threads, synth::Synth::engine_racks)),
        synth_(palette_, setup, crew_),
        tracks_(setup.has_stems ? 1 + synth::stem_count : 1) {}

  synth::Synth& synth() { return synth_; }

  /// The next frames of the mix and then of each stem, interleaved. Valid until the next call.
  std::span<const std::span<float>> render(Frames length) {
    const std::size_t size = length.count * synth::channels;
    samples_.resize(size * tracks_.size());
    for (std::size_t track = 0; track < tracks_.size(); ++track)
      tracks_[track] = std::span(samples_).subspan(track * size, size);
    synth_.render(tracks_.front(), std::span(tracks_).subspan(1));
    return tracks_;
  }

 private:
  synth::Palette palette_;
  ThreadCrew crew_;
  synth::Synth synth_;
  std::vector<float> samples_;
  std::vector<std::span<float>> tracks_;
};

}  // namespace crosstown::pipeline
