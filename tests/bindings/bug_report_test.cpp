// What a live engine's log holds of pauses, late blocks and sounds that cannot wait, and how it renders.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "crosstown/crosstown.h"
#include "midi/midi_player.hpp"
#include "support/check.hpp"
#include "support/live.hpp"
#include "support/real_time.hpp"

namespace crosstown {
namespace {

const char* const menu_score = R"(city: false
duration: 1s
parameters: {danger: {start: 0, glide: 0.2}}
music: {tempo: 120, key: C, progression: C | F#m, phrases: {tick: "C5:0.25", tock: "E5:0.25 G5:0.25"}}
sounds: {tone: {recipe: {partials: {count: 1}, attack: 0.001}}}
layers:
  organ: {generator: comp, sound: tone, step: 1, steps: x, hold: 0.9}
  bell: {sound: tone}
mix: {organ: {gain: {follow: danger, from: 0, to: -24}}, bell: {reverb: 0}}
sections: {calm: {}, chase: {external: true, music: {tempo: 150}}}
signals:
  click: {layer: bell, phrase: tick, at: now, fit: chord}
  page: {layer: bell, phrase: [tick, tock], at: now}
  coin: {clip: coin.wav, at: now}
  alarm: {layer: bell, phrase: tock, at: now, section: chase}
  later: {layer: bell, phrase: tick}
)";

constexpr int menu_block = 256;

struct Menu {
  explicit Menu(Engine::Options options = {}) {
    write_wav(folder.path("coin.wav"), {sine(1000, 9600)});
    options.has_thread = false;
    engine.emplace(folder.write("menu.yaml", menu_score), options);
    engine->start();
  }

  /// As an audio thread would, and it adds them to all that has been played.
  Take play(int blocks) {
    Take take;
    for (std::array<float, 2 * menu_block> block{}; blocks > 0; --blocks) {
      engine->compose();
      const int before = blocking_calls();
      engine->render(block.data(), menu_block);
      forbidden += blocking_calls() - before;
      append_interleaved(take, block);
      append_interleaved(played, block);
    }
    return take;
  }

  /// Returns its warnings.
  std::string render(const std::string& log, const std::string& more = "") const {
    folder.write("log.jsonl", log);
    const auto run =
        folder.run("crosstown render menu.yaml --events log.jsonl --format float -o take.wav " + more);
    REQUIRE_MESSAGE(run.status == 0, run.errors);
    return run.errors;
  }

  /// How many frames the render begins with that are those of `take`.
  std::size_t frames_alike(const Take& take) const {
    const Take rendered = read_take(folder.path("take.wav"));
    return std::min(std::ranges::mismatch(take.left, rendered.left).in1 - take.left.begin(),
                    std::ranges::mismatch(take.right, rendered.right).in1 - take.right.begin());
  }

  std::vector<nlohmann::json> timing(const std::string& type, const std::string& layer = "") const {
    std::vector<nlohmann::json> found;
    for (const std::string& text : lines_after_header(folder.read("take.timing.jsonl"))) {
      const auto line = nlohmann::json::parse(text);
      if (line.at("type") == type && line.value("layer", "") == layer) found.push_back(line);
    }
    return found;
  }

  Folder folder;
  std::optional<Engine> engine;
  Take played;
  int forbidden = 0;
};

std::ptrdiff_t first_sound(const Take& take) {
  return std::ranges::find_if(take.left, [](float sample) { return std::abs(sample) > 1e-3F; }) -
         take.left.begin();
}

void act_at_random(Engine& engine, Rng& rng) {
  const double kind = rng.uniform(0, 100);
  engine.set_parameter("danger", rng.uniform(0, 1));
  if (kind < 1.5 && engine.status().is_paused) engine.resume();
  else if (kind < 0.7) engine.pause();
  else if (kind > 99.8) engine.set("layers.bell.pan", rng.uniform(-1, 1));
  else if (kind > 97) engine.signal(rng.pick(std::array{"click", "page", "coin", "alarm", "later"}));
}

/// It has a composing thread, and never returns.
[[noreturn]] void play_until_killed(const Folder& folder) {
  Engine::Options options;
  options.stream_log = true;
  Engine engine(folder.path("menu.yaml"), options);
  engine.start();
  std::ofstream log(folder.path("killed.jsonl"), std::ios::binary);
  std::ofstream samples(folder.path("killed.raw"), std::ios::binary);
  Rng rng(2, "game");
  for (std::array<float, 2 * menu_block> block{};;) {
    act_at_random(engine, rng);
    engine.render_offline(block.data(), menu_block);
    samples.write(static_cast<const char*>(static_cast<const void*>(block.data())), sizeof block).flush();
    log << engine.take_log() << std::flush;
  }
}

}  // namespace

TEST_CASE("instant: a signal sounds in the next block, in the chord that is heard, and only once") {
  Menu menu({.set = {"layers.organ.enabled=false"}, .lookahead_seconds = 0.5});
  std::vector<int> pitches;
  pitches.reserve(8);
  menu.engine->subscribe("bell", [&](const Moment& note) { pitches.push_back(note.pitch); });
  // The composer is in the second bar by now.
  CHECK(peak(menu.play(340).left) == 0);
  REQUIRE(menu.engine->signal("click"));
  const Take first = menu.play(40);
  CHECK(first_sound(first) < 64);
  CHECK(frequency(Audio(first.left).subspan(500, 4000)) == doctest::Approx(523.25).epsilon(0.01));
  menu.play(200);
  CHECK((pitches == std::vector{72}));
  REQUIRE(menu.engine->signal("click"));
  CHECK(frequency(Audio(menu.play(200).left).subspan(500, 4000)) == doctest::Approx(554.37).epsilon(0.01));
  CHECK((pitches == std::vector{72, 73}));
  REQUIRE(menu.engine->signal("later"));
  CHECK(first_sound(menu.play(200)) > 24'000);
  CHECK(menu.forbidden == 0);
}

TEST_CASE("instant: a phrase and a clip sound in a pause, through their layer's level and bus") {
  Menu menu({.buses = {"bell"}});
  menu.play(20);
  menu.engine->pause();
  menu.play(60);
  REQUIRE(peak(menu.play(10).left) == 0);
  REQUIRE(menu.engine->signal("coin"));
  const Take coin = menu.play(100);
  CHECK(first_sound(coin) < 8);
  CHECK(largest_difference(Audio(coin.left).first(9000), sine(1000, 9000)) < -80);
  REQUIRE(menu.engine->signal("click"));
  std::vector<float> rest(2 * 4800);
  std::vector<float> bell(rest.size());
  float* const apart = bell.data();
  menu.engine->render(rest.data(), &apart, 4800);
  CHECK(peak(rest) == 0);
  CHECK(peak(bell) > 0.01);
  menu.engine->resume();
  menu.engine->set("mix.bell.gain", -12);
  menu.play(100);
  menu.engine->pause();
  menu.play(60);
  REQUIRE(menu.engine->signal("click"));
  menu.engine->render(rest.data(), 4800);
  CHECK(decibels(peak(rest) / peak(bell)) == doctest::Approx(-12).epsilon(0.02));
  CHECK(menu.forbidden == 0);
}

TEST_CASE("instant: a pile of sounds stays under full scale, and its section is still entered") {
  Menu menu({.record = true});
  menu.play(10);
  for (int count = 0; count < 40; ++count) {
    REQUIRE(menu.engine->signal(count == 0 ? "alarm" : "coin"));
    if (count % 8 == 7) menu.play(3);
  }
  menu.play(400);
  CHECK(peak(menu.played.left) > 0.95);
  CHECK(peak(menu.played.left) < 1);
  CHECK(menu.engine->position().section == "chase");
  CHECK(menu.render(menu.engine->recording()) == "");
  CHECK(menu.frames_alike(menu.played) == menu.played.left.size());
}

TEST_CASE("instant: in a city that has taken over, a phrase keeps to the scale that is heard, and replays") {
  Menu menu({.record = true});
  menu.folder.write("town.yaml", R"(base: rio
music: {phrases: {run: "C5:0.25 C#5:0.25 D5:0.25 F#5:0.25"}}
layers: {chime: {sound: glass}}
signals: {click: {layer: chime, phrase: run, at: now}}
)");
  REQUIRE(menu.engine->change_scenario("town.yaml"));
  menu.play(500);
  REQUIRE(menu.engine->position().scenario == "town");
  REQUIRE(menu.engine->position().chord == "");
  const int scale = menu.engine->position().tones;
  int notes_in_scale = 0;
  menu.engine->subscribe("chime",
                         [&](const Moment& note) { notes_in_scale += scale >> note.pitch % 12 & 1; });
  REQUIRE(menu.engine->signal("click"));
  menu.play(1);
  CHECK(notes_in_scale == 1);
  menu.play(300);
  CHECK(notes_in_scale == 4);
  menu.render(menu.engine->recording());
  CHECK(menu.frames_alike(menu.played) == menu.played.left.size());
  CHECK(menu.timing("note", "chime").size() == 4);
}

TEST_CASE(
    "bug report: the audio, the timing log and the MIDI file agree on a pause and on what sounded in it") {
  Menu menu({.record = true});
  menu.play(150);
  menu.engine->pause();
  menu.play(900);
  menu.engine->signal("page");
  menu.play(100);
  const std::int64_t held = 1150 * menu_block - menu.engine->status().frames_rendered;
  menu.engine->resume();
  menu.play(400);
  CHECK(menu.render(menu.engine->recording(), "--stems stems") == "");
  CHECK(menu.frames_alike(menu.played) == menu.played.left.size());
  CHECK(menu.timing("standstill").at(0).at("frames") == held);
  REQUIRE(menu.timing("note", "bell").size() == 1);
  CHECK(menu.timing("note", "bell")[0].at("frame") == 1050 * menu_block);
  CHECK(first_sound(read_take(menu.folder.path("stems/bell.wav"))) - 1050 * menu_block < 64);
  CHECK(menu.timing("harmony").at(1).at("frame") == 96'000 + held);
  CHECK(menu.timing("harmony").at(1).at("beat") == 16);
  CHECK(menu.timing("summary").at(0).at("frames") == read_take(menu.folder.path("take.wav")).left.size());

  const midi::Playback file = midi::play_back(menu.folder.read("take.mid"));
  std::vector<double> onsets;
  for (const char* layer : {"organ", "bell"}) {
    for (const auto& note : menu.timing("note", layer))
      onsets.push_back(note.at("frame").get<double>() / 48'000);
  }
  std::vector<double> keys = mapped(file.notes, &midi::HeardNote::second);
  std::ranges::sort(onsets);
  std::ranges::sort(keys);
  REQUIRE(keys.size() == onsets.size());
  for (std::size_t note = 0; note < keys.size(); ++note) CHECK(std::abs(keys[note] - onsets[note]) < 0.0002);
  CHECK(file.hanging + file.overlaps == 0);
  CHECK(std::ranges::count(file.markers, "pause") == 1);
}

TEST_CASE("bug report: a log with no lengths for its pauses renders without their silence") {
  Menu menu({.record = true});
  Take take = menu.play(50);
  menu.engine->pause();
  menu.play(200);
  const auto held_at = static_cast<std::ptrdiff_t>(menu.engine->status().frames_rendered);
  menu.engine->resume();
  menu.play(100);
  for (auto* side : {&menu.played.left, &menu.played.right})
    side->erase(side->begin() + held_at, side->begin() + 250 * menu_block);
  menu.folder.write("new.jsonl", menu.engine->recording());
  menu.render(menu.folder.run(R"(sed 's/,"live":true//; /"live_/d' new.jsonl)").output);
  CHECK(menu.frames_alike(menu.played) == menu.played.left.size());
}

TEST_CASE("bug report: the log of a game that was killed renders to the samples that it had played") {
  const Menu menu;
  const pid_t game = fork();
  REQUIRE(game >= 0);
  if (game == 0) {
    try {
      play_until_killed(menu.folder);
    } catch (...) {
      _exit(1);
    }
  }
  constexpr std::uintmax_t twenty_seconds = 20 * 48'000 * 2 * sizeof(float);
  std::error_code missing;
  while (waitpid(game, nullptr, WNOHANG) == 0) {
    if (std::filesystem::file_size(menu.folder.path("killed.raw"), missing) > twenty_seconds && !missing)
      kill(game, SIGKILL);
    usleep(1000);
  }
  const std::string bytes = menu.folder.read("killed.raw");
  REQUIRE(bytes.size() > twenty_seconds);
  std::vector<float> samples(bytes.size() / (2 * sizeof(float)) * 2);
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  Take played;
  append_interleaved(played, samples);
  const std::string log = menu.folder.read("killed.jsonl");
  for (const char* part : {"live_standstill", R"("name":"coin","turn")", R"("name":"page","turn":1)"})
    CHECK(log.find(part) != std::string::npos);
  CHECK(log.find(R"("type":"end")") == std::string::npos);
  check_has(menu.render(log + R"({"type":"parame)"), "a line was skipped");
  // It may not have written of the last tenth of a second, or of the block in which it was killed.
  CHECK(menu.frames_alike(played) >= played.left.size() - 4800 - 2 * menu_block);
}

TEST_CASE("bug report: C takes the log in whole lines, and its render tells of late blocks") {
  const Menu menu;
  crosstown_options options;
  crosstown_default_options(&options, sizeof options);
  options.has_thread = 0;
  options.stream_log = 1;
  crosstown_engine* engine = nullptr;
  REQUIRE(crosstown_create(menu.folder.path("menu.yaml").c_str(), &options, &engine) == CROSSTOWN_OK);
  crosstown_start(engine);
  std::string log;
  std::vector<float> block(2 * 12'000);
  for (int count = 0; count < 3; ++count) {
    crosstown_render(engine, block.data(), 12'000);
    crosstown_compose(engine);
    const char* lines = nullptr;
    std::size_t size = 0;
    REQUIRE(crosstown_take_log(engine, &lines, &size) == CROSSTOWN_OK);
    CHECK(log.append(lines, size).ends_with("}\n"));
  }
  crosstown_destroy(engine);
  check_has(menu.render(log), "the game had late blocks, 1 in all");
  check_has(error_of([] { Engine("quest").take_log(); }), "Options::stream_log");
}

}  // namespace crosstown
