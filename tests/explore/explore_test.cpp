#include <nlohmann/json.hpp>

#include "explore/shrink.hpp"
#include "playtest/script_hints.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

/// With the planted scores and their recordings in it.
struct PlantedFolder : Folder {
  PlantedFolder() {
    run(fmt::format("cp '{}'/tests/explore/planted/* .", CROSSTOWN_ROOT));
    std::vector<float> tone = sine(220, 96'000);
    write_wav(path("smooth.wav"), {tone});
    // A quarter of a cycle is cut out, and given back so slowly that the loop still closes.
    for (std::size_t frame = 48'000; frame < tone.size(); ++frame)
      tone[frame] = static_cast<float>(
          0.25 * std::cos(2 * std::numbers::pi * 219.75 * static_cast<double>(frame - 48'000) / 48'000));
    write_wav(path("spliced.wav"), {tone});
  }

  std::string remark(const std::string& name, const std::string& label) const {
    const std::string text = read(name + ".yaml");
    const std::size_t start = text.find(label) + label.size();
    return text.substr(start, text.find('\n', start) - start);
  }

  nlohmann::json explore(const std::string& arguments, int status) const {
    const Run result = run("crosstown explore --json --jobs 1 " + arguments);
    REQUIRE_MESSAGE(result.status == status, result.errors, result.output);
    return nlohmann::json::parse(result.output);
  }
};

void check_planted(const std::string& name) {
  const PlantedFolder folder;
  const nlohmann::json findings = folder.explore(name + ".yaml --searches 1", 1)["findings"];
  REQUIRE_MESSAGE(findings.size() == 1, findings.dump());
  const std::string wanted = folder.remark(name, "# Finds: ");
  CHECK(findings[0]["name"] == wanted);
  CHECK(findings[0]["events"].size() >= 2);
  CHECK_MESSAGE(findings[0]["events"].size() <= 5, findings.dump());
  const std::string place = findings[0]["folder"];
  CHECK(peak(read_take(folder.path(place + "/finding.wav")).left) > 0.01);

  const auto failing = folder.run("crosstown check " + place);
  CHECK(failing.status != 0);
  check_has(failing.output + failing.errors, findings[0]["cause"].get<std::string>());
  folder.write(place + "/case.yaml",
               folder.read(place + "/case.yaml") + "set: [\"" + folder.remark(name, "# Cure: ") + "\"]\n");
  const auto cured = folder.run(fmt::format("crosstown accept {0} && crosstown check {0}", place));
  CHECK_MESSAGE(cured.status == 0, cured.output, cured.errors);
}

}  // namespace

TEST_CASE("explore: it finds a section whose until cannot hold") { check_planted("siege"); }
TEST_CASE("explore: it finds a section that a script leads into and never out of") { check_planted("vault"); }
TEST_CASE("explore: it finds the silence of a fader in a thin section") { check_planted("stealth"); }
TEST_CASE("explore: it finds the silence in which no layer's condition holds") { check_planted("gap"); }
TEST_CASE("explore: it finds sections that flutter about a threshold") { check_planted("border"); }
TEST_CASE("explore: it finds sections that a script makes flutter") { check_planted("fever"); }
TEST_CASE("explore: it finds a stinger over the wrong chord") { check_planted("stinger"); }
TEST_CASE("explore: it finds a clash on one transition") { check_planted("crossfade"); }
TEST_CASE("explore: it finds a bad splice in a clip") { check_planted("splice"); }
TEST_CASE("explore: it finds stingers that together overload the limiter") { check_planted("pileup"); }
TEST_CASE("explore: it finds stingers that together break the budget of voices") { check_planted("crowd"); }
TEST_CASE("explore: it finds a section that breaks the budget of memory") { check_planted("hoard"); }
TEST_CASE("explore: it finds a script that fails after four signals") { check_planted("satchel"); }
TEST_CASE("explore: it finds a script that fails on a signal's field") { check_planted("giant"); }

TEST_CASE("explore: a finding that is intended or mended is gone, and a slip in its name is an error") {
  const PlantedFolder folder;
  for (const std::string change :
       {"explore.intended=flutter", "explore.intended=[flutter raid]", "sections.raid.at_least=3"})
    CHECK(folder.explore("border.yaml --searches 1 --budget 30m --set '" + change + "'", 0)["findings"]
              .empty());
  CHECK(!std::filesystem::exists(folder.path("border-findings")));
  CHECK(folder.explore("border.yaml --searches 1 --budget 30m --set explore.intended=silence", 1)["findings"]
            .size() == 1);
  check_has(folder.run("crosstown explore border.yaml --set explore.intended=fluter").errors,
            "did you mean \"flutter\"");
  check_has(folder.run("crosstown explore border.yaml --set 'explore.intended=flutter raif'").errors,
            "did you mean \"raid\"");
  check_has(folder.run("crosstown explore border.yaml --budget 0").errors, "at least 1s");
  check_has(folder.run("crosstown explore border.yaml --shard 1/5").errors, "give more --searches");
}

TEST_CASE(
    "explore: a last section that the game has no say in is no dead end, and a big swing is no flutter") {
  const PlantedFolder folder;
  const std::string band = "city: false\nmusic: {progression: Am}\nlayers: {keys: {generator: comp}}\n";
  folder.write("plain.yaml",
               band + "parameters: {rain: {}}\nsections: {intro: {bars: 2, next: main}, main: {}}");
  folder.explore("plain.yaml --searches 1 --budget 10m", 0);
  folder.write(
      "flag.yaml",
      band + "parameters: {rain: {}}\nsections: {dry: {}, wet: {when: {rain: 0.8..}, until: {rain: ..0.2}}}");
  folder.explore("flag.yaml --searches 1 --budget 30m", 0);
}

TEST_CASE("explore: threads and shards change nothing, and a stale record is not used") {
  const PlantedFolder folder;
  const std::string command = "crosstown explore stinger.yaml --searches 3 --budget 10m --junit found.xml";
  const auto whole = folder.run(command + " --jobs 1");
  REQUIRE(whole.status == 1);
  check_has(folder.read("found.xml"), R"(name="clash bell lead"><failure message="bar )");
  check_has(folder.read("found.xml"), R"(name="silence"></testcase>)");
  CHECK(folder.run(command + " --jobs 3").output == whole.output);
  CHECK(folder.run(command + " --seed 2").output != whole.output);
  folder.run(fmt::format("{0} --shard 1/2; {0} --shard 2/2", command));
  CHECK(std::filesystem::exists(folder.path("stinger-findings/shard-2/clash-bell-lead/case.yaml")));
  CHECK(folder.run(command).output == whole.output);
  folder.run(
      "sed -i 's/\"plays\":/\"plays\":9000/' stinger-findings/searches/2.json; echo '{' "
      ">stinger-findings/searches/3.json");
  check_has(folder.run(command).output, " in 9000");
  CHECK(folder.run(command + " --set music.phrases.chime=G5:4").status == 0);
}

TEST_CASE("explore: a case keeps the keys that were set, and finds a file that one names") {
  const PlantedFolder folder;
  folder.explore(
      "splice.yaml --searches 1 --budget 1s --duration 5s --set layers.bed.clip=spliced.wav -o a/b", 1);
  check_has(folder.run("cd a && crosstown check b").output, "click bed, bar 1");
}

TEST_CASE("explore: it starts from a real log, and shrinks that") {
  const PlantedFolder folder;
  folder.write(
      "code.lua",
      R"(return {on_signal = function(_, _, _, s) if #s.name == 9 then assert(s.code ~= "x" .. 7) end end})");
  folder.write("a.yaml", "base: satchel.yaml\nscript: code.lua\nparameters: {rain: {}}");
  folder.explore("a.yaml --searches 1 --budget 5m", 0);
  std::string log = R"({"type":"header","format":"crosstown-events","version":1,"seed":9})"
                    "\n";
  for (int step = 0; step < 600; ++step) {
    log += fmt::format(R"({{"type":"parameter","t":{},"name":"rain","value":0.{}}})"
                       "\n",
                       step / 10.0, step);
    if (step == 400)
      log += R"({"type":"signal","t":40,"name":"open_door","code":"x7"})"
             "\n";
  }
  folder.write("game.jsonl", log);
  const nlohmann::json finding =
      folder.explore("a.yaml --searches 1 --budget 1s --from game.jsonl", 1)["findings"][0];
  CHECK(finding["events"] ==
        nlohmann::json::parse(R"([{"type":"signal","t":4,"name":"open_door","code":"x7"}])"));
  CHECK(finding["seed"] == 1);
}

TEST_CASE("explore: a real log may change the scenario, or be a city's") {
  const PlantedFolder folder;
  folder.write("next.yaml", "base: splice.yaml\nlayers: {more: {clip: spliced.wav}}");
  folder.write("game.jsonl", R"({"type":"header","format":"crosstown-events","version":1,"duration":"9s"}
{"type":"scenario","t":1,"name":"next.yaml"})");
  CHECK(folder.explore(
            "satchel.yaml --set script=none --searches 1 --budget 1s --duration 2s --from game.jsonl",
            1)["findings"][0]["name"] == "click more");

  folder.run("crosstown simulate rio --duration 60s -o rio.jsonl");
  folder.write("town.lua", "return {on_hour = function(city) assert(city.score < 3) end}");
  folder.write("town.yaml", "script: town.lua");
  const nlohmann::json finding =
      folder.explore("town.yaml --searches 1 --budget 1s --duration 2s --from rio.jsonl", 1)["findings"][0];
  CHECK(finding["events"].size() < 20);
  check_has(folder.run("crosstown check town-findings").errors, "town.lua:1");
}

TEST_CASE("explore: a city's finding is a seed, and its case has the city's events only if it needs a log") {
  const PlantedFolder folder;
  folder.write(
      "town.lua",
      "return {on_day = function(city, music) assert(city.day < 1 or music:parameter('rain') < 0.5) end}");
  folder.write("town.yaml", "script: town.lua\nparameters: {rain: {}}\nexplore: {peak_voices: 3}");
  const nlohmann::json findings =
      folder.explore("town.yaml --searches 1 --budget 5m --duration 40s", 1)["findings"];
  REQUIRE(findings.size() == 2);
  CHECK(findings[0]["events"].size() == 1);
  check_has(folder.read("town-findings/failure-line-1/game.events.jsonl"), R"("type":"hour")");
  check_has(folder.run("crosstown check town-findings/failure-line-1").errors, "town.lua:1");
  CHECK(!std::filesystem::exists(folder.path("town-findings/voices/game.events.jsonl")));
  check_has(folder.run("crosstown check town-findings/voices").output, "over the limit of 3");
}

TEST_CASE("coverage: check names what no case plays, and explore writes the cases that play it") {
  const PlantedFolder folder;
  folder.write("a.yaml", R"(city: false
parameters: {danger: {}}
signals: {coin: {clip: smooth.wav, rest: 8}}
music: {tempo: 120, key: A, progression: A, phrases: {tune: "A4:4", fast: "E4 A4 E4 A4", spare: "E4:4"}}
layers: {lead: {generator: melody, sound: hum, phrases: tune, freedom: 0}}
sections:
  intro: {bars: 1, next: calm}
  calm: {}
  fight: {when: {danger: 0.7..}, at_least: 4, until: {danger: ..0.3}, layers: {lead: {phrases: fast}}}
  rise: {bars: 1}
  lost: {}
transitions: [{from: calm, to: fight, via: rise}, {from: fight, fade: 1}]
)");
  folder.run(
      "mkdir -p golden/one; printf 'scenario: ../../a.yaml\\nduration: 5s' >golden/one/case.yaml; crosstown "
      "accept");
  const std::string before = folder.run("crosstown check --coverage").output;
  check_has(before, "sections: 2 of 5; never heard: fight, lost, rise");
  check_has(before, "transitions: 1 of 3; never heard: calm to fight, fight to any");
  check_has(before, "clips: 0 of 1; never heard: smooth.wav");
  const std::string arguments = "a.yaml --searches 1 --budget 20m --cover golden";
  const nlohmann::json result = folder.explore(arguments, 0);
  CHECK(result["coverage"]["phrases"]["never"] == nlohmann::json{"spare"});
  CHECK(result["cases"].size() <= 2);
  const auto after = folder.run("crosstown accept && crosstown check --coverage");
  CHECK(after.status == 0);
  check_has(after.output,
            "sections: 4 of 5; never heard: lost\n    transitions: 3 of 3\n    signals: 1 of 1\n"
            "    phrases: 2 of 3; never heard: spare\n    clips: 1 of 1\n");
  CHECK(folder.explore(arguments, 0)["cases"].empty());
}

TEST_CASE("shrinking: it leaves the events that matter, in their order, and as early as they can be") {
  for (Seed seed = 0; seed < 20; ++seed) {
    Rng rng(seed, "shrink");
    playtest::PlayThrough game{7, false, {}, seconds(300)};
    for (int step = 0; step < 200; ++step)
      game.events.push_back({seconds(10 + step), 0, events::Signal{std::string(1, "abcdef"[rng.below(6)])}});
    const auto spells_it = [](const playtest::PlayThrough& tried) -> std::optional<Micros> {
      std::string_view rest = "face";
      for (const events::Event& event : tried.events) {
        if (rest.starts_with(event.as<events::Signal>()->name)) rest.remove_prefix(1);
        if (rest.empty()) return event.time;
      }
      return std::nullopt;
    };
    const playtest::PlayThrough least = explore::shrink(game, 1, spells_it);
    REQUIRE(least.events.size() == 4);
    CHECK(spells_it(least) == seconds(4));
    CHECK(least.seed == 1);
    CHECK(least.length == seconds(5));
  }
}

TEST_CASE("explore: a script's text gives names, fields and thresholds, but its comments do not") {
  const playtest::ScriptHints hints(R"(-- x == "old" > 9
    return {on_signal = function(city, music, rng, what) if what.name=='go' and what.size>=2.5 or city.day ~= "")");
  CHECK(hints.signal_names == std::set<std::string>{"go"});
  CHECK(hints.signal_fields == std::set<std::string>{"size"});
  CHECK(hints.numbers == std::set{2.5});
  CHECK(!hints.enters_sections);
}

}  // namespace crosstown
