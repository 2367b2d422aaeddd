// What is no longer played is freed, and nothing that is heard depends on when.
#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "runtime/runtime.hpp"
#include "support/check.hpp"
#include "support/live.hpp"

namespace crosstown {
namespace {

constexpr int level_sample_frames = 24'000;
constexpr std::int64_t level_sample_bytes = level_sample_frames * sizeof(float);

/// Its bars last a quarter of a second.
std::string level_score(int number, const std::string& more = "") {
  return fmt::format(R"(name: level {0}
city: false
parameters: {{danger: {{start: 0}}}}
sounds: {{own: {{file: {0}.wav, root: A3}}}}
music: {{tempo: 240, meter: 1/4, key: A, progression: A, phrases: {{tune: A3}}}}
layers: {{lead: {{sound: own, phrases: tune}}}}
{1})",
                     number, more);
}

void write_levels(const Folder& folder, int count, const std::string& more = "") {
  for (int number = 0; number < count; ++number) {
    write_wav(folder.path(fmt::format("{}.wav", number)), {sine(220 + number, level_sample_frames)});
    folder.write(fmt::format("{}.yaml", number), level_score(number, more));
  }
}

Assets assets_behind_a_reader(const Folder& folder) {
  const auto open = [&folder](const std::string& path) {
    return std::filesystem::exists(folder.path(path)) ? source_of(folder.read(path)) : nullptr;
  };
  return Assets().mounted("", open, Assets::Contents::may_change);
}

/// A runtime that is told of scenarios as a live one is.
class Levels final : events::EventSource {
 public:
  Levels(const Assets& assets, const std::string& first)
      : opening_(scenario::load(assets, first)),
        scenarios(opening_, ignore_warning),
        runtime(opening_, *this,
                {.audio = runtime::Runtime::Audio{}, .scenarios = &scenarios, .warms_up = true}) {}

  /// Returns the bytes that are held after that time.
  std::int64_t play(double time) {
    const Frames end = runtime.position() + SampleRate().frames(seconds(time));
    while (runtime.position() < end)
      append_interleaved(take, runtime.renderer().render(*runtime.compose_block({4096})).front());
    return runtime.bytes_held();
  }

  std::int64_t visit(const std::string& name, double time = 5) {
    scenarios.find_as_it_is_now(name);
    call_ = events::Event{runtime.time(), 0, events::ScenarioCall{name}};
    return play(time);
  }

 private:
  std::optional<events::Event> next() override { return std::exchange(call_, {}); }

  scenario::Scenario opening_;
  std::optional<events::Event> call_;

 public:
  runtime::ScenarioCache scenarios;
  runtime::Runtime runtime;
  Take take;
};

struct Footprint {
  /// What has been allocated and not freed, and what the system has given the process.
  double heap;
  double resident;
};

Footprint footprint() {
  const struct mallinfo2 heap = mallinfo2();
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return {static_cast<double>(heap.uordblks + heap.hblkhd),
          pages * static_cast<double>(sysconf(_SC_PAGESIZE))};
}

// A sanitizer has a heap of its own, and holds on to what is freed.
void check_flat([[maybe_unused]] Footprint early, [[maybe_unused]] Footprint late,
                [[maybe_unused]] double share) {
#ifndef CROSSTOWN_SANITIZED
  CHECK(late.heap <= early.heap * (1 + share));
  CHECK(late.resident <= early.resident * 1.1);
#endif
}

class QuietGame {
 public:
  explicit QuietGame(const std::string& scenario, Engine::Options options = {})
      : engine(scenario, (options.has_thread = false, options)) {
    engine.subscribe("lead", [this](const Moment& note) { pitch = note.pitch; });
    engine.subscribe("scenario", [this](const Moment& /*change*/) { ++changes; });
    engine.start();
  }

  void play(int frames) {
    for (; frames > 0; frames -= most) engine.render_offline(block_.data(), std::min(frames, most));
  }

  Engine engine;
  int pitch = 0;
  int changes = 0;

 private:
  static constexpr int most = 4000;
  std::vector<float> block_ = std::vector<float>(std::size_t{2} * most);
};

/// Each level has a sample, a clip and a room of its own, and a fader that follows the parameter. Two
/// overlap at each change, so the peaks of the first minutes are compared with those of the rest.
void soak(int minutes, int settled_after) {
  constexpr int levels = 5;
  const Folder folder;
  for (int number = 0; number < levels; ++number) {
    write_wav(folder.path(fmt::format("{}.wav", number)), {sine(220 + number, 200'000)});
    write_wav(folder.path(fmt::format("bed{}.wav", number)), {sine(110 + number, 96'000)});
    write_wav(folder.path(fmt::format("room{}.wav", number)), {sine(300 + number, 500)});
    folder.write(fmt::format("{}.yaml", number), fmt::format(R"(city: false
parameters: {{danger: {{start: 0}}}}
sounds: {{own: {{file: {0}.wav, root: A3}}}}
music: {{tempo: 120, key: A, progression: A D, phrases: {{tune: A3 E4}}}}
layers: {{lead: {{sound: own, phrases: tune}}, bed: {{clip: bed{0}.wav}}}}
mix: {{lead: {{gain: {{follow: danger, from: -12, to: 0}}, effects: [{{convolve: {{file: room{0}.wav}}}}]}}}})",
                                                             number));
  }
  QuietGame game(folder.path("0.yaml"));
  Footprint early{};
  Footprint later{};
  for (int minute = 1; minute <= minutes; ++minute) {
    REQUIRE(game.engine.change_scenario(fmt::format("{}.yaml", minute % levels)));
    Footprint& most = minute <= settled_after ? early : later;
    for (int frame = 0; frame < 60 * 60; ++frame) {
      game.engine.set_parameter("danger", (frame % 601) / 600.0);
      game.play(800);
      if (frame % 60 != 0) continue;
      const Footprint now = footprint();
      most = {std::max(most.heap, now.heap), std::max(most.resident, now.resident)};
    }
  }
  MESSAGE(fmt::format("at most, early and later: heap {:.2f} and {:.2f} MB, resident {:.2f} and {:.2f} MB",
                      early.heap / 1e6, later.heap / 1e6, early.resident / 1e6, later.resident / 1e6));
  CHECK(game.changes == minutes);
  CHECK(game.engine.status().refused_events == 0);
  CHECK(game.engine.status().error.empty());
  check_flat(early, later, 0.1);
}

}  // namespace

TEST_CASE(
    "memory: a scenario that has been left is freed, the first too, with the files that a reader gave") {
  const Folder folder;
  write_levels(folder, 4);
  for (const bool has_reader : {false, true}) {
    Levels game(has_reader ? assets_behind_a_reader(folder) : Assets(),
                has_reader ? "0.yaml" : folder.path("0.yaml"));
    const std::int64_t one = game.play(1);
    CHECK(one > level_sample_bytes + (has_reader ? level_sample_frames : 0));
    CHECK(game.visit("1.yaml", 1) == 2 * one);
    const std::int64_t first_text = has_reader ? std::ssize(level_score(0)) : 0;
    for (const char* name : {"2.yaml", "3.yaml", "1.yaml"}) {
      CHECK(game.play(4) == one + first_text);
      CHECK(game.visit(name, 1) == 2 * one + first_text);
    }
  }
}

TEST_CASE("memory: the built-in sounds that only a scenario that has been left played are freed") {
  const Folder folder;
  write_levels(folder, 2);
  Levels game({}, folder.write("a.yaml", "base: 0.yaml\nlayers: {lead: {sound: warm_pad}}"));
  const std::int64_t plain = Levels({}, folder.path("1.yaml")).play(1);
  CHECK(game.play(1) > 2 * plain);
  CHECK(game.visit("1.yaml") == plain);
}

TEST_CASE("memory: a scenario that is prepared stays until it is unloaded") {
  const Folder folder;
  write_levels(folder, 3);
  Levels game({}, folder.path("0.yaml"));
  const std::int64_t one = game.play(1);
  game.scenarios.prepare("1.yaml");
  CHECK(game.play(5) == 2 * one);
  CHECK(game.visit("1.yaml") == one);
  CHECK(game.visit("2.yaml") == 2 * one);
  game.scenarios.unload("1.yaml");
  CHECK(game.runtime.bytes_held() == one);

  game.scenarios.prepare("2.yaml");
  for (const char* name : {"2.yaml", "never.yaml"}) game.scenarios.unload(name);
  game.take = {};
  CHECK(game.play(5) == one);
  CHECK(peak(Audio(game.take.left).last(24'000)) > 0.01);
  CHECK(game.visit("1.yaml") == one);
}

TEST_CASE("memory: the pages of a clip go with its scenario") {
  const Folder folder;
  write_levels(folder, 2);
  write_wav(folder.path("bed.wav"), {sine(110, 48'000)});
  folder.write("b.yaml", "base: 1.yaml\nlayers: {bed: {clip: bed.wav}}");
  Levels game({}, folder.path("0.yaml"));
  const std::int64_t one = game.play(1);
  CHECK(game.visit("b.yaml") > one);
  CHECK(game.visit("1.yaml") == one);
  CHECK(!game.runtime.renderer().streamer().reads_from(game.scenarios.find("b.yaml").assets));
}

TEST_CASE("memory: a recorded room goes once it has faded out, and sounds again when it comes back") {
  constexpr int room_frames = 96'000;
  const Folder folder;
  write_levels(folder, 2, "mix: {lead: {reverb: 0}}");
  std::vector<float> late_click(room_frames);
  late_click.back() = 1;
  write_wav(folder.path("room.wav"), {late_click});
  folder.write("b.yaml", "base: 1.yaml\nmix: {lead: {effects: [{convolve: {file: room.wav}}]}}");
  Levels game({}, folder.path("0.yaml"));
  game.take.left.reserve(40 * 48'000);
  game.take.right.reserve(40 * 48'000);
  game.visit("1.yaml");
  [[maybe_unused]] const double without = footprint().heap;
  for (int round = 0; round < 2; ++round) {
    game.visit("b.yaml", 1.9);
    CHECK(peak(Audio(game.take.left).last(24'000)) < 1e-4);
    game.play(2);
    CHECK(peak(Audio(game.take.left).last(24'000)) > 0.01);
    game.visit("1.yaml");
#ifndef CROSSTOWN_SANITIZED
    CHECK(footprint().heap < without + room_frames * sizeof(float));
#endif
  }
}

TEST_CASE("memory: round robins go on where they were, whether or not their scenario was freed meanwhile") {
  const Folder folder;
  write_levels(folder, 7);
  folder.write("b.yaml", R"(base: 0.yaml
sounds: {turns: {files: [{file: 1.wav, root: A3}, {file: 2.wav, root: A3}, {file: 3.wav, root: A3},
  {file: 4.wav, root: A3}, {file: 5.wav, root: A3}, {file: 6.wav, root: A3}, {file: 0.wav, root: A3}]}}
layers: {lead: {sound: turns}})");
  const auto play = [&](bool prepares) {
    Levels game({}, folder.path("0.yaml"));
    if (prepares) game.scenarios.prepare("b.yaml");
    game.visit("b.yaml", 1);
    const std::int64_t between = game.visit("1.yaml");
    game.visit("b.yaml", 2);
    return std::pair(between, game.take);
  };
  const auto freed = play(false);
  const auto held = play(true);
  CHECK(freed.first < held.first / 4);
  CHECK((freed.second == held.second));
}

TEST_CASE("memory: a scenario that has been freed can still be edited and listened for") {
  const Folder folder;
  write_levels(folder, 3);
  folder.write("b.yaml", "base: 1.yaml\nname: B\nlayers: {extra: {phrases: tune}}");
  QuietGame game(folder.path("0.yaml"));
  const auto visit = [&](const char* name) {
    game.engine.change_scenario(name);
    game.play(5 * 48'000);
    return game.pitch;
  };
  visit("b.yaml");
  visit("2.yaml");
  CHECK_NOTHROW(game.engine.subscribe("extra", [](const Moment& /*note*/) {}));
  CHECK(game.engine.edit("base: 1.yaml\nname: B\nmusic: {phrases: {tune: E4}}"));
  for (int round = 0; round < 2; ++round) {
    CHECK(visit("2.yaml") == 57);
    CHECK(visit("b.yaml") == 64);
  }
}

TEST_CASE("memory: it is flat over a thousand changes of scenario") {
  constexpr int levels = 20;
  const Folder folder;
  write_levels(folder, levels);
  QuietGame game(folder.path("0.yaml"));
  const auto change = [&](int times) {
    for (int time = 0; time < times; ++time) {
      REQUIRE(game.engine.change_scenario(fmt::format("{}.yaml", time % levels)));
      game.play(12'000);
    }
    return footprint();
  };
  const Footprint early = change(100);
  check_flat(early, change(1000), 0.02);
  CHECK(game.changes >= 1099);
}

TEST_CASE("memory: it is flat over 5,000 edits") {
  const Folder folder;
  write_levels(folder, 1);
  QuietGame game(folder.path("0.yaml"));
  int edits = 0;
  const auto edit = [&](int times) {
    for (int time = 0; time < times; ++time) {
      REQUIRE(game.engine.edit(level_score(0, fmt::format("description: take {}", ++edits))));
      game.play(3000);
    }
    return footprint();
  };
  const Footprint early = edit(200);
  check_flat(early, edit(4800), 0.02);
  CHECK(game.changes >= edits / 4 - 1);
}

TEST_CASE("memory: twelve minutes of parameters and levels hold it within a tenth") { soak(12, 6); }

// scripts/check-soak runs this.
TEST_CASE("soak: eight hours of parameters and levels hold the memory within a tenth" * doctest::skip()) {
  soak(8 * 60, 10);
}

}  // namespace crosstown
