#include <array>
#include <cstring>
#include <set>

#include "midi/midi_player.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"
#include "support/staged.hpp"

namespace crosstown {
namespace {

/// Bars 1 and 2 last 2 s each, and every later one 3 s. The fullest are 7 and 8.
const std::string suite = R"(
base: los-angeles
music:
  tempo: 120
  progression: C | F | G | Am
  phrases: {tune: C5 E5 G5 E5, waltz: D5 F5 A5}
layers:
  lead: {generator: melody, sound: marimba, phrases: tune}
  ripple: {generator: arpeggio, sound: kalimba, enabled: false}
sections:
  quick: {bars: 2, next: slow}
  slow: {bars: 4, next: full, music: {tempo: 60, meter: 3/4}, layers: {lead: {phrases: waltz}}}
  full: {bars: 2, next: slow, music: {tempo: 60, meter: 3/4}, layers: {lead: {phrases: waltz}, ripple: {enabled: true}}}
)";

constexpr std::size_t frames_a_second = 48'000;

class CuttingRoom : public Folder {
 public:
  CuttingRoom() { write("suite.yaml", suite); }

  /// Returns what it prints.
  std::string render(const std::string& arguments) const {
    const Run result = run("crosstown render " + arguments);
    REQUIRE_MESSAGE(result.status == 0, result.errors);
    return result.output;
  }

  std::vector<float> audio(const std::string& name) const { return read_take(path(name)).left; }

  std::set<std::string> stems(const std::string& folder) const {
    std::set<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(path(folder)))
      names.insert(file.path().stem());
    return names;
  }

  std::vector<float> sum_of_stems(const std::string& folder) const {
    std::vector<float> sum;
    for (const std::string& name : stems(folder)) {
      const std::vector<float> stem = audio(fmt::format("{}/{}.wav", folder, name));
      REQUIRE((sum.empty() || sum.size() == stem.size()));
      sum.resize(stem.size());
      std::ranges::transform(sum, stem, sum.begin(), std::plus{});
    }
    return sum;
  }
};

void check_seamless(const std::vector<float>& loop) {
  const std::vector<float> seam{loop.end()[-2], loop.back(), loop[0], loop[1]};
  std::vector<float> steps(loop.size() - 1);
  std::ranges::transform(Audio(loop).subspan(1), loop, steps.begin(), std::minus{});
  CHECK(std::abs(loop.front() - loop.back()) <= peak(steps));
  CHECK(sharpest_corner(seam) <= sharpest_corner(loop));
}

/// The first and last frame of the first loop in a WAV file's `smpl` chunk.
std::array<std::uint32_t, 2> loop_points_in(const std::string& wav) {
  const std::size_t chunk = wav.find("smpl");
  REQUIRE(chunk < 1000);
  std::array<std::uint32_t, 2> points{};
  std::memcpy(points.data(), &wav[chunk + 52], sizeof points);
  return points;
}

}  // namespace

TEST_CASE("delivery: a duration in bars follows the tempo and metre, from the sim or a piped log") {
  const CuttingRoom studio;
  studio.render("suite.yaml --duration 5bars --no-audio -o bars.wav");
  studio.render("suite.yaml --duration 13s --no-audio -o time.wav");
  CHECK((studio.read("bars.timing.jsonl") == studio.read("time.timing.jsonl")));
  REQUIRE(studio
              .run("crosstown simulate suite.yaml --duration 1m -o - | "
                   "crosstown render suite.yaml --events - --duration 5bars --no-audio -o piped.wav")
              .status == 0);
  CHECK((studio.read("piped.mid") == studio.read("time.mid")));
}

TEST_CASE("delivery: an excerpt of bars is that stretch of the audio and of the MIDI file") {
  const CuttingRoom studio;
  studio.render("suite.yaml --duration 6bars -o whole.wav");
  check_has(studio.render("suite.yaml --duration 6bars --bars 2..4 -o part.wav"), "Bars 2..4");
  const std::vector<float> whole = studio.audio("whole.wav");
  CHECK(largest_difference(Audio(whole).subspan(2 * frames_a_second, 8 * frames_a_second),
                           studio.audio("part.wav")) < -90);
  midi::Playback heard = midi::play_back(studio.read("part.mid"));
  CHECK(std::abs(heard.seconds - 8) < 0.001);
  CHECK(heard.hanging == 0);
  CHECK((heard.markers == std::vector<std::string>{"Week 0", "quick", "slow"}));
  CHECK(std::ranges::any_of(heard.notes, [](const midi::HeardNote& note) {
    return note.track.starts_with("pad") && note.second == 0;
  }));
  std::vector<midi::HeardNote> expected = midi::play_back(studio.read("whole.mid")).notes;
  std::erase_if(expected,
                [](const midi::HeardNote& note) { return note.second < 2.001 || note.second > 9.999; });
  std::erase_if(heard.notes, [](const midi::HeardNote& note) { return note.second < 0.001; });
  REQUIRE(expected.size() > 10);
  REQUIRE(heard.notes.size() == expected.size());
  for (std::size_t index = 0; index < expected.size(); ++index) {
    CHECK(std::abs(heard.notes[index].second + 2 - expected[index].second) < 0.001);
    CHECK(heard.notes[index].key == expected[index].key);
    CHECK(heard.notes[index].track == expected[index].track);
  }
}

TEST_CASE("delivery: a fade shapes both ends and leaves the middle alone") {
  const CuttingRoom studio;
  studio.render("suite.yaml --bars 3..4 -o plain.wav");
  studio.render("suite.yaml --bars 3..4 --fade 1 -o faded.wav");
  std::vector<float> expected = studio.audio("plain.wav");
  CHECK(peak(Audio(expected).first(100)) > 0.001);
  for (std::size_t frame = 0; frame < frames_a_second; ++frame) {
    const float gain = static_cast<float>(frame) / frames_a_second;
    expected[frame] *= gain;
    expected[expected.size() - 1 - frame] *= gain;
  }
  CHECK(largest_difference(expected, studio.audio("faded.wav")) < -120);
}

TEST_CASE("delivery: a loop and its stems have whole bars, loop points and no step at the seam") {
  for (const auto& [bars, length] : {std::pair{"--bars 3..4", 6U}, {"--duration 3bars", 7U}}) {
    const CuttingRoom studio;
    studio.render(fmt::format("suite.yaml {} --loop --stems stems --skip-silent -o loop.wav", bars));
    const std::vector<float> loop = studio.audio("loop.wav");
    REQUIRE(loop.size() == length * frames_a_second);
    const std::array<std::uint32_t, 2> points{0, static_cast<std::uint32_t>(loop.size() - 1)};
    CHECK((loop_points_in(studio.read("loop.wav")) == points));
    check_seamless(loop);
    CHECK(peak(Audio(loop).first(20)) > 0.001);
    for (const std::string& name : studio.stems("stems")) {
      INFO(name);
      check_seamless(studio.audio("stems/" + name + ".wav"));
      CHECK((loop_points_in(studio.read("stems/" + name + ".wav")) == points));
    }
    CHECK(largest_difference(studio.sum_of_stems("stems"), loop) < -80);
  }
}

TEST_CASE("delivery: a loop of a repeating figure is what the figure sounds like once it has settled") {
  const CuttingRoom studio;
  studio.write("figure.yaml", R"(
base: suite.yaml
sections: {quick: {bars: 16}}
layers: {figure: {generator: kit, humanise: 0, step: 0.5, pattern: {boom: x......x}}}
mix: {figure: {solo: true}}
)");
  studio.write("calm.jsonl", log_header);
  const std::string figure = "figure.yaml --events calm.jsonl --duration 12bars ";
  studio.render(figure + "--bars 1..2 --loop -o loop.wav");
  studio.render(figure + "--bars 9..10 -o settled.wav");
  studio.render(figure + "--bars 1..2 -o opening.wav");
  CHECK(largest_difference(studio.audio("loop.wav"), studio.audio("settled.wav")) < -70);
  CHECK(largest_difference(studio.audio("opening.wav"), studio.audio("settled.wav")) > -50);
}

TEST_CASE("delivery: a loop is the same at any block size, and says when a format cannot mark it") {
  const CuttingRoom studio;
  studio.render("suite.yaml --bars 2..3 --loop -o a.wav");
  studio.render("suite.yaml --bars 2..3 --loop --block 333 --threads 2 -o b.wav");
  CHECK((studio.read("a.wav") == studio.read("b.wav")));
  CHECK((studio.read("a.mid") == studio.read("b.mid")));
  check_has(studio.run("crosstown render suite.yaml --bars 2..3 --loop -o c.flac").errors, "240000 frames");
}

TEST_CASE("delivery: a highlight is the fullest passage, cut on bar lines, with its reason") {
  const CuttingRoom studio;
  const std::string said = studio.render("suite.yaml --duration 11bars --highlight 7s -o best.wav");
  check_has(said, "Bars 7..8");
  check_has(said, "layers a bar");
  studio.render("suite.yaml --duration 11bars --bars 7..8 -o same.wav");
  CHECK((studio.read("best.wav") == studio.read("same.wav")));
  CHECK((studio.read("best.mid") == studio.read("same.mid")));
}

TEST_CASE("delivery: stems by instrument or group sum to the mix, and silent ones can be left out") {
  const CuttingRoom studio;
  const std::string piece = "suite.yaml --duration 8bars ";
  studio.render(piece + "--stems layer --skip-silent -o layer.wav");
  CHECK(studio.stems("layer").contains("lead"));
  CHECK(!studio.stems("layer").contains("warning"));
  for (const std::string kind : {"layer", "instrument", "group"}) {
    if (kind != "layer") studio.render(fmt::format("{0} --stems {1} --stems-by {1} -o {1}.wav", piece, kind));
    CHECK(largest_difference(studio.sum_of_stems(kind), studio.audio("layer.wav")) < -80);
    CHECK(largest_difference(studio.audio(kind + ".wav"), studio.audio("layer.wav")) < -100);
  }
  CHECK(studio.stems("instrument").contains("marimba"));
  CHECK(studio.stems("instrument").contains("kalimba"));
  CHECK(peak(studio.audio("group/group-0.wav")) > 0.001);
  CHECK(peak(studio.audio("group/ungrouped.wav")) > 0.001);
}

TEST_CASE(
    "delivery: a skipped stem that an earlier run left is named, and an instrument may be called effects") {
  const CuttingRoom studio;
  const std::string piece = "suite.yaml --duration 1bar --stems stems ";
  studio.render(piece);
  check_has(studio.run("crosstown render " + piece + "--skip-silent --set mix.pad.mute=true").errors,
            "pad.wav");
  studio.render(
      "suite.yaml --duration 1bar --set 'sounds.effects={like: glass}' --set layers.lead.sound=effects "
      "--stems named --stems-by instrument -o named.wav");
  CHECK(largest_difference(studio.sum_of_stems("named"), studio.audio("named.wav")) < -80);
}

TEST_CASE("delivery: a score with no city has a stem for a city's layer only if that has made a sound") {
  const CuttingRoom studio;
  studio.write("late.yaml", R"(
city: false
music: {progression: C}
layers: {arp: {generator: arpeggio}, quiet: {}}
sections: {a: {bars: 1, next: b}, b: {music: {pads: {enabled: true}}}}
)");
  studio.render("late.yaml --duration 3bars --stems stems -o late.wav");
  CHECK((studio.stems("stems") == std::set<std::string>{"arp", "effects", "pad", "quiet"}));
  CHECK(studio.audio("stems/pad.wav").size() == studio.audio("late.wav").size());
  CHECK(largest_difference(studio.sum_of_stems("stems"), studio.audio("late.wav")) < -80);
}

TEST_CASE("delivery: a layer's effects are heard, logged, and faded in and out by its sections") {
  const CuttingRoom studio;
  studio.write("dark.yaml", R"(
city: false
music: {tempo: 120, progression: C}
layers: {arp: {generator: arpeggio}}
mix: {arp: {reverb: 0}}
sections: {a: {bars: 1, next: b}, b: {bars: 1, next: c}, c: {}}
)");
  studio.render("dark.yaml --duration 4bars -o plain.wav");
  studio.render(
      "dark.yaml --duration 4bars -o dark.wav --set "
      "'sections.b.mix.arp.effects=[{low_pass: {hertz: 50}}, {low_pass: {hertz: 50}}]'");
  const std::vector<float> plain = studio.audio("plain.wav");
  const std::vector<float> dark = studio.audio("dark.wav");
  const auto second = [](const std::vector<float>& audio, std::size_t start) {
    return Audio(audio).subspan(start * frames_a_second, frames_a_second);
  };
  CHECK(std::ranges::equal(second(dark, 0), second(plain, 0)));
  CHECK(decibels(rms(second(dark, 3))) < decibels(rms(second(plain, 3))) - 45);
  CHECK(std::ranges::equal(second(dark, 5), second(plain, 5)));
  CHECK(sharpest_corner(dark) <= 1.05 * sharpest_corner(plain));
  check_has(studio.read("dark.timing.jsonl"), R"("effects":"[{low_pass: {hertz: 50,)");
  check_has(studio.run("crosstown render dark.yaml --set 'mix.arp.effects={lowpas: {}}'").errors,
            "did you mean \"low_pass\"");
}

TEST_CASE("delivery: bad requests are refused with a reason, and write nothing") {
  const CuttingRoom studio;
  for (const auto& [flags, reason] : std::vector<std::pair<std::string, std::string>>{
           {"--bars 0..4", "--bars"},
           {"--bars 5..2", "bar 2 comes before bar 5"},
           {"--duration 4bars --bars 3..40", "past the end of the music"},
           {"--duration 4bars --bars 3..5 --loop", "last whole bar is 4"},
           {"--duration 0bars", "--duration"},
           {"--duration 999999bars", "past the limit of 24 h"},
           {"--duration 1s --loop", "shorter than one bar"},
           {"--bars 1..2 --from 1", "with --bars"},
           {"--bars 1..2 --loop --fade 1", "with --loop"},
           {"--bars 1..2 --fade 3", "more than the 4.00 s"},
           {"--duration 10s --highlight 90s", "longer than the music"},
           {"--highlight 1w", "give a time"},
           {"--skip-silent", "without --stems"},
           {"--stems s --stems-by colour", "instrument"}}) {
    const Folder::Run run = studio.run("crosstown render suite.yaml " + flags);
    CHECK(run.status == 2);
    check_has(run.errors, reason);
  }
  CHECK(studio.files().size() == 1);
}

}  // namespace crosstown
