// What users stored with a release must open in every later one, and sound the same.
//
// Commit 2ed0dfa wrote everything under data/. Nothing there is ever accepted anew: if one of these tests
// fails, the program is wrong.
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown {
namespace {

struct ReleasedFiles : Folder {
  ReleasedFiles() {
    std::filesystem::copy(CROSSTOWN_ROOT "/tests/released/0.1", path(""),
                          std::filesystem::copy_options::recursive);
  }
};

}  // namespace

TEST_CASE("released: the goldens of a scripted, a sampled and a metro scenario pass") {
  const auto run = ReleasedFiles().run("crosstown check");
  check_has(run.output, "3 of 3 cases match");
  CHECK(run.errors.empty());
}

TEST_CASE("released: an event log renders to the same log and MIDI file, and that log can be compared") {
  const ReleasedFiles files;
  REQUIRE(files.run("crosstown render scripted.yaml --events game.events.jsonl --no-audio -o now").status ==
          0);
  CHECK((files.read("now.timing.jsonl") == files.read("game.timing.jsonl")));
  CHECK((files.read("now.mid") == files.read("game.mid")));
  CHECK(files.run("crosstown diff game.timing.jsonl now.timing.jsonl").status == 0);
  files.run("crosstown simulate scripted.yaml --seed 4 --duration 8s -o now.events.jsonl");
  CHECK((files.read("now.events.jsonl") == files.read("game.events.jsonl")));
}

TEST_CASE("released: a run key replays to the same radar log, and a score table takes another run") {
  const ReleasedFiles files;
  const std::string table = files.read("scores.jsonl");
  const auto run = files.run(
      R"(crosstown radar game.mid --replay $(grep -oP '"key":"\K[^"]+' scores.jsonl) --no-audio -o now)");
  check_has(run.output, "is verified");
  CHECK((files.read("now.radar.jsonl") == files.read("run.radar.jsonl")));
  REQUIRE(files.run("crosstown radar game.mid --skill 0 --no-audio --scores scores.jsonl -o worse").status ==
          0);
  CHECK(files.read("scores.jsonl").starts_with(table));
}

TEST_CASE("released: a batch keeps its runs and its table") {
  const ReleasedFiles files;
  const std::string table = files.read("sweep/summary.csv");
  check_has(files.run("crosstown batch sampled.yaml --seeds 1 --duration 2 --no-audio -o sweep").output,
            "0 made, 1 already there");
  CHECK(files.read("sweep/summary.csv") == table);
}

TEST_CASE("released: the example program plays the same samples") {
  CHECK(ReleasedFiles().run("'" CROSSTOWN_RELEASED_EXAMPLE "' | sha256sum | cmp - example.sha256").status ==
        0);
}

}  // namespace crosstown
