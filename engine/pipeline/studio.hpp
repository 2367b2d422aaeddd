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
        latest_{.tracks = std::vector<std::span<float>>(setup.has_stems ? 1 + synth::stem_count : 1)} {}

  synth::Synth& synth() { return synth_; }

  ThreadCrew& crew() { return crew_; }

  /// The next frames of the mix and then of each stem, interleaved. Valid until the call after next, so that
  /// they can be written meanwhile.
  std::span<const std::span<float>> render(Frames length) {
    std::swap(latest_, previous_);
    auto& [samples, tracks] = latest_;
    const std::size_t size = length.count * synth::channels;
    samples.resize(size * tracks.size());
    for (std::size_t track = 0; track < tracks.size(); ++track)
      tracks[track] = std::span(samples).subspan(track * size, size);
    synth_.render(tracks.front(), std::span(tracks).subspan(1));
    return tracks;
  }

 private:
  struct Block {
    std::vector<float> samples;
    std::vector<std::span<float>> tracks;
  };

  synth::Palette palette_;
  ThreadCrew crew_;
  synth::Synth synth_;
  Block latest_;
  Block previous_ = latest_;
};

}  // namespace crosstown::pipeline
