// Decodes any part of a clip, in stereo at the output's rate. The samples depend only on their place in the
// clip, so a live game, a render and an excerpt agree, whatever each has read before.
#pragma once

#include <array>
#include <list>
#include <memory>
#include <vector>

#include "dsp/bus.hpp"
#include "dsp/rate_conversion.hpp"
#include "instruments/audio_reader.hpp"
#include "score/clip_course.hpp"

namespace crosstown::clips {

class ClipDecoder {
 public:
  ClipDecoder(score::ClipAudio audio, SampleRate rate) : audio_(std::move(audio)), rate_(rate) {}

  /// What lies past the end is silent. Throws an Error if the file cannot be read.
  void decode(Frames from, Frames length, dsp::Stereo target);
  /// Gives up its open files and their memory, until they are next needed.
  void close();

 private:
  using Channels = std::array<std::vector<float>, 2>;

  /// An open file, and the last frames that it gave, which a conversion of the next will need again.
  struct Cursor {
    std::unique_ptr<instruments::AudioReader> reader;
    Channels held;

    Frames first_held() const { return reader->position() - Frames{std::ssize(held[0])}; }
  };

  void decode_within_file(Frames from, Frames length, dsp::Stereo target);
  // These count in the file's own frames.
  /// Beyond the ends of the file, a seam leads round to the other end of its loop.
  void read_around(Frames from, Frames to, Channels& target);
  void read(Frames from, Frames to, Channels& target);
  Cursor& cursor_for(Frames from);
  void read_on(Cursor& cursor, Frames to) const;

  score::ClipAudio audio_;
  SampleRate rate_;
  std::optional<dsp::RateConverter> converter_;
  /// The one that was used last comes first. A tail and the next lap have one each.
  std::list<Cursor> cursors_;
};

}  // namespace crosstown::clips
