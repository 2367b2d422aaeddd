#include <nlohmann/json.hpp>

#include "bench/block_log.hpp"
#include "bench/gate.hpp"
#include "bench/instrument_load.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/staged.hpp"

namespace crosstown::bench {
namespace {

/// A block may take half a nanosecond, or more than eight minutes.
const std::string impossible_budget = " --budget 0.01% --slowdown 1000";
const std::string boundless_budget = " --budget 100% --slowdown 0.01 --block 240000";

nlohmann::json bench_json(const Folder& folder, const std::string& flags) {
  const auto run = folder.run("crosstown bench --json --runs 1 " + flags);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  return nlohmann::json::parse(run.output);
}

}  // namespace

TEST_CASE("bench: an instrument comes from a scenario, from --set, or from the built-in ones") {
  const Folder folder;
  REQUIRE(folder.run("crosstown audition kalimba --duration 1 -o bell.wav").status == 0);
  folder.write("a.yaml", "sounds: {bell: bell.wav}");
  for (const char* source : {"a.yaml", "a.yaml --sound bell", "--set sounds.bell=bell.wav",
                             "rio --set sounds.bell=bell.wav --sound bell"}) {
    INFO(source);
    const auto json = bench_json(folder, std::string("--voices 150 --duration 0.1 ") + source);
    CHECK(json.at("sound") == "bell");
    CHECK(json.at("results").at(0).at("voices") == 150);
    CHECK(json.at("memory").at("instruments").at(0).at("name") == "bell");
    CHECK(json.at("memory").at("sample_bytes") >= 4 * 48'000);
  }
  CHECK(bench_json(folder, "--voices 2 --duration 0.1 --sound hat").at("sound") == "hat");
}

TEST_CASE("bench: what cannot be timed or judged is refused") {
  const Folder folder;
  const auto check_refused = [&](const std::string& flags, const char* cause) {
    const auto run = folder.run("crosstown bench " + flags);
    CHECK(run.status == 2);
    check_has(run.errors, cause);
  };
  check_refused("--sound kalimbo", "kalimba");
  check_refused("rush-hour --voices 8", "name the instrument to time with --sound");
  check_refused("--sound hat --bright", "--bright has no meaning with an instrument");
  check_refused("--events a.jsonl", "--events has no meaning without a scenario");
  check_refused("rio --sound hat --events a.jsonl", "--events has no meaning with --voices or --sound");
  check_refused("rio --events a.jsonl", "a.jsonl");
  check_refused("rio --sim-only --gate", "--gate has no meaning with --sim-only");
  REQUIRE(folder.run("crosstown audition tick -o a.wav").status == 0);
  folder.write("a.sfz", "<region> sample=a.wav hivel=20");
  check_refused("--set 'sounds.soft={sfz: a.sfz}' --voices 2", "no zone for any key at velocity 100");
}

TEST_CASE("bench: notes that die away are struck again, so the count holds") {
  const instruments::Instrument sound = choose_instrument(std::nullopt, {}, "tick", ignore_warning);
  const auto voices_after_a_while = [&](bool strikes_again) {
    std::vector<score::Note> notes = instrument_load(sound, keys_to_time(sound, ignore_warning), 40);
    runtime::Renderer renderer(voice_load_setup());
    for (const score::Note& note : notes) renderer.play({{}, {}, note});
    constexpr int blocks = 400;
    int sum = 0;
    for (int block = 1; block <= 2 * blocks; ++block) {
      renderer.render(Frames{256});
      CHECK(renderer.synth().voices() <= 40);
      if (block > blocks) sum += renderer.synth().voices();
      if (strikes_again) strike_again(notes, renderer, Frames{256 * block});
    }
    return sum / blocks;
  };
  CHECK(voices_after_a_while(false) == 0);
  CHECK(voices_after_a_while(true) >= 34);
}

TEST_CASE("bench: an event log is timed from a file or from a pipe") {
  const Folder folder;
  folder.write("a.jsonl", log_header + hour_line(0, 0) + car_line(1, 7, "held") + line(3, "end"));
  const auto json = bench_json(folder, "rush-hour --events a.jsonl");
  CHECK(json.at("seconds") == 3);
  CHECK(json.at("peak_cars") == 1);
  CHECK(bench_json(folder, "rush-hour --events - < <(cat a.jsonl)").at("memory").at("instruments") ==
        json.at("memory").at("instruments"));
}

TEST_CASE("bench: only the gate turns the budget into an exit status") {
  const Folder folder;
  const std::string command = "crosstown bench rush-hour --duration 3s --runs 1 --set 'name=<a&b>'";
  CHECK(folder.run(command + impossible_budget).status == 0);
  const auto over = folder.run(command + impossible_budget + " --gate --json --junit a.xml");
  CHECK(over.status == 1);
  CHECK(nlohmann::json::parse(over.output).contains("slowest"));
  for (const char* part : {"<a&b>: the 99th-percentile block takes", "over the budget", ", in bar "})
    check_has(over.errors, part);
  for (const char* part : {R"(failures="1")", R"(classname="bench" name="&#60;a&#38;b&#62;")", ", in bar "})
    check_has(folder.read("a.xml"), part);
  CHECK(folder.run(command + boundless_budget + " --junit a.xml").status == 0);
  check_has(folder.read("a.xml"), R"(tests="1" failures="0")");

  const std::string loads = "crosstown bench --sound hat --voices 1,8 --duration 0.1 --runs 1 --gate";
  const auto heavy = folder.run(loads + impossible_budget);
  CHECK(heavy.status == 1);
  check_has(heavy.output, "8 voices of hat: the 99th");
  CHECK(folder.run(loads + boundless_budget).status == 0);
}

TEST_CASE("bench: the gate forgives one slow block in a hundred, and names the slowest moment") {
  Results results{.scene = Scene{.name = "jam", .block_seconds = std::vector(1000, 100e-6)}};
  results.scene->slowest = {seconds(75.25), 23, {{"engine", 0.75, 96}, {"horn", 0.25, 1}}};
  std::fill_n(results.scene->block_seconds.begin(), 9, 600e-6);
  CHECK_FALSE(judge(results, {0.1, 1}).at(0).is_failure());
  CHECK(judge(results, {0.1, 6}).at(0).is_failure());
  results.scene->block_seconds.back() = 900e-6;
  const report::Verdict verdict = judge(results, {0.1, 1}).at(0);
  CHECK(verdict.headline == "the 99th-percentile block takes 600.0 µs, over the budget of 533.33 µs");
  CHECK(verdict.details.at(0) ==
        "10 of 1000 blocks are over; the slowest takes 900.0 µs, in bar 23 (1:15.2)");
  CHECK(verdict.details.at(1) == "the layers in that second: engine 75% (96 voices), horn 25% (1 voice)");
}

TEST_CASE("bench: a block's time is its median over the runs, and a moment has its own second's layers") {
  std::vector<BlockLog> runs(3, BlockLog(2));
  for (BlockLog& run : runs) {
    run.add_rack(0, 5, 50);
    run.end_pass({});
    run.add_block(&run == runs.data() ? 99 : 5);
    for (int pass = 0; pass < 2; ++pass) {
      run.add_rack(0, 1, 2);
      run.add_rack(1, 1, 3);
      run.add_rack(1, 2, 4);
      run.end_pass({48'000});
    }
    run.add_block(8);
  }
  CHECK(BlockLog::median_seconds(runs) == std::vector<double>{5, 8});
  const auto layers = BlockLog::layers_around({48'000}, runs, std::vector<std::string>{"pad", "engine"});
  REQUIRE(layers.size() == 2);
  CHECK(layers[0].name == "engine");
  CHECK(layers[0].share == doctest::Approx(0.75));
  CHECK(layers[0].peak_voices == 7);
}

TEST_CASE("bench: a shared sample counts for each instrument, and once in the total") {
  const instruments::Instrument first = sounds::kalimba;
  instruments::Instrument second = first;
  second.name = "twin";
  synth::Sampler sampler;
  CHECK(sampler.memory().bytes == 0);
  const dsp::Sample& sample = sampler.zone_for(&first, 60).sample;
  sampler.zone_for(&second, 60);
  CHECK(sample.bytes() >= 4 * sample.length().count);
  const synth::SampleMemory memory = sampler.memory();
  CHECK(memory.bytes == sample.bytes());
  REQUIRE(memory.uses.size() == 2);
  CHECK(memory.uses[1].instrument == "twin");
  CHECK(memory.uses[1].bytes == sample.bytes());
}

TEST_CASE("bench: a golden case is held to the voices and the memory that bench reports") {
  const Folder folder;
  const auto json = bench_json(folder, "rush-hour --duration 3s");
  const int voices = json.at("peak_voices");
  const double bytes = json.at("memory").at("sample_bytes");
  CHECK(json.at("memory").at("peak_bytes") > bytes);
  const auto run_with = [&](const std::string& command, int most_voices, double most_bytes) {
    folder.write("golden/a/case.yaml",
                 fmt::format("scenario: rush-hour\nduration: 3s\nlimits: {{peak_voices: {}, memory_mb: {}}}",
                             most_voices, most_bytes / 1e6));
    return folder.run("crosstown " + command);
  };
  check_has(run_with("accept", voices - 1, bytes).output, "a will still fail its check: the voices peak at");
  CHECK(run_with("check --threads 2 --block 997", voices, bytes).status == 0);
  const auto crowded = run_with("check --junit a.xml", voices - 1, bytes);
  CHECK(crowded.status == 1);
  check_has(crowded.output,
            fmt::format("a, the voices peak at {}, over the limit of {}", voices, voices - 1));
  CHECK(crowded.output.find("crosstown accept") == std::string::npos);
  check_has(folder.read("a.xml"), R"(failures="1")");
  const auto heavy = run_with("check", voices, bytes - 1);
  CHECK(heavy.status == 1);
  check_has(heavy.output,
            "(most: " + json.at("memory").at("instruments").at(0).at("name").get<std::string>());
  CHECK(run_with("check", -1, bytes).status == 2);
}

TEST_CASE("bench: a sound that is made only to be timed brings no warning") {
  const Folder folder;
  const auto run = folder.run(
      "crosstown audition kalimba -o bell.wav && crosstown bench --set sounds.bell=bell.wav --voices 2 "
      "--duration 0.1");
  CHECK(run.status == 0);
  CHECK(run.errors.empty());
}

}  // namespace crosstown::bench
