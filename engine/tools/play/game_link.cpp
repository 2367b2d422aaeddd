#include "play/game_link.hpp"

#include <algorithm>

#include "core/numbers.hpp"

namespace crosstown::tools {

std::string GameAddress::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", printable(host), port)
                                             : fmt::format("[{}]:{}", printable(host), port);
}

GameAddress parse_game_address(const std::string& text) {
  GameAddress address;
  std::string_view host = text;
  const bool is_a_port = text.find_first_not_of("0123456789") == std::string::npos;
  if (is_a_port || std::ranges::count(text, ':') == 1 || text.find("]:") != std::string::npos) {
    const std::size_t port_at = is_a_port ? 0 : text.rfind(':') + 1;
    address.port = at_place({"the port"}, [&] { return parse_whole(host.substr(port_at), 1, 65'535); });
    host = host.substr(0, is_a_port ? 0 : port_at - 1);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!host.empty()) address.host = host;
  return address;
}

void GameLink::offer(Pack version) {
  latest_ = std::move(version);
  if (game_) game_->has_latest = false;
}

void GameLink::command(remote::Command command) {
  if (game_ && game_->edits) game_->channel.send(remote::message_of(std::move(command)));
}

GameLink::State GameLink::state() const {
  constexpr std::chrono::seconds patience{2};
  if (game_ && game_->channel.silence() > patience) return State::silent;
  return game_ && game_->edits ? State::live : State::absent;
}

GameLink::News GameLink::exchange() {
  News news;
  if (!game_) try_to_connect();
  if (!game_) return news;
  at_place({"cannot connect to " + address_.text()}, [&] {
    while (const std::optional<remote::Message> message = game_->channel.receive()) take(*message, news);
  });
  if (!game_->channel.is_open()) {
    game_.reset();
  } else if (game_->edits) {
    send_latest(news);
    ask();
  }
  return news;
}

void GameLink::try_to_connect() {
  constexpr double seconds_between_tries = 0.25;
  constexpr std::chrono::milliseconds longest_wait{500};
  if (since_try_ && since_try_->elapsed_seconds() < seconds_between_tries) return;
  if (auto socket = platform::Socket::connected(address_.host, address_.port, longest_wait))
    game_ = Connection{remote::Channel::of_editor(std::move(*socket))};
  since_try_ = Stopwatch();
}

void GameLink::take(const remote::Message& message, News& news) {
  if (message.kind == remote::Kind::welcome) {
    game_->edits.emplace(remote::content_of<remote::Welcome>(message).most_edit_bytes);
  } else if (message.kind == remote::Kind::verdict) {
    game_->awaits_verdict = false;
    if (game_->has_latest) news.verdict = remote::content_of<remote::Verdict>(message);
  } else if (message.kind == remote::Kind::report) {
    game_->awaits_report = false;
    news.report = remote::content_of<remote::Report>(message);
  } else {
    news.refusals.push_back(remote::content_of<remote::Refusal>(message).reason);
  }
}

// One at a time, so that a game at a breakpoint does not come back to a heap of old versions.
void GameLink::send_latest(News& news) {
  if (game_->awaits_verdict || std::exchange(game_->has_latest, true)) return;
  try {
    game_->channel.send(remote::message_of(game_->edits->edit_for(latest_)));
    game_->awaits_verdict = true;
  } catch (const Error& fault) {
    news.verdict = remote::Verdict{fault.what()};
  }
}

// It asks again even with no answer, since only that shows that the game's machine has restarted.
void GameLink::ask() {
  if (game_->since_question.elapsed_seconds() < (game_->awaits_report ? 1 : 0.04)) return;
  game_->channel.send(remote::message_of(remote::Question{}));
  game_->awaits_report = true;
  game_->since_question = {};
}

}  // namespace crosstown::tools
