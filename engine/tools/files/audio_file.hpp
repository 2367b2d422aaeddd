// Streams stereo audio into a file, in the format that its extension names. A WAV that could outgrow 4 GiB is
// RF64, and one that goes to a pipe has an open length.
#pragma once

#include <memory>
#include <vector>

#include "core/names.hpp"
#include "core/time.hpp"
#include "files/output_file.hpp"

struct sf_private_tag;

namespace crosstown::tools {

enum class SampleFormat { pcm16, pcm24, float32 };
constexpr auto names_of(SampleFormat /*unused*/) { return name_array("pcm16", "pcm24", "float"); }

enum class Container { wav, flac, ogg, opus, mp3 };
constexpr auto names_of(Container /*unused*/) { return name_array(".wav", ".flac", ".ogg", ".opus", ".mp3"); }

/// Throws an Error for an extension that names none.
Container container_of(const std::filesystem::path& name);

struct AudioShape {
  SampleFormat format = SampleFormat::pcm24;
  SampleRate rate;
  /// The most that will be written.
  Frames longest;
  /// Where in the piece the file begins, and which stem it is. Dither depends on nothing else.
  Frames start;
  int track = 0;
  /// At 16 bits.
  bool is_dithered = true;
  std::string comment;
  /// The file is `longest` frames long, and is marked to repeat from its end to its start.
  bool is_loop = false;
};

class AudioFile {
 public:
  AudioFile(std::filesystem::path name, const AudioShape& shape);

  void write(std::span<const float> interleaved);
  /// False if a loop has no `smpl` chunk, which only a plain WAV file can hold.
  bool has_loop_points() const { return has_loop_points_; }
  /// Completes the header, and returns the file for its commit.
  OutputFile* finish();

 private:
  void mark_loop(bool is_plain_wav);
  void write_integers(std::span<const float> interleaved);
  void refuse_overs(std::span<const float> interleaved) const;
  std::span<const float> dithered(std::span<const float> interleaved);
  void write_packed(int bytes);
  void check(bool is_written) const;

  Container container_;
  AudioShape shape_;
  OutputFile file_;
  std::uint64_t dither_index_;
  bool has_loop_points_ = false;
  std::vector<float> dithered_;
  std::vector<int> integers_;
  std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> sound_;
};

}  // namespace crosstown::tools
