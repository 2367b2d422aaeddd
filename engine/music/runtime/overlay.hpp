// Adds instant sounds to the output, on a clock that goes on through a pause. One thread at a time may play
// them while another adds. The samples do not depend on the size of the blocks.
#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <atomic>

#include "runtime/instant_sound.hpp"
#include "score/listeners.hpp"

namespace crosstown::runtime {

class Overlay {
 public:
  struct Playing {
    std::shared_ptr<const InstantSound> sound;
    /// It is the last frame until the sound has begun.
    std::atomic<Frames> start{last_frame};
    std::atomic<bool> is_over = false;
  };

  explicit Overlay(SampleRate rate);

  /// False if too many sounds wait for a block.
  bool has_room() const { return waiting_.size_approx() < most_sounds; }
  /// It begins with the next block. Past the limit, the oldest sound stops.
  void play(std::shared_ptr<Playing> playing);

  /// Real-time safe. It turns all down where the sum would pass full scale. `mix` may be empty if there are
  /// stems. Any listeners are told as if the block began at `frame`.
  void add_to(std::span<float> mix, std::span<const std::span<float>> stems,
              const score::Listeners* listeners = nullptr, Frames frame = {});
  /// Any thread may ask this.
  Frames position() const { return position_; }
  /// Before any sound, for a piece that begins later than its start.
  void skip(Frames length) { position_ = position_.load() + length; }

 private:
  static constexpr std::size_t most_sounds = 32;

  void begin_waiting_sounds();
  void limit(std::span<float> mix, std::span<const std::span<float>> stems, std::size_t samples);

  /// The thread that plays them frees them.
  std::vector<std::shared_ptr<Playing>> held_;
  moodycamel::ReaderWriterQueue<Playing*> waiting_{most_sounds};
  std::vector<Playing*> sounding_;
  std::atomic<Frames> position_{};
  float gain_ = 1;
  float recovery_;
};

}  // namespace crosstown::runtime
