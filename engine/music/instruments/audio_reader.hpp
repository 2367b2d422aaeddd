// Streams an audio file from its first frame or from any other. Each format has a file in decoders/.
#pragma once

#include <memory>
#include <vector>

#include "core/assets.hpp"
#include "core/error.hpp"
#include "core/time.hpp"

namespace crosstown::instruments {

class Decoder;

/// 100 dB past full scale, and far short of what would overflow in the mix.
inline constexpr double loudest_sample = 1e5;

class AudioReader {
 public:
  /// Errors name the file and the cause. A file that is cut off gives what it has, and a warning at its end.
  AudioReader(const Assets& assets, const std::filesystem::path& path, Warn warn = ignore_warning);
  /// Of a file that is held in memory.
  AudioReader(const std::string& name, const std::string& bytes);
  ~AudioReader();

  int channels() const;
  SampleRate rate() const;
  /// The size of one step of its samples, or a float's at full scale.
  double step() const;
  /// Interleaved, and short only at the end. Doubles hold even 32-bit integers exactly.
  std::vector<double> read(Frames most);
  Frames position() const { return position_; }

  /// Ask it before any read. It is quick if the file's header says.
  Frames length();
  /// The samples that follow depend on nothing that was read before.
  void seek(Frames frame);
  /// If not, they may differ in their last bits from those of a reader that came from another frame.
  bool seeks_exactly() const;

  /// Throws an Error with only the cause, unless it is mono or stereo at a usual rate.
  void require_playable() const;

 private:
  AudioReader(const std::string& name, std::unique_ptr<std::istream> file, Warn warn);

  void decode_block();
  void warn_of_cut(Frames at) const;

  std::string name_;
  Warn warn_;
  std::unique_ptr<std::istream> file_;
  std::unique_ptr<Decoder> decoder_;
  /// The decoder's last block, and how many of its samples have been given out.
  std::vector<double> block_;
  std::size_t taken_ = 0;
  Frames position_;
  bool has_ended_ = false;
};

/// Whether the file is audio of this length, with its end still there. It decodes only that end.
bool is_whole_audio(const std::filesystem::path& path, Frames length);

}  // namespace crosstown::instruments
