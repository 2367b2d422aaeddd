#pragma once

// Lets `crosstown play SCORE --connect` send its edits to a running game, and watch its music.
// docs/programming/live-update.md explains it. A game that makes no LiveUpdate opens no socket.
//
//   crosstown::LiveUpdate live_update(engine);
//   live_update.poll();   // on the game thread, once a picture
#include <cstdint>
#include <memory>
#include <string>

#include "crosstown/engine.hpp"

namespace crosstown {

class CROSSTOWN_API LiveUpdate {
 public:
  static constexpr int default_port = 27677;

  struct Options {
    /// One of this machine's, in numbers. There is no password, so whoever can reach it can change the music.
    std::string address = "127.0.0.1";
    /// 0 for any that is free.
    int port = default_port;
    /// Of all the files of one edit, up to 1 GiB.
    std::int64_t most_bytes = std::int64_t{256} << 20;
  };

  /// Begins to listen, or throws std::runtime_error with the cause. `engine` must outlive it.
  explicit LiveUpdate(Engine& engine);
  LiveUpdate(Engine& engine, const Options& options);
  LiveUpdate(const LiveUpdate&) = delete;
  LiveUpdate& operator=(const LiveUpdate&) = delete;
  ~LiveUpdate();

  /// The one that it listens on.
  int port() const;
  /// Game thread, once a picture. It never waits for the network, but it loads an edit once all of that has
  /// come. A wrong edit or a wrong caller is no error for the game.
  void poll();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace crosstown
