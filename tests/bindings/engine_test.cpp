#include "crosstown/engine.hpp"

#include <atomic>
#include <clocale>
#include <future>
#include <mutex>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/live.hpp"
#include "support/measure.hpp"
#include "support/real_time.hpp"

namespace crosstown {

namespace {

using namespace std::chrono_literals;

void open_shop(Engine& engine) {
  REQUIRE(engine.post(0, "destination", {{"id", 0}, {"group", 0}, {"x", 3.5}, {"y", 2}}));
}

}  // namespace

TEST_CASE(
    "engine: events in time give the samples of the offline render, and listeners the frames of its log") {
  const Folder folder;
  const std::string game = "beijing --seed 3 --duration 25s";
  REQUIRE(folder.run("crosstown render " + game + " --format float -o a.wav").status == 0);
  const Take expected = read_take(folder.path("a.wav"));
  std::vector<std::int64_t> logged;
  for (const std::string& line : lines_after_header(folder.read("a.timing.jsonl"))) {
    const auto json = nlohmann::json::parse(line);
    if (json["type"] == "note" && json["layer"] == "pad") logged.push_back(json["frame"]);
  }

  Engine engine("beijing", {.seed = 3, .queue_events = 100'000});
  std::vector<std::int64_t> told;
  std::vector<double> bars;
  engine.subscribe(
      "Pad", [&](const Moment& note) { told.push_back(engine.status().frames_rendered + note.offset); });
  engine.subscribe("bar", [&](const Moment& bar) { bars.push_back(bar.beat); });
  for (const std::string& line : game_events(folder, game)) REQUIRE(engine.post_line(line));
  engine.start();
  CHECK((pull(engine, expected.left.size(), {1, 256, 997, 0, 20'000}) == expected));
  CHECK(engine.status().has_finished);
  CHECK(engine.status().late_events == 0);
  CHECK(logged.size() > 2);
  CHECK(told == logged);
  CHECK(bars.at(3) == 12);
  CHECK_FALSE(engine.post(99, "end"));
}

TEST_CASE("engine: with three threads at work, the block call neither allocates nor locks") {
  const Folder folder;
  const auto events = game_events(folder, "rush-hour --duration 4s");
  Engine engine("rush-hour", {.queue_events = 256});
  int notes = 0;
  engine.subscribe("engine", [&](const Moment& /*note*/) { ++notes; });
  engine.start();
  std::atomic<bool> is_over = false;
  int forbidden = 0;
  std::thread audio([&] {
    std::vector<float> block(2 * 256);
    const int before = blocking_calls();
    for (; !is_over; std::this_thread::sleep_for(300us)) engine.render(block.data(), 256);
    forbidden = blocking_calls() - before;
  });
  int most_voices = 0;
  for (const std::string& line : events) {
    while (!engine.post_line(line)) std::this_thread::sleep_for(1ms);
    most_voices = std::max(most_voices, engine.status().voices);
  }
  while (!engine.status().has_finished) std::this_thread::sleep_for(1ms);
  is_over = true;
  audio.join();
  CHECK(forbidden == 0);
  CHECK(notes > 50);
  CHECK(most_voices > 0);
}

#ifndef CROSSTOWN_SANITIZED
TEST_CASE("engine: the count of blocking calls sees a lock, an allocation and a free") {
  std::mutex mutex;
  { const std::scoped_lock first_use(mutex); }
  const int before = blocking_calls();
  {
    const std::scoped_lock lock(mutex);
    const std::vector<int> numbers(9);
    void* volatile memory = std::malloc(9);
    std::free(std::realloc(memory, 99));
  }
  const int after = blocking_calls();
  CHECK(after - before == 6);
}
#endif

TEST_CASE("engine: the music plays on while the game stalls, and late events are heard at once") {
  Engine engine("los-angeles");
  std::vector<std::int64_t> answers;
  engine.subscribe("ui", [&](const Moment& note) { answers.push_back(note.frame); });
  engine.start();
  CHECK(rms(Audio(pull(engine, 480'000).left).last(48'000)) > 0.005);
  CHECK(answers.empty());
  open_shop(engine);
  pull(engine, 96'000);
  CHECK(engine.status().late_events == 1);
  CHECK(answers.at(0) >= 480'000);
}

TEST_CASE("engine: a full queue refuses events whole, and takes them once it has room") {
  Engine engine("los-angeles", {.queue_events = 100});
  open_shop(engine);
  int taken = 0;
  for (int count = 0; count < 1000; ++count) taken += engine.post(0, "request", {{"destination", 0}}) ? 1 : 0;
  const auto open_second = [&] {
    return engine.post(1, "destination", {{"id", 1}, {"group", 0}, {"x", 9}, {"y", 2}});
  };
  CHECK_FALSE(open_second());
  CHECK(taken == 99);
  CHECK(engine.status().refused_events == 902);
  engine.start();
  CHECK(open_second());
}

TEST_CASE("engine: it is silent until it is started") {
  Engine engine("los-angeles");
  std::vector<float> block(64, 1);
  engine.render(block.data(), 32);
  CHECK(peak(block) == 0);
  CHECK(engine.status().frames_rendered == 0);
}

TEST_CASE("engine: a fault in a script fades the music out, and is reported") {
  const Folder folder;
  folder.write("a.lua", "return { on_hour = function(city) if city.hour == 5 then error('oops') end end }");
  Engine engine(folder.write("a.yaml", "script: a.lua"));
  engine.post(4, "hour", {{"week", 0}, {"day", 0}, {"hour", 5}});
  engine.start();
  const Take take = pull(engine, 6 * 48'000);
  check_has(engine.status().error, "a.lua:1: oops");
  CHECK(engine.status().has_finished);
  CHECK(rms(Audio(take.left).subspan(3 * 48'000, 48'000)) > 0.005);
  CHECK(peak(Audio(take.left).last(40'000)) == 0);
  CHECK(sharpest_corner(Audio(take.left).subspan(4 * 48'000)) < 0.01);
}

TEST_CASE("engine: bad input names its cause") {
  check_has(error_of([] { Engine("rio", {.sample_rate = 7999}); }), "sample_rate");
  check_has(error_of([] { Engine("rio", {.set = {"music.temp=9"}}); }), "tempo");
  Engine engine("rio");
  check_has(error_of([&] { engine.subscribe("hirn", [](const Moment& /*note*/) {}); }),
            "did you mean \"horn\"");
  check_has(error_of([&] { engine.post(0, "reqest"); }), "did you mean \"request\"");
  check_has(error_of([&] { engine.post(0, "request", {{"destination", 4}}); }), "destination");
  check_has(error_of([&] { engine.post(std::nan(""), "end"); }), "expected a number");
  engine.post(2, "hour", {{"week", 0}, {"day", 0}, {"hour", 5}});
  check_has(error_of([&] { engine.post(1, "end"); }), "backwards");
  check_has(error_of([&] { engine.set_parameter("danger", 1); }), "unknown parameter \"danger\"");
  check_has(error_of([&] { engine.set("mix.pad.gian", 1); }), "did you mean \"gain\"");
  check_has(error_of([&] { engine.set("music.tempo", "9000"); }), "music.tempo");
  check_has(error_of([&] { engine.change_scenario("tokio"); }), "did you mean \"tokyo\"");
  check_has(error_of([&] { engine.recording(); }), "Options::record");
}

TEST_CASE("engine: at 44.1 and 96 kHz too, it gives the samples of the offline render") {
  const Folder folder;
  const std::string game = "tokyo --duration 6s";
  for (const int rate : {44'100, 96'000}) {
    REQUIRE(
        folder.run(fmt::format("crosstown render {} --sample-rate {} --format float -o a.wav", game, rate))
            .status == 0);
    const Take expected = read_take(folder.path("a.wav"));
    Engine engine("tokyo", {.sample_rate = rate});
    for (const std::string& line : game_events(folder, game)) REQUIRE(engine.post_line(line));
    engine.start();
    CHECK((pull(engine, expected.left.size(), {441}) == expected));
    CHECK(rms(expected.left) > 0.005);
  }
}

TEST_CASE("engine: a composer that is held up makes late blocks, and the notes that sound go on") {
  const Folder folder;
  folder.write("a.lua", "return { on_hour = function() print('held up') end }");
  std::promise<void> release;
  const std::future<void> released = release.get_future();
  Engine engine(folder.write("a.yaml", "script: a.lua"),
                {.warn = [&](const std::string&) { released.wait(); }});
  engine.post(2.5, "hour", {{"hour", 5}});
  engine.start();
  pull(engine, 2 * 48'000);
  CHECK(engine.status().late_blocks == 0);
  std::vector<float> block(2 * 48'000);
  for (int count = 0; count < 3; ++count) engine.render(block.data(), 48'000);
  release.set_value();
  CHECK(engine.status().late_blocks == 3);
  CHECK(rms(block) > 0.005);
  pull(engine, 48'000);
  CHECK(engine.status().late_blocks == 3);
}

TEST_CASE("engine: voices that find no room are counted") {
  const Folder folder;
  folder.write("a.lua", R"(return { on_hour = function(city, music)
    for step = 0, 599 do music:note { sound = "hat", at = "now", after = step / 6720, gain = 0.01 } end end })");
  Engine engine(folder.write("a.yaml", "script: a.lua\nmusic: {tempo: 300, voice_limit: 8}"));
  for (int hour = 0; hour < 3; ++hour) engine.post(0.5, "hour", {{"hour", hour}});
  engine.start();
  pull(engine, 12'000);
  CHECK(engine.status().dropped_voices == 0);
  pull(engine, 24'000);
  CHECK(engine.status().dropped_voices > 500);
}

TEST_CASE("engine: a car past the limit changes nothing, and one that has gone makes room") {
  Engine engine("los-angeles", {.queue_events = 30'000});
  const auto report = [&](int id, const char* state) {
    return engine.post(0, "car", {{"id", id}, {"state", state}, {"x", 3}, {"y", 3}});
  };
  for (int id = 0; id < 20'000; ++id) report(id, "parked");
  check_has(error_of([&] { report(20'000, "held"); }), "limit of 20000 cars");
  CHECK(report(7, "parked"));
  CHECK(report(7, "gone"));
  CHECK(report(20'000, "held"));
  int horns = 0;
  engine.subscribe("horn", [&](const Moment& /*note*/) { ++horns; });
  engine.start();
  pull(engine, 4 * 48'000);
  CHECK(horns == 1);
}

TEST_CASE("engine: a script sorts and formats alike whatever locale the game has set") {
  const Folder folder;
  REQUIRE(folder.run("localedef -i de_DE -f ISO-8859-1 ./de_DE").status == 0);
  folder.write("a.lua", R"(local order = ""
    for key in pairs { Bass = 1, alto = 2 } do order = order .. key end
    return { on_start = function() print(order, ("%.2f"):format(0.5), 0.5 .. "", tonumber("0,5")) end })");
  setenv("LOCPATH", folder.path("").c_str(), 1);
  const std::locale plain = std::locale::global(std::locale("de_DE"));
  std::string printed;
  const Engine engine(folder.write("a.yaml", "script: a.lua\nmusic: {tempo: 72.5}"),
                      {.warn = [&](const std::string& line) { printed = line; }});
  const std::string point = std::localeconv()->decimal_point;
  std::locale::global(plain);
  unsetenv("LOCPATH");
  CHECK(point == ",");
  check_has(printed, "Bassalto 0.50 0.5 nil");
}

TEST_CASE("engine: with no thread of its own it gives the same samples, whoever does the composing") {
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto before = threads();
  Engine alone("rio", {.has_thread = false});
  Engine paced("rio", {.has_thread = false});
  Engine threaded("rio");
  for (Engine* engine : {&alone, &paced, &threaded}) open_shop(*engine);
  alone.start();
  paced.start();
  CHECK(threads() == before);
  threaded.start();
  const Take expected = pull(threaded, 96'000);
  CHECK((pull(alone, 96'000) == expected));
  std::vector<float> block(2 * 800);
  for (int picture = 0; picture < 120; ++picture) {
    paced.compose();
    paced.render(block.data(), 800);
  }
  CHECK(block.back() == expected.right.back());
  CHECK(paced.status().late_blocks == 0);
  check_has(error_of([&] { threaded.compose(); }), "a thread of its own");
}

}  // namespace crosstown
