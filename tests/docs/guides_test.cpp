// Follows each guide as a reader would, and follows every link of the manual.
//
// The words after a code fence say what to do with its block:
//   yaml NAME, or any other language and a name: save it under that name
//   sh:         run it; every command must succeed, and none may warn
//   sh live:    leave it, since it plays through the sound card until it is stopped
//   text:       each line must be in what the last commands printed
#include <doctest/doctest.h>

#include <cctype>
#include <regex>
#include <set>
#include <sstream>

#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

struct FencedBlock {
  std::string language;
  std::string label;
  std::string text;
};

struct MarkdownPage {
  std::string prose;
  std::vector<FencedBlock> blocks;
};

MarkdownPage read_markdown(const std::filesystem::path& path) {
  MarkdownPage markdown;
  std::istringstream lines(read_file(path));
  bool is_fenced = false;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("```")) {
      (is_fenced ? markdown.blocks.back().text : markdown.prose) += line + "\n";
      continue;
    }
    is_fenced = !is_fenced;
    if (!is_fenced) continue;
    FencedBlock& block = markdown.blocks.emplace_back();
    std::istringstream(line.substr(3)) >> block.language >> block.label;
  }
  return markdown;
}

std::filesystem::path manual_folder() { return std::filesystem::path(CROSSTOWN_ROOT) / "docs"; }

std::set<std::filesystem::path> markdown_under(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    if (entry.path().extension() == ".md") paths.insert(entry.path());
  return paths;
}

std::string run_guide_commands(const Folder& folder, const std::string& commands) {
  const Folder::Run run = folder.run("set -e -o pipefail\n" + commands);
  REQUIRE_MESSAGE((run.status == 0 && run.errors.empty()), commands, run.output, run.errors);
  return run.output;
}

void check_guide_output(const std::string& output, const std::string& shown) {
  std::istringstream lines(shown);
  for (std::string line; std::getline(lines, line);)
    CHECK_MESSAGE(output.find(line) != std::string::npos, line, "\nis not in\n", output);
}

void follow_guide(const std::string& name, const Folder& folder) {
  std::string output;
  for (const FencedBlock& block : read_markdown(manual_folder() / "guides" / name).blocks) {
    if (block.language == "sh" && block.label == "live") continue;
    if (!block.label.empty()) folder.write(block.label, block.text);
    else if (block.language == "sh") output = run_guide_commands(folder, block.text);
    else if (block.language == "text") check_guide_output(output, block.text);
    else CHECK_MESSAGE(block.language != "yaml", "A scenario in a guide needs a file name:\n", block.text);
  }
}

bool file_mentions(const Folder& folder, const std::string& name, const std::string& text) {
  return folder.read(name).find(text) != std::string::npos;
}

/// The anchors that GitHub gives to a page's headings.
std::set<std::string> anchors_of(const std::filesystem::path& path) {
  std::set<std::string> anchors;
  std::istringstream lines(read_markdown(path).prose);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const char letter : line.substr(line.find(' ') + 1)) {
      const auto byte = static_cast<unsigned char>(letter);
      if (letter == ' ' || letter == '-') anchor += '-';
      if (std::isalnum(byte) != 0 || letter == '_') anchor += static_cast<char>(std::tolower(byte));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

struct PageLink {
  std::filesystem::path target;
  std::string anchor;
};

std::vector<PageLink> relative_links_in(const std::filesystem::path& path) {
  const std::regex link(R"(\]\(([^):#]*)(?:#([^)]*))?\))");
  const std::string prose = read_markdown(path).prose;
  std::vector<PageLink> links;
  for (std::sregex_iterator at(prose.begin(), prose.end(), link), end; at != end; ++at) {
    const std::string target = at->str(1);
    links.push_back({target.empty() ? path : (path.parent_path() / target).lexically_normal(), at->str(2)});
  }
  return links;
}

}  // namespace

TEST_CASE("guides: scoring a city leads to a changed sound, and new never overwrites") {
  const Folder folder;
  follow_guide("first-city.md", folder);
  CHECK(!file_mentions(folder, "first.timing.jsonl", "marimba"));
  CHECK(file_mentions(folder, "second.timing.jsonl", "marimba"));
  CHECK(file_mentions(folder, "third.timing.jsonl", R"("layer":"pulse","sound":"chime")"));
  CHECK(folder.run("crosstown new harbour").errors.find("already exists") != std::string::npos);
  CHECK(file_mentions(folder, "harbour.lua", "chime"));
  CHECK(folder.run("crosstown new \"it's: #1\" && crosstown render it*.yaml --duration 1s").status == 0);
}

TEST_CASE("guides: a rough mix is finished") {
  const Folder folder;
  follow_guide("../composing/mixer.md", folder);
  CHECK(std::abs(lufs(read_take(folder.path("finished.wav"))) + 18) < 0.1);
  CHECK(folder.run("ls stems").output == "band.wav\neffects.wav\nhall.wav\nkick.wav\nlead.wav\nlow.wav\n");
  CHECK(folder.run(R"(grep -c '"name":"band".*"reductions":.*,[4-9][0-9],' clear.html)").output == "1\n");
}

TEST_CASE("guides: a theme gains a band and a form") {
  const Folder folder;
  follow_guide("theme.md", folder);
  CHECK(file_mentions(folder, "theme.timing.jsonl", R"("phrase":"theme")"));
  CHECK(file_mentions(folder, "band.timing.jsonl", R"("layer":"harp","sound")"));
  CHECK(file_mentions(folder, "piece.timing.jsonl", R"("name":"dance","cause":"bars")"));
  CHECK(file_mentions(folder, "piece.timing.jsonl", R"("numerator":6,"denominator":8)"));
}

TEST_CASE("guides: recordings, a library and a recipe all play") {
  const Folder folder;
  follow_guide("instruments.md", folder);
  CHECK(file_mentions(folder, "sampled.timing.jsonl", R"("sound":"thumb_piano")"));
  CHECK(file_mentions(folder, "library.timing.jsonl", R"("sound":"keys")"));
  CHECK(file_mentions(folder, "recipe.timing.jsonl", R"("sound":"guitar")"));
}

TEST_CASE("guides: the score for another game follows its log") {
  const Folder folder;
  follow_guide("game-score.md", folder);
  CHECK(file_mentions(folder, "cave.timing.jsonl", R"("name":"chase")"));
  CHECK(file_mentions(folder, "quest.timing.jsonl", R"("name":"victory","cause":"signal")"));
  CHECK(!file_mentions(folder, "quest.timing.jsonl", R"("layer":"pad","sound")"));
}

TEST_CASE("guides: stems follow a game, and ship as one file") {
  const Folder folder;
  follow_guide("stems.md", folder);
  CHECK(file_mentions(folder, "sea.timing.jsonl", R"("frame":480000,"beat":16,"name":"storm")"));
  CHECK(file_mentions(folder, "sea.timing.jsonl", R"("clip":"bell.flac")"));
  CHECK(file_mentions(folder, "golden/sea/rhythm.txt", "clip storm/low.flac"));
}

TEST_CASE("guides: a golden passes, catches an edit, and is accepted again") {
  const Folder folder;
  follow_guide("ci.md", folder);
  CHECK(file_mentions(folder, "golden.xml", "<failure"));
  CHECK(folder.run("crosstown check").status == 0);
}

TEST_CASE("manual: a score is explored, mended and covered") {
  const Folder folder;
  follow_guide("../testing/explore.md", folder);
  CHECK(folder.run("crosstown check").status == 0);
}

TEST_CASE("manual: every relative link leads to a file, and to a heading if it names one") {
  std::set<std::filesystem::path> paths = markdown_under(manual_folder());
  paths.insert(manual_folder().parent_path() / "README.md");
  for (const std::filesystem::path& path : paths) {
    for (const PageLink& link : relative_links_in(path)) {
      INFO(path.string(), " links to ", link.target.string(), "#", link.anchor);
      const bool is_there = std::filesystem::exists(link.target);
      CHECK(is_there);
      if (is_there && !link.anchor.empty()) CHECK(anchors_of(link.target).contains(link.anchor));
    }
  }
}

TEST_CASE("manual: the index links to every page") {
  const std::filesystem::path index = manual_folder() / "README.md";
  std::set<std::filesystem::path> linked{index};
  for (const PageLink& link : relative_links_in(index)) linked.insert(link.target);
  for (const std::filesystem::path& path : markdown_under(manual_folder()))
    CHECK_MESSAGE(linked.contains(path), path.string());
}

}  // namespace crosstown
