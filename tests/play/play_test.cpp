// Each test plays into a file through SDL's disk driver, whose pace is rough: they wait for what is printed,
// and judge only what was played.
#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

const std::string with_a_card = R"(
export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=card.raw SDL_DISKAUDIODELAY=8
await() { for _ in $(seq 3000); do grep -aqs "$1" "${2:-said}" && return; sleep 0.02; done; echo "never said: $1"; }
)";

std::string round_of(std::string_view phrase) {
  return fmt::format(
      "city: false\nmusic:\n  tempo: 200\n  key: C\n  progression: [C]\n  phrases:\n    tune: "
      "{}\n"
      "layers:\n  lead: {{sound: soft_pluck, phrases: [tune], every: 1}}\nparameters:\n  danger: {{start: "
      "0}}\n"
      "signals:\n  boss: {{layer: lead, phrase: tune}}\n",
      phrase);
}

/// The left side, from its first sound to its last.
std::vector<float> sounding(std::vector<float> audio) {
  const auto is_sound = [](float sample) { return sample != 0; };
  audio.erase(std::find_if(audio.rbegin(), audio.rend(), is_sound).base(), audio.end());
  audio.erase(audio.begin(), std::ranges::find_if(audio, is_sound));
  return audio;
}

std::vector<float> left_of_card(const Folder& folder) {
  const std::string bytes = folder.read("card.raw");
  std::vector<float> left(bytes.size() / (2 * sizeof(float)));
  for (std::size_t frame = 0; frame < left.size(); ++frame)
    std::memcpy(&left[frame], &bytes[frame * 2 * sizeof(float)], sizeof(float));
  return sounding(left);
}

/// Stopping by hand fades the last block, where a render goes on to an ending.
void check_card_played(const Folder& folder, const std::string& render, bool was_stopped) {
  std::vector<float> card = left_of_card(folder);
  std::vector<float> rendered = sounding(read_take(folder.path(render)).left);
  REQUIRE(card.size() > 24'000);
  if (was_stopped) card.resize(card.size() - 512);
  if (was_stopped) rendered.resize(card.size());
  CHECK(card.size() == rendered.size());
  CHECK(std::ranges::mismatch(card, rendered).in1 - card.begin() == std::ssize(card));
}

std::vector<nlohmann::json> played_lines(const Folder& folder, const std::string& log,
                                         const std::string& type) {
  std::vector<nlohmann::json> found;
  std::istringstream lines(folder.read(log));
  for (std::string text; std::getline(lines, text);) {
    if (auto json = nlohmann::json::parse(text); json.at("type") == type) found.push_back(std::move(json));
  }
  return found;
}

}  // namespace

TEST_CASE(
    "play: an edit, a mistake and its mending are heard on bar lines, with no gap, as the recording "
    "renders") {
  const Folder folder;
  folder.write("round.yaml", round_of("C5 C5 C5 C5"));
  folder.write("second", round_of("E5 E5 E5 E5"));
  folder.write("broken", round_of("E5 E5 E5 E5") + "mix: {lead: {gian: 2}}\n");
  folder.write("mended", round_of("G5 G5 G5 G5") + "map: {rivers: 3}\n");
  const auto run = folder.run(with_a_card + R"(
    crosstown play round.yaml --set mix.gain=-2 --buffer 1.5 --record day.events.jsonl >said 2>&1 &
    await 'bar 1:'; cat second >round.yaml
    await 'edit 1 is heard'; mv broken round.yaml
    await 'plays on'; rm round.yaml; cp mended round.yaml
    await 'edit [34] is heard'; kill $!; wait $! || echo failed
    echo nonsense >round.yaml
    crosstown render round.yaml --events day.events.jsonl --format float -o day.wav >/dev/null)");
  REQUIRE(run.output + run.errors == "");
  check_has(folder.read("said"), "round.yaml:14: ");
  check_has(folder.read("said"), "the change to map needs a restart");
  check_card_played(folder, "day.wav", true);

  const auto changes = played_lines(folder, "day.timing.jsonl", "scenario");
  REQUIRE(changes.size() == 2);
  const std::array<double, 2> beats{changes[0].at("beat"), changes[1].at("beat")};
  const auto saves = played_lines(folder, "day.events.jsonl", "scenario");
  for (const std::size_t edit : {0, 1})
    CHECK(beats[edit] == 4 * std::ceil(saves[edit].at("t").get<double>() * 200 / 60 / 4));
  std::set<int> pitches;
  for (const auto& note : played_lines(folder, "day.timing.jsonl", "note")) {
    if (!note.contains("phrase")) continue;
    CHECK(note.at("pitch") == (note.at("beat") < beats[0] ? 72 : (note.at("beat") < beats[1] ? 76 : 79)));
    pitches.insert(note.at("pitch").get<int>());
  }
  CHECK(pitches.size() == 3);
}

TEST_CASE("play: a base, a script and a sample are watched, and the recording keeps each version") {
  const Folder folder;
  folder.write("common/base.yaml", round_of("C5 C5 C5 C5"));
  folder.write("piece/a.lua", "return {}");
  folder.write("piece/a.yaml",
               "base: ../common/base.yaml\nscript: a.lua\nsounds: {soft_pluck: {file: a.wav, root: A4}}");
  write_wav(folder.path("piece/a.wav"), {sine(440, 24'000)});
  write_wav(folder.path("other.wav"), {sine(660, 24'000)});
  const auto run = folder.run(with_a_card + R"(
    crosstown play piece/a.yaml --buffer 1.5 --record day.events.jsonl >said 2>&1 &
    await 'bar 1:'; sed -i s/200/240/ common/base.yaml
    await 'edit 1 is heard'; echo 'return { on_start = function() print("anew") end }' >piece/a.lua
    await 'edit 2 is heard'; cp other.wav piece/a.wav
    await 'edit 3 is heard'; kill $!; wait $! || echo failed
    rm -r piece common
    crosstown render a.yaml --events day.events.jsonl --format float -o day.wav >/dev/null)");
  REQUIRE(run.output == "");
  check_has(folder.read("said"), "anew");
  check_card_played(folder, "day.wav", true);
}

TEST_CASE("play: a city plays to its end as it renders, and a pipe conducts as a file does") {
  const Folder folder;
  for (const char* how : {"crosstown play rio --seed 3 --duration 2 --buffer 5",
                          "crosstown simulate rio --seed 3 --duration 2 -o e.jsonl >/dev/null; "
                          "crosstown play rio --events - --buffer 5 <e.jsonl"}) {
    const auto run = folder.run(with_a_card + "SDL_DISKAUDIODELAY=3; " + how +
                                " --record r.events.jsonl && crosstown render rio --events r.events.jsonl "
                                "--format float -o rio.wav");
    REQUIRE(run.status == 0);
    check_has(run.output, "bar 1: ");
    check_card_played(folder, "rio.wav", false);
    CHECK(played_lines(folder, "r.events.jsonl", "hour").size() == 3);
  }
}

TEST_CASE("play: a running game is heard as it writes, and a wrong line is skipped") {
  const Folder folder;
  folder.write("round.yaml", round_of("C5 C5 C5 C5"));
  const auto run = folder.run(with_a_card + R"(SDL_DISKAUDIODELAY=3
    { echo '{"type":"header","format":"crosstown-events","version":1}'
      await 'bar 2:'; echo '{"type":"signal","t":0'; echo '{"type":"signal","t":0,"name":"boss"}'
    } | crosstown play round.yaml --events - --record r.events.jsonl >said)");
  CHECK(run.status == 0);
  check_has(run.errors, "standard input:2: skipped: the line is cut off");
  const auto signals = played_lines(folder, "r.events.jsonl", "signal");
  REQUIRE(signals.size() == 1);
  CHECK(signals[0].at("t") > 1.2);
}

TEST_CASE("play: a bus shows its level and gain reduction, and can be muted") {
  const Folder folder;
  folder.write("round.yaml",
               round_of("C5 C5 C5 C5") + "\nbuses: {band: {layers: lead, effects: {duck: {by: danger}}}}\n");
  const auto run = folder.run(with_a_card + R"(
    { await 'band  *.#.* down 9.0 dB'; printf '\e[Bm'; await muted; await mix.band.mute r.events.jsonl; printf q
    } | script -qfec 'crosstown play round.yaml --set parameters.danger.start=1 --record r.events.jsonl' said >/dev/null)");
  CHECK(run.status == 0);
  check_has(folder.read("said"), "] down 9.0 dB");
  check_has(folder.read("r.events.jsonl"), R"("key":"mix.band.mute")");
}

TEST_CASE("play: a terminal shows the music, and its keys are recorded") {
  const Folder folder;
  folder.write("round.yaml", round_of("C5 C5 C5 C5"));
  const auto run = folder.run(with_a_card + R"(
    { await 'bar 1, beat'; printf ms; await 'muted solo'; printf '\e[B\e[C\e[C'; await 'parameter 0.2'
      printf '\e[B\r'; printf f; await '0:1[0-9] '; printf ' '; await paused
      printf n; await 'seed 2'; printf q
    } | script -qfec 'crosstown play round.yaml --record r.events.jsonl' said >/dev/null)");
  CHECK(run.status == 0);
  check_has(folder.read("said"), "4/4 at 200   C");
  check_has(folder.read("said"), "lead           [#");
  check_has(folder.read("said"), "mix            [#");
  for (const char* part : {R"("key":"mix.lead.mute")", R"("key":"mix.lead.solo")",
                           R"("name":"danger","value":0.2)", R"("name":"boss")"})
    check_has(folder.read("r.events.jsonl"), part);
  check_has(folder.read("r-2.events.jsonl"), "\"seed\":2");
}

TEST_CASE("play: a mistake leaves the screen when it is mended") {
  const Folder folder;
  folder.write("round.yaml", round_of("C5 C5 C5 C5"));
  folder.write("broken", round_of("E5 E5 E5 E5") + "mix: {lead: {gian: 2}}\n");
  folder.write("mended", round_of("G5 G5 G5 G5"));
  const auto run = folder.run(with_a_card + R"(
    screen() { tmux -S socket capture-pane -p -J -S - | tee said; }
    see() { for _ in $(seq 3000); do screen | grep -q "$1" && return; sleep 0.02; done; echo "never shown: $1"; }
    tmux -S socket -f /dev/null new-session -d -x 60 -y 24 'crosstown play round.yaml'
    see 'bar 1, beat'; mv broken round.yaml
    see 'plays on'; screen >during; mv mended round.yaml
    see 'is heard from bar'; see 'q: quit\|space: pause'; screen >after
    tmux -S socket send-keys q)");
  CHECK(run.output + run.errors == "");
  check_has(folder.read("during"), "error: round.yaml:14: mix.lead: unknown key");
  check_has(folder.read("during"), "\"gain\"?");
  CHECK(folder.read("after").find("error") == std::string::npos);
}

TEST_CASE("play: a recording renders up to the moment at which the program was killed") {
  const Folder folder;
  folder.write("round.yaml", round_of("C5 C5 C5 C5"));
  folder.write("second", round_of("E5 E5 E5 E5"));
  const auto run = folder.run(with_a_card + R"(
    crosstown play round.yaml --buffer 1.5 --record day.events.jsonl >said 2>&1 &
    await 'bar 1:'; mv second round.yaml
    await 'edit 1 is heard'; disown; kill -KILL $!
    crosstown render round.yaml --events day.events.jsonl --format float -o day.wav >/dev/null)");
  REQUIRE(run.output + run.errors == "");
  CHECK(played_lines(folder, "day.timing.jsonl", "scenario").size() == 1);
  check_card_played(folder, "day.wav", true);
}

TEST_CASE("play: --bars starts and ends on its bars, and --loop goes round them as its recording does") {
  const Folder folder;
  folder.write(
      "round.yaml",
      "city: false\nmusic: {tempo: 300, progression: C F G Am}\nlayers: {band: {generator: comp}}\n");
  const auto run = folder.run(with_a_card + R"(
    crosstown play round.yaml --bars 3..4 >once 2>&1
    crosstown play round.yaml --bars 2..3 --loop --duration 5 --buffer 1 --record day.events.jsonl >said 2>&1
    crosstown render round.yaml --events day.events.jsonl --no-audio -o day.wav >/dev/null)");
  REQUIRE(run.output + run.errors == "");
  CHECK(folder.read("once").find("bar 2:") == std::string::npos);
  check_has(folder.read("once"), "bar 3: G");
  const auto chord_of = [](const nlohmann::json& change) { return change["chord"].get<std::string>(); };
  check_has(text_of(mapped(played_lines(folder, "day.timing.jsonl", "harmony"), chord_of)),
            text_of(std::vector<std::string>{"C", "F", "G", "F", "G", "F", "G", "V7", "I"}).substr(0, 20));
  check_has(folder.run("crosstown play round.yaml --loop").errors, "--loop needs bars with an end");
}

TEST_CASE("play: a key tries a transition at once") {
  const Folder folder;
  folder.write("round.yaml",
               "city: false\nmusic: {tempo: 300, progression: C}\nsections: {a: {}, b: {bars: 500}, c: {}}\n"
               "transitions: [{from: b, to: c, at: section}]\n");
  const auto run = folder.run(with_a_card + R"(
    screen() { tmux -S socket capture-pane -p -J -S - | tee said; }
    see() { for _ in $(seq 3000); do screen | grep -q "$1" && return; sleep 0.02; done; echo "never shown: $1"; }
    tmux -S socket -f /dev/null new-session -d -x 90 -y 24 'crosstown play round.yaml'
    see 'b > c  *transition'; tmux -S socket send-keys Up Enter
    see 'section c'; tmux -S socket send-keys Down t
    see 'section a'; tmux -S socket send-keys q)");
  CHECK(run.output + run.errors == "");
}

TEST_CASE("play: --from starts where a render has that moment") {
  const Folder folder;
  REQUIRE(folder
              .run(with_a_card + R"(SDL_DISKAUDIODELAY=3
    crosstown play rio --from 30 --duration 31 --buffer 5 &&
    crosstown render rio --duration 31 --format float -o rio.wav)")
              .status == 0);
  const std::vector<float> card = left_of_card(folder);
  const std::vector<float> whole = read_take(folder.path("rio.wav")).left;
  REQUIRE(card.size() > 48'000);
  // The fade in makes the first frame silent.
  CHECK(largest_difference(Audio(card).subspan(999, 24'000),
                           Audio(whole).subspan(30 * 48'000 + 1000, 24'000)) < -90);
  check_has(folder.run(with_a_card + "crosstown play rio --from 30 --duration 20").errors, "is past the end");
}

TEST_CASE("play: with no sound card it suggests a render, and leaves no files") {
  const Folder folder;
  const auto run = folder.run("SDL_AUDIODRIVER=none crosstown play rio --record r.events.jsonl");
  CHECK(run.status == 2);
  check_has(run.errors, "there is no sound card");
  check_has(run.errors, "crosstown render");
  CHECK(folder.files().empty());
  CHECK(folder.run("ldd \"$(command -v crosstown)\" | grep -c SDL").output == "0\n");
}

}  // namespace crosstown
