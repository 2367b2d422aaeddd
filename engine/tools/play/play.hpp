// Plays a scenario through the sound card until it ends or is stopped, following its edits and the keys.
#pragma once

#include <atomic>

#include "play/live_game.hpp"

namespace crosstown::tools {

/// Each is called on the thread that called `play`.
struct PlayMessages : Messages {
  Warn error;
  /// For what is going well.
  Warn say;
};

void play(PlayRequest request, const PlayMessages& messages, const std::atomic<bool>& is_interrupted);

}  // namespace crosstown::tools
