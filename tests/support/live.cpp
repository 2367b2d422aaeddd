#include "support/live.hpp"

#include <sstream>

#include "support/check.hpp"

namespace crosstown {

std::vector<std::string> lines_after_header(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text.substr(text.find('\n') + 1));
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> game_events(const Folder& folder, const std::string& game) {
  REQUIRE(folder.run("crosstown simulate " + game + " -o a.events.jsonl").status == 0);
  return lines_after_header(folder.read("a.events.jsonl"));
}

Take pull(Engine& engine, std::size_t frames, const std::vector<int>& block_sizes) {
  Take take;
  for (std::size_t count = 0; take.left.size() < frames; ++count) {
    std::vector<float> block(
        2 * std::min<std::size_t>(block_sizes[count % block_sizes.size()], frames - take.left.size()));
    engine.render_offline(block.data(), static_cast<int>(block.size() / 2));
    append_interleaved(take, block);
  }
  return take;
}

}  // namespace crosstown
