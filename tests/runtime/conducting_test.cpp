#include <atomic>
#include <thread>

#include "core/random.hpp"
#include "support/check.hpp"
#include "support/live.hpp"
#include "support/real_time.hpp"

namespace crosstown {

namespace {

constexpr std::size_t a_second = 48'000;

const char* const held_score = R"(city: false
parameters: {danger: {start: 0, glide: 0}}
music: {tempo: 120, key: C, progression: C | F, phrases: {hit: "C5:0.5"}}
sounds: {tone: {recipe: {partials: {count: 1}, attack: 0.02}}}
layers:
  organ: {generator: comp, sound: tone, step: 4, steps: x, hold: 1}
  bell: {sound: tone}
mix: {organ: {reverb: 0, echo: 0, gain: {follow: danger, from: 0, to: -24}}}
sections: {calm: {}, chase: {external: true, music: {progression: Am}}}
signals: {boss_appears: {layer: bell, phrase: hit}}
)";

Audio part_of(const Take& take, double from_second, double to_second) {
  return Audio(take.left).subspan(static_cast<std::size_t>(from_second * a_second),
                                  static_cast<std::size_t>((to_second - from_second) * a_second));
}

void append(Take& take, const Take& more) {
  take.left.insert(take.left.end(), more.left.begin(), more.left.end());
  take.right.insert(take.right.end(), more.right.begin(), more.right.end());
}

Take render_of(const Engine& engine, const Folder& folder, const std::string& scenario, std::size_t frames) {
  folder.write("take.events.jsonl", engine.recording());
  const auto run =
      folder.run("crosstown render " + scenario + " --events take.events.jsonl --format float -o take.wav");
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  Take take = read_take(folder.path("take.wav"));
  REQUIRE(take.left.size() >= frames);
  take.left.resize(frames);
  take.right.resize(frames);
  return take;
}

void follow_labels(Engine& engine, std::initializer_list<const char*> tracks, std::string& told) {
  for (const char* track : tracks) {
    engine.subscribe(
        track, [&told](const Moment& moment) { told += fmt::format("{}@{} ", moment.label, moment.beat); });
  }
}

void change_at_random(Engine& engine, Rng& rng, bool& is_at_home) {
  const double amount = rng.uniform(0, 1);
  const double kind = rng.uniform(0, 100);
  if (kind < 0.3) {
    is_at_home = !is_at_home;
    REQUIRE(engine.change_scenario(is_at_home ? "held.yaml" : "quest"));
  } else if (kind < 1) {
    REQUIRE(engine.enter("chase"));
  } else if (kind < 3) {
    engine.unsubscribe(engine.subscribe("beat", [](const Moment& /*beat*/) {}));
  } else if (kind < 10) {
    REQUIRE(engine.signal("boss_appears", {{"size", amount}}));
  } else if (kind < 20) {
    REQUIRE(engine.set(kind < 12 ? "music.tempo" : "mix.gain", kind < 12 ? 90 + 60 * amount : -6 * amount));
  } else if (kind < 30) {
    REQUIRE(engine.post(0, "hour", {{"hour", static_cast<int>(amount * 23)}}));
  } else {
    REQUIRE(engine.set_parameter("danger", amount));
  }
}

}  // namespace

TEST_CASE("engine: a parameter is heard within the lookahead and a block, with no click") {
  const Folder folder;
  Engine engine(folder.write("held.yaml", held_score), {.lookahead_seconds = 0.03, .has_thread = false});
  engine.start();
  Take take = pull(engine, a_second / 2);
  engine.compose();
  REQUIRE(engine.set_parameter("danger", 1));
  CHECK(engine.now() < 0.5 + 0.03 + 0.011 + 0.003);
  append(take, pull(engine, a_second));
  CHECK(decibels(rms(part_of(take, 0.8, 1.2)) / rms(part_of(take, 0.1, 0.5))) ==
        doctest::Approx(-24).epsilon(0.05));
  CHECK(rms(part_of(take, 0.55, 0.6)) < 0.8 * rms(part_of(take, 0.1, 0.5)));
  CHECK(sharpest_corner(part_of(take, 0.5, 0.8)) < 1.2 * sharpest_corner(part_of(take, 0.1, 0.5)));
  check_has(error_of([&] { engine.set_parameter("dangr", 1); }), "did you mean");
  check_has(error_of([&] { engine.set("mix.organ.gian", 1); }), "did you mean");
}

TEST_CASE("engine: signals wait for the beat, and sections and scenarios for the bar line") {
  const Folder folder;
  Engine engine(folder.write("held.yaml", held_score), {.has_thread = false});
  engine.start();
  pull(engine, a_second / 10);
  std::string told;
  follow_labels(engine, {"bell", "section", "harmony", "scenario"}, told);
  REQUIRE(engine.post(engine.now(), "boss_appears"));
  REQUIRE(engine.enter("chase"));
  pull(engine, 2 * a_second);
  REQUIRE(engine.change_scenario("quest"));
  const Take take = pull(engine, 3 * a_second);
  CHECK(told == "tone@1 chase@4 Am@4 quest@8 explore@8 D@8 ");
  for (double at = 1.5; at < 2.5; at += 0.02) CHECK(rms(part_of(take, at, at + 0.02)) > 0.002);
  check_has(error_of([&] { engine.change_scenario("nowhere.yaml"); }), "nowhere.yaml");
}

TEST_CASE("engine: a listener can be told a lookahead before the sound, until it unsubscribes") {
  Engine engine("quest", {.lookahead_seconds = 0.5, .has_thread = false});
  std::vector<int> leads;
  const auto subscription =
      engine.subscribe_ahead("beat", [&](const Moment& beat) { leads.push_back(beat.offset); });
  engine.start();
  std::vector<float> block(2 * 480);
  for (int count = 0; count < 400; ++count) {
    engine.compose();
    engine.render(block.data(), 480);
    if (count == 200) engine.unsubscribe(subscription);
  }
  REQUIRE(leads.size() == 4);
  CHECK(leads.back() == doctest::Approx(24'000).epsilon(0.05));
}

TEST_CASE("engine: a pause fades to silence and holds the time, and the recording has its length") {
  const Folder folder;
  Engine engine(folder.write("held.yaml", held_score), {.has_thread = false, .record = true});
  engine.start();
  Take take = pull(engine, a_second / 2);
  REQUIRE(engine.pause());
  append(take, pull(engine, a_second));
  const auto held_at = static_cast<std::size_t>(engine.status().frames_rendered);
  CHECK(held_at < a_second * 3 / 4);
  CHECK(peak(part_of(take, 0.75, 1.5)) == 0);
  engine.resume();
  append(take, pull(engine, a_second / 2));
  CHECK(rms(part_of(take, 1.7, 2)) > 0.8 * rms(part_of(take, 0.1, 0.5)));
  CHECK(sharpest_corner(part_of(take, 0.5, 2)) < 1.5 * sharpest_corner(part_of(take, 0.1, 0.5)));
  CHECK((render_of(engine, folder, "held.yaml", take.left.size()) == take));
}

// The audio thread waits for the composer between blocks, as a sound card's pace would let it.
TEST_CASE(
    "engine: 10,000 random changes from another thread never block the audio, and replay to its samples") {
  const Folder folder;
  Engine engine(folder.write("held.yaml", held_score),
                {.seed = 5, .lookahead_seconds = 0.05, .has_thread = false, .record = true});
  engine.start();
  std::atomic<bool> is_over = false;
  std::atomic<int> blocks = 0;
  std::atomic<int> composed_for = 0;
  std::atomic<int> change = 0;
  std::thread composer([&] {
    for (; !is_over; std::this_thread::yield()) {
      const int rendered = blocks;
      engine.compose();
      composed_for = rendered;
    }
  });
  int forbidden = 0;
  Take take;
  std::thread audio([&] {
    for (std::array<float, 2 * 256> block{}; !is_over; ++blocks) {
      // The game may stall for half a second of audio, and then catches up in one burst.
      while ((composed_for < blocks - 4 || change / 3 < blocks - 100) && !is_over) std::this_thread::yield();
      if (is_over) break;
      const int before = blocking_calls();
      engine.render(block.data(), 256);
      forbidden += blocking_calls() - before;
      append_interleaved(take, block);
    }
  });
  Rng rng(1, "soak");
  bool is_at_home = true;
  for (; change < 10'000; ++change) {
    while (blocks < change / 3) std::this_thread::yield();
    change_at_random(engine, rng, is_at_home);
  }
  is_over = true;
  audio.join();
  composer.join();
  CHECK(forbidden == 0);
  CHECK(engine.status().error.empty());
  CHECK(engine.status().late_events > 500);
  REQUIRE(engine.status().late_blocks == 0);
  CHECK((render_of(engine, folder, "held.yaml", take.left.size()) == take));
}

TEST_CASE("engine: a burst of changes replays to its samples, and one past the limit makes a late block") {
  const Folder folder;
  Engine engine(folder.write("held.yaml", held_score),
                {.queue_events = 50'000, .has_thread = false, .record = true});
  const auto burst = [&](int changes) {
    for (int change = 0; change < changes; ++change) {
      engine.set_parameter("danger", change % 7 / 7.0);
      // With nothing between them, each value would take the place of the last.
      engine.enter("calm");
    }
    return pull(engine, a_second / 2);
  };
  engine.start();
  const Take take = burst(3000);
  CHECK(engine.status().late_blocks == 0);
  CHECK((render_of(engine, folder, "held.yaml", take.left.size()) == take));
  burst(20'000);
  CHECK(engine.status().late_blocks > 0);
}

TEST_CASE("engine: a restored save goes on with the same notes, and a damaged one is refused") {
  const Folder folder;
  Engine first(
      "rio",
      {.seed = 4, .set = {"music.tempo=90"}, .queue_events = 100'000, .has_thread = false, .record = true});
  for (const std::string& line : game_events(folder, "rio --seed 4 --duration 40s")) first.post_line(line);
  first.start();
  pull(first, 20 * a_second);
  const std::string save = first.save();
  CHECK(Engine::scenario_of(save) == "rio");
  Engine second("rio", {.has_thread = false, .save = save});
  std::array<std::string, 2> told;
  follow_labels(first, {"pulse", "pad", "bass"}, told[0]);
  follow_labels(second, {"pulse", "pad", "bass"}, told[1]);
  second.start();
  const Take expected = pull(first, 15 * a_second);
  const Take restored = pull(second, 15 * a_second);
  CHECK(told[0].size() > 50);
  CHECK(told[0] == told[1]);
  CHECK(largest_difference(part_of(expected, 12, 15), part_of(restored, 12, 15)) < -80);

  check_has(error_of([&] { Engine("tokyo", {.save = save}); }), "the save needs the scenario \"rio\"");
  for (std::size_t at = 0; at < save.size(); at += save.size() / 40) {
    std::string damaged = save;
    damaged[at] ^= 4;
    check_has(error_of([&] { Engine::scenario_of(damaged); }), "damaged");
    check_has(error_of([&] { Engine::scenario_of(save.substr(0, at)); }), "damaged");
  }
}

TEST_CASE("engine: a live game may last for more than a day") {
  Engine engine("los-angeles", {.has_thread = false});
  CHECK(engine.post(30 * 3600, "hour", {{"hour", 6}}));
}

}  // namespace crosstown
