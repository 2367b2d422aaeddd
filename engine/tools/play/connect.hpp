// Sends each saved edit of a score to a running game, and shows that game's music, until it is stopped.
#pragma once

#include "play/game_link.hpp"
#include "play/play.hpp"

namespace crosstown::tools {

void play_in_game(const std::string& scenario, const GameAddress& address, const PlayMessages& messages,
                  const std::atomic<bool>& is_interrupted);

}  // namespace crosstown::tools
