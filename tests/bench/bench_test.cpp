#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/results.hpp"
#include "bench/trials.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown::bench {

TEST_CASE("bench: the load is the sum of N voices, each with its own pitch, vibrato and tremolo") {
  constexpr int frames = 48'000;
  synth::Sampler sampler = voice_load_sampler({});
  std::vector<score::Cue> cues;
  std::vector<float> rest;
  for (const score::Note& note : voice_load(24, {frames}, {})) cues.push_back({{}, {}, note});
  rest = play_cues(sampler, cues, frames).left;
  for (const score::Cue& cue : cues) {
    const Take alone = play_cues(sampler, {cue}, frames);
    for (int i = 0; i < frames; ++i) rest[i] -= alone.left[i];
    const auto change_without = [&](auto feature) {
      auto note = std::get<score::Note>(cue.what);
      note.*feature = {};
      std::vector<float> gap = play_cues(sampler, {{{}, {}, note}}, frames).left;
      for (int i = 0; i < frames; ++i) gap[i] -= alone.left[i];
      return rms(gap) / rms(alone.left);
    };
    CHECK(change_without(&score::Note::vibrato) > 0.05);
    CHECK(change_without(&score::Note::tremolo) > 0.1);
    CHECK(change_without(&score::Note::cents) > 0.5);
  }
  CHECK(peak(rest) < 1e-6);
}

TEST_CASE("bench: every bright voice needs every frame, and no soft one does") {
  synth::Sampler soft = voice_load_sampler({});
  synth::Sampler bright = voice_load_sampler({}, Timbre::bright);
  for (const score::Note& note : voice_load(256, {48'000}, {})) {
    CHECK(soft.sources_for(note).at(0).stride == dsp::Stride::every_second_frame);
    CHECK(bright.sources_for(note).at(0).stride == dsp::Stride::every_frame);
  }
}

TEST_CASE("bench: --bright changes the audio, and is not compared with the soft load") {
  const Folder folder;
  const std::string command = "crosstown bench --voices 4 --duration 0.1 --runs 3 ";
  folder.write("soft.json", folder.run(command + "--json -o soft.wav").output);
  check_has(folder.run(command + "--bright --baseline soft.json -o bright.wav").errors,
            "this is the voice load with --bright");
  CHECK(folder.read("soft.wav") != folder.read("bright.wav"));
}

TEST_CASE("bench: the fit finds a line, and the budget follows from it") {
  std::vector<Load> loads;
  for (const int voices : {1, 16, 4096}) loads.push_back({voices, {83.3 + 2 * voices}});
  const Fit fit = Fit::of(loads);
  CHECK(fit.fixed == doctest::Approx(83.3));
  CHECK(fit.per_voice == doctest::Approx(2));
  CHECK(fit.voices_within({0.1, 1}) == 1000);
  CHECK(fit.voices_within({0.1, 4}) == 218);
  CHECK(fit.voices_within({0.001, 1}) == 0);
  CHECK(Fit::of(std::span(loads).last(1)).per_voice == doctest::Approx(2.02).epsilon(0.001));
}

TEST_CASE("bench: percentiles and noise") {
  std::vector<double> seconds;
  for (int count = 1000; count > 0; --count) seconds.push_back(count * 1e-6);
  const BlockTimes times = BlockTimes::of(seconds);
  CHECK(times.median_microseconds == doctest::Approx(501));
  CHECK(times.p99_microseconds == doctest::Approx(991));
  CHECK(times.worst_microseconds == doctest::Approx(1000));
  CHECK(Cost::of({12, 9, 10}).noise == doctest::Approx(0.3));
}

TEST_CASE("bench: only a slowdown beyond the noise is one") {
  const auto compare = [](Cost before, Cost now) {
    return slowdowns({.loads = {{8, before}}}, {.loads = {{8, now}}}, ignore_warning);
  };
  CHECK(compare({100, 0.1}, {120, 0.1}).empty());
  CHECK(compare({100, 0}, {50, 0}).empty());
  check_has(compare({100, 0.02}, {120, 0.03}).at(0), "8 voices: 20% slower, where noise explains 10%");
}

TEST_CASE("bench: a baseline decides the exit status") {
  const Folder folder;
  const std::string command = "crosstown bench --voices 64 --duration 0.2s --runs 3 ";
  auto baseline = nlohmann::json::parse(folder.run(command + "--json").output);
  const auto run_against = [&](double nanoseconds, const std::string& flags = "") {
    baseline["results"][0]["ns_per_frame"] = nanoseconds;
    folder.write("a.json", baseline.dump());
    return folder.run(command + "--baseline a.json " + flags);
  };
  CHECK(run_against(1e9).status == 0);
  CHECK(run_against(1e-9).status == 1);
  check_has(run_against(1, "--block 64").errors, "the baseline timed the voice load with --block 256");
  folder.write("a.json", "[1]");
  check_has(folder.run(command + "--baseline a.json").errors,
            "a.json: this is not the output of bench --json");
}

TEST_CASE("bench: a scene is told by stage, layer and voices, and its name stays text") {
  const Folder folder;
  const std::string command = "crosstown bench rush-hour --duration 3s --runs 1 --set 'name==<b>' ";
  const std::string csv = folder.run(command + "--csv --plot a.svg").output;
  for (const char* row : {"\nstage,sim,", "\nstage,composer,", "\nstage,synth,", "\nstage,effects,",
                          "\nstage,files,", "\nlayer,engine,", "\nload,'=<b>,"})
    check_has(csv, row);
  check_has(folder.read("a.svg"), "of =&#60;b&#62;,");
  CHECK(nlohmann::json::parse(folder.run(command + "--sim-only --json").output).at("parts").size() == 1);
  CHECK(folder.files() == std::vector<std::string>{"a.svg"});
  check_has(folder.run("crosstown bench --voices 2 --duration 0.1 --runs 1 --breakdown").output, "full band");
}

}  // namespace crosstown::bench
