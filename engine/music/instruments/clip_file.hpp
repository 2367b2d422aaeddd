// What is known of a long recording before any of it is decoded.
#pragma once

#include <filesystem>
#include <memory>

#include "core/assets.hpp"
#include "instruments/sampler_data.hpp"

namespace crosstown::instruments {

/// How far an encoder's rounding may move the end of a file.
inline constexpr Micros clip_leeway = seconds(0.02);

struct ClipFile {
  /// Reads only its header and tags. Throws an Error that names the file and the cause.
  ClipFile(Assets its_assets, std::filesystem::path its_path, const Warn& warn);

  /// A place in it, in frames at another rate.
  Frames at_rate(Frames place, SampleRate other) const { return converted(place, rate, other); }

  /// An edit opens the file again, and a clip plays on through that if it has not been saved since.
  bool is_same_as(const ClipFile& other) const {
    return this == &other || (path == other.path && stamp == other.stamp);
  }

  Assets assets;
  std::filesystem::path path;
  FileStamp stamp;
  SampleRate rate;
  Frames length;
  SamplerData tags;
};

using SharedClipFile = std::shared_ptr<const ClipFile>;

}  // namespace crosstown::instruments
