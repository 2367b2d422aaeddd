#include "radar/soundtrack.hpp"

#include "radar/charts.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown::radar {
namespace {

constexpr const char* general_midi_bank = "/usr/share/sounds/sf2/TimGM6mb.sf2";

/// The cues of a song with no enemies, on the built-in sounds.
struct SongCues final : score::CueSink {
  std::vector<score::Note> notes;
  /// The frame, the part, the controller and its value.
  std::vector<std::array<double, 4>> controls;
  Frames latest;

  SongCues(std::initializer_list<MidiTrack> tracks) {
    const Chart chart = chart_of(midi_file(tracks), {"all.payload=0"});
    const SongPresets none;
    Soundtrack soundtrack(chart, radar::play(chart, {}), none, {});
    soundtrack.play_until(soundtrack.length(), *this);
  }

  void play(const score::Cue& cue) override {
    CHECK(std::exchange(latest, cue.frame) <= cue.frame);
    if (const auto* note = std::get_if<score::Note>(&cue.what)) notes.push_back(*note);
    if (const auto* move = std::get_if<score::Control>(&cue.what))
      controls.push_back(
          {static_cast<double>(cue.frame.count), 1.0 * move->part, 1.0 * move->controller, *move->value});
  }
};

/// The strongest whole frequency within a fifth of A4.
int strongest_hertz(Audio audio) {
  std::pair<double, int> best;
  for (int hertz = 300; hertz < 660; ++hertz) best = std::max(best, {amplitude_at(audio, hertz), hertz});
  return best.second;
}

}  // namespace

TEST_CASE("soundtrack: each part has its own controllers") {
  const SongCues cues({MidiTrack()
                           .program(0, 48)
                           .held(0, 384)
                           .control(96, 11, 0)
                           .control(192, 11, 127)
                           .control(192, 7, 50)
                           .control(192, 10, 0)
                           .bend(192, 4096)
                           .control(960, 7, 100),
                       MidiTrack().port(1).control(0, 7, 50).control(0, 10, 127).held(0, 384)});
  REQUIRE(cues.notes.size() == 2);
  CHECK(cues.notes[0].part == 0);
  CHECK(cues.notes[1].part == 16);
  CHECK(cues.notes[1].pan == 0);
  CHECK(cues.controls == std::vector<std::array<double, 4>>{{0, 16, 7, 50},
                                                            {0, 16, 10, 127},
                                                            {24'000, 0, 11, 0},
                                                            {48'000, 0, 11, 127},
                                                            {48'000, 0, 7, 50},
                                                            {48'000, 0, 10, 0},
                                                            {48'000, 0, theory::controller::bend, 100}});
}

TEST_CASE("soundtrack: a GS drum part plays drums, and the pedal is passed on") {
  const SongCues cues({MidiTrack()
                           .system_exclusive(0, {0x41, 0x10, 0x42, 0x12, 0x40, 0x1A, 0x15, 2, 0x0F})
                           .note(0, 42, 100, 11)
                           .control(0, 64, 127)
                           .note(0)
                           .control(192, 64, 0)});
  REQUIRE(cues.notes.size() == 2);
  CHECK(cues.notes[0].sound == &sounds::hat);
  CHECK(cues.controls == std::vector<std::array<double, 4>>{{0, 0, 64, 127}, {48'000, 0, 64, 0}});
}

TEST_CASE("soundtrack: a missing preset falls back to bank 0 or kit 0") {
  const midi::Song song = midi::read_song(midi_file({MidiTrack()
                                                         .program(0, 40)
                                                         .note(0)
                                                         .control(20, 0, 77)
                                                         .program(20, 40)
                                                         .note(20)
                                                         .note(0, 36, 100, 10)
                                                         .program(20, 99, 10)
                                                         .note(20, 36, 100, 10)}));
  std::vector<std::string> warnings;
  const SongPresets presets(instruments::SoundFont(Assets(), general_midi_bank), song,
                            [&](const std::string& text) { warnings.push_back(text); });
  CHECK(presets.sound_for({77, 40})->name == "program 40");
  CHECK(presets.sound_for({128, 99})->name == "drum kit 0");
  CHECK(warnings ==
        std::vector<std::string>{"the SoundFont has no drum kit 99, so drum kit 0 plays in its place"});
}

TEST_CASE("soundtrack: bends and pans are heard with or without a SoundFont, and change no log") {
  const Folder folder;
  folder.write("plain/a.mid", midi_file({MidiTrack().held(0, 576, 69)}));
  folder.write("a.mid", midi_file({MidiTrack()
                                       .port(2)
                                       .program(0, 73)
                                       .control(0, 10, 0)
                                       .control(0, 64, 127)
                                       .held(0, 576, 69)
                                       .bend(288, -8192)
                                       .control(288, 10, 127)}));
  REQUIRE(folder.run("crosstown radar plain/a.mid --chance 0 --no-audio -o bare.wav").status == 0);
  for (const std::string& option : {std::string(), std::string("--soundfont ") + general_midi_bank}) {
    CAPTURE(option);
    const std::string command = "crosstown radar a.mid --chance 0 " + option;
    REQUIRE(folder
                .run(fmt::format("{0} -o a.wav && {0} --block 77 --threads 2 -o b.wav && cmp a.wav b.wav",
                                 command))
                .status == 0);
    CHECK(folder.read("a.radar.jsonl") == folder.read("bare.radar.jsonl"));
    const Take take = read_take(folder.path("a.wav"));
    const Audio before = Audio(take.left).subspan(24'000, 12'000);
    const Audio after = Audio(take.right).subspan(120'000, 12'000);
    CHECK(std::abs(strongest_hertz(before) - 440) <= 4);
    CHECK(std::abs(strongest_hertz(after) - 392) <= 4);
    CHECK(rms(before) > 2 * rms(Audio(take.right).subspan(24'000, 12'000)));
    CHECK(rms(after) > 2 * rms(Audio(take.left).subspan(120'000, 12'000)));
  }
  check_has(folder.run("crosstown radar a.mid --soundfont none.sf2").errors, "none.sf2");
}

}  // namespace crosstown::radar
