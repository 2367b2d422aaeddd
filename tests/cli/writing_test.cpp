#include <nlohmann/json.hpp>
#include <sstream>

#include "midi/midi_player.hpp"
#include "midi/song.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {

TEST_CASE("writing: over an hour of changing tempo and metre, MIDI keeps within 1 ms of the log") {
  const Folder folder;
  folder.write("a.yaml", R"(
music: {rubato: [1, 1.07, 0.9], progression: Am F, phrases: {a: A4:1/3 C5:2/3 E5}, pads: {enabled: false}}
layers: {lead: {phrases: a}}
sections:
  a: {bars: 3, next: [b, c], music: {tempo: 71.3, meter: 7/8}}
  b: {bars: 2, next: [a, c], music: {tempo: 187, meter: 5/4, tempo_ramp: 7}}
  c: {bars: 300, next: a, when: {score: 1..}, music: {tempo: 113, meter: 3/16, rubato: 1}})");
  folder.write("a.jsonl", R"({"type":"header","format":"crosstown-events","version":1})");
  REQUIRE(folder.run("crosstown render a.yaml --events a.jsonl --duration 1h --no-audio -o a.wav").status ==
          0);
  std::vector<double> logged;
  std::size_t meters = 0;
  std::istringstream log(folder.read("a.timing.jsonl"));
  for (std::string text; std::getline(log, text);) {
    meters += static_cast<std::size_t>(text.starts_with(R"({"type":"meter")"));
    if (text.find(R"("layer":"lead","sound")") != std::string::npos)
      logged.push_back(nlohmann::json::parse(text)["frame"].get<double>() / 48'000);
  }
  midi::Playback heard = midi::play_back(folder.read("a.mid"));
  std::erase_if(heard.notes, [](const midi::HeardNote& note) { return !note.track.starts_with("lead: "); });
  REQUIRE((heard.notes.size() == logged.size() && logged.back() > 3599));
  double worst = 0;
  for (std::size_t index = 0; index < logged.size(); ++index)
    worst = std::max(worst, std::abs(heard.notes[index].second - logged[index]));
  CHECK(worst < 0.0003);
  CHECK((meters > 50 && midi::read_song(folder.read("a.mid")).metres.size() == meters));
  CHECK(std::ranges::count(heard.markers, "b") > 5);
  check_has(folder.read("a.mid"), std::string("\xFF\x59\x02\x00\x01", 5));
}

TEST_CASE("writing: changes to the mix never click, and no block size or thread count changes a sample") {
  const Folder folder;
  write_wav(folder.path("sine.wav"), {sine(200, 48'000)}, 48'000, std::pair(60, dsp::Loop{{0}, {48'000}}));
  folder.write("a.yaml", R"(
duration: 8
sounds: {sine: sine.wav}
music: {tempo: 240, cadence: none, phrases: {a: C4:64}, pads: {enabled: false}, bass: {enabled: false}, ui: {enabled: false}, effects: {echo: 1}}
layers: {lead: {sound: sine, phrases: a, pan: 0.5, attack: 0.1}}
mix: {lead: {high_pass: {follow: hour, from: 20, to: 400}}}
sections:
  a: {bars: 1, next: b, fade: 0.02}
  b: {bars: 1, next: c, fade: 0.02, music: {tempo: 200}, mix: {reverb_time: 8, lead: {gain: -20, low_pass: 150, resonance: 0.5, width: 0, reverb: 1}}}
  c: {bars: 1, next: a, fade: 0.02, mix: {echo_time: 0.3, lead: {mute: true}}})");
  REQUIRE(folder
              .run("crosstown render a.yaml --format float -o a.wav --stems s && crosstown render a.yaml "
                   "--format float --block 77 --threads 2 -o b.wav && cmp a.wav b.wav")
              .status == 0);
  const Take lead = read_take(folder.path("s/lead.wav"));
  CHECK(rms(Audio(lead.right).subspan(60'000, 20'000)) < rms(Audio(lead.right).subspan(20'000, 20'000)) / 10);
  // The tone itself bends by 1/1500 of its peak, and each end of a 20 ms ramp by up to 1/1000.
  CHECK(sharpest_corner(lead.right) < peak(lead.right) / 300);
  const Take effects = read_take(folder.path("s/effects.wav"));
  CHECK(sharpest_corner(effects.right) < peak(effects.right) / 200);
}

TEST_CASE("writing: diff counts bars in the true metre, and names the section and the phrase") {
  const Folder folder;
  folder.write(
      "a.yaml",
      "duration: 12\nmusic: {tempo: 120, meter: 3/4, progression: E, phrases: {theme: E4:3 | B4:3 | E4 F#4 "
      "G#4}}\nlayers: {lead: {phrases: theme}}\nsections: {dawn: {bars: 2, next: dance}, dance: {}}");
  const auto diff = [&](const std::string& edit) {
    return folder
        .run("crosstown render a.yaml -o a.wav; sed '" + edit +
             "' a.yaml >b.yaml; crosstown render b.yaml -o b.wav; crosstown diff a.wav b.wav")
        .output;
  };
  check_has(diff("s/G#4/A4/"),
            "bar 3 beat 3 (0:04.0, in dance): lead went to A4, was G#4 (cause: phrase theme)");
  check_has(diff("s/bars: 2/bars: 1/"), "bar 2 beat 1 (0:01.5, in dance): section gained [dance]");
}

TEST_CASE("writing: lint finds a section that nothing leads to, and a phrase out of range") {
  const Folder folder;
  folder.write("a.yaml", R"(music: {progression: C, phrases: {theme: C4 C7}}
layers: {flute: {phrases: theme, range: C4..C6}}
sections:
  dawn: {bars: 1, next: day}
  day: {}
  lost: {bars: 1, next: day}
  boss: {external: true}
  never: {when: {hour: 25..}})");
  const auto run = folder.run("crosstown lint a.yaml");
  CHECK(run.status == 1);
  check_has(run.output, "a.yaml:6: nothing leads to the section lost");
  check_has(run.output, "a.yaml:1: the phrase theme takes flute to C7, outside the range of C4 to C6");
  check_has(run.output, "the section never can never hold");
  CHECK(run.output.find("boss") == std::string::npos);
}

}  // namespace crosstown
