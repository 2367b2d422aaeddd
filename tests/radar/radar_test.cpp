#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "radar/charts.hpp"
#include "radar/run_key.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {

namespace {

std::vector<nlohmann::json> lines_of_type(const std::string& log, const std::string& type) {
  std::vector<nlohmann::json> found;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(R"({"type":")" + type + '"')) found.push_back(nlohmann::json::parse(line));
  }
  return found;
}

std::int64_t first_frame_apart(const Take& a, const Take& b) {
  return std::ranges::mismatch(a.left, b.left, [](float x, float y) { return std::abs(x - y) < 1e-6; }).in1 -
         a.left.begin();
}

}  // namespace

TEST_CASE("radar: a render's MIDI file comes back with the timing log's times") {
  const Folder folder;
  REQUIRE(
      folder.run("crosstown render rio --duration 5m --no-audio -o a.wav && crosstown radar a.mid --no-audio")
          .status == 0);
  std::set<double> logged;
  for (const auto& note : lines_of_type(folder.read("a.timing.jsonl"), "note")) {
    if (note["layer"] != "engine") logged.insert(note["frame"].get<double>() / 48'000);
  }
  std::set<double> charted;
  for (const auto& beat : lines_of_type(folder.read("a-1.radar.jsonl"), "beat"))
    charted.insert(beat["t"].get<double>());
  REQUIRE(logged.size() > 500);
  CHECK(std::ranges::equal(logged, charted, [](double a, double b) { return std::abs(a - b) < 1e-3; }));
}

TEST_CASE("radar: hits and explosions sound on their frames, in the same bytes for any block") {
  const Folder folder;
  folder.write("a.mid", midi_file({MidiTrack().note(0, 50).note(200, 60)}));
  REQUIRE(folder
              .run("set -e; for payload in 0 100 expl; do crosstown radar a.mid --skill 0.9 --track "
                   "\"b={pitch: 60, payload: $payload}\" -o $payload.wav; done;"
                   "crosstown radar a.mid --skill 0.9 --track b.pitch=60 --block 77 --threads 2 -o odd.wav; "
                   "cmp odd.wav 100.wav")
              .status == 0);
  const Take plain = read_take(folder.path("0.wav"));
  const auto hit = lines_of_type(folder.read("100.radar.jsonl"), "hit").at(0)["frame"].get<std::int64_t>();
  CHECK(std::abs(first_frame_apart(plain, read_take(folder.path("100.wav"))) - hit) <= 24);
  CHECK(std::abs(first_frame_apart(plain, read_take(folder.path("expl.wav"))) - 50'000) <= 24);
  CHECK(plain.left.back() == 0);
}

TEST_CASE("radar: scores are ranked by song, kept through runs at once, and verified by their keys") {
  const Folder folder;
  const std::string song = midi_file({steady_notes(60, 48)});
  folder.write("a.mid", song);
  folder.write("b.mid", midi_file({steady_notes(9, 48)}));
  folder.run(
      "for seed in 1 2 3 4 5 5; do for song in a b; do crosstown radar $song.mid --seed $seed --no-audio "
      "--scores s.jsonl & done; done; wait");
  const std::string table = folder.read("s.jsonl");
  const auto scores = lines_of_type(table, "score");
  REQUIRE(scores.size() == 10);
  for (std::size_t row = 1; row < 10; ++row)
    CHECK((row == 5 || scores[row - 1]["score"] >= scores[row]["score"]));

  const std::string key = scores[scores[0]["song"] == "a" ? 0 : 5]["key"];
  CHECK(key.size() <= 24);
  check_has(folder.run("cp a.mid c.mid; crosstown radar c.mid --no-audio --replay " + key).output,
            "is verified");
  check_has(folder.run("crosstown radar b.mid --replay " + key).errors, "another song");
  radar::RunKey boast = radar::RunKey::parse(key);
  boast.score += 100;
  CHECK(folder.run("crosstown radar a.mid --scores s.jsonl --replay " + boast.text()).status == 1);
  CHECK(folder.read("s.jsonl") == table);
  check_has(folder.run("sed -i '2s/\"score\":/&9/' s.jsonl; crosstown radar a.mid --scores s.jsonl").errors,
            "s.jsonl:2: the score is not");
  check_has(folder.run("crosstown radar a.mid --scores a.mid").errors, "an input of this run");
  check_has(folder.run("echo notes >b.txt; crosstown radar a.mid --scores b.txt").errors,
            "not a file of scores");
  CHECK(folder.read("a.mid") == song);
}

TEST_CASE("radar: an empty song says so, and a cut-off one gives its byte and leaves nothing") {
  const Folder folder;
  folder.write("cut.mid", midi_file({steady_notes(9, 48)}).substr(0, 40));
  check_has(folder.run("crosstown radar cut.mid").errors, "cut.mid: byte 40: the data is cut off");
  CHECK(folder.files().size() == 1);
  folder.write("empty.mid", midi_file({MidiTrack()}));
  const auto run = folder.run("crosstown radar empty.mid --report");
  CHECK(run.status == 0);
  check_has(run.errors, "no notes");
  CHECK(lines_of_type(folder.read("empty-1.radar.jsonl"), "summary").at(0)["beats"] == 0);
}

TEST_CASE("radar: the server runs until Ctrl-C, and then ends without an error") {
  const Folder folder;
  folder.write("a.mid", midi_file({steady_notes(9, 48)}));
  const auto run = folder.run(R"(crosstown serve --database a.db --port 0 a.mid >said &
    until grep -qs 'Serving at' said; do kill -0 $! || exit; sleep 0.01; done
    kill -INT $!; wait $!)");
  CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  CHECK(folder.files() == std::vector<std::string>{"a.db", "a.mid", "said"});
}

TEST_CASE("radar: the manual's tracks file and commands work") {
  const Folder folder;
  folder.write("song.mid", midi_file({MidiTrack().note(0, 36, 100, 10).note(96, 49, 100, 10),
                                      MidiTrack().name("Melody").note(0, 72)}));
  const auto run =
      folder.run("set -e; page=" CROSSTOWN_ROOT
                 "/docs/programming/radar.md; sed -n '/^```yaml/,/^```$/{/```/!p}' $page >chart.yaml;"
                 "sed -n '/^```sh/,/^```$/{/```/!p}' $page | bash -e");
  CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  check_has(folder.read("ranked.radar.jsonl"), R"("track":"crash")");
}

}  // namespace crosstown
