#include "core/release.hpp"
#include "render/render.hpp"
#include "support/folder.hpp"
#include "support/staged.hpp"

namespace crosstown {
namespace {

/// A user's repository, with one accepted case on a scenario and events of their own.
struct Repository : Folder {
  Repository() {
    write_city("[0.75, 0.75, 0.5, 1, 1]");
    write("golden/jam/jam.jsonl",
          log_header + hour_line(0, 0) + busy_destination(0, 40) + car_line(1, 7, "held"));
    write_case("");
    check_has(run("crosstown accept").output, "jam, no goldens yet");
  }

  void write_city(const std::string& steps) const {
    write("city.yaml",
          "music: {qualities: Major, longest_chord: 6, pulses: {full_requests: 1}, rhythms: {steps: " +
              steps + "}}");
  }

  void write_case(const std::string& set) const {
    write("golden/jam/case.yaml",
          "scenario: ../../city.yaml\nseed: 2\nduration: 9\nevents: jam.jsonl\nlisten: {from: 2, to: "
          "3}\nset: " +
              set);
  }

  void date_back() const { write("golden/jam/release.txt", "# crosstown golden 1: release\n0.2.9\n"); }

  /// The report of a check that must fail.
  std::string failure(const std::string& flags = "") const {
    const Run result = run("crosstown check " + flags);
    CHECK_MESSAGE(result.status == 1, result.errors);
    return result.output;
  }
};

}  // namespace

TEST_CASE("goldens: a horn's detune fails the horns, and no other aspect of the notes") {
  const Repository repository;
  REQUIRE(repository.run("crosstown check").status == 0);
  repository.run("sed -i -E 's/[+-][0-9.]+ cents/+11.5 cents/' golden/jam/horns.txt");
  const std::string report = repository.failure();
  check_has(report, "jam, bar 1 beat 4 (0:02.5): horn went to ");
  check_has(report,
            " cents, was +11.5 cents (cause: car 7, tailgating); traffic, harmony, rhythm, dynamics, midi "
            "and audio unchanged");
}

TEST_CASE("goldens: a clave step fails the rhythm, and leaves harmony and horns") {
  const Repository repository;
  repository.write_city("[0.75, 0.5, 0.75, 1, 1]");
  const std::string report = repository.failure();
  check_has(report,
            "pulse 0 pattern went to steps 0.75 0.5 0.75 1 1, was steps 0.75 0.75 0.5 1 1; traffic, harmony "
            "and horns unchanged");
  check_has(report, "earliest stage: notes");
}

TEST_CASE("goldens: the common-tone count fails the harmony, and leaves rhythm and horns") {
  const Repository repository;
  repository.write_case("{music.common_tones: 1}");
  const std::string report = repository.failure();
  check_has(report, "bar 3 beat 1 (0:06.7): harmony went to ");
  check_has(report, "(cause: overdue); traffic, rhythm and horns unchanged");
}

TEST_CASE(
    "goldens: a layer's gain by 0.1 dB fails only the audio, names the layer, and leaves evidence but no "
    "golden") {
  const Repository repository;
  const std::string before = repository.read("golden/jam/audio.txt");
  repository.write_case("[mix.bass.gain=0.1]");
  const std::string report = repository.failure("--junit out.xml --keep kept");
  check_has(report, "bass went to ");
  check_has(report, "traffic, harmony, rhythm, horns, dynamics and midi unchanged");
  check_has(report, "earliest stage: only audio");
  check_has(report, "in bass, mix;");
  check_has(repository.read("out.xml"), R"(tests="1" failures="1" errors="0")");
  CHECK(repository.run("ls kept/jam | xargs").output ==
        "differences.svg new.mid new.timing.jsonl new.wav residual.wav\n");
  CHECK(repository.read("golden/jam/audio.txt") == before);
  check_has(repository.run("crosstown accept --case jam").output, "bass went to ");
  CHECK(repository.run("crosstown check").status == 0);
}

TEST_CASE("goldens: one moved car fails the traffic first") {
  const Repository repository;
  repository.run("sed -i '$s/\"x\":5/\"x\":6/' golden/jam/jam.jsonl");
  check_has(repository.failure(), "earliest stage: traffic");
}

TEST_CASE(
    "goldens: a missing golden, a stray one and an empty folder fail, and one broken case hides no other") {
  const Repository repository;
  repository.run(
      "mkdir empty golden/old golden/broken && cp golden/jam/horns.txt golden/old && rm "
      "golden/jam/rhythm.txt");
  const std::string report = repository.failure();
  check_has(report, "jam, missing rhythm.txt");
  check_has(report, "old, these goldens are stray");
  check_has(repository.failure("empty"), "no case here");
  repository.write("golden/broken/case.yaml", "scenario: rio\nsed: '<1>'");
  const auto run = repository.run("crosstown check --junit out.xml");
  CHECK(run.status == 2);
  check_has(run.errors, "case.yaml:2: unknown key \"sed\"");
  check_has(run.output, "jam, missing");
  check_has(repository.read("out.xml"), "unknown key &#34;sed&#34;");
}

TEST_CASE("goldens: a golden names its release, and one from another passes if it is the same") {
  const Repository repository;
  const std::string marked = repository.read("golden/jam/release.txt");
  CHECK(marked == fmt::format("# crosstown golden 1: release\n{}\n", this_release()));
  repository.date_back();
  CHECK(repository.run("crosstown check").status == 0);
  CHECK(repository.run("crosstown accept").status == 0);
  CHECK(repository.read("golden/jam/release.txt") == marked);
  repository.write("golden/jam/release.txt", "# crosstown golden 1: release\n<<<<<<< HEAD\n");
  check_has(repository.run("crosstown check").errors, "release.txt:2: expected a release");
}

TEST_CASE(
    "goldens: after an upgrade, check says whether the notes are the same, and how far the level moved") {
  const Repository repository;
  repository.date_back();
  repository.write_case("{mix.gain: -2}");
  const std::string report = repository.failure();
  CHECK(
      report.starts_with(fmt::format("jam, accepted with release 0.2.9, and this is {}: the notes are the "
                                     "same; the largest change of level is -2.0",
                                     this_release())));
  check_has(report, "crosstown accept --audio-only\n0 of 1 cases match their goldens.\n");
  CHECK(repository.run("crosstown accept --audio-only && crosstown check").status == 0);
}

TEST_CASE("goldens: accept --audio-only leaves a case whose notes have changed, and fails") {
  const Repository repository;
  repository.run(
      "cp -r golden/jam golden/quiet; sed -i 's/^set:.*/set: {mix.gain: -2}/' golden/quiet/case.yaml");
  repository.date_back();
  repository.write_city("[1, 0.5, 0.5, 1, 1]");
  repository.run(
      "sed -i 's/^set: {/set: {music.rhythms.steps: [0.75, 0.75, 0.5, 1, 1], /' golden/quiet/case.yaml; cp "
      "-r golden/jam was");
  check_has(repository.failure("--case jam"), ": the notes differ from bar 1 beat ");
  const auto run = repository.run("crosstown accept --audio-only");
  CHECK(run.status == 1);
  check_has(run.output, "1 of 2 cases accepted");
  CHECK(repository.run("diff -r was golden/jam && crosstown check --case quiet").status == 0);
}

TEST_CASE("goldens: rendering A, B and then A in one process gives A twice") {
  const Folder folder;
  for (const auto& [city, name] : {std::pair{"tokyo", "a"}, {"drone-city", "b"}, {"tokyo", "again"}})
    tools::render({{.scenario = city, .duration = events::Duration{seconds(8)}}, folder.path(name)});
  for (const std::string kind : {".wav", ".mid", ".timing.jsonl"})
    CHECK((folder.read("a" + kind) == folder.read("again" + kind)));
}

}  // namespace crosstown
