// Release 0.2 wrote 0.2/leaderboard/scores.db, and players.json holds what it then told each player. Neither
// is ever written anew.
#include "support/check.hpp"
#include "support/server.hpp"

namespace crosstown {

TEST_CASE(
    "released: a leaderboard keeps every name, best and run, and its identity keys restore their players") {
  const Folder folder;
  std::filesystem::copy(CROSSTOWN_ROOT "/tests/released/0.2/leaderboard", folder.path(""));
  const Server server(folder, "--database scores.db game.mid");
  const std::string page = server.get("songs/1/").body;
  const auto players = nlohmann::json::parse(folder.read("players.json"));
  std::map<std::string, nlohmann::json> tables;
  for (const auto& player : players) {
    const auto restored = server.post("api/player", {{"identity", player["identity"]}}).json();
    CHECK(restored.at("name") == player["name"]);
    CHECK(restored.at("bests") == player["bests"]);
    CHECK(server.post("api/join", {{"name", player["name"]}}).status == 409);
    // On the chart that both have played, the first has the higher score.
    for (const auto& best : player["bests"]) tables[best["chart"]].push_back(best);
  }
  REQUIRE(tables.size() == 3);
  for (const auto& [chart, table] : tables) {
    CHECK(server.get("api/scores?chart=" + chart).json() == table);
    CHECK(page.find(chart) != std::string::npos);
  }
  check_has(server.get("").body, "the best imported run scores 9200");

  // A stored run still earns its score.
  for (const auto& player : players) {
    for (const auto& best : player["bests"]) {
      const auto reply = server.post("api/run", {{"identity", player["identity"]}, {"run", best["run"]}});
      CHECK(reply.json().at("score") == best["score"]);
    }
  }
}

}  // namespace crosstown
