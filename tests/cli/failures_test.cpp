#include "support/folder.hpp"
#include "support/staged.hpp"

namespace crosstown {
namespace {

/// The script must fail with this message, and leave an earlier render as it was.
void check_fails_cleanly(const std::string& script, const std::string& message) {
  const Folder folder;
  folder.write("a.wav", "earlier");
  folder.write("bad.jsonl", log_header + line(30, "hour", "'hour':1") + "{");
  const auto run = folder.run(script);
  INFO(script);
  CHECK(run.status == 2);
  CHECK(run.output.empty());
  check_has(run.errors, message);
  CHECK(folder.files() == std::vector<std::string>{"a.wav", "bad.jsonl"});
  CHECK(folder.read("a.wav") == "earlier");
}

}  // namespace

TEST_CASE("failures: a disk that fills in mid-file") {
  check_fails_cleanly("ulimit -f 500; crosstown render los-angeles --duration 20s -o a.wav",
                      "cannot write \"a.wav\": File too large");
  check_fails_cleanly("ulimit -f 1; crosstown simulate los-angeles --duration 5s -o a.wav", "File too large");
}

TEST_CASE("failures: one file that cannot be finished keeps the others from appearing") {
  check_fails_cleanly(
      "ln -s /dev/full a.mid; trap 'rm a.mid' EXIT; crosstown render los-angeles --duration 2s -o a.wav",
      "cannot write \"a.mid\": No space left on device");
}

TEST_CASE("failures: a folder that is missing, or in the way") {
  check_fails_cleanly("crosstown render los-angeles -o no/such/a.wav", "its folder does not exist");
  check_fails_cleanly("crosstown render los-angeles -o a.wav/b.wav", "Not a directory");
  check_fails_cleanly("mkdir a.mid; trap 'rmdir a.mid' EXIT; crosstown render los-angeles -o a.wav",
                      "Is a directory");
}

TEST_CASE("failures: Ctrl-C or a kill in mid-render") {
  for (const char* signal : {"INT", "TERM", "HUP"}) {
    check_fails_cleanly(fmt::format(R"(crosstown render los-angeles --duration 20h --threads 2 -o a.wav &
      until [[ $(find . -name '.*.part' -size +100k) ]]; do kill -0 $! || exit; sleep 0.01; done
      kill -{} $!; wait $!)",
                                    signal),
                        "interrupted");
  }
}

TEST_CASE("failures: an event log that goes bad part of the way") {
  check_fails_cleanly("crosstown render los-angeles --events bad.jsonl -o a.wav",
                      "bad.jsonl:3: the line is cut off");
  check_fails_cleanly("crosstown render los-angeles --events none.jsonl -o a.wav",
                      "cannot read \"none.jsonl\"");
}

TEST_CASE("failures: mistakes on the command line") {
  check_fails_cleanly("crosstown", "a subcommand is missing");
  check_fails_cleanly("crosstown rendr", "did you mean \"render\"");
  check_fails_cleanly("crosstown render", "SCENARIO is missing");
  check_fails_cleanly("crosstown render los-angeles --sead 3", "did you mean \"--seed\"");
  check_fails_cleanly("crosstown render los-angeles --shuffle",
                      "\"--shuffle\"; the choices are --help, --seed");
  check_fails_cleanly("crosstown render los-angeles --stamps", "\"--stems\"? The choices are --help");
  check_fails_cleanly("crosstown render los-angeles --stems --report", "--stems needs a value");
  check_fails_cleanly("crosstown render los-angeles --stems -o a.wav", "--stems needs a value");
  check_fails_cleanly("crosstown render los-angeles rio", "unexpected argument \"rio\"");
  check_fails_cleanly("crosstown render los-angeles --seed -1", "--seed: expected a whole number");
  check_fails_cleanly("crosstown render los-angeles --seed 1 --seed 2", "--seed is given 2 times");
  check_fails_cleanly("crosstown render los-angeles --duration 25h", "limit of 24 h");
  check_fails_cleanly("crosstown render los-angeles --format pcm42", "did you mean \"pcm24\"");
  check_fails_cleanly("crosstown render los-angeles --block 0", "--block:");
  check_fails_cleanly("crosstown render los-angeles -o a.txt", "cannot write audio as \".txt\"");
  check_fails_cleanly("crosstown bench --voices 16385", "limit of 1 to 16384");
}

}  // namespace crosstown
