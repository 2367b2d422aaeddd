#include "serve/server.hpp"

#include <httplib.h>
#include <chrono>
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/files.hpp"
#include "core/numbers.hpp"
#include "core/text_formats.hpp"
#include "radar_run/score_table.hpp"

namespace crosstown::tools {

namespace {

using Json = nlohmann::json;

struct Refusal : Error {
  Refusal(int its_status, const std::string& why) : Error(why), status(its_status) {}
  int status;
};

class RateLimit {
 public:
  explicit RateLimit(int most) : most_(most) {}

  void count(const std::string& address) {
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now - since_ >= std::chrono::minutes(1)) {
      counts_.clear();
      since_ = now;
    }
    if (++counts_[address] > most_)
      throw Refusal(429, fmt::format("past the limit of {} posts a minute", most_));
  }

 private:
  std::int64_t most_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
  std::map<std::string, std::int64_t> counts_;
};

void answer(httplib::Response& response, const std::function<Json()>& work) {
  Json body;
  try {
    body = work();
  } catch (const Error& fault) {
    const auto* refusal = dynamic_cast<const Refusal*>(&fault);
    response.status =
        refusal != nullptr ? refusal->status : (dynamic_cast<const NoRoom*>(&fault) != nullptr ? 503 : 400);
    body = {{"error", fault.what()}};
  }
  response.set_content(body.dump(-1, ' ', false, Json::error_handler_t::replace), "application/json");
}

std::string text_in(const Json& body, const char* key) {
  if (!body.is_object() || !body.contains(key) || !body[key].is_string())
    fail("expected JSON with the text \"{}\"", key);
  return std::string(trimmed(body[key].get_ref<const std::string&>()));
}

Json json_of(const std::vector<Leaderboard::Entry>& entries) {
  Json all = Json::array();
  for (const Leaderboard::Entry& entry : entries)
    all.push_back({{"name", entry.name}, {"chart", entry.chart}, {"score", entry.score}, {"run", entry.run}});
  return all;
}

Json new_player(Leaderboard& board, const Json& body) {
  constexpr int longest_name = 24;
  const std::string name = text_in(body, "name");
  const auto letters = std::ranges::count_if(name, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
  if (letters == 0 || letters > longest_name ||
      std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; }))
    fail("a name has 1 to {} characters, on one line", longest_name);
  const auto identity = board.join(name);
  if (!identity) throw Refusal(409, "that name is taken; if it is yours, rejoin with your identity key");
  return {{"identity", *identity}};
}

Leaderboard::Player player_in(Leaderboard& board, const Json& body) {
  const auto player = board.player_with(text_in(body, "identity"));
  if (!player) throw Refusal(403, "no player has that identity key");
  return *player;
}

void add_calls(httplib::Server& server, const Jukebox& jukebox, Leaderboard& board, RateLimit& limit) {
  const auto post = [&](const char* path, const std::function<Json(const Json&)>& work) {
    server.Post(path, [&limit, work](const httplib::Request& request, httplib::Response& response) {
      answer(response, [&] {
        limit.count(request.remote_addr);
        return work(Json::parse(request.body, nullptr, false));
      });
    });
  };
  post("/api/join", [&](const Json& body) { return new_player(board, body); });
  post("/api/player", [&](const Json& body) {
    const Leaderboard::Player player = player_in(board, body);
    return Json{{"name", player.name}, {"bests", json_of(board.bests_of(player))}};
  });
  post("/api/run", [&](const Json& body) {
    const Leaderboard::Player player = player_in(board, body);
    const Leaderboard::Entry entry = jukebox.verified(radar::RunKey::parse(text_in(body, "run")));
    board.enter(player, entry);
    return Json{{"score", entry.score}};
  });
  server.Get("/api/scores", [&](const httplib::Request& request, httplib::Response& response) {
    answer(response, [&] { return json_of(board.best_on(request.get_param_value("chart"))); });
  });
}

std::string index_page(const Jukebox& jukebox, Leaderboard& board) {
  std::string page =
      R"(<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">)"
      R"(<title>Radar</title><body style="font: 18px/2 system-ui; background: #050d16; color: #d5fbf0"><h1>Radar</h1><ul>)";
  int number = 0;
  for (const Jukebox::Song& song : jukebox.songs()) {
    page += fmt::format(R"(<li><a style="color: #2cf5b5" href="songs/{}/">{}</a>)", ++number,
                        xml_text(song.title));
    for (const Leaderboard::Entry& entry : board.best_on("imported " + song.title))
      page += fmt::format(" (the best imported run scores {})", entry.score);
  }
  return page + "</ul>";
}

// The library cuts out any range that is asked for.
void add_file(httplib::Server& server, const std::string& path, const std::string& bytes, const char* type) {
  server.Get(path, [&bytes, type](const httplib::Request& request, httplib::Response& response) {
    const auto is_outside = [&](const httplib::Range& range) {
      return range.first >= std::ssize(bytes) || (range.first < 0 && range.second <= 0);
    };
    if (request.ranges.size() > 1 || std::ranges::any_of(request.ranges, is_outside)) {
      response.status = 416;
      return;
    }
    response.set_header("Accept-Ranges", "bytes");
    response.set_content(bytes, type);
  });
}

// The library ignores a stop that comes before it runs.
std::jthread stop_when(const std::atomic<bool>& is_interrupted, httplib::Server& server) {
  return std::jthread([&](const std::stop_token& has_ended) {
    while (!has_ended.stop_requested()) {
      if (is_interrupted && server.is_running()) return server.stop();
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  });
}

}  // namespace

void serve(const Jukebox& jukebox, Leaderboard& board, const ServerOptions& options,
           const std::function<void(int)>& on_listening, const std::atomic<bool>& is_interrupted) {
  constexpr std::size_t most_bytes = 1 << 17;
  constexpr std::size_t threads = 64;
  httplib::Server server;
  RateLimit limit(options.posts_a_minute);
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  server.set_payload_max_length(most_bytes);
  server.set_default_headers({{"X-Content-Type-Options", "nosniff"}});
  // The library's limit covers only a body that states its length and is not compressed.
  server.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& response) {
    const bool is_plain = !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding");
    if (is_plain &&
        (request.method == "GET" || request.method == "HEAD" || request.has_header("Content-Length")))
      return httplib::Server::HandlerResponse::Unhandled;
    response.status = 411;
    return httplib::Server::HandlerResponse::Handled;
  });
  server.set_keep_alive_max_count(1);
  // Its default would let a second server share the port unnoticed. The queue of connections is set below.
  socket_t listener{};
  server.set_socket_options([&](socket_t socket) {
    const int yes = 1;
    setsockopt(listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  add_calls(server, jukebox, board, limit);
  server.Get("/", [&](const httplib::Request& /*request*/, httplib::Response& response) {
    response.set_content(index_page(jukebox, board), "text/html");
  });
  int number = 0;
  for (const Jukebox::Song& song : jukebox.songs()) {
    const std::string folder = fmt::format("/songs/{}/", ++number);
    add_file(server, folder, song.page, "text/html");
    add_file(server, folder + "audio.mp3", song.replay_audio, "audio/mpeg");
    add_file(server, folder + "audio.song.mp3", song.song_audio, "audio/mpeg");
  }
  int port = options.port;
  if (port == 0 ? (port = server.bind_to_any_port(options.host)) < 0
                : !server.bind_to_port(options.host, port))
    fail("cannot listen on {} at port {}: {}", in_quotes(options.host), options.port, system_reason());
  listen(listener, SOMAXCONN);
  on_listening(port);
  const std::jthread stopper = stop_when(is_interrupted, server);
  if (!server.listen_after_bind()) fail("the server has stopped: {}", system_reason());
}

int import_scores(const std::filesystem::path& file, const Jukebox& jukebox, Leaderboard& board) {
  int count = 0;
  for (const radar::RunKey& key : keys_in_scores(file)) {
    const auto entry = at_place({file.string()}, [&] { return jukebox.imported(key); });
    if (!entry) continue;
    board.enter(board.automatic_player(), *entry);
    ++count;
  }
  return count;
}

}  // namespace crosstown::tools
