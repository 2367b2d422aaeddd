#include <set>

#include "clips/stems.hpp"
#include "midi/song.hpp"
#include "support/midi_file.hpp"

namespace crosstown {
namespace {

ScoreRender render_cue(const Folder& folder, const std::string& flags = "") {
  const Folder::Run run = folder.run("crosstown render cue.yaml --no-audio -o out.wav " + flags);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  const auto parse = [](const std::string& text) { return nlohmann::json::parse(text); };
  return {{}, mapped(lines_after_header(folder.read("out.timing.jsonl")), parse)};
}

void import_cue(const Folder& folder, const std::string& bytes, const std::string& flags = "") {
  folder.write("cue.mid", bytes);
  const Folder::Run run = folder.run("rm -f cue.yaml; crosstown import cue.mid " + flags);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
}

void check_every_note_is_in_its_place(const Folder& folder) {
  const midi::Song song = midi::read_song(folder.read("cue.mid"));
  const std::vector<nlohmann::json> notes = render_cue(folder).lines("note");
  REQUIRE(notes.size() == song.notes.size());
  std::multiset<int> pitches;
  double worst = 0;
  for (std::size_t index = 0; index < notes.size(); ++index) {
    worst = std::max(
        worst, std::abs(notes[index]["frame"].get<double>() / 48'000 - in_seconds(song.notes[index].time)));
    pitches.insert(notes[index].value("drum_key", notes[index]["pitch"]).get<int>());
  }
  CHECK(worst < 0.001);
  const std::vector<int> written = mapped(song.notes, &midi::SongNote::pitch);
  CHECK(pitches == std::multiset(written.begin(), written.end()));
}

/// An intro of `intro_bars`, a verse of two bars of 3/4, and a last bar.
std::string small_cue(int intro_bars, const MidiTrack& more = MidiTrack().name("Empty")) {
  const int verse = 384 * intro_bars;
  const MidiTrack conductor = MidiTrack()
                                  .tempo(0, 500'000)
                                  .marker(0, "Intro")
                                  .metre(verse, 3, 2)
                                  .marker(verse + 3, "Verse: 1")
                                  .tempo(verse + 50, 400'000)
                                  .marker(verse + 576, "End");
  MidiTrack band =
      MidiTrack().name("Bass").program(0, 33).held(0, 96, 40).held(verse, 96, 43).held(verse + 576, 288, 45);
  return midi_file({conductor, band.note(verse + 288, 38, 100, 10), more});
}

}  // namespace

TEST_CASE("cue: an import has a section for each marker and a layer for each track and channel") {
  const Folder folder;
  import_cue(folder, small_cue(2));
  check_has(folder.read("cue.yaml"),
            "cue: cue.mid\nlayers:\n  bass_track: {track: Bass, channel: 1, sound: round_bass}\n"
            "  bass_track_2: {track: Bass, channel: 10, drums: true}\n");
  check_has(folder.read("cue.yaml"), "sections:\n  intro: {}\n  verse_1: {}\n  end_marker: {}\n");
  check_every_note_is_in_its_place(folder);
  const ScoreRender out = render_cue(folder);
  CHECK(out.form() == "0 intro, 8 verse_1, 14 end_marker");
  CHECK(out.lines("meter")[0]["beat"] == 8);
  CHECK(folder.run("crosstown lint cue.yaml").status == 0);
  CHECK(folder
            .run("crosstown render cue.yaml -o a.wav && crosstown show cue.yaml >shown.yaml && crosstown "
                 "render shown.yaml -o b.wav && "
                 "crosstown pack cue.yaml && crosstown render cue.crosstown -o c.wav && cmp a.wav b.wav && "
                 "cmp a.wav c.wav")
            .status == 0);
  check_has(folder.run("crosstown import cue.mid").errors, "\"cue.yaml\" already exists");
}

TEST_CASE("cue: a new export needs no new import, though it has other bars, a new track and a lost one") {
  const Folder folder;
  import_cue(folder, small_cue(2, MidiTrack().name("Horn").note(0)));
  folder.write("cue.mid", small_cue(5, MidiTrack().name("Flute").note(100, 80)));
  check_every_note_is_in_its_place(folder);
  CHECK(render_cue(folder).form() == "0 intro, 20 verse_1, 26 end_marker");
  CHECK(render_cue(folder).lines("note", "flute").size() == 1);
  check_has(folder.run("crosstown render cue.yaml --no-audio").errors,
            "the cue has no notes in a track \"Horn\"");
}

TEST_CASE("cue: its sections can loop and be called for, its layers renamed, and its tempo scaled") {
  const Folder folder;
  folder.write("cue.mid", small_cue(1));
  folder.write(
      "cue.yaml",
      "cue: cue.mid\nlayers: {low: {track: Bass, channel: 1}}\nsections: {verse_1: {next: verse_1}}\n");
  folder.write("game.jsonl", log_header + call_line(5, "end_marker") + line(20, "end"));
  const ScoreRender out = render_cue(folder, "--events game.jsonl");
  CHECK(out.form() == "0 intro, 4 verse_1, 10 verse_1, 13 end_marker");
  CHECK(mapped(out.lines("note", "low"), [](const nlohmann::json& note) {
          return note["pitch"].get<int>();
        }) == std::vector{40, 43, 43, 45});
  const ScoreRender slow = render_cue(folder, "--duration 5 --set music.tempo=60");
  CHECK(mapped(slow.lines("tempo"), [](const nlohmann::json& step) { return step["bpm"].get<double>(); }) ==
        std::vector{60.0, 75.0});
}

TEST_CASE(
    "cue: no drift builds up over half an hour of odd tempos, short bars and ticks that no beat divides "
    "into") {
  const Folder folder;
  Rng rng(1, "cue");
  MidiTrack conductor = MidiTrack().tempo(0, 1'000'007);
  MidiTrack notes;
  for (int tick = 0; tick < 997 * 2400; tick += rng.between(1, 3000)) {
    notes.note(tick, rng.between(40, 80));
    if (tick > 997 * 1200 && rng.chance(percent(20)))
      conductor.tempo(tick + 7, rng.between(150'000, 3'500'000) / rng.between(1, 3));
    if (rng.chance(percent(3))) conductor.metre(tick + 11, rng.between(1, 13), rng.between(1, 4));
  }
  import_cue(folder, midi_file({conductor, notes}, 997));
  check_every_note_is_in_its_place(folder);
}

TEST_CASE("cue: with a SoundFont, each layer has its track's preset") {
  const Folder folder;
  import_cue(folder, small_cue(1), "--soundfont /usr/share/sounds/sf2/TimGM6mb.sf2");
  const ScoreRender out = render_cue(folder);
  CHECK(out.lines("note", "bass_track")[0]["sound"] == "bank_0_program_33");
  CHECK(out.lines("note", "bass_track_2")[0]["sound"] == "bank_128_program_0");
  REQUIRE(folder.run("crosstown render cue.yaml --stems stems").status == 0);
  for (const char* stem : {"stems/bass_track.wav", "stems/bass_track_2.wav"})
    CHECK(peak(read_take(folder.path(stem)).left) > 0.02);
}

TEST_CASE("cue: each public song that has notes imports, with every note in its place") {
  const std::filesystem::path shared = CROSSTOWN_ROOT "/../shared/midi";
  if (!exists(shared)) {
    MESSAGE("skipped: the public MIDI files are not beside the project");
    return;
  }
  const Folder folder;
  const auto all = nlohmann::json::parse(read_file(shared / "expected.json"));
  for (const auto& entry : all.items()) {
    INFO(entry.key());
    if (entry.value()["notes"] == 0) {
      check_has(folder.run(fmt::format("crosstown import '{}'", (shared / entry.key()).string())).errors,
                "has no notes");
      continue;
    }
    import_cue(folder, read_file(shared / entry.key()));
    check_every_note_is_in_its_place(folder);
  }
}

}  // namespace crosstown
