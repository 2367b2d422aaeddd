// Streams an audio file of any format that libsndfile knows, from its first frame to its last.
#pragma once

#include <memory>
#include <vector>

#include "core/assets.hpp"
#include "core/error.hpp"
#include "core/time.hpp"

namespace crosstown::instruments {

class Decoder;

class AudioReader {
 public:
  /// Errors name the file and the cause. A file that is cut off gives what it has, and a warning at its end.
  AudioReader(const Assets& assets, const std::filesystem::path& path, Warn warn = ignore_warning);
  /// Of a file that is held in memory.
  AudioReader(const std::string& name, const std::string& bytes);
  ~AudioReader();

  int channels() const { return channels_; }
  SampleRate rate() const { return rate_; }
  /// The size of one step of its samples, or a float's at full scale.
  double step() const { return step_; }
  /// Interleaved, and short only at the end. Doubles hold even 32-bit integers exactly.
  std::vector<double> read(Frames most);

 private:
  AudioReader(const std::string& name, std::unique_ptr<std::istream> file, Warn warn);

  std::string name_;
  Warn warn_;
  std::unique_ptr<std::istream> file_;
  std::unique_ptr<Decoder> decoder_;
  int channels_ = 0;
  SampleRate rate_;
  double step_ = 0;
  Frames position_;
  bool has_ended_ = false;
};

/// Whether the file is audio of this length, with its end still there. It decodes only that end.
bool is_whole_audio(const std::filesystem::path& path, Frames length);

}  // namespace crosstown::instruments
