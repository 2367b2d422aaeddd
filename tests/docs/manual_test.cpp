#include <regex>

#include "composer/script.hpp"
#include "events/line_parser.hpp"
#include "scenario/scenario.hpp"
#include "script/lua_script.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown {
namespace {

std::string page(const std::string& name) { return read_file(std::filesystem::path(CROSSTOWN_ROOT) / name); }

std::string scenario_pages() {
  std::string text;
  for (const char* name :
       {"scenarios", "game",        "staging", "music",         "layers", "sound",     "samples",
        "mixer",     "metro",       "writing", "accompaniment", "form",   "libraries", "recipes",
        "clips",     "transitions", "cues",    "expression",    "tuning", "sfz",       "long-form"})
    text += page(fmt::format("docs/composing/{}.md", name));
  return text;
}

/// Whether the reference has a row for a key such as "player.every.menu", under the heading of its group.
bool is_in_key_reference(const std::string& name) {
  const std::string reference = page("docs/reference/keys.md");
  const std::size_t dot = name.rfind('.');
  const std::size_t heading = reference.find(fmt::format("## `{}`\n", name.substr(0, dot)));
  if (dot == std::string::npos || heading == std::string::npos) return false;
  const std::size_t row = reference.find(fmt::format("\n| `{}` |", name.substr(dot + 1)), heading);
  return row < reference.find("\n## ", heading);
}

std::vector<std::string> examples_in(const std::string& text, const std::string& language) {
  std::vector<std::string> examples;
  const std::string fence = "```" + language + "\n";
  for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    examples.push_back(text.substr(at, text.find("```", at) - at));
  }
  return examples;
}

void check_declared(const std::vector<Declaration>& keys, const std::string& prefix = "") {
  for (const Declaration& key : keys) {
    INFO(prefix, key.key);
    CHECK((key.help.size() > 4 && key.help.ends_with('.')));
    if (key.range) CHECK((key.range->low < key.range->high && !key.unit.empty()));
    check_declared(key.keys, prefix + key.key + ".");
  }
}

}  // namespace

static std::vector<std::string> names_of_all_keys() {
  std::vector<std::string> names;
  for_each_setting(declarations_of(scenario::Scenario()), [&](std::string name, const Declaration& /*key*/) {
    if (name.starts_with("mix.") && name.rfind('.') > 3) name = "mix.LAYER" + name.substr(name.rfind('.'));
    const std::string last = name.substr(name.rfind('.') + 1);
    const bool is_of_every_layer =
        std::ranges::count(name, '.') == 2 &&
        find_name(last, name_array("priority", "swing", "when", "plays", "chance", "generator"));
    names.push_back(is_of_every_layer ? last : name.substr(name.starts_with("music.") ? 6 : 0));
  });
  for (const composer::LayerSettings& generator : composer::all_generators()) {
    // These have their keys under `music`, and `lines` has those of `pulses`.
    if (plain_scenario().music.layers.find(generator.row->generator) != nullptr ||
        generator.row->generator == "lines")
      continue;
    for (const Declaration& key : declarations_of(generator)) names.push_back(key.key);
  }
  const std::function<void(const std::vector<Declaration>&)> add = [&](const auto& keys) {
    for (const Declaration& key : keys) {
      names.push_back(key.key);
      add(key.keys);
    }
  };
  add(instruments::sound_declarations());
  return names;
}

TEST_CASE("manual: every scenario key, event and sound is in it") {
  const std::vector<std::string> names = names_of_all_keys();
  CHECK(names.size() > 40);
  const std::string keys = scenario_pages();
  for (const std::string& name : names)
    CHECK_MESSAGE((keys.find("`" + name + "`") != std::string::npos || is_in_key_reference(name)), name);
  for (const std::string_view type : events::event_types())
    check_has(page("docs/programming/events.md"), fmt::format("`{}`", type));
  for (const std::string_view deed : enum_names<city::Deed>) check_has(keys, fmt::format("`{}`", deed));
  for (const std::string_view sound : names_of(instruments::Instruments().all()))
    check_has(page("docs/composing/sound.md"), fmt::format("`{}`", sound));
}

TEST_CASE("manual: every example scenario plays") {
  const auto examples = examples_in(scenario_pages(), "yaml");
  REQUIRE(!examples.empty());
  for (const std::string& yaml : examples) {
    const Folder folder;
    folder.write("example.yaml", yaml);
    folder.write("piano.sfz", "<region> sample=low.wav");
    folder.write("bank.sf2", page("tests/instruments/tone.sf2"));
    REQUIRE(folder.run("for name in pad low high; do crosstown audition glass -o $name.wav; done").status ==
            0);
    const std::regex clip(R"([\w-]+\.flac)");
    for (std::sregex_iterator at(yaml.begin(), yaml.end(), clip), end; at != end; ++at)
      REQUIRE(folder.run("crosstown render quest --to 9 -o " + at->str()).status == 0);
    const auto run = folder.run("crosstown render example.yaml --duration 30s");
    CHECK_MESSAGE(run.status == 0, yaml);
    CHECK_MESSAGE(run.errors.empty(), run.errors);
  }
}

TEST_CASE("manual: the example event log makes pads, pulses and a horn") {
  const Folder folder;
  folder.write("game.jsonl", examples_in(page("docs/programming/events.md"), "jsonl").at(0));
  const auto run = folder.run("crosstown render los-angeles --events game.jsonl -o a.wav");
  REQUIRE(run.status == 0);
  for (const char* layer : {"pad", "pulse", "horn"})
    check_has(folder.read("a.timing.jsonl"), fmt::format(R"("layer":"{}","sound")", layer));
}

TEST_CASE("manual: a log in a game's own units and ids plays with no repair") {
  const Folder folder;
  folder.write("game.jsonl", examples_in(page("docs/programming/events.md"), "jsonl").at(1));
  const auto run = folder.run("crosstown render los-angeles --events game.jsonl --no-audio -o a.wav");
  CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  check_has(folder.read("a.timing.jsonl"), R"("layer":"pad","sound")");
}

TEST_CASE("manual: the README's commands run") {
  const auto run = Folder().run("set -e\n" + examples_in(page("README.md"), "sh").at(1));
  CHECK(run.status == 0);
  CHECK_MESSAGE(run.errors.empty(), run.errors);
}

TEST_CASE("manual: a log with only a clock and requests, from standard input, makes music") {
  const Folder folder;
  folder.write("game.jsonl", examples_in(page("docs/programming/events.md"), "jsonl").at(0));
  const auto run =
      folder.run("grep -Ev 'car|map' game.jsonl | crosstown render los-angeles --events - -o a.wav");
  REQUIRE(run.status == 0);
  check_has(folder.read("a.timing.jsonl"), R"("layer":"pulse","sound")");
}

TEST_CASE("manual: the example script plays, and every hook is described") {
  const Folder folder;
  folder.write("a.lua", examples_in(page("docs/composing/scripts.md"), "lua").at(0));
  const auto run = folder.run("crosstown render los-angeles --set script=a.lua --duration 1m --no-audio");
  CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  for (const composer::Hook& hook : composer::hooks())
    check_has(page("docs/composing/scripts.md"), fmt::format("`{}`", hook.name));
}

TEST_CASE("manual: the commands for reports, lint and batches run") {
  for (const char* name : {"docs/composing/report.md", "docs/testing/lint.md", "docs/testing/batch.md"}) {
    const auto run = Folder().run("set -e\n" + examples_in(page(name), "sh").at(0));
    CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  }
}

TEST_CASE("manual: the commands for delivery run") {
  const auto examples = examples_in(page("docs/composing/delivery.md"), "sh");
  REQUIRE(examples.size() == 4);
  for (const std::string& commands : examples) {
    const auto run = Folder().run("set -e\n" + commands);
    CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  }
}

TEST_CASE("manual: the golden example passes its own check") {
  const auto run = Folder().run("set -e\n" + examples_in(page("docs/testing/goldens.md"), "sh").at(0));
  CHECK_MESSAGE(run.status == 0, run.errors);
  check_has(run.output, "1 of 1 cases match");
}

TEST_CASE(
    "manual: every key, event and Lua call is declared with a sentence of help, and every number with a "
    "unit") {
  const scenario::Scenario scenario =
      scenario::load(Assets(), "rio", {{"layers.lead={}", "sounds.bell={like: glass}"}});
  check_declared(declarations_of(scenario));
  for (const auto& numbered : events::event_kinds()) {
    const events::EventKind* kind = numbered.second;
    CHECK(kind->help.ends_with('.'));
    for (const events::EventField& field : kind->fields())
      CHECK_MESSAGE(field.help.ends_with('.'), kind->type);
  }
  check_declared(script::api_declarations());

  CHECK(script::api_declarations().size() > 40);
}

}  // namespace crosstown
