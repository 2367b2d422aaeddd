// What users stored with a release must open whole in every later one.
//
// Commit 2ed0dfa wrote everything under 0.1/, and 76e87b6 everything under 0.2/. Nothing there is ever
// accepted anew. The music may differ from it only as CHANGELOG.md says, and each such change is named where
// it is allowed.
#include <regex>
#include <sstream>

#include "core/release.hpp"
#include "goldens/golden_folder.hpp"
#include "goldens/upgrade.hpp"
#include "support/check.hpp"
#include "support/live.hpp"

namespace crosstown {
namespace {

struct ReleasedFiles : Folder {
  explicit ReleasedFiles(const std::string& release) {
    std::filesystem::copy(CROSSTOWN_ROOT "/tests/released/" + release, path(""),
                          std::filesystem::copy_options::recursive);
  }
};

/// Where the traffic, harmony, rhythm or horns first differ, or "nowhere". Spelling does not count.
std::string first_change(const tools::Account& was, const tools::Account& now) {
  tools::Comparison notes = tools::heard_change(was, now).notes;
  std::erase_if(notes.aspects,
                [](const tools::AspectResult& result) { return result.aspect > tools::Aspect::horns; });
  const auto first = notes.first();
  return first ? fmt::format("{} at {:.0f} s", first->cause,
                             in_seconds(notes.timeline.time_at(beats(first->beat))))
               : "nowhere";
}

std::string first_change_in_case(const ReleasedFiles& files, const std::string& name) {
  const tools::GoldenFolder folder(files.path("golden/" + name), Assets());
  return first_change(folder.read_account(),
                      tools::run_case(tools::load_case(folder.case_file()), {}, {}).account);
}

std::string first_change_in_log(const ReleasedFiles& files, const std::string& was, const std::string& now) {
  const auto account_of = [&](const std::string& name) {
    std::istringstream log(files.read(name));
    return tools::read_timing_log(log, name);
  };
  return first_change(account_of(was), account_of(now));
}

}  // namespace

// Since 0.3, every piece ends with a cadence.
TEST_CASE("released: the traffic, harmony, rhythm and horns of old goldens hold, up to the cadence") {
  const ReleasedFiles first("0.1");
  CHECK(first_change_in_case(first, "metro") == "cadence at 18 s");
  CHECK(first_change_in_case(first, "sampled") == "cadence at 10 s");
  CHECK(first_change_in_case(first, "scripted") == "cadence at 18 s");
  const ReleasedFiles second("0.2");
  CHECK(first_change_in_case(second, "rio") == "cadence at 25 s");
  CHECK(first_change_in_case(second, "takes") == "nowhere");
}

// Since 0.3, accompaniment makes room for a tune.
TEST_CASE("released: an old golden's chords move out of its tune's way, and nothing else changes") {
  const ReleasedFiles files("0.2");
  CHECK(first_change_in_case(files, "piece") == " at 5 s");
  files.write("golden/piece/case.yaml",
              files.read("golden/piece/case.yaml") + "set: {layers: {keys: {may_clash: true}}}");
  CHECK(first_change_in_case(files, "piece") == "nowhere");
}

TEST_CASE("released: an old golden of rio tells its owner in two lines what changed, and what to do") {
  const ReleasedFiles files("0.2");
  const auto run = files.run("crosstown check --case rio");
  CHECK(run.status == 1);
  const std::vector<std::string> rest = lines_after_header(run.output);
  CHECK(run.output.starts_with(
      fmt::format("rio, accepted with release 0.2 or earlier, and this is {}: the notes differ from bar 10",
                  this_release())));
  check_has(run.output, "(cause: cadence); the largest change of level is in bar ");
  REQUIRE(rest.size() == 2);
  check_has(rest[0], "CHANGELOG.md says why. Listen, and if you agree, run: crosstown accept");
  CHECK(rest[1] == "0 of 1 cases match their goldens.");
}

TEST_CASE("released: accept --audio-only renews the one old golden whose notes are the same") {
  const ReleasedFiles files("0.2");
  check_has(files.run("crosstown check --case takes").output,
            "the notes are the same; the largest change of level is -12.04 dB, in bar 1");
  const auto run = files.run("crosstown accept --audio-only");
  CHECK(run.status == 1);
  check_has(run.output, "1 of 3 cases accepted");
  CHECK(files.run("crosstown check --case takes").status == 0);
}

TEST_CASE("released: an event log renders to the same notes, and its timing log can be compared") {
  const ReleasedFiles files("0.1");
  REQUIRE(files.run("crosstown render scripted.yaml --events game.events.jsonl --no-audio -o now")
              .errors.empty());
  CHECK(first_change_in_log(files, "game.timing.jsonl", "now.timing.jsonl") == "cadence at 8 s");
  CHECK(files.run("crosstown diff game.timing.jsonl now.timing.jsonl").status == 1);
  files.run("crosstown simulate scripted.yaml --seed 4 --duration 8s -o now.events.jsonl");
  CHECK((files.read("now.events.jsonl") == files.read("game.events.jsonl")));
}

TEST_CASE("released: a run key replays to the same radar log, and a score table takes another run") {
  const ReleasedFiles files("0.1");
  const std::string table = files.read("scores.jsonl");
  const auto run = files.run(
      R"(crosstown radar game.mid --replay $(grep -oP '"key":"\K[^"]+' scores.jsonl) --no-audio -o now)");
  check_has(run.output, "is verified");
  CHECK((files.read("now.radar.jsonl") == files.read("run.radar.jsonl")));
  REQUIRE(files.run("crosstown radar game.mid --skill 0 --no-audio --scores scores.jsonl -o worse").status ==
          0);
  CHECK(files.read("scores.jsonl").starts_with(table));
}

TEST_CASE("released: a batch keeps its runs with every figure, and says that another release made them") {
  const ReleasedFiles files("0.1");
  const std::string table = files.run("tr -d '\\r' <sweep/summary.csv").output;
  const auto run = files.run("crosstown batch sampled.yaml --seeds 1 --duration 2 --no-audio -o sweep");
  check_has(run.output, "0 made, 1 already there");
  check_has(run.errors, "another release made 1 of the runs");
  CHECK(files.run("cut -d, -f1-16 sweep/summary.csv").output == table);
}

TEST_CASE("released: the example program builds as it was, and plays") {
  const auto run = Folder().run("'" CROSSTOWN_RELEASED_EXAMPLE "' | wc -c");
  CHECK(std::stol(run.output) > 40 * 48'000 * 8);
  CHECK(std::regex_match(run.errors, std::regex("1[0-9] bars, [1-9][0-9]* pulse notes\n")));
}

TEST_CASE("released: a pack plays as its files do, and holds its later scenario") {
  const ReleasedFiles files("0.2");
  files.write("later.jsonl", R"({"type":"header","format":"crosstown-events","version":1}
{"type":"scenario","t":3,"name":"later.yaml"}
{"type":"end","t":6})");
  const auto run = files.run(R"(set -e; crosstown render piece.yaml --events later.jsonl -o loose.wav
    rm *.yaml *.lua *.flac; crosstown render piece.crosstown --events later.jsonl -o packed.wav; cmp loose.wav packed.wav)");
  CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  check_has(files.read("packed.timing.jsonl"), R"("chord":"Eb")");
}

TEST_CASE("released: a save goes on with the notes that its own release played") {
  const ReleasedFiles files("0.2");
  Engine::Options options;
  options.save = files.read("piece.save");
  options.has_thread = false;
  std::string told;
  options.warn = [&](const std::string& warning) { told += warning; };
  Engine engine(files.path(Engine::scenario_of(options.save)), options);
  for (const char* track : {"harmony", "section", "scenario", "lead"}) {
    engine.subscribe(track, [&](const Moment& moment) {
      if (moment.frame > 9 * 48'000)
        told += fmt::format("{} {} {} {}\n", moment.frame, moment.track, moment.label, moment.pitch);
    });
  }
  engine.start();
  pull(engine, 70 * 4800);
  CHECK(told == files.read("piece.save.txt"));
}

// Its chords are kept from making room for the tune, as they have done since 0.3.
TEST_CASE("released: a recording renders with its takes") {
  const ReleasedFiles files("0.2");
  CHECK(files
            .run("rm piece.*; crosstown render piece.yaml --events take.events.jsonl --no-audio -o now "
                 "--set layers.keys.may_clash=true")
            .errors.empty());
  CHECK(first_change_in_log(files, "take.timing.jsonl", "now.timing.jsonl") == "nowhere");
}

TEST_CASE("released: a key that no longer does anything is still taken, and changes nothing") {
  const Folder folder;
  const auto run = folder.run(R"(set -e
    for key in 'seed: 1' 'edition: 1' 'edition: 2'; do
      printf 'base: rio\nduration: 2\n%s\n' "$key" >a.yaml
      crosstown render a.yaml -o - | cksum; crosstown show a.yaml | grep -c edition || true
    done | sort -u | wc -l)");
  CHECK(run.output + run.errors == "2\n");
}

}  // namespace crosstown
