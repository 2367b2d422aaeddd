// Players and their best runs, in SQLite. Any thread may call, and what a call has stored is on the disk when
// it returns.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;

namespace crosstown::tools {

class Leaderboard {
 public:
  struct Player {
    std::int64_t id;
    std::string name;
  };
  struct Entry {
    std::string name;
    /// The key of the chart that was played.
    std::string chart;
    std::int64_t score;
    std::string run;
  };

  explicit Leaderboard(const std::filesystem::path& file);

  static std::string new_identity();
  /// False if another player has the name, so a join may be repeated. Only the hash of the key is kept.
  bool join(const std::string& name, const std::string& identity);
  std::optional<Player> player_with(const std::string& identity);
  /// The one to whom imported runs belong. No key opens it.
  Player automatic_player();
  /// Keeps it if it beats the player's best on that chart.
  void enter(const Player& player, const Entry& entry);
  std::vector<Entry> best_on(const std::string& chart);
  std::vector<Entry> bests_of(const Player& player);

 private:
  using Value = std::variant<std::int64_t, std::string>;
  using Rows = std::vector<std::vector<std::string>>;
  Rows run(const char* sql, const std::vector<Value>& values = {});
  std::vector<Entry> entries(const char* condition, const Value& value);

  std::string name_;
  std::mutex mutex_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

}  // namespace crosstown::tools
