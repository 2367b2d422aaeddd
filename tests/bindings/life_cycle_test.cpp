#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "crosstown/crosstown.h"
#include "support/check.hpp"
#include "support/live.hpp"
#include "support/real_time.hpp"

namespace crosstown {
namespace {

const char* const steady_tone = R"(city: false
music: {tempo: 60, progression: A, phrases: {tone: "A4:16"}}
sounds: {sine: {recipe: {partials: {count: 1}}}}
layers: {lead: {sound: sine, phrases: tone, hold: 1, humanise: {velocity: 0, timing: 0}}}
mix: {lead: {reverb: 0}}
)";

}  // namespace

TEST_CASE("life cycle: an engine starts again after its end, with the same samples and its listeners") {
  Engine engine("quest", {.seed = 3, .has_thread = false});
  std::vector<std::int64_t> bars;
  engine.subscribe("bar", [&](const Moment& bar) { bars.push_back(bar.frame); });
  engine.start();
  const Take first = pull(engine, 144'000);
  const std::vector<std::int64_t> first_bars = bars;
  REQUIRE(engine.post(engine.now(), "end"));
  while (!engine.status().has_finished) pull(engine, 48'000);
  CHECK(!engine.set_parameter("danger", 1));
  bars.clear();
  engine.restart();
  CHECK(engine.status().frames_rendered == 0);
  CHECK(peak(first.left) > 0.01);
  CHECK((pull(engine, 144'000) == first));
  CHECK(bars.size() > 1);
  CHECK((bars == first_bars));
  CHECK(engine.set_parameter("danger", 1));
}

TEST_CASE("life cycle: restarts and changes of rate never block an audio thread that goes on rendering") {
  Engine engine("tone.yaml", {.bytes = steady_tone});
  engine.start();
  std::atomic<bool> is_over = false;
  std::atomic<int> blocks = 0;
  int forbidden = 0;
  std::thread audio([&] {
    for (std::array<float, 2 * 128> block{}; !is_over; ++blocks) {
      const int before = blocking_calls();
      engine.render(block.data(), 128);
      forbidden += blocking_calls() - before;
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  });
  for (const int hertz : {44'100, 8000, 48'000, 384'000, 22'050, 48'000}) {
    engine.set_sample_rate(hertz);
    engine.restart();
    for (const int start = blocks; blocks < start + 5;) std::this_thread::yield();
    CHECK(engine.status().frames_rendered > 0);
  }
  is_over = true;
  audio.join();
  CHECK(forbidden == 0);
}

TEST_CASE(
    "life cycle: at another sample rate the music goes on from the same place, in tune and with no click") {
  Engine plain("tone.yaml", {.has_thread = false, .bytes = steady_tone});
  plain.start();
  const Take whole = pull(plain, 192'000);
  Engine engine("tone.yaml", {.has_thread = false, .bytes = steady_tone});
  engine.start();
  pull(engine, 48'000);
  engine.set_sample_rate(96'000);
  const Take doubled = pull(engine, 96'000);
  std::vector<float> halved;
  for (std::size_t frame = 0; frame < doubled.left.size(); frame += 2) halved.push_back(doubled.left[frame]);
  CHECK(peak(halved) > 0.01);
  CHECK(largest_difference(halved, Audio(whole.left).subspan(48'000, 48'000)) < -70);
  engine.set_sample_rate(44'100);
  CHECK(frequency(pull(engine, 44'100).left) * 44'100 / 48'000 == doctest::Approx(440).epsilon(0.002));
  engine.set_sample_rate(48'000);
  CHECK(largest_difference(pull(engine, 48'000).left, Audio(whole.left).subspan(144'000)) < -200);
  check_has(error_of([&] { engine.set_sample_rate(100); }), "expected 8000 to 384000");
}

TEST_CASE("life cycle: the bytes held go up as a scenario is prepared, and back as it is unloaded") {
  const Folder folder;
  write_wav(folder.path("long.wav"), {sine(440, 48'000)});
  folder.write("cave.yaml", "city: false\nsounds: {drip: long.wav}\nlayers: {lead: {sound: drip}}\n");
  crosstown_engine* engine = nullptr;
  REQUIRE(crosstown_create(folder.write("quiet.yaml", "city: false\n").c_str(), nullptr, &engine) ==
          CROSSTOWN_OK);
  const auto held = [&] {
    crosstown_status status{sizeof status};
    crosstown_get_status(engine, &status);
    return status.bytes_held;
  };
  const std::int64_t before = held();
  REQUIRE(crosstown_prepare(engine, "cave.yaml") == CROSSTOWN_OK);
  CHECK(held() > before + 96'000);
  REQUIRE(crosstown_unload(engine, "cave.yaml") == CROSSTOWN_OK);
  CHECK(held() == before);
  crosstown_destroy(engine);
}

TEST_CASE("life cycle: each of the engine's threads tells the game its name as it starts") {
  struct Started {
    std::mutex mutex;
    std::map<std::string, std::thread::id> threads;
  } started;
  const Folder folder;
  write_wav(folder.path("tone.wav"), {sine(440, 96'000)});
  const std::string score = folder.write("tape.yaml", "city: false\nlayers: {tape: {clip: tone.wav}}\n");
  crosstown_options options;
  crosstown_default_options(&options, sizeof options);
  options.context = &started;
  options.on_thread_start = [](void* context, const char* name) {
    const std::scoped_lock lock(static_cast<Started*>(context)->mutex);
    static_cast<Started*>(context)->threads[name] = std::this_thread::get_id();
  };
  crosstown_engine* engine = nullptr;
  REQUIRE(crosstown_create(score.c_str(), &options, &engine) == CROSSTOWN_OK);
  CHECK(crosstown_restart(engine) == CROSSTOWN_OK);
  CHECK(crosstown_set_sample_rate(engine, 0) == CROSSTOWN_BAD_INPUT);
  crosstown_destroy(engine);
  CHECK(started.threads.at("music composer") != std::this_thread::get_id());
  CHECK(started.threads.at("music reader") != std::this_thread::get_id());
  CHECK(started.threads.at("music reader") != started.threads.at("music composer"));
}

}  // namespace crosstown
