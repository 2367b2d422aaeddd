// No command may lose a file, or leave files that contradict each other in silence.
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"
#include "support/midi_file.hpp"
#include "support/staged.hpp"

namespace crosstown {

TEST_CASE("files: no output takes the place of an input, by any name or link") {
  const Folder folder;
  write_wav(folder.path("pad.wav"), {sine(220, 9600)});
  folder.write("base.yaml", "duration: 1\nscript: a.lua\nsounds: {warm_pad: pad.wav}");
  folder.write("a.yaml", "base: base.yaml");
  folder.write("a.lua", "return {}");
  folder.write("game.timing.jsonl", log_header);
  folder.write("song.mid", midi_file({steady_notes(4, 96)}));
  folder.write("golden/a/case.yaml", "scenario: ../../a.yaml");
  REQUIRE(folder
              .run("ln -s pad.wav soft.wav; ln pad.wav hard.wav; ln -s a.lua b.mid; ln -s a.yaml a.svg; "
                   "ln -s song.mid c.wav; mkdir s; ln pad.wav s/a-1.wav; crosstown accept")
              .status == 0);
  const std::string sums = "find . -type f | sort | xargs sha1sum";
  const std::string before = folder.run(sums).output;
  for (const std::string command :
       {"render a.yaml --stems .", "render a.yaml -o ./pad.wav", "render a.yaml -o soft.wav",
        "render a.yaml -o hard.wav", "render a.yaml -o b.wav", "render a.yaml -o - >>pad.wav",
        "render a.yaml --events game.timing.jsonl -o game.wav",
        "render a.yaml --events - -o game.wav <game.timing.jsonl", "simulate a.yaml -o base.yaml",
        "simulate a.yaml -o pad.wav", "audition pad.wav -o hard.wav", "lint a.yaml --draw a.svg",
        "bench a.yaml --runs 1 --plot a.svg", "radar song.mid -o c.wav", "check --junit golden/a/harmony.txt",
        "check --junit a.lua"}) {
    INFO(command);
    const auto run = folder.run("crosstown " + command);
    CHECK(run.status == 2);
    check_has(run.errors, "an input of this run");
    CHECK(folder.run(sums).output == before);
  }
  check_has(folder.run("crosstown batch a.yaml --seeds 1 -o s; cmp pad.wav s/a-1.wav && echo kept").output,
            "1 failed");
  CHECK(folder.read("s/a-1.wav") == folder.read("pad.wav"));
}

TEST_CASE("files: two outputs cannot share a file, and a link to one that is not there yet is followed") {
  const Folder folder;
  check_has(folder.run("crosstown render rio --duration 1 --stems . -o bass.wav").errors, "two outputs");
  check_has(folder.run("ln -s b.wav b.mid; crosstown render rio --duration 1 -o b.wav").errors,
            "two outputs");
  CHECK(folder
            .run("mkdir far; ln -s far/next a.wav; ln -s real.wav far/next; crosstown render rio --duration "
                 "1 -o a.wav"
                 "&& test -L a.wav && test -s far/real.wav")
            .status == 0);
  check_has(folder.run("ln -s c.wav c.wav; crosstown render rio --duration 1 -o c.wav").errors,
            "symbolic links");
}

TEST_CASE("files: a render waits while another names its files") {
  const auto run = Folder().run(R"(set -e
    exec 9>.crosstown.lock; flock 9
    crosstown render rio --duration 1 -o a.wav 9>&- &
    until ls -l /proc/$!/fd 2>/dev/null | grep -q crosstown.lock; do kill -0 $!; sleep 0.01; done
    test ! -e a.wav -a ! -e a.mid
    rm .crosstown.lock; exec 9>&-; wait $!; ls -A >&2)");
  CHECK(run.status == 0);
  CHECK(run.errors == "a.mid\na.timing.jsonl\na.wav\n");
}

TEST_CASE("files: no score is lost when several links lead to one table") {
  const Folder folder;
  folder.write("a.mid", midi_file({steady_notes(8, 96)}));
  const auto run = folder.run(R"(set -e; mkdir x y z; touch x/s; ln -s ../x/s y/s; ln x/s z/s
    for seed in 1 2 3 4 5 6; do for place in x y z; do
      crosstown radar a.mid --no-audio --runs 1 --seed $seed$(printf %d "'$place") --scores $place/s >/dev/null &
    done; done; wait; grep -c '"key"' x/s y/s z/s)");
  CHECK(run.output == "x/s:18\ny/s:18\nz/s:18\n");
}

TEST_CASE("files: what an earlier run left is named, and its page says that it is out of date") {
  const Folder folder;
  const std::string render = "crosstown render rio --duration 2 -o a.wav";
  folder.run(render + " --report");
  const std::string page = folder.read("a.html");
  CHECK(folder.run(render).errors.empty());
  CHECK(folder.read("a.html") == page);
  check_has(folder.run(render + " --seed 2 --no-audio").errors, "may not match the new files: a.wav, a.html");
  check_has(folder.read("a.html"), "out of date: a later run has replaced a.mid, a.timing.jsonl.");
  check_has(folder.read("a.html"), R"("file":"a.wav")");
  folder.run(render + " --seed 3");
  check_has(folder.read("a.html"), R"("file":"")");

  folder.write("a.html", "<header>my own notes");
  folder.run(render);
  CHECK(folder.read("a.html") == "<header>my own notes");

  const std::string batch = "crosstown batch --seeds 1..2 --duration 2 --no-audio -o s rio";
  check_has(folder.run(batch + " tokyo;" + batch).errors, "compare.html");
  check_has(folder.read("s/compare.html"), "a later run has replaced summary.csv.");
}

TEST_CASE("files: accept removes and replaces only what it wrote") {
  const Folder folder;
  const std::string plain = "scenario: rio\nduration: 2\n";
  folder.write("golden/a/case.yaml", plain);
  folder.write("golden/a/listen.flac", "my own mix");
  folder.write("golden/a/midi.txt", "my own notes");
  check_has(folder.run("crosstown accept").output, "kept as midi.kept-1.txt");
  CHECK(folder.read("golden/a/listen.flac") == "my own mix");
  CHECK(folder.read("golden/a/midi.kept-1.txt") == "my own notes");
  CHECK(folder.run("crosstown check").status == 0);

  folder.write("golden/a/case.yaml", plain + "listen: {from: 1, to: 2}");
  folder.run("crosstown accept");
  CHECK(folder.read("golden/a/listen.kept-1.flac") == "my own mix");
  folder.write("golden/a/case.yaml", plain);
  check_has(folder.run("crosstown check").output, "\"listen.flac\" is a stray golden");
  CHECK(folder.run("crosstown accept >/dev/null; cd golden/a; ls *.flac").output == "listen.kept-1.flac\n");
  check_has(folder.run("sed -i -z 's/\\n/\\r/g' golden/a/audio.txt; crosstown check").errors,
            "audio.txt:1: lines end in a bare carriage return");
}

TEST_CASE("files: stems that would clip are refused, and in float they sum to the mix") {
  const Folder folder;
  const std::string render = "crosstown render gridlock --duration 15 --set mix.gain=18 --stems s -o a.wav";
  const auto run = folder.run(render);
  CHECK(run.status == 2);
  check_has(run.errors, "--format float");
  REQUIRE(folder.run(render + " --format float").status == 0);
  std::vector<float> rest = read_take(folder.path("a.wav")).left;
  for (const auto& stem : std::filesystem::directory_iterator(folder.path("s")))
    std::ranges::transform(rest, read_take(stem.path()).left, rest.begin(), std::minus{});
  CHECK(decibels(peak(rest)) < -80);
}

}  // namespace crosstown
