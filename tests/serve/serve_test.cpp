#include "support/check.hpp"
#include "support/midi_file.hpp"
#include "support/server.hpp"

namespace crosstown {

namespace {

struct SongFolder : Folder {
  SongFolder() { write("a.mid", midi_file({steady_notes(4, 48)})); }
};

std::string header_option(const std::string& line) { return fmt::format("--header '{}' ", line); }

bool admits(const Server& server, const std::string& forwarded_for, const std::string& options = "") {
  const std::string header = header_option("X-Forwarded-For: " + forwarded_for);
  return server.post("api/player", {{"identity", "a"}}, options + header).status != 429;
}

}  // namespace

TEST_CASE("serve: a page is sent gzipped to those who take that, and nothing is ever sent in Brotli") {
  const SongFolder folder;
  const Server server(folder, "--database a.db a.mid");
  const std::string browser = header_option("Accept-Encoding: gzip, deflate, br");
  const std::string page = server.get("songs/1/").body;
  auto packed = server.get("songs/1/", browser);
  CHECK(packed.headers["Content-Encoding"] == "gzip");
  CHECK(packed.headers["Vary"] == "Accept-Encoding");
  CHECK(packed.body.size() < page.size() / 2);
  folder.write("page.gz", packed.body);
  CHECK((folder.run("gunzip <page.gz").output == page));
  CHECK(server.get("", header_option("Accept-Encoding: br, GZIP ; q=0.5")).headers["Content-Encoding"] ==
        "gzip");
  for (const auto& reply :
       {server.get("songs/1/", header_option("Accept-Encoding: br")),
        server.get("songs/1/", header_option("Accept-Encoding: gzip;q=0.0, br;q=1")),
        server.get("songs/1/", browser + "--range 0-99"), server.get("songs/1/audio.mp3", browser),
        server.get("api/scores?chart=a", browser), server.get("nothing", browser),
        server.post("api/join", {{"name", "Ada"}}, browser), server.post("api/join", 1, browser)})
    CHECK(!reply.headers.contains("Content-Encoding"));
}

TEST_CASE("serve: every kind of range gets its bytes, a 416 or the whole file") {
  const SongFolder folder;
  const Server server(folder, "--database a.db a.mid");
  for (const std::string path : {"", "songs/1/", "songs/1/audio.mp3", "songs/1/audio.song.mp3"}) {
    const std::string whole = server.get(path).body;
    const std::size_t size = whole.size();
    const auto ask = [&](const std::string& range, const std::string& options = "") {
      return server.get(
          path, header_option("Range: " + fmt::format(fmt::runtime(range), size, size - 1)) + options);
    };
    const std::map<std::string, std::pair<std::size_t, std::size_t>> parts{
        {"bytes=0-0", {0, 0}},
        {"bytes=10-19", {10, 19}},
        {"bytes=10-", {10, size - 1}},
        {"bytes={1}-", {size - 1, size - 1}},
        {"bytes=10-{0}", {10, size - 1}},
        {"bytes=10-9223372036854775807", {10, size - 1}},
        {"bytes=-10", {size - 10, size - 1}},
        {"bytes=-{0}0", {0, size - 1}},
        {"bytes={0}-, 5-6", {5, 6}}};
    for (const auto& part : parts) {
      INFO(path, " ", part.first);
      const auto [first, last] = part.second;
      auto reply = ask(part.first);
      CHECK(reply.status == 206);
      CHECK(reply.headers["Content-Range"] == fmt::format("bytes {}-{}/{}", first, last, size));
      CHECK((reply.body == whole.substr(first, last - first + 1)));
    }
    for (const std::string range : {"bytes={0}-", "bytes={0}-{0}0", "bytes=-0", "bytes={0}-,{0}0-"}) {
      INFO(path, " ", range);
      auto reply = ask(range);
      CHECK(reply.status == 416);
      CHECK(reply.headers["Content-Range"] == fmt::format("bytes */{}", size));
    }
    for (const auto& reply :
         {ask("bytes=0-1,5-6"), ask("bytes=0-1,9-5"), ask("bars=1-4"), ask("bytes=0-99999999999999999999"),
          ask("bytes=0-1", header_option("If-Range: \"a\""))}) {
      CHECK(reply.status == 200);
      CHECK((reply.body == whole));
    }
    CHECK(ask("bytes=0-1", "--head").headers["Content-Length"] == std::to_string(size));
  }
  CHECK(server.get("api/scores?chart=a", "--range 9-").body == "[]");
  CHECK(server.post("api/join", {{"name", "Ada"}}, header_option("Range: bytes=0-1")).status == 200);
}

TEST_CASE(
    "serve: each client of a proxy on this machine has its own limit, and none can choose its address") {
  const SongFolder folder;
  const Server server(folder, "--database a.db --rate 1 a.mid");
  CHECK(admits(server, "192.0.2.1"));
  CHECK(admits(server, "192.0.2.2"));
  CHECK(!admits(server, "192.0.2.1"));
  CHECK(!admits(server, "::ffff:192.0.2.1"));
  CHECK(!admits(server, "192.0.2.1:50000"));
  // What the client sent comes first.
  CHECK(!admits(server, "192.0.2.3, 192.0.2.1"));
  CHECK(!admits(server, "192.0.2.4%00, 192.0.2.1"));
  CHECK(!admits(server, "192.0.2.1", header_option("X-Forwarded-For: 192.0.2.5")));
  CHECK(admits(server, "2001:db8::1"));
  CHECK(!admits(server, "2001:db8::2"));
  CHECK(!admits(server, "[2001:db8::3]:50000"));
  CHECK(admits(server, "2001:db8:0:1::1"));
  // These count against the proxy itself.
  CHECK(admits(server, ""));
  CHECK(!admits(server, "unknown"));
  // This stands for another machine.
  CHECK(admits(server, "192.0.2.6", "--interface 127.0.0.2 "));
  CHECK(!admits(server, "192.0.2.7", "--interface 127.0.0.2 "));
}

TEST_CASE("serve: on another address than its default, it takes no one's word for who they are") {
  const SongFolder folder;
  const Server server(folder, "--database a.db --rate 1 --host 127.0.0.2 a.mid");
  CHECK(admits(server, "192.0.2.1", "--interface 127.0.0.1 "));
  CHECK(!admits(server, "192.0.2.2", "--interface 127.0.0.1 "));
}

TEST_CASE("serve: a proxy on another machine is believed once it is named, and so is one in front of it") {
  const SongFolder folder;
  const Server server(folder, "--database a.db --rate 1 --proxy 127.0.0.2 --proxy 2001:db8::1 a.mid");
  const std::string from_proxy = "--interface 127.0.0.2 ";
  CHECK(admits(server, "192.0.2.1", from_proxy));
  CHECK(admits(server, "192.0.2.2", from_proxy));
  CHECK(!admits(server, "192.0.2.3, 192.0.2.1", from_proxy));
  CHECK(admits(server, "192.0.2.4, 2001:db8::1", from_proxy));
  CHECK(!admits(server, "192.0.2.5, 192.0.2.4, 2001:DB8:0::1", from_proxy));
  // A proxy's neighbours are not believed.
  CHECK(admits(server, "192.0.2.6, 2001:db8::2", from_proxy));
  CHECK(!admits(server, "192.0.2.7, 2001:db8::2", from_proxy));
  CHECK(admits(server, "192.0.2.8", "--interface 127.0.0.3 "));
  CHECK(!admits(server, "192.0.2.9", "--interface 127.0.0.3 "));
  check_has(folder.run("crosstown serve --database a.db --proxy gateway a.mid").errors,
            "--proxy: expected an IP address");
}

TEST_CASE("serve: a join that brings its own key can be repeated, and takes no one else's name") {
  const SongFolder folder;
  const Server server(folder, "--database a.db a.mid");
  const auto join = [&](const std::string& name, const std::string& identity) {
    return server.post("api/join", {{"name", name}, {"identity", identity}});
  };
  const std::string key(32, 'a');
  CHECK(join("Ada", key).json()["identity"] == key);
  CHECK(join("Ada", key).status == 200);
  CHECK(join("Ada", std::string(32, 'b')).status == 409);
  check_has(join("Bo", key).body, "belongs to another name");
  check_has(join("Bo", "abc").body, "32 hexadecimal digits");
  CHECK(server.post("api/player", {{"identity", key}}).json()["name"] == "Ada");
  const auto given = server.post("api/join", {{"name", "Bo"}}).json();
  CHECK(server.post("api/player", given).json()["name"] == "Bo");
}

TEST_CASE("serve: every refusal has an error") {
  const SongFolder folder;
  const Server server(folder, "--database a.db a.mid");
  const auto error_in = [](const Server::Reply& reply) {
    return fmt::format("{} {}", reply.status, reply.json().at("error").get<std::string>());
  };
  check_has(error_in(server.get("songs/2/")), "404 there is nothing");
  check_has(error_in(server.post("api/nothing", 1)), "404 there is nothing");
  check_has(error_in(server.post("api/join", std::string(140'000, 'x'))),
            "413 a post is JSON of up to 128 KiB");
  check_has(error_in(server.post("api/join", 1, header_option("Content-Encoding: gzip"))),
            "411 a post must state");
}

}  // namespace crosstown
