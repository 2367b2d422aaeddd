// The connection to a running game. It waits for one that is not up yet, and finds it again after a restart.
#pragma once

#include <optional>
#include <string>

#include "crosstown/live_update.hpp"
#include "remote/edits.hpp"
#include "render/stopwatch.hpp"

namespace crosstown::tools {

struct GameAddress {
  std::string host = LiveUpdate::Options{}.address;
  int port = LiveUpdate::default_port;

  std::string text() const;
};

/// HOST, PORT or HOST:PORT. An IPv6 host has brackets if a port follows.
GameAddress parse_game_address(const std::string& text);

class GameLink {
 public:
  enum class State { absent, silent, live };
  /// What has come since the last exchange.
  struct News {
    /// On the latest version.
    std::optional<remote::Verdict> verdict;
    std::optional<remote::Report> report;
    std::vector<std::string> refusals;
  };

  explicit GameLink(GameAddress address) : address_(std::move(address)) {}

  /// This game gets it as soon as it can, and so does each later one.
  void offer(Pack version);
  /// It is lost if no game is there.
  void command(remote::Command command);
  /// Call it often. If what answers is not a game that it can speak to, that is an Error.
  News exchange();
  State state() const;

 private:
  struct Connection {
    remote::Channel channel;
    /// From the game's welcome on.
    std::optional<remote::EditWriter> edits;
    bool has_latest = false;
    bool awaits_verdict = false;
    bool awaits_report = false;
    Stopwatch since_question;
  };

  void try_to_connect();
  void take(const remote::Message& message, News& news);
  void send_latest(News& news);
  void ask();

  GameAddress address_;
  Pack latest_;
  std::optional<Connection> game_;
  std::optional<Stopwatch> since_try_;
};

}  // namespace crosstown::tools
