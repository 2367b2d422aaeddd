#include "serve/leaderboard.hpp"

#include <fmt/ranges.h>
#include <sodium.h>
#include <sqlite3.h>
#include <algorithm>
#include <array>
#include <cctype>

#include "core/error.hpp"
#include "core/types.hpp"

namespace crosstown::tools {

namespace {

constexpr std::int64_t board_mark = 0x43726F73;
constexpr std::int64_t board_version = 1;

// A key's case, dashes and spaces do not count.
std::vector<unsigned char> digits_of_identity(const std::string& identity) {
  std::vector<unsigned char> digits;
  for (const unsigned char letter : identity) {
    if (std::isalnum(letter) != 0) digits.push_back(static_cast<unsigned char>(std::tolower(letter)));
  }
  return digits;
}

// A key is 128 random bits, so a plain hash cannot be searched back.
std::string hash_of_identity(const std::string& identity) {
  const std::vector<unsigned char> plain = digits_of_identity(identity);
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), plain.data(), plain.size());
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace

Leaderboard::Leaderboard(const std::filesystem::path& file)
    : name_(in_quotes(file.string())), database_(nullptr, sqlite3_close) {
  constexpr int patience_milliseconds = 10'000;
  sqlite3* opened = nullptr;
  const int result = sqlite3_open(std::filesystem::absolute(file).string().c_str(), &opened);
  database_.reset(opened);
  if (result != SQLITE_OK) fail("cannot open {}: {}", name_, sqlite3_errstr(result));
  if (sodium_init() < 0) fail("the system has no random numbers for keys");
  sqlite3_busy_timeout(opened, patience_milliseconds);
  run("PRAGMA synchronous = EXTRA");
  run("BEGIN IMMEDIATE");
  if (run("SELECT name FROM sqlite_master").empty()) {
    run("CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, hash TEXT "
        "UNIQUE)");
    run("CREATE TABLE bests (player INTEGER NOT NULL, chart TEXT NOT NULL, score INTEGER NOT NULL, run TEXT "
        "NOT NULL, "
        "PRIMARY KEY (player, chart))");
    run("CREATE INDEX ranks ON bests (chart, score DESC)");
    run("INSERT INTO players VALUES (0, 'Automatic player', NULL)");
    run(fmt::format("PRAGMA application_id = {}", board_mark).c_str());
    run(fmt::format("PRAGMA user_version = {}", board_version).c_str());
  }
  if (std::stoll(run("PRAGMA application_id")[0][0]) != board_mark)
    fail("{} is not a leaderboard; choose another name", name_);
  if (std::stoll(run("PRAGMA user_version")[0][0]) > board_version)
    fail("{} is from a later version of Crosstown", name_);
  run("COMMIT");
}

Leaderboard::Rows Leaderboard::run(const char* sql, const std::vector<Value>& values) {
  const std::scoped_lock lock(mutex_);
  sqlite3_stmt* prepared = nullptr;
  int result = sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  for (int index = 0; result == SQLITE_OK && index < std::ssize(values); ++index) {
    const auto* text = std::get_if<std::string>(&values[index]);
    result = text != nullptr ? sqlite3_bind_text(prepared, index + 1, text->data(),
                                                 static_cast<int>(text->size()), nullptr)
                             : sqlite3_bind_int64(prepared, index + 1, std::get<std::int64_t>(values[index]));
  }
  Rows rows;
  while ((result == SQLITE_OK || result == SQLITE_ROW) && (result = sqlite3_step(prepared)) == SQLITE_ROW) {
    rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(prepared); ++column)
      rows.back().emplace_back(reinterpret_cast<const char*>(sqlite3_column_text(prepared, column)));
  }
  if (result != SQLITE_DONE)
    throw NoRoom(fmt::format("cannot use {}: {}", name_, sqlite3_errmsg(database_.get())));
  return rows;
}

std::string Leaderboard::new_identity() {
  std::array<std::uint16_t, 8> bits{};
  randombytes_buf(bits.data(), sizeof bits);
  return fmt::format("{:04x}", fmt::join(bits, "-"));
}

bool Leaderboard::join(const std::string& name, const std::string& identity) {
  constexpr std::size_t identity_digits = 32;
  const std::vector<unsigned char> digits = digits_of_identity(identity);
  if (digits.size() != identity_digits ||
      !std::ranges::all_of(digits, [](unsigned char digit) { return std::isxdigit(digit) != 0; }))
    fail("an identity key has {} hexadecimal digits", identity_digits);
  const std::vector<Value> player{name, hash_of_identity(identity)};
  run("INSERT INTO players (name, hash) VALUES (?, ?) ON CONFLICT DO NOTHING", player);
  if (!run("SELECT id FROM players WHERE name = ? AND hash = ?", player).empty()) return true;
  if (player_with(identity)) fail("that identity key belongs to another name");
  return false;
}

std::optional<Leaderboard::Player> Leaderboard::player_with(const std::string& identity) {
  const Rows found = run("SELECT id, name FROM players WHERE hash = ?", {hash_of_identity(identity)});
  return found.empty() ? std::nullopt : std::optional(Player{std::stoll(found[0][0]), found[0][1]});
}

Leaderboard::Player Leaderboard::automatic_player() {
  return {0, run("SELECT name FROM players WHERE id = 0")[0][0]};
}

void Leaderboard::enter(const Player& player, const Entry& entry) {
  run("INSERT INTO bests VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET score = excluded.score, run = "
      "excluded.run "
      "WHERE excluded.score > score",
      {player.id, entry.chart, entry.score, entry.run});
}

std::vector<Leaderboard::Entry> Leaderboard::entries(const char* condition, const Value& value) {
  const std::string sql = fmt::format(
      "SELECT name, chart, score, run FROM bests JOIN players ON id = player WHERE {}", condition);
  return mapped(run(sql.c_str(), {value}), [](const auto& row) {
    return Entry{row[0], row[1], std::stoll(row[2]), row[3]};
  });
}

std::vector<Leaderboard::Entry> Leaderboard::best_on(const std::string& chart) {
  return entries("chart = ? ORDER BY score DESC, player LIMIT 100", chart);
}

std::vector<Leaderboard::Entry> Leaderboard::bests_of(const Player& player) {
  return entries("player = ?", player.id);
}

}  // namespace crosstown::tools
