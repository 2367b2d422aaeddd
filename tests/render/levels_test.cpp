// What is heard has the level, the tuning and the sound that was asked for, or the user is told why not.
#include "instruments/played.hpp"
#include "midi/midi_player.hpp"

namespace crosstown {
namespace {

Take rendered(const Folder& folder, const std::string& yaml, const std::string& flags = "") {
  folder.write("a.yaml", "city: false\n" + yaml);
  const auto run = folder.run("crosstown render a.yaml --format float -o a.wav " + flags);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  return read_take(folder.path("a.wav"));
}

const std::string two_notes = R"(duration: 4
music: {tempo: 60, cadence: none, phrases: {two: "A4:0.4 r:1.6 A4:0.4 r:1.6"}}
mix: {lead: {reverb: 0}}
)";

const std::string soft_then_loud = R"(music: {key: C, tempo: 120, progression: C | Am | F | G}
layers: {keys: {generator: comp}, low: {generator: bassline}}
sections: {soft: {bars: 4, next: loud, mix: {gain: -12}}, loud: {bars: 4, next: end}}
)";

}  // namespace

TEST_CASE("levels: the takes of one sound stay as far apart as they were recorded") {
  const Folder folder;
  write_wav(folder.path("soft.wav"), {sine(440, 24'000, 48'000, 0.5 / 16)});
  write_wav(folder.path("loud.wav"), {sine(440, 24'000, 48'000, 0.5)});
  const Take take =
      rendered(folder, two_notes +
                           "sounds: {bell: [{file: soft.wav, root: A4}, {file: loud.wav, root: A4}]}\n"
                           "layers: {lead: {sound: bell, phrases: two, humanise: 0, velocity: 60}}");
  const Take even =
      rendered(folder, two_notes +
                           "sounds: {bell: {file: loud.wav, root: A4}}\n"
                           "layers: {lead: {sound: bell, phrases: two, humanise: 0, velocity: 60}}");
  const auto against_even = [&](double at) {
    return decibels(rms(during(take.left, at, at + 0.2)) / rms(during(even.left, at, at + 0.2)));
  };
  CHECK(std::abs(against_even(0.1) + 24.08) < 0.05);
  CHECK(std::abs(against_even(2.1)) < 0.05);
}

TEST_CASE("levels: two long files of one name and size are two sounds, however late they differ") {
  constexpr int silent_frames = 46 * 48'000;
  const Folder folder;
  for (const int hertz : {400, 600}) {
    std::vector<float> audio(silent_frames);
    std::ranges::copy(sine(hertz, 48'000), std::back_inserter(audio));
    write_wav(folder.write(fmt::format("{}/stem.wav", hertz), ""), {audio, audio});
  }
  REQUIRE(std::filesystem::file_size(folder.path("400/stem.wav")) > (16 << 20) + 384'000);
  const Take take = rendered(folder, R"(duration: 47
music: {tempo: 60, cadence: none, phrases: {long: "A4:48"}}
sounds: {a: {file: 400/stem.wav, root: A4}, b: {file: 600/stem.wav, root: A4}}
layers: {one: {sound: a, phrases: long}, two: {sound: b, phrases: long}})",
                             "--from 46.2 --to 46.7");
  for (const int hertz : {400, 600}) CHECK(amplitude_at(take.left, hertz) > 0.01);
}

TEST_CASE("levels: unmuting a layer brings in the note that it holds") {
  const Folder folder;
  folder.write("a.jsonl", R"({"type":"header","format":"crosstown-events","version":1}
{"type":"set","t":2,"key":"mix.lead.mute","value":false}
{"type":"end","t":7})");
  const std::string score =
      "music: {tempo: 60, cadence: none, phrases: {long: 'A4:4~ | A4:4'}}\nlayers: {lead: {sound: warm_pad, "
      "phrases: long}}\n";
  const Take open = rendered(folder, score + "mix: {lead: {reverb: 0}}", "--events a.jsonl");
  const Take take = rendered(folder, score + "mix: {lead: {mute: true, reverb: 0}}", "--events a.jsonl");
  CHECK(peak(during(take.left, 0, 1.99)) == 0);
  CHECK(rms(during(open.left, 2.5, 6)) > 0.01);
  CHECK(largest_difference(during(take.left, 2.5, 6), during(open.left, 2.5, 6)) < -80);
}

TEST_CASE("levels: --loudness measures the loop or the excerpt that it writes") {
  const Folder folder;
  for (const char* part : {"--bars 1..4 --loop", "--bars 1..4", "--from 9 --to 14 --fade 2"})
    CHECK(std::abs(lufs(rendered(folder, soft_then_loud, fmt::format("{} --loudness -23", part))) + 23) <
          0.1);
  check_has(folder.run("crosstown render a.yaml --to 0.2 --loudness -23").errors, "at least 0.4 s");
}

TEST_CASE("levels: a sound's tune is in the log and the MIDI file, as it is in the audio") {
  const Studio studio;
  const Take take = rendered(studio, two_notes +
                                         "sounds: {flat: {file: 400.wav, root: A4, tune: -50}}\nlayers: "
                                         "{lead: {sound: flat, phrases: two}}");
  CHECK(std::abs(1200 * std::log2(frequency(during(take.left, 0.1, 0.3)) / 400) + 50) < 0.1);
  CHECK(std::abs(midi::play_back(studio.read("a.mid")).notes.at(0).cents + 50) < 0.1);
  check_has(studio.read("a.timing.jsonl"), R"("pitch":69,"cents":-50,)");
}

TEST_CASE("levels: a silent render says so, and why") {
  const Studio studio;
  const std::string lead = "layers: {lead: {phrases: two}, other: {}}\n";
  const auto told = [&](const std::string& yaml, const std::string& flags = "") {
    studio.write("a.yaml", "city: false\n" + two_notes + yaml);
    const auto run = studio.run("crosstown render a.yaml " + flags);
    CHECK(run.status == 0);
    return run.errors;
  };
  CHECK(told(lead).empty());
  CHECK(told(lead, "--no-audio").empty());
  for (const std::string audio : {"", " --no-audio"}) {
    check_has(told("layers: {lead: {enabled: false}}", audio),
              "the render is silent, since no layer is enabled");
    check_has(told("layers: {lead: {phrases: two, from_bar: 9}}", audio), "since no layer played a note");
    check_has(told(lead, "--set mix.lead.mute=true" + audio), "each layer that played is muted: lead");
    check_has(told(lead, "--set mix.other.solo=true" + audio), "or is not soloed: lead");
  }
  check_has(told("layers: {lead: {phrases: two, from_bar: 2}}", "--duration 8 --to 3"),
            "the render is silent");
  check_has(told("sounds: {x: {file: 400.wav, keys: C2..C3}}\nlayers: {lead: {sound: x, phrases: two}}"),
            "whether x has a sample for their keys");
}

}  // namespace crosstown
