// Each test has a game of its own, on a free port of the loopback address.
#include <future>
#include <regex>
#include <thread>

#include "crosstown/live_update.h"
#include "crosstown/live_update.hpp"
#include "play/game_link.hpp"
#include "remote/edits.hpp"
#include "support/check.hpp"
#include "support/live.hpp"

namespace crosstown {
namespace {

using namespace std::chrono_literals;

/// A sample that is held through each bar. It has line 12 to spare.
std::string held_tone(std::string_view note, std::string_view more = "") {
  return fmt::format(
      "name: Tone\ncity: false\nmusic: {{tempo: 240, key: C, progression: [C], phrases: {{tune: "
      "\"{}:4\"}}}}\n"
      "sounds: {{tone: {{file: tone.wav, root: A4}}}}\n"
      "layers: {{lead: {{sound: tone, phrases: [tune], every: 1}}}}\n"
      "mix: {{lead: {{reverb: 0, echo: 0}}}}\nparameters:\n  danger: {{start: 0}}\n"
      "signals:\n  boss: {{layer: lead, phrase: tune}}\nsections: {{calm: {{bars: 9999}}, chase: {{bars: "
      "9999}}}}\n{}\n",
      note, more);
}

void write_tone_score(const Folder& folder, const std::string& place) {
  folder.write(place + "/tone.yaml", held_tone("A4"));
  write_wav(folder.path(place + "/tone.wav"), {sine(440, 96'000)});
}

struct ListeningGame {
  explicit ListeningGame(const Folder& folder, const LiveUpdate::Options& options = {.port = 0})
      : engine((write_tone_score(folder, "game"), folder.path("game/tone.yaml")), {.has_thread = false}),
        update(engine, options) {
    engine.start();
  }

  /// Runs the game's loop until then.
  bool runs_until(const std::function<bool()>& is_done) {
    for (const auto limit = std::chrono::steady_clock::now() + 60s;
         std::chrono::steady_clock::now() < limit;) {
      update.poll();
      if (is_done()) return true;
      pull(engine, 512);
      std::this_thread::sleep_for(2ms);
    }
    return false;
  }

  /// Once any edit has reached its bar line, and the old notes have rung out.
  double pitch_in_hertz() {
    pull(engine, 4 * 48'000 - engine.status().frames_rendered % 48'000);
    return frequency(Audio(pull(engine, 48'000).left).subspan(12'000, 12'000));
  }

  Engine engine;
  LiveUpdate update;
};

/// Runs a script in the background, until the file `stop` appears and the script has ended.
class BackgroundScript {
 public:
  BackgroundScript(const Folder& folder, const std::string& script)
      : folder_(folder),
        run_(std::async(std::launch::async, [&folder, script] { return folder.run(script); })) {}
  ~BackgroundScript() { folder_.write("stop", ""); }

  bool has_ended() const { return run_.wait_for(0s) == std::future_status::ready; }
  Folder::Run stop() {
    folder_.write("stop", "");
    return run_.get();
  }

 private:
  const Folder& folder_;
  std::future<Folder::Run> run_;
};

BackgroundScript connected_play(const Folder& folder, int port) {
  write_tone_score(folder, "desk");
  folder.write("said", "");
  return {folder, fmt::format("crosstown play desk/tone.yaml --connect {} >>said 2>&1 &\n"
                              "until [ -e stop ]; do sleep 0.02; done; kill $!; wait $!",
                              port)};
}

std::function<bool()> has_said(const Folder& folder, const std::string& text, int times = 1) {
  return [&folder, text, times] {
    const std::string said = folder.read("said");
    int count = 0;
    for (auto at = said.find(text); at != std::string::npos; at = said.find(text, at + 1)) ++count;
    return count >= times;
  };
}

platform::Socket caller_of(int port) { return platform::Socket::connected("127.0.0.1", port, 5s).value(); }

/// All that the game says to these bytes before it hangs up, which must take it only a few pictures.
std::string last_words_to(ListeningGame& game, std::string_view bytes) {
  const platform::Socket caller = caller_of(game.update.port());
  REQUIRE(caller.send(bytes) == bytes.size());
  std::string answer;
  const auto start = std::chrono::steady_clock::now();
  CHECK(game.runs_until([&] {
    std::array<char, 256> block{};
    const auto count = caller.receive(block);
    answer.append(block.data(), count.value_or(0));
    return !count;
  }));
  CHECK(std::chrono::steady_clock::now() - start < 1900ms);
  return answer;
}

template <class Answer>
Answer answer_to(ListeningGame& game, const remote::Message& message) {
  remote::Channel editor = remote::Channel::of_editor(caller_of(game.update.port()));
  editor.send(message);
  std::optional<remote::Message> answer;
  REQUIRE(game.runs_until([&] { return (answer = editor.receive()) && answer->kind == Answer::kind; }));
  return remote::content_of<Answer>(*answer);
}

std::string verdict_on(ListeningGame& game, const Pack& pack) {
  return answer_to<remote::Verdict>(game, remote::message_of(remote::EditWriter(1 << 20).edit_for(pack)))
      .mistake;
}

}  // namespace

TEST_CASE(
    "live update: edits of a score and of its sample are heard in the game, and a broken one is harmless") {
  const Folder folder;
  ListeningGame game(folder);
  BackgroundScript play = connected_play(folder, game.update.port());
  REQUIRE(game.runs_until(has_said(folder, "the game has taken the score")));
  CHECK(game.pitch_in_hertz() == doctest::Approx(440).epsilon(0.01));

  folder.write("desk/tone.yaml", held_tone("E5"));
  REQUIRE(game.runs_until(has_said(folder, "the game has taken edit", 1)));
  CHECK(game.pitch_in_hertz() == doctest::Approx(659.3).epsilon(0.01));

  write_wav(folder.path("half.wav"), {sine(220, 96'000)});
  std::filesystem::rename(folder.path("half.wav"), folder.path("desk/tone.wav"));
  REQUIRE(game.runs_until(has_said(folder, "the game has taken edit", 2)));
  CHECK(game.pitch_in_hertz() == doctest::Approx(329.6).epsilon(0.01));

  folder.write("desk/tone.yaml", held_tone("A4", "tempi: 3"));
  REQUIRE(game.runs_until(has_said(folder, "desk/tone.yaml:12: ")));
  folder.write("desk/tone.lua", "return {\n  on_bar = = 1 }");
  folder.write("desk/tone.yaml", held_tone("A4", "script: tone.lua"));
  REQUIRE(game.runs_until(has_said(folder, "tone.lua:2: ")));
  CHECK(game.pitch_in_hertz() == doctest::Approx(329.6).epsilon(0.01));
  CHECK(game.engine.status().error == "");

  folder.write("desk/tone.lua", "return {}");
  REQUIRE(game.runs_until(has_said(folder, "the game has taken edit", 3)));
  CHECK(game.pitch_in_hertz() == doctest::Approx(220).epsilon(0.01));
  CHECK(game.runs_until(has_said(folder, ": C, section calm; ")));
  CHECK(play.stop().status == 0);
  CHECK(folder.read("game/tone.yaml") == held_tone("A4"));
}

TEST_CASE("live update: play waits for a game that has gone, and sends its edits to the next") {
  const Folder folder;
  std::optional<ListeningGame> game(folder);
  const int port = game->update.port();
  BackgroundScript play = connected_play(folder, port);
  REQUIRE(game->runs_until(has_said(folder, "the game has taken the score")));
  folder.write("desk/tone.yaml", held_tone("E5"));
  REQUIRE(game->runs_until(has_said(folder, "the game has taken edit")));
  const int waits = has_said(folder, "waiting for a game")() ? 1 : 0;
  game.reset();
  const auto has_noticed =
      has_said(folder, fmt::format("waiting for a game at 127.0.0.1:{}", port), waits + 1);
  for (int tries = 0; tries < 3000 && !has_noticed(); ++tries) std::this_thread::sleep_for(20ms);
  CHECK(has_noticed());
  game.emplace(folder, LiveUpdate::Options{.port = port});
  REQUIRE(game->runs_until(has_said(folder, "the game has taken edit", 2)));
  CHECK(game->pitch_in_hertz() == doctest::Approx(659.3).epsilon(0.01));
}

TEST_CASE("live update: a terminal shows the game's music, and its keys reach the game") {
  const Folder folder;
  ListeningGame game(folder);
  write_tone_score(folder, "desk");
  folder.write("said", "");
  BackgroundScript terminal(folder, fmt::format(R"(
    see() {{ until tmux -S socket capture-pane -p | grep -q "$1"; do [ -e stop ] && break; sleep 0.02; done; echo "$1" >>said; }}
    tmux -S socket -f /dev/null new-session -d -x 90 -y 24 'crosstown play desk/tone.yaml --connect {}'
    see 'has taken'; see '4/4 at 240   C, section calm'; see 'lead  *.###'; see 'parameter 0.7'
    tmux -S socket send-keys Down Left Down Down Down Enter; see 'chase  *section, playing'
    tmux -S socket send-keys Down m; see muted; see band
    until [ -e stop ]; do sleep 0.02; done; tmux -S socket send-keys q)",
                                                game.update.port()));
  REQUIRE(game.runs_until(has_said(folder, "lead")));
  game.engine.set_parameter("danger", 0.7);
  REQUIRE(game.runs_until(has_said(folder, "muted")));
  CHECK(game.runs_until([&] { return peak(pull(game.engine, 48'000).left) < 1e-4; }));
  CHECK(game.engine.parameter("danger") == doctest::Approx(0.6));
  folder.write("desk/tone.yaml", held_tone("E5", "buses: {band: {layers: lead}}"));
  REQUIRE(game.runs_until(has_said(folder, "band")));

  CHECK(game.runs_until([&] { return peak(pull(game.engine, 48'000).left) < 1e-4; }));
  CHECK(terminal.stop().status == 0);
}

TEST_CASE("live update: only the files that have changed are sent again") {
  Pack pack{"a.yaml", {{"a.yaml", "one"}, {"long.wav", std::string(100'000, 'x')}, {"old.wav", "old"}}};
  remote::EditWriter writer(1 << 20);
  remote::EditReader reader(1 << 20);
  const auto bytes_sent = [&] {
    const remote::Message message = remote::message_of(writer.edit_for(pack));
    CHECK(reader.version_after(remote::content_of<remote::Edit>(message)).files == pack.files);
    return message.body.size();
  };
  CHECK(bytes_sent() > 100'000);
  pack.files["a.yaml"] = "two";
  pack.files.erase("old.wav");
  CHECK(bytes_sent() < 200);
  pack.files["long.wav"][99'999] = 'y';
  CHECK(bytes_sent() > 100'000);
  pack.files["more.wav"] = std::string(1 << 20, 'z');
  CHECK_THROWS_WITH(bytes_sent(), doctest::Contains("past the game's limit of 1048576"));
}

TEST_CASE("live update: by default it listens on the loopback address alone") {
  const Folder folder;
  const ListeningGame game(folder);
  const std::regex listener(fmt::format(R"((\w+):{:04X} \w+:0000 0A)", game.update.port()));
  const std::string table = folder.run("cat /proc/net/tcp /proc/net/tcp6").output;
  std::vector<std::string> addresses;
  for (std::sregex_iterator row(table.begin(), table.end(), listener); row != std::sregex_iterator(); ++row)
    addresses.push_back((*row)[1]);
  CHECK(addresses == std::vector<std::string>{"0100007F"});
}

TEST_CASE("live update: wrong options are errors") {
  const Folder folder;
  ListeningGame game(folder);
  const auto check_refused = [&](const LiveUpdate::Options& options, const char* message) {
    CHECK_THROWS_WITH(LiveUpdate(game.engine, options), doctest::Contains(message));
  };
  check_refused({.port = game.update.port()}, "Address already in use");
  check_refused({.address = "", .port = 0}, "expected an address in numbers");
  check_refused({.address = "localhost", .port = 0}, "expected an address in numbers");
  check_refused({.port = 65'536}, "port: expected 0 to 65535");
  check_refused({.port = 0, .most_bytes = 0}, "most_bytes: expected 1 to");
}

TEST_CASE("live update: wrong bytes and long lengths are dropped at once, and the next editor is served") {
  const Folder folder;
  ListeningGame game(folder, {.port = 0, .most_bytes = 1000});
  CHECK(last_words_to(game, "POST / HTTP/1.1\r\nHost: localhost\r\n\r\ncrosstown-play\n\1") == "");
  CHECK(last_words_to(game, "G") == "");
  CHECK(last_words_to(game, "crosstown-play\n\2") == "crosstown-game\n\1");
  using namespace std::string_literals;
  for (const std::string& message : {"E\xff\xff\xff\xff"s, "E\xe9\x03\0\0"s, "C\0\0\1\0"s, "R\0\0\0\0"s,
                                     "E\3\0\0\0abc"s, "E\x08\0\0\0\xff\xff\xff\xff\xff\xff\xff\x7f"s})
    last_words_to(game, "crosstown-play\n\1" + message);
  CHECK(answer_to<remote::Report>(game, remote::message_of(remote::Question{})).scenario == "tone");
  CHECK(game.pitch_in_hertz() == doctest::Approx(440).epsilon(0.01));
}

TEST_CASE("live update: a caller that says nothing does not keep an editor out") {
  const Folder folder;
  ListeningGame game(folder);
  const platform::Socket silent = caller_of(game.update.port());
  CHECK(answer_to<remote::Report>(game, remote::message_of(remote::Question{})).scenario == "tone");
}

TEST_CASE("live update: an edit cannot name the game's files, nor a command set any key") {
  const Folder folder;
  ListeningGame game(folder);
  const std::string secret = folder.write("game/secret.yaml", "hidden_word: 1");
  for (const std::string& name : {secret, std::string("secret.yaml"), std::string("../game/secret.yaml")}) {
    for (const char* key : {"base: {}", "script: {}", "sounds: {{a: {{file: {}}}}}"}) {
      const std::string text = "city: false\n" + fmt::format(fmt::runtime(key), name);
      const std::string verdict = verdict_on(game, {"tone.yaml", {{"tone.yaml", text}}});
      CAPTURE(verdict);
      CHECK(verdict.find(name == secret ? "is not among the files" : "no such file") != std::string::npos);
      CHECK(verdict.find("hidden_word") == std::string::npos);
    }
  }
  check_has(verdict_on(game, {secret}), "is not among the files");
  const remote::Message command = remote::message_of(remote::Command{"set", "music.tuning", 1});
  check_has(answer_to<remote::Refusal>(game, command).reason, "does not take that command");
  CHECK(game.pitch_in_hertz() == doctest::Approx(440).epsilon(0.01));
}

TEST_CASE("live update: play refuses what is not a game, and options that have no meaning") {
  const Folder folder;
  write_tone_score(folder, "desk");
  const platform::Socket other = platform::Socket::listening("127.0.0.1", 0);
  const std::string connect = fmt::format(" --connect {}", other.port());
  check_has(folder.run("crosstown play rio" + connect).errors, "needs a YAML file");
  check_has(folder.run("crosstown play desk/tone.yaml --seed 2" + connect).errors,
            "no meaning with --connect");
  check_has(folder.run("crosstown play desk/tone.yaml --connect :0").errors, "the port");
  check_has(folder.run("crosstown play desk/tone.yaml 4000").errors, "unexpected argument");

  BackgroundScript play(folder, "timeout 60 crosstown play desk/tone.yaml" + connect);
  std::optional<platform::Socket> call;
  for (; !play.has_ended(); std::this_thread::sleep_for(10ms)) {
    if (!call && (call = other.accept())) call->send("HTTP/1.1 400 Bad Request\r\n\r\n");
  }
  const Folder::Run run = play.stop();
  CHECK(run.status == 2);
  check_has(run.errors, "it does not speak Crosstown's live update");
}

TEST_CASE("live update: an address is a host, a port or both") {
  const auto read = [](const std::string& text) { return tools::parse_game_address(text).text(); };
  CHECK(read("4000") == "127.0.0.1:4000");
  CHECK(read(":4000") == "127.0.0.1:4000");
  CHECK(read("kit") == "kit:27677");
  CHECK(read("192.0.2.7:4000") == "192.0.2.7:4000");
  CHECK(read("::1") == "[::1]:27677");
  CHECK(read("[::1]:4000") == "[::1]:4000");
  CHECK_THROWS(read("kit:70000"));
}

TEST_CASE("live update: from C") {
  crosstown_engine* engine = nullptr;
  REQUIRE(crosstown_create("quest", nullptr, &engine) == CROSSTOWN_OK);
  crosstown_live_update_options options;
  crosstown_live_update_default_options(&options, sizeof options);
  CHECK(options.port == LiveUpdate::default_port);
  options.port = 0;
  crosstown_live_update* update = nullptr;
  CHECK(crosstown_live_update_create(nullptr, &options, &update) == CROSSTOWN_BAD_ARGUMENT);
  REQUIRE(crosstown_live_update_create(engine, &options, &update) == CROSSTOWN_OK);

  remote::Channel editor =
      remote::Channel::of_editor(caller_of(options.port = crosstown_live_update_port(update)));
  editor.send(remote::message_of(remote::Question{}));
  std::optional<remote::Message> answer;
  for (int tries = 0; tries < 3000 && !(answer && answer->kind == remote::Kind::report); ++tries) {
    REQUIRE(crosstown_live_update_poll(update) == CROSSTOWN_OK);
    std::this_thread::sleep_for(2ms);
    answer = editor.receive();
  }
  CHECK(!remote::content_of<remote::Report>(answer.value()).parameters.empty());

  crosstown_live_update* second = nullptr;
  CHECK(crosstown_live_update_create(engine, &options, &second) == CROSSTOWN_BAD_INPUT);
  check_has(crosstown_last_error(), "cannot listen on port");
  CHECK(crosstown_live_update_poll(second) == CROSSTOWN_BAD_ARGUMENT);
  crosstown_live_update_destroy(update);
  crosstown_destroy(engine);
}

}  // namespace crosstown
