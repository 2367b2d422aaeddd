// Drives the public engine as a game would.
#pragma once

#include <string>
#include <vector>

#include "crosstown/engine.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {

std::vector<std::string> lines_after_header(const std::string& text);
/// `game` is what follows `crosstown simulate`.
std::vector<std::string> game_events(const Folder& folder, const std::string& game);
Take pull(Engine& engine, std::size_t frames, const std::vector<int>& block_sizes = {512});

}  // namespace crosstown
