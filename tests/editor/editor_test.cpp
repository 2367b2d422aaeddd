#include <algorithm>
#include <regex>

#include "scenario/built_in.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown {
namespace {

/// The shown file lies in another folder, so its paths are tried too.
void check_shown_renders_alike(const Folder& folder, const std::string& scenario) {
  const auto run = folder.run("set -e; mkdir -p far; crosstown show " + scenario + " >far/shown.yaml\n" +
                              "crosstown render " + scenario + " --duration 12s -o a.wav\n" +
                              "cd far; crosstown render shown.yaml --duration 12s -o a.wav\n"
                              "for file in a.wav a.mid a.timing.jsonl; do cmp $file ../$file >&2; done");
  CHECK_MESSAGE(run.status == 0, scenario, ": ", run.errors);
}

/// The line that each error names.
std::vector<int> lines_refused(const std::string& yaml) {
  const Folder folder;
  folder.write("a.yaml", yaml);
  const auto run = folder.run("crosstown render a.yaml");
  CHECK(run.status == 2);
  std::vector<int> lines;
  const std::regex error("crosstown: error: a.yaml:([0-9]+)");
  for (auto at = std::sregex_iterator(run.errors.begin(), run.errors.end(), error);
       at != std::sregex_iterator(); ++at)
    lines.push_back(std::stoi((*at)[1]));
  CHECK_MESSAGE(std::ranges::count(run.errors, '\n') == std::ssize(lines), run.errors);
  return lines;
}

TEST_CASE("editor: show renders the same bytes for every built-in") {
  for (const scenario::BuiltIn& built_in : scenario::built_ins())
    check_shown_renders_alike(Folder(), std::string(built_in.name));
}

TEST_CASE("editor: show renders the same bytes for files with samples, sketches, scripts and sections") {
  const Folder folder;
  REQUIRE(
      folder.run("cp -r '" CROSSTOWN_ROOT "'/{golden/{form,groove,written},tests/released/0.1} .").status ==
      0);
  for (const char* file :
       {"form/score.yaml", "groove/score.yaml", "written/score.yaml", "0.1/sampled.yaml", "0.1/metro.yaml",
        "0.1/scripted.yaml", "tokyo --set music.tempo=99 --set 'name=\"a: #b\"'"})
    check_shown_renders_alike(folder, file);
}

TEST_CASE("editor: show says where each value came from") {
  const Folder folder;
  folder.write("base.yaml", "name: Base\nmusic: {swing: 1/3}\n");
  folder.write("a.yaml", "base: base.yaml\nmusic:\n  key: F#m\n");
  const std::string shown = folder.run("crosstown show a.yaml --set music.tempo=90").output;
  for (const char* line : {"swing: 1/3 +# base.yaml:2\n", "key: \"F#m\" +# a.yaml:3\n", "tempo: 90 +# --set",
                           "\n  voice_limit: 512 +# default\n"})
    CHECK_MESSAGE(std::regex_search(shown, std::regex(line)), line);
}

TEST_CASE("editor: every mistake is told in one run, in the order of the file") {
  CHECK(lines_refused("mix: {gain: 99}\nmusic:\n  temp: 90\nseed: -1\n") == std::vector{1, 3, 4});
  CHECK(lines_refused("mix: {pad: {gian: 1}, bass: {gian: 1, reverb: 9}}\n") == std::vector{1, 1, 1});
  CHECK(lines_refused("sections:\n  a: {music: {tempo: 1}}\n  b: {bars: 1, next: c}\n"
                      "layers: {x: {generator: harp}}\nparameters: {p: {glide: x}}\n") ==
        std::vector{2, 3, 4, 5});
}

TEST_CASE("editor: what only follows from a mistake is not told") {
  for (const char* yaml : {"sounds: {own: {like: glas}}\nlayers: {a: {sound: own}}\n",
                           "layers: {a: {generator: arpegio,\n figure: up}}\nmix: {a: {gain: 1}}\n",
                           "music: {meter: 3/5,\n phrases: {a: C4 C4 C4 | D4:3}}\n",
                           "music: {phrases: {a: H4},\n key: C}\nlayers: {b: {phrases: a}}\n",
                           "music: {progression: Jm,\n harmony: progression}\n",
                           "parameters: {p: x}\nmix: {gain: {follow: p, from: 0, to: 1}}\n"})
    CHECK_MESSAGE(lines_refused(yaml) == std::vector{1}, std::string(yaml));
}

TEST_CASE("editor: a misspelt section is told along with the name that was missed in it") {
  CHECK(lines_refused("sonuds: {own: {like: glass}}\nlayers: {a: {sound: own}}\n") == std::vector{1, 2});
}

TEST_CASE("editor: each starter plays, and passes lint") {
  for (const std::string starter : {"city", "piece", "game"}) {
    const Folder folder;
    const auto run = folder.run("set -e; crosstown new a --starter " + starter + " | tail -1 >hear\n" +
                                "$(cat hear) -o a.wav; crosstown lint a.yaml");
    CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.output, run.errors);
    check_has(folder.read("a.timing.jsonl"), R"("type":"note")");
  }
  check_has(Folder().run("crosstown new a --starter peice").errors, "did you mean \"piece\"?");
}

TEST_CASE("editor: new keeps the editor files that are there") {
  const Folder folder;
  folder.write(".luarc.json", "mine");
  folder.write("crosstown.schema.json", "mine");
  const auto run = folder.run("crosstown new a");
  CHECK(run.status == 0);
  check_has(run.errors, "\"crosstown.schema.json\" is left as it is");
  CHECK(folder.read(".luarc.json") == "mine");
  CHECK(folder.read("crosstown.schema.json") == "mine");
  CHECK(folder.read("crosstown.d.lua") == folder.run("crosstown schema --lua").output);
}

TEST_CASE("editor: list names sounds, rhythms, qualities and keys") {
  const Folder folder;
  check_has(folder.run("crosstown list sounds").output, "\nkalimba ");
  check_has(folder.run("crosstown list rhythms").output, "\nson clave ");
  check_has(folder.run("crosstown list qualities").output, "\nHirajoshi ");
  check_has(folder.run("crosstown list keys").output, "\nlayers.NAME.figure ");
  check_has(folder.run("crosstown list sonds").errors, "did you mean \"sounds\"?");
}

TEST_CASE("editor: the reference tables are fresh, and have no blank cell") {
  for (const auto& page : {std::pair{"keys.md", ""}, {"script.md", "--lua"}}) {
    const std::string text = read_file(std::filesystem::path(CROSSTOWN_ROOT) / "docs/reference" / page.first);
    const bool is_fresh =
        text == Folder().run(std::string("crosstown schema --markdown ") + page.second).output;
    CHECK_MESSAGE(is_fresh, "run scripts/write-reference");
    CHECK(text.find("|  |") == std::string::npos);
    CHECK(text.find("| `` |") == std::string::npos);
  }
}

TEST_CASE("editor: the manual's commands run") {
  const std::string page = read_file(std::filesystem::path(CROSSTOWN_ROOT) / "docs/composing/editor.md");
  std::string commands = "set -e\n";
  const std::string fence = "```sh\n";
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    commands += page.substr(at, page.find("```", at) - at);
  }
  check_has(commands, "crosstown show");
  const auto run = Folder().run(commands);
  CHECK_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
}

}  // namespace
}  // namespace crosstown
