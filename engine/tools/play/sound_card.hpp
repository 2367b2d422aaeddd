// The default sound card, through SDL 2.
#pragma once

#include <cstdint>
#include <span>

#include "core/time.hpp"

namespace crosstown::tools {

class SoundCard {
 public:
  /// Throws an Error that suggests a render if there is no library or no card.
  explicit SoundCard(SampleRate rate);
  SoundCard(const SoundCard&) = delete;
  SoundCard& operator=(const SoundCard&) = delete;
  ~SoundCard();

  /// Interleaved stereo, to follow what is waiting. Throws an Error if the card has gone.
  void queue(std::span<const float> samples) const;
  /// What has been queued and not yet played.
  Frames waiting() const;

 private:
  void (*quit_)();
  std::uint32_t device_ = 0;
};

}  // namespace crosstown::tools
