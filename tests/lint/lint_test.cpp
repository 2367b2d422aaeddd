#include "lint/lint.hpp"

#include "composer/harmony.hpp"
#include "lint/walks.hpp"
#include "scenario/built_in.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::lint {

namespace {

LintResult lint_with(const std::vector<std::string>& assignments, const std::string& city = "free-flow") {
  return lint({city, assignments}, false, ignore_warning);
}

Examination examine(const std::vector<std::string>& assignments) {
  return {scenario::load(Assets(), "free-flow", assignments).music, 5};
}

TEST_CASE("lint: no built-in scenario has a finding") {
  for (const auto& city : scenario::built_ins())
    CHECK_MESSAGE(lint_with({}, std::string(city.name)).findings.empty(), city.name);
}

TEST_CASE("lint: a count that no scale can meet is a finding, and each cure that it gives works") {
  const std::vector<std::string> stuck{"music.qualities=Major Pentatonic", "music.common_tones=5"};
  const LintResult result = lint_with(stuck);
  REQUIRE(result.findings.size() == 1);
  CHECK(result.findings[0].fault ==
        "in weeks 0 to 1, there is no way out of C Major Pentatonic: no other scale shares 5 tones");
  REQUIRE(result.findings[0].cures.size() == 2);
  CHECK(result.findings[0].cures[1] == "set music.common_tones to 4");
  CHECK(lint_with({stuck[0], "music.common_tones=4"}).findings.empty());
  const std::string cure = result.findings[0].cures[0];
  const std::string quality = cure.substr(4, cure.find(" to ") - 4);
  CHECK(lint_with({"music.qualities=[Major Pentatonic, " + quality + "]", stuck[1]}).findings.empty());
}

TEST_CASE("lint: an exact count that fails only late in the game is found") {
  const LintResult result = lint_with({"music.qualities=Major Chromodal", "music.exact_tones=true"});
  REQUIRE(!result.findings.empty());
  check_has(result.findings.back().fault, "in week 6 on, there is no way out");
}

TEST_CASE("lint: the whole-tone scales are a trap, but a small bucket that is all in use is not") {
  const LintResult result = lint_with({"music.qualities=[Whole Tone, Major]", "music.common_tones=5"});
  REQUIRE(result.findings.size() == 1);
  check_has(result.findings[0].fault, "a small loop traps the music");
  CHECK(lint_with({"music.qualities={name: Penta, omit: [Minor Pentatonic, Blues Minor Pentatonic]}",
                   "music.key_change=0"})
            .findings.empty());
}

TEST_CASE("lint: a gap between the buckets is a finding, with a cure for the right one") {
  const LintResult result = lint_with(
      {"music.qualities={day: Major, night: Hirajoshi}", "music.common_tones=6", "music.weeks_per_tone=0"});
  REQUIRE(!result.findings.empty());
  check_has(result.findings[0].fault,
            "gap between day and night: no night scale shares 6 tones with C Ionian");
  check_has(result.findings[0].cures[0], "to music.qualities.night");
}

TEST_CASE("lint: a scale that is never reached is only information") {
  const LintResult result =
      lint_with({"music.qualities=[Major, Whole Tone]", "music.common_tones=5", "music.weeks_per_tone=0"});
  CHECK(result.findings.empty());
  check_has(result.information, "Never reached: C Whole Tone, Db Whole Tone");
}

TEST_CASE("lint: a tension that refuses most voicings is a finding") {
  const LintResult result = lint_with(
      {"music.qualities=Hirajoshi", "music.common_tones=1", "music.tension=0", "map.groups=6"}, "rio");
  REQUIRE(result.findings.size() == 1);
  check_has(result.findings[0].cures[0], "raise music.tension");
}

TEST_CASE("lint: the chance of a timeout is what the composer's own searches meet") {
  // In so large a bucket, a draw seldom keeps all seven tones.
  const Examination examined = examine({"music.qualities=all", "music.common_tones=7", "music.tension=1"});
  const double chance = examined.network.timeout_chance(0, Bucket::day, {7});
  Tally tally;
  for (Seed seed = 0; seed < 1500; ++seed) {
    composer::Harmony harmony(examined.settings, 5, seed);
    tally.add(harmony.change({{}, 7, Rng(seed, "test").chance(examined.settings.key_change), false}));
  }
  CHECK(chance > 0.002);
  CHECK(std::abs(tally.share() - chance) < 3 * std::sqrt(chance / 1500));
}

TEST_CASE("lint: it finds errors in late hooks, and a count of the script's own that cannot be met") {
  const Folder folder;
  folder.write("a.yaml", "base: los-angeles\nduration: 5s\nscript: a.lua\n");
  folder.write("a.lua", R"(return {
    on_week = function(city, music)
      music:change { common_tones = 9 }
      if city.week == 12 then music:chnage {} end
    end,
    on_game_over = function() error("lost") end,
  })");
  const auto run = folder.run("crosstown lint a.yaml");
  CHECK(run.status == 1);
  check_has(run.output, "the script asks for 9 common tones");
  check_has(run.output, "a.lua:4: unknown member");
  check_has(run.output, "a.lua:6: lost");
  check_has(folder.run("crosstown render a.yaml --no-audio --set seed=4 --set duration=16w").errors,
            "a.lua:4");
}

TEST_CASE("lint: the table of links agrees with the composer's rule for every pair and count") {
  for (const std::string key_change : {"0", "0.5", "1"}) {
    const std::vector<std::string> keys{"music.qualities=[Major, Whole Tone, Hirajoshi]",
                                        "music.key_change=" + key_change};
    const Network network(scenario::load(Assets(), "free-flow", keys).music);
    int disagreements = 0;
    for (int pair = 0; pair < network.size() * network.size(); ++pair) {
      const Stop from = pair / network.size();
      const Stop to = pair % network.size();
      for (int index = 0; index < 26; ++index) {
        const theory::CommonToneRule rule{index / 2, index % 2 == 1};
        const auto allows = [&](theory::Semitones step) {
          return rule.allows(network.scale(from), network.scale(to, step));
        };
        disagreements += static_cast<int>(network.leads(from, to, rule) !=
                                          std::ranges::any_of(network.key_steps(), allows));
      }
    }
    CHECK(disagreements == 0);
  }
}

auto lint_weekly(const std::string& hook,
                 const std::string& music = "{qualities: Major Chromodal, common_tones: 5}") {
  const Folder folder;
  folder.write("a.yaml", "base: free-flow\nscript: a.lua\nmusic: " + music);
  folder.write("a.lua", "return { on_week = function(city, music) " + hook + " end }");
  return folder.run("crosstown lint a.yaml");
}

TEST_CASE("lint: qualities that a script sets are checked for the weeks in which they hold") {
  const auto stuck =
      lint_weekly("music:qualities(city.week == 1 and 'Major Pentatonic' or 'Major Chromodal')");
  CHECK(stuck.status == 1);
  check_has(stuck.output, "with the script's qualities (Major Pentatonic), in week 1, there is no way out");
  check_has(stuck.output, "Cure: in the script, add ");
  check_has(stuck.output, "or set music.common_tones to 4");

  // By then the count has fallen to one that they can meet.
  const auto late = lint_weekly("if city.week == 2 then music:qualities('Major Pentatonic') end");
  CHECK(late.status == 0);
  check_has(late.output, "The script sets Major Pentatonic: 12 scales, checked for week 2 on.");
}

TEST_CASE("lint: a script's qualities that the chord before them cannot reach are a finding") {
  const auto run = lint_weekly("if city.week == 12 then music:qualities('Major Chromodal') end",
                               "{qualities: Penta Chromodal, common_tones: 4, weeks_per_tone: 0}");
  CHECK(run.status == 0);
  const auto cut_off =
      lint_weekly("if city.week == 12 then music:set { qualities = 'Major Chromodal', common_tones = 6 } end",
                  "{qualities: Penta Chromodal, common_tones: 4, weeks_per_tone: 0}");
  CHECK(cut_off.status == 1);
  check_has(cut_off.output, "with the script's qualities (Major Chromodal), ");
  check_has(cut_off.output, "shares more tones with the chords before it");
}

TEST_CASE("lint: it draws every scale, with names as text") {
  const Folder folder;
  const auto run = folder.run("crosstown lint los-angeles --set 'name=<a>' --draw n.svg");
  CHECK(run.status == 0);
  check_has(run.output, "No findings.");
  for (const char* part : {">Db Ionian<", ">Db Aeolian<", "&#60;a&#62;"})
    check_has(folder.read("n.svg"), part);
  CHECK(folder.run("crosstown lint saint-petersburg --draw m.svg").status == 2);
  CHECK(folder.files() == std::vector<std::string>{"n.svg"});
}

TEST_CASE("lint: render warns once of timeouts, and points to it") {
  const auto run = Folder().run("crosstown render rio --set music.common_tones=9 --duration 3m --no-audio");
  CHECK(run.status == 0);
  check_has(run.errors, "crosstown lint rio");
  CHECK(std::ranges::count(run.errors, '\n') == 1);
}

}  // namespace

}  // namespace crosstown::lint
