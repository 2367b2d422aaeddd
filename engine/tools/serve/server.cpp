#include "serve/server.hpp"

#include <httplib.h>
#include <chrono>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/numbers.hpp"
#include "core/text_formats.hpp"
#include "radar_run/score_table.hpp"
#include "serve/served_file.hpp"

namespace crosstown::tools {

namespace {

using Json = nlohmann::json;
using Routing = httplib::Server::HandlerResponse;

constexpr std::size_t most_post_bytes = 1 << 17;

struct Refusal : Error {
  Refusal(int its_status, const std::string& why) : Error(why), status(its_status) {}
  int status;
};

// The library's getter will not do, since a client can cut its text short with %00.
std::vector<std::string_view> forwarded_addresses(const httplib::Request& request) {
  std::vector<std::string_view> addresses;
  const auto [first, end] = request.headers.equal_range("X-Forwarded-For");
  for (auto header = first; header != end; ++header) {
    for (const std::string_view address : split(header->second, ",")) addresses.push_back(trimmed(address));
  }
  return addresses;
}

/// Counts each client's posts by the minute. Any thread may call.
class RateLimit {
 public:
  // Others reach a server on the loopback address only through a proxy here. One that listens more widely may
  // have none, and a container's port mapping can make a stranger seem local.
  explicit RateLimit(const ServerOptions& options)
      : most_(options.posts_a_minute), proxies_(options.proxies) {
    if (options.host == "127.0.0.1" || options.host == "::1" || options.host == "localhost")
      proxies_.insert({*IpAddress::parse("127.0.0.1"), *IpAddress::parse("::1")});
  }

  /// Counts the request against its client: the one who connected, or the one whom one of the proxies names.
  void admit(const httplib::Request& request) {
    const IpAddress network = client_of(request).network();
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now - since_ >= std::chrono::minutes(1)) {
      counts_.clear();
      since_ = now;
    }
    if (++counts_[network] > most_)
      throw Refusal(429, fmt::format("past the limit of {} posts a minute", most_));
  }

 private:
  // Each proxy adds the address that it saw after whatever it was sent, so the list is true from its end back
  // to the first that is not a proxy's.
  IpAddress client_of(const httplib::Request& request) const {
    IpAddress client = IpAddress::parse(request.remote_addr).value_or(IpAddress{});
    std::vector<std::string_view> forwarded = forwarded_addresses(request);
    for (; proxies_.contains(client) && !forwarded.empty(); forwarded.pop_back()) {
      const auto named = IpAddress::parse(forwarded.back());
      if (!named) break;
      client = *named;
    }
    return client;
  }

  int most_;
  std::set<IpAddress> proxies_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
  std::map<IpAddress, std::int64_t> counts_;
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
  // A caller who brings the key cannot lose it with the answer.
  const std::string identity =
      body.contains("identity") ? text_in(body, "identity") : Leaderboard::new_identity();
  if (!board.join(name, identity))
    throw Refusal(409, "that name is taken; if it is yours, rejoin with your identity key");
  return {{"identity", identity}};
}

Leaderboard::Player player_in(Leaderboard& board, const Json& body) {
  const auto player = board.player_with(text_in(body, "identity"));
  if (!player) throw Refusal(403, "no player has that identity key");
  return *player;
}

void add_posts(httplib::Server& server, const Jukebox& jukebox, Leaderboard& board, RateLimit& limit) {
  const auto post = [&](const char* path, const std::function<Json(const Json&)>& work) {
    server.Post(path, [&limit, work](const httplib::Request& request, httplib::Response& response) {
      answer(response, [&] {
        limit.admit(request);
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

/// All that a GET can ask for.
class Site {
 public:
  Site(const Jukebox& jukebox, Leaderboard& board) : board_(board), index_(index_page(jukebox, board)) {
    files_.try_emplace("/", index_, "text/html");
    int number = 0;
    for (const Jukebox::Song& song : jukebox.songs()) {
      const std::string folder = fmt::format("/songs/{}/", ++number);
      files_.try_emplace(folder, song.page, "text/html");
      files_.try_emplace(folder + "audio.mp3", song.replay_audio, "audio/mpeg");
      files_.try_emplace(folder + "audio.song.mp3", song.song_audio, "audio/mpeg");
    }
  }
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  void get(const httplib::Request& request, const Preferences& preferences,
           httplib::Response& response) const {
    response.status = 200;
    if (request.path == "/api/scores")
      answer(response, [&] { return json_of(board_.best_on(request.get_param_value("chart"))); });
    else if (const auto file = files_.find(request.path); file != files_.end())
      file->second.send(preferences, response);
    else response.status = 404;
  }

 private:
  Leaderboard& board_;
  std::string index_;
  std::map<std::string, ServedFile> files_;
};

bool is_get(const httplib::Request& request) { return request.method == "GET" || request.method == "HEAD"; }

Routing route(const Site& site, const httplib::Request& request, httplib::Response& response) {
  const Preferences preferences = take_preferences(request);
  // The library's limit covers only a body that states its length and is not compressed.
  const bool is_plain = !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding");
  if (is_plain && is_get(request)) site.get(request, preferences, response);
  else if (is_plain && request.has_header("Content-Length")) return Routing::Unhandled;
  else response.status = 411;
  return Routing::Handled;
}

std::string reason_for(int status) {
  if (status == 404) return "there is nothing at this address";
  if (status == 411) return "a post must state its length, and not be compressed";
  if (status == 413) return fmt::format("a post is JSON of up to {} KiB", most_post_bytes / 1024);
  if (status == 416) return "that range of bytes is not there";
  return "the request cannot be answered";
}

Routing review_refusal(const Site& site, const httplib::Request& request, httplib::Response& response) {
  const bool accepts_gzip = take_preferences(request).accepts_gzip;
  // Before any route, the library refuses a Range that it cannot read. RFC 9110 has such a one ignored.
  if (response.status == 416 && !response.has_header("Content-Range") && is_get(request))
    site.get(request, {.accepts_gzip = accepts_gzip}, response);
  if (response.body.empty())
    answer(response, [&]() -> Json { throw Refusal(response.status, reason_for(response.status)); });
  return Routing::Handled;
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
  constexpr std::size_t threads = 64;
  const Site site(jukebox, board);
  httplib::Server server;
  RateLimit limit(options);
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  server.set_payload_max_length(most_post_bytes);
  server.set_default_headers({{"X-Content-Type-Options", "nosniff"}});
  server.set_pre_routing_handler(std::bind_front(route, std::cref(site)));
  server.set_error_handler(
      httplib::Server::HandlerWithResponse(std::bind_front(review_refusal, std::cref(site))));
  server.set_keep_alive_max_count(1);
  // Its default would let a second server share the port unnoticed. The queue of connections is set below.
  socket_t listener{};
  server.set_socket_options([&](socket_t socket) {
    const int yes = 1;
    setsockopt(listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  add_posts(server, jukebox, board, limit);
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
