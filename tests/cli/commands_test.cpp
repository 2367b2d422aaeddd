#include <nlohmann/json.hpp>

#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown {

TEST_CASE("commands: list, version and help") {
  const Folder folder;
  check_has(folder.run("crosstown list | cut -d' ' -f1").output, "los-angeles\n");
  CHECK(folder.run("crosstown --version").output.starts_with("crosstown 0."));
  for (const char* command : {"", "render", "simulate", "list", "bench"}) {
    const auto run = folder.run(fmt::format("crosstown {} --help", command));
    CHECK(run.status == 0);
    check_has(run.output, fmt::format("Examples:\n  crosstown {}", command));
  }
}

TEST_CASE("commands: a progress bar shows on a terminal") {
  const Folder folder;
  check_has(folder.run("script -qec 'crosstown render los-angeles --duration 5s' /dev/null").output,
            "] 0:00 of 0:05");
}

TEST_CASE("commands: bench reports each count, and writes audio of exactly the length asked") {
  const Folder folder;
  const auto report =
      nlohmann::json::parse(folder.run("crosstown bench --voices 1,9 --duration 0.2s --json").output);
  CHECK(report.at("results").at(1).at("voices") == 9);
  CHECK(report.at("results").at(1).at("ns_per_voice_frame") > 0);
  REQUIRE(folder.run("crosstown bench --voices 8 --duration 1s --runs 2 --format pcm16 -o a.wav").status ==
          0);
  CHECK(folder.read("a.wav").size() == 44 + 4 * 48'000);
}

TEST_CASE("scripts: the include check refuses a module that reaches past its list") {
  const Folder folder;
  folder.write("CMakeLists.txt", "add_module(sim USES events)\n");
  folder.write("sim/a.cpp", "#include \"events/event.hpp\"\n#include \"core/time.hpp\"\n");
  const std::string check = "'" CROSSTOWN_ROOT "/scripts/check-includes' .";
  CHECK(folder.run(check).status == 0);
  folder.write("sim/b.cpp", "#include \"synth/synth.hpp\"\n");
  CHECK(folder.run(check).status == 1);
}

TEST_CASE("commands: a game that never reaches its last week says where it stopped") {
  const Folder folder;
  folder.write("a.yaml", "commands: [{at: 1, do: pause}]\nplayer: {enabled: false}");
  check_has(folder.run("crosstown simulate a.yaml --duration 1w").errors, "stopped at 1:00:00, before 1w");
  check_has(folder.run("crosstown simulate a.yaml").errors, "stopped at 1:00:00");
}

TEST_CASE("commands: what a script prints is not a warning") {
  const Folder folder;
  folder.write("a.lua", "return { on_start = function() print('hello') end }");
  CHECK(folder.run("crosstown render rio --set script=a.lua --duration 1 --no-audio").errors ==
        "a.lua:1: hello\n");
}

}  // namespace crosstown
