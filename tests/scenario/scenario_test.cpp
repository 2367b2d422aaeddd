#include "scenario/scenario.hpp"

#include "city/music/city_music.hpp"
#include "city/music/keys.hpp"
#include "scenario/built_in.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::scenario {
namespace {

Scenario from_text(const std::string& yaml, const std::vector<std::string>& assignments = {}) {
  const Folder folder;
  return load(Assets(), folder.write("city.yaml", yaml), assignments);
}

void check_refused(const std::string& yaml, const std::string& message) {
  check_has(error_of([&] { from_text(yaml); }), message);
}

}  // namespace

TEST_CASE("scenario: every built-in loads under its own name") {
  REQUIRE(!built_ins().empty());
  for (const BuiltIn& built_in : built_ins()) {
    const Scenario scenario = load(Assets(), std::string(built_in.name));
    CHECK(scenario.name == built_in.name);
    CHECK(!scenario.description.empty());
  }
  CHECK(load(Assets(), "Los_Angeles").file_stem == "los-angeles");
  check_has(error_of([] { load(Assets(), "los-angles"); }), "did you mean \"los-angeles\"");
}

TEST_CASE("scenario: bases merge key by key, beside the file, and --set wins") {
  const Folder folder;
  folder.write("shared/slow.yaml",
               "base: los-angeles\nduration: 1m\nmusic: {tempo: 60, key: D}\nmap: {width: 40}");
  const std::string path = folder.write(
      "cities/port.yaml", "base: ../shared/slow.yaml\nduration: none\nmusic:\n  key: Eb\nmap:\n");
  const Scenario scenario =
      load(Assets(), path, std::vector<std::string>{"map.height=30", "music.rhythms=[jobim, ijexa]"});
  CHECK(scenario.music.tempo.bpm() == 60);
  CHECK(scenario.music.key->tonic.pitch_class() == theory::PitchClass(3));
  CHECK(city::MusicKeys::in(scenario.music).rhythms.size() == 2);
  CHECK(city::game_of(scenario).map.width == 40);
  CHECK(city::game_of(scenario).map.height == 30);
  CHECK_FALSE(scenario.duration);
  CHECK(scenario.file_stem == "port");
}

TEST_CASE("scenario: a base that leads back is refused") {
  const Folder folder;
  folder.write("b.yaml", "name: b\nbase: ./a.yaml");
  check_has(error_of([&] { load(Assets(), folder.write("a.yaml", "base: b.yaml")); }), "b.yaml:2: base:");
}

TEST_CASE("scenario: a file as people type it") {
  const Scenario scenario = from_text(
      "\xEF\xBB\xBF---\r\nname: Zürich\r\nMusic:\r\n  tempo: '90'\r\n  key: B♭\r\n  key-change: 50%\r\n"
      "  horns: {enabled: No}\r\n  rhythms: {steps: &s [3/4, 1.25], offset: 0.25}\r\n---\r\n");
  CHECK(scenario.name == "Zürich");
  CHECK(scenario.music.tempo.bpm() == 90);
  CHECK(scenario.music.key->tonic.pitch_class() == theory::PitchClass(10));
  CHECK(scenario.music.key_change == percent(50));
  check_has(text_of(scenario.music.layers.named("horns")), "{generator: horns, enabled: false,");
  CHECK(city::MusicKeys::in(scenario.music).rhythms ==
        std::vector{theory::Rhythm({beats(0.75), beats(1.25)}, beats(0.25))});
}

TEST_CASE("scenario: each fault names its file, line and cause") {
  check_refused("name: x\nmusic:\n  temp: 90",
                R"(city.yaml:3: music: unknown key "temp"; did you mean "tempo"?)");
  check_refused("seed: 1\nname: x\nseed: 2", "city.yaml:3: the key \"seed\" is repeated");
  check_refused("music:\n\ttempo: 90", "city.yaml:2: this line is indented with a tab");
  check_refused("music:\n  tempo: 72,5", "city.yaml:2: music.tempo: expected a number");
  check_refused("music:\n  tempo:\n  key: C", "city.yaml:2: music.tempo: a value is missing");
  check_refused("music:\n  rhythms:\n  - jobim\n  - son clav", "city.yaml:4: music.rhythms: unknown rhythm");
  check_refused("music: {qualities: {name: Major, omit: Lokrian}}", "did you mean \"Locrian\"");
  check_refused("music: {qualities: []}", "the list is empty");
  check_refused("music:\n\u00A0\u00A0tempo: 90", "city.yaml:2: this line has a no-break space");
  check_refused("music:\n  rhythms:\n\t- jobim", "city.yaml:3: this line is indented with a tab");
  check_refused("mix: {pad: {<<: 3}}", "<< merges sections");
  check_refused(std::string("name: a\0b", 9), "not UTF-8");
  check_refused("name: a\nseed:\u00A01", "city.yaml:2: this line has a no-break space");
  check_refused("name:\u00A0a\nseed: 1", "city.yaml:1: this line has a no-break space");
  CHECK(error_of([] {
          from_text("layers: {a: {generatr: comp, rhythm: son clave}}\nmix: {a: {gain: 1}}");
        }).ends_with(":1: layers.a: unknown key \"generatr\"; did you mean \"generator\"?"));
  check_refused("music: 5", "city.yaml:1: music: expected keys");
  check_refused("name: a\n---\nname: b", "city.yaml:3: a second document");
  for (const char* rest :
       {"name: \"open\nseed: 3\n", "name: \"open\nseed: 3\n\t\n", "name: 'open # \"\n", "map: {width: \"8}"})
    check_refused(std::string("# first\n") + rest, "city.yaml:2: a quote is never closed");
  check_refused("name: caf\xE9", "not UTF-8");
  check_refused("{name: a},", "stray text");
  check_refused("# nothing\n", "the scenario is empty");
  check_has(error_of([] { from_text("name: x", {"music.tempo"}); }), "expected KEY=VALUE");
  check_has(error_of([] { from_text("name: x", {"music.tempo=5"}); }),
            "--set: music.tempo: \"5\" is outside the limit of 20 to 300");
}

TEST_CASE("scenario: input past a limit is refused") {
  check_refused("map: {width: 257}", "limit of 8 to 256");
  check_refused("duration: 25h", "limit of 24 h");
  check_refused("growth: {start_houses: 10001}", "limit of 20000 cars");
  check_refused("name: " + std::string(1 << 20, 'x'), "limit of 1 MiB");
  check_refused("name: " + std::string(64, '[') + std::string(64, ']'), "limit of 64 levels");
  check_refused("name: &a [*a]", "inside its own anchor");
  std::string doubling = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 40; ++level)
    doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  check_refused(doubling, "aliases expand past");
}

TEST_CASE("scenario: rhythms take operations, and music values explain their faults") {
  const auto rhythm = [](const std::string& text) {
    return city::MusicKeys::in(from_text("music: {rhythms: " + text + "}").music).rhythms.at(0);
  };
  CHECK(rhythm("{name: son clave, crop: 2, rotate: 1}") ==
        theory::Rhythm({beats(0.75), beats(0.75), beats(0.5)}));
  CHECK(rhythm("{euclid: [2, 5], slot: 1/2, scale: 2}") == theory::Rhythm({beats(3), beats(2)}));
  check_refused("music: {rhythms: {crop: 2}}", "a rhythm needs one of");
  check_refused("music: {rhythms: {euclid: [9, 8]}}", "limit of 1 to 8");
  check_refused("music: {qualities: {day: Major}}", "give both");
  check_refused("music: {qualities: {name: X, intervals: [0, 7, 4]}}", "rise from 0");
  check_refused("music: {pulses: {vibrato: {from: 1}}}", "{from: A, to: B}");
  check_refused("music: {horns: {tune: {notes: [C]}}}", "a note with its octave");
  check_refused("music: {pads: {sound: kalimb}}", "did you mean \"kalimba\"");
}

TEST_CASE("scenario: whatever is valid YAML loads") {
  using namespace std::string_literals;
  CHECK(from_text("# note\rname: a\rseed: 5\r").seed == 5);
  CHECK(from_text("\xFF\xFEn\0a\0m\0e\0:\0 \0Z\0\xFC\0\r\0\n\0"s).name == "Zü");
  CHECK(from_text("\xFE\xFF\0n\0a\0m\0e\0:\0 \0Z\0\xFC"s).name == "Zü");
  CHECK(from_text("{\n\t\"name\": \"x\"\n}\n").name == "x");
  CHECK(from_text(R"(name: "Rio\_Sul\_é")").name == "Rio\u00A0Sul\u00A0é");
  CHECK(from_text("name: \"Note:\u00A0a\" # caf\xE9").name == "Note:\u00A0a");
  CHECK(from_text("name: |\n  it's\n  \ttabbed\n").name == "it's\n\ttabbed");
  const Scenario merged =
      from_text("mix:\n  pad: &q {gain: -3, mute: false}\n  bass:\n    <<: *q\n    mute: true");
  CHECK(merged.mix.strips[layer("bass")->index].gain == -3);
  CHECK(merged.mix.strips[layer("bass")->index].mute);
}

TEST_CASE("scenario: 32 bases load and 33 do not, and a fault in an override is told at the override") {
  const Folder folder;
  folder.write("0.yaml", "seed: 9\ngrowth: {cars_per_house: 100}");
  for (int heir = 1; heir <= 33; ++heir)
    folder.write(fmt::format("{}.yaml", heir), fmt::format("base: {}.yaml", heir - 1));
  CHECK(load(Assets(), folder.path("32.yaml")).seed == 9);
  check_has(error_of([&] { load(Assets(), folder.path("33.yaml")); }), "limit of 32 bases");
  CHECK(error_of([&] {
          load(Assets(), folder.path("1.yaml"), {{"growth.start_houses=999"}});
        }).starts_with("--set: growth"));
  folder.write("heir.yaml", "base: 0.yaml\n\ngrowth: {start_houses: 999}");
  check_has(error_of([&] { load(Assets(), folder.path("heir.yaml")); }), "heir.yaml:3: growth");
}

}  // namespace crosstown::scenario
