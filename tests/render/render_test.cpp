#include <nlohmann/json.hpp>

#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown {
namespace {

const std::string short_render = "crosstown render los-angeles --seed 7 --duration 40s ";

int files_alike(const Folder& folder, const std::string& a, const std::string& b) {
  int alike = 0;
  for (const char* extension : {".wav", ".mid", ".timing.jsonl"})
    alike += folder.read(a + extension) == folder.read(b + extension) ? 1 : 0;
  return alike;
}

}  // namespace

TEST_CASE("render: it writes three files, and a summary that agrees with them") {
  const Folder folder;
  const auto run = folder.run(short_render);
  REQUIRE(run.status == 0);
  CHECK(run.errors.empty());
  CHECK(folder.files() ==
        std::vector<std::string>{"los-angeles-7.mid", "los-angeles-7.timing.jsonl", "los-angeles-7.wav"});
  const auto summary = nlohmann::json::parse(folder.run("tail -1 *.jsonl").output);
  const int frames = summary.at("frames");
  CHECK(frames >= 40 * 48'000);
  CHECK(frames <= 50 * 48'000);
  const std::string audio = folder.read("los-angeles-7.wav");
  CHECK(std::ssize(audio) == 44 + 6 * frames);
  CHECK(audio.ends_with(std::string(6 * 480, '\0')));
  check_has(run.output, fmt::format("peak of {} voices", summary.at("peak_voices").get<int>()));
  check_has(run.output, fmt::format("voices, score {}\n", summary.at("score").get<int>()));
  check_has(run.output, "times real time");
  check_has(folder.run("crosstown render quest --duration 2 --no-audio").output, " voices\n");
}

TEST_CASE("render: threads and block size change no byte, and another seed changes all") {
  const Folder folder;
  REQUIRE(folder.run(short_render + "-o a.wav").status == 0);
  for (const char* flags : {"", "--threads 2", "--block 1", "--block 64", "--block 997 --threads 3"}) {
    CAPTURE(flags);
    REQUIRE(folder.run(short_render + flags + " -o b.wav").status == 0);
    CHECK(files_alike(folder, "a", "b") == 3);
  }
  REQUIRE(folder.run("crosstown render los-angeles --seed 8 --duration 40s -o b.wav").status == 0);
  CHECK(files_alike(folder, "a", "b") == 0);
}

TEST_CASE("render: a saved or piped event log gives the bytes of the direct render") {
  for (const char* duration : {"100s", "1w"}) {
    const Folder folder;
    const auto run = folder.run(fmt::format(R"(set -e
      crosstown render los-angeles --seed 7 --duration {0} -o direct.wav
      crosstown simulate los-angeles --seed 7 --duration {0} -o game.events.jsonl
      crosstown render los-angeles --events game.events.jsonl -o saved.wav
      crosstown simulate los-angeles --seed 7 --duration {0} -o - | crosstown render los-angeles --events - -o piped.wav)",
                                            duration));
    REQUIRE(run.status == 0);
    CHECK(run.errors.empty());
    CHECK(files_alike(folder, "direct", "saved") == 3);
    CHECK(files_alike(folder, "direct", "piped") == 3);
  }
}

TEST_CASE("render: --no-audio leaves out only the audio") {
  const Folder folder;
  REQUIRE(folder.run(short_render + "-o a.wav && " + short_render + "--no-audio -o b.wav").status == 0);
  CHECK(folder.files().size() == 5);
  CHECK((folder.read("a.mid") == folder.read("b.mid")));
  CHECK((folder.read("a.timing.jsonl") == folder.read("b.timing.jsonl")));
}

TEST_CASE("render: a scenario's name stays text in the log") {
  const Folder folder;
  folder.write("odd.yaml", R"(name: "../\"x\"\n{}")");
  REQUIRE(folder.run("crosstown render odd.yaml --duration 1s").status == 0);
  CHECK(nlohmann::json::parse(folder.run("head -1 odd-1.timing.jsonl").output).at("scenario") ==
        "../\"x\"\n{}");
}

namespace {

TEST_CASE("render: a report changes no other file, and is the same with any threads and block") {
  const Folder folder;
  const auto run = folder.run(R"(set -e; mkdir a b c; render="crosstown render rio --duration 20s"
    $render -o a; $render -o b --report; $render -o c --report --threads 2 --block 333
    diff -r b c; rm b/rio-1.html; diff -r a b)");
  CHECK_MESSAGE(run.status == 0, run.errors);
}

TEST_CASE("render: a report that cannot be whole is refused, and leaves nothing") {
  const Folder folder;
  check_has(folder.run("crosstown render rio --report --duration 3h").errors, "limit of 2 h");
  check_has(folder.run("crosstown render rio --report --to 10").errors, "--to has no meaning with --report");
  CHECK(folder.run("crosstown render rio --report -o -").status == 2);
  CHECK(folder.files().empty());
}

}  // namespace

}  // namespace crosstown
