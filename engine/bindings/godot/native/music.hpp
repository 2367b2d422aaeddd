// One engine, as Godot's players share it: one for the mix, and one for each bus that is played apart.
#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "crosstown/engine.hpp"
#include "crosstown/live_update.hpp"

namespace crosstown::godot {

class Music {
 public:
  /// Where the player of one bus has got to.
  struct Tap {
    std::size_t bus = 0;
    /// Godot mixes the newest player first. So one that began after the mix's is asked for each block before
    /// it, and must do the rendering if the two are to stay in step.
    bool leads = false;
    std::int64_t heard_until = 0;
    std::array<float, 2> last_frame{};
  };

  // The game's thread.

  void open(const std::string& scenario, const Engine::Options& options);
  bool is_open() const { return engine_ != nullptr; }
  Engine& engine() { return *engine_; }
  /// From the opening, however often it is called.
  void start();
  void stop() { is_playing_ = false; }
  /// No thread may be mixing.
  void close();
  /// For live update, on the loopback address. 0 stops it.
  void listen(int port);
  /// Once a picture.
  void poll(int hertz);
  /// Those that were mixed at least `delay` seconds of audio ago.
  std::vector<Moment> take_moments(double delay);

  // The thread that mixes. Each fills all of `samples`. With `waits`, it waits for the composer.

  void mix(std::span<float> samples, bool waits);
  void mix(Tap& tap, std::span<float> samples, bool waits);

  // Any thread.

  bool has_started() const { return has_started_; }
  bool is_playing() const { return is_playing_; }
  double seconds() const { return seconds_; }

 private:
  void subscribe_to_layers();
  void subscribe(const std::string& track, bool is_a_layer);
  void render(std::size_t samples, bool waits);

  std::set<std::string> layers_;
  moodycamel::ReaderWriterQueue<Moment> moments_{8192};
  /// Of each bus, and last of all the rest.
  std::vector<std::vector<float>> blocks_;
  std::vector<float*> bus_blocks_;
  std::size_t block_samples_ = 0;
  /// What the mix's player has yet to take of the last block.
  std::span<const float> unplayed_;
  std::atomic<std::int64_t> frames_ = 0;
  std::atomic<double> seconds_ = 0;
  std::atomic<int> hertz_ = 0;
  std::atomic<bool> has_started_ = false;
  std::atomic<bool> is_playing_ = false;
  std::atomic<bool> is_offline_ = false;
  /// Its listeners use what is above, so it is destroyed first.
  std::unique_ptr<Engine> engine_;
  std::optional<LiveUpdate> live_update_;
};

}  // namespace crosstown::godot
