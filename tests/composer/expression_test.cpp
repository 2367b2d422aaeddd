// Hairpins, slurs, pedals, controllers and tunings, from the score to the audio and the MIDI file.
#include "midi/song.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"
#include "support/midi_file.hpp"
#include "support/told.hpp"

namespace crosstown::composer {
namespace {

/// At 60 BPM, so that a beat is a second. `flat` is a sine that goes on.
std::string played_score(const std::string& phrase, const std::string& layer = "sound: flat",
                         const std::string& music = "key: C") {
  return fmt::format(
      "city: false\nmusic: {{tempo: 60, cadence: none, phrases: {{a: '{}'}}, {}}}\n"
      "layers: {{lead: {{phrases: a, every: 8, humanise: 0, {}}}}}\nmix: {{lead: {{reverb: 0}}}}\n"
      "parameters: {{danger: {{}}}}\nsounds:\n  flat: {{recipe: {{partials: {{levels: [1]}}}}}}\n",
      phrase, music, layer);
}

Take played_take(const Folder& folder, const std::string& score) {
  folder.write("a.yaml", score);
  const Folder::Run run = folder.run("crosstown render a.yaml --duration 8s --format float -o a.wav");
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  return read_take(folder.path("a.wav"));
}

Audio around_second(const Take& take, double second, double width = 0.1) {
  return Audio(take.left).subspan(nearest_whole((second - width / 2) * 48'000),
                                  nearest_whole(width * 48'000));
}

double level_at_second(const Take& take, double second, double width = 0.1) {
  return decibels(rms(around_second(take, second, width)));
}

std::string moves_in(const Piece& piece) {
  std::string text;
  for (const auto& move : piece.all<score::Control>())
    text += fmt::format("{}={}@{} ", theory::controller_name(move.controller),
                        move.value ? fmt::to_string(*move.value) : "none", move.second());
  return text;
}

std::string moves_in(const std::string& file, theory::Controller which) {
  std::string text;
  const midi::Song song = midi::read_song(file);
  for (const midi::ControllerChange& change : song.changes.at({})) {
    if (change.controller == which)
      text += fmt::format("{}@{} ", *change.value, in_beats(song.ticks_of(change.start)));
  }
  return text;
}

std::string refusal_of(const Folder& folder, const std::string& score) {
  folder.write("a.yaml", score);
  const Folder::Run run = folder.run("crosstown render a.yaml --no-audio -o a.wav");
  CHECK(run.status == 2);
  return run.errors;
}

}  // namespace

TEST_CASE("expression: a hairpin swells a held note from one dynamic to the next, without a click") {
  const Folder folder;
  const Take steps = played_take(folder, played_score("p A4:4 f A4:4"));
  const Take swell = played_take(folder, played_score("p < A4:4~ f A4:2"));
  const double range = level_at_second(steps, 5) - level_at_second(steps, 1);
  CHECK(level_at_second(swell, 5) == doctest::Approx(level_at_second(steps, 5)).epsilon(0.01));
  CHECK(std::abs(level_at_second(swell, 5) - level_at_second(swell, 0.1) - range) < 1);
  for (const double second : {0.5, 1.5, 2.5})
    CHECK(level_at_second(swell, second + 1) > level_at_second(swell, second) + 1.5);
  CHECK(sharpest_corner(around_second(swell, 2.5, 4)) < 1.1 * sharpest_corner(around_second(swell, 5)));
  check_has(moves_in(folder.read("a.mid"), 11), "127@3.875 ");
}

TEST_CASE("expression: less of it is darker as well as softer") {
  const Folder folder;
  const auto overtone = [&](const char* controls) {
    const Take take =
        played_take(folder, played_score("A4:4", fmt::format("sound: reed, controls: {}", controls)) +
                                "  reed: {recipe: {partials: {levels: [1, 0, 0, 0, 1]}}}\n");
    return decibels(amplitude_at(around_second(take, 2), 2200) / amplitude_at(around_second(take, 2), 440));
  };
  CHECK(overtone("{cc11: 64}") < overtone("none") - 4);
  CHECK(std::abs(overtone("{cc7: 64}") - overtone("none")) < 0.1);
}

TEST_CASE("expression: a slur has no new attack, and no dip") {
  const Folder folder;
  const char* const slow = "sound: flat, attack: 0.4, release: 0.02";
  const Take apart = played_take(folder, played_score("A4:2 E5:2", slow));
  const Take joined = played_take(folder, played_score("(A4:2 E5:2)", slow));
  CHECK(level_at_second(apart, 2.05, 0.02) < level_at_second(apart, 3) - 10);
  for (const double second : {2.0, 2.015, 2.03, 2.05, 2.1})
    CHECK(std::abs(level_at_second(joined, second, 0.02) - level_at_second(joined, 3)) < 2.5);
  const midi::Song song = midi::read_song(folder.read("a.mid"));
  CHECK(song.notes[0].end > song.notes[1].start);
  check_has(folder.read("a.timing.jsonl"), "\"slur\":true");
}

TEST_CASE("expression: the pedal holds notes until it lifts, and is changed just after a new note") {
  const Folder folder;
  const std::string score = played_score("Ped A4 E5 Ped C5 r * r", "sound: flat, release: 0.05");
  const Take take = played_take(folder, score);
  CHECK(amplitude_at(around_second(take, 1.8), 440) > 0.9 * amplitude_at(around_second(take, 0.5), 440));
  CHECK(amplitude_at(around_second(take, 2.5, 0.4), 440) <
        0.05 * amplitude_at(around_second(take, 0.5), 440));
  CHECK(level_at_second(take, 3.8) > level_at_second(take, 4.3) + 60);
  CHECK(moves_in(compose_score(score, 6)) == "cc64=127@0 cc64=0@2 cc64=127@2.1 cc64=0@4 cc64=none@6 ");
  check_has(moves_in(folder.read("a.mid"), 64), "127@0 0@2 127@2.1 0@4 ");
}

TEST_CASE("expression: a phrase that is cut short lifts its pedal") {
  check_has(moves_in(compose_score(
                played_score("Ped C4:4 | C4:4 *") +
                    "sections: {one: {bars: 1, next: two}, two: {layers: {lead: {enabled: false}}}}",
                6)),
            "cc64=127@0 cc64=none@4 ");
}

TEST_CASE("expression: controls follow parameters, sections and scripts, and bend a held note") {
  const std::string score =
      played_score("A4:8", "sound: flat, controls: {cc2: {follow: danger, from: 20, to: 120}}") +
      "sections: {one: {bars: 1, next: two}, two: {layers: {lead: {controls: {bend: 700}}}}}";
  CHECK(moves_in(compose_score(
            score, 6, line(1, "parameter", "'name':'danger','value':0.5"),
            "return { on_bar = function(city, music) if music.section_name == 'two' then music:set { "
            "layers = { lead = { controls = { pressure = 9 } } } } end end }")) ==
        "cc2=20@0 cc2=70@1 bend=700@4 pressure=9@4 ");
  const Folder folder;
  const Take take = played_take(folder, score);
  CHECK(frequency(around_second(take, 3, 1)) == doctest::Approx(440).epsilon(1e-4));
  CHECK(frequency(around_second(take, 7, 1)) == doctest::Approx(659.26).epsilon(1e-4));
  check_has(moves_in(folder.read("a.mid"), theory::controller::bend), "700.048828125@4");
  REQUIRE(folder.run("crosstown render a.yaml --from 5s --to 7s -o part.wav").status == 0);
  CHECK(moves_in(folder.read("part.mid"), 2) == "20@0 ");
  check_has(refusal_of(folder, played_score("A4", "controls: {swell: 1}")), "cc0 to cc127");
}

TEST_CASE("expression: articulations are key switches, in the audio and the MIDI file") {
  const Folder folder;
  folder.write("two.sfz",
               "<global> sample=*sine lokey=48 sw_lokey=24 sw_hikey=26 sw_default=24\n"
               "<region> sw_last=24 sw_label=Arco <region> sw_last=26 transpose=12");
  const std::string sound = "  violin: {sfz: two.sfz, articulations: {arco: C1, pizz: D1}}\n";
  const Take take = played_take(folder, played_score("A4 @pizz A4 @arco A4", "sound: violin") + sound);
  for (const auto& [second, hertz] : {std::pair(0.5, 440), {1.5, 880}, {2.5, 440}})
    CHECK(frequency(around_second(take, second)) == doctest::Approx(hertz).epsilon(1e-3));
  CHECK(mapped(midi::read_song(folder.read("a.mid")).notes, &midi::SongNote::pitch) ==
        std::vector{69, 26, 69, 24, 69});
  check_has(refusal_of(folder, played_score("@piz A4", "sound: violin") + sound), "pizz");
  check_has(refusal_of(folder, played_score("A4", "sound: violin, articulation: piz") + sound), "pizz");
  folder.write("a.yaml", played_score("@pizz A4"));
  check_has(folder.run("crosstown lint a.yaml").output, "flat has no articulations");
}

TEST_CASE(
    "expression: a cue's controllers come out in its MIDI file, and a phrase starts with them as they "
    "stand") {
  const Folder folder;
  folder.write("cue.mid", midi_file({MidiTrack()
                                         .control(0, 7, 90)
                                         .control(0, 10, 30)
                                         .control(48, 1, 64)
                                         .held(96, 96)
                                         .control(96, 64, 127)
                                         .control(144, 11, 80)
                                         .bend(192, -4096)
                                         .held(384, 96)
                                         .control(480, 64, 0)}));
  played_take(folder, "cue: cue.mid\n");
  for (const theory::Controller which : {1, 7, 10, 11, 64})
    CHECK(moves_in(folder.read("a.mid"), which) == moves_in(folder.read("cue.mid"), which));
  check_has(moves_in(folder.read("a.mid"), theory::controller::bend), "-100@2 ");
  played_take(folder,
              "city: false\nduration: 3s\nmusic: {tempo: 60, phrases: {a: {file: cue.mid, bars: "
              "2..2}}}\nlayers: {lead: {phrases: a}}");
  check_has(moves_in(folder.read("a.mid"), 11), "80@0 ");
}

TEST_CASE("expression: loose timing is late by the seed, within its limit, and keeps chords together") {
  const Piece piece = compose_score(
      "city: false\nmusic: {tempo: 60, phrases: {a: C4+E4 C4+E4 C4+E4 C4+E4}}\nlayers: {lead: {phrases: a, "
      "humanise: {timing: 0.03}}}",
      16);
  std::set<Frames> delays;
  const auto notes = piece.notes("lead", 0, 15.5);
  for (const auto& note : notes) delays.insert(note.frame % Frames{48'000});
  CHECK(notes.size() == 32);
  CHECK((delays.size() > 12 && delays.size() <= 16));
  CHECK(*delays.rbegin() <= Frames{1440});
}

TEST_CASE("tuning: offsets, Scala files and the reference move the audio and the log") {
  const Folder folder;
  folder.write("just.scl", "! just.scl\r\n\r\n 5\r\n!\r\n 9/8\r\n 386.314 cents\r\n 3 / 2\r\n 5/3\r\n 2\r\n");
  folder.write("a.kbm", "5\n0\n127\n69\n69\n432\n5\n0\n1\n2\n3\n4\n");
  for (const auto& [music, hertz] : {std::pair("key: A, tuning: {scl: just.scl}", 550.0),
                                     {"key: A pentatonic, tuning: just.scl, reference: 442", 552.5},
                                     {"key: C, tuning: {scl: just.scl, root: A}", 550.0},
                                     {"tuning: {scl: just.scl, kbm: a.kbm}", 720.0},
                                     {"tuning: [0, -50, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", 538.584},
                                     {"key: A rast", 538.584},
                                     {"key: A rast, tuning: equal", 554.365}}) {
    const std::string score = played_score("C#5:4", "sound: flat", music);
    INFO(score);
    CHECK(frequency(around_second(played_take(folder, score), 2, 2)) == doctest::Approx(hertz).epsilon(1e-4));
  }
  check_has(refusal_of(folder, played_score("A4", "sound: flat", "tuning: [0, 1]")),
            "expected twelve offsets");
  folder.write("just.scl", "short\n3\n100.0\nhalf\n");
  check_has(refusal_of(folder, played_score("A4", "sound: flat", "tuning: just.scl")), "just.scl:4");
}

TEST_CASE("tuning: a named scale gives the degrees, and holds the network and its horns") {
  CHECK(mapped(compose_score(played_score("1 2 3 7", "sound: flat", "key: D hijaz, progression: I"), 4)
                   .notes("lead", 0, 3.5),
               [](const auto& note) { return *note.pitch; }) == std::vector{62, 63, 66, 72});
  const Piece city = compose_game("los-angeles", {"music.key=E pelog", "duration=4m"});
  std::set<int> roots;
  for (const auto& change : city.all<score::HarmonyChange>()) {
    if (change.cause == "cadence") continue;
    roots.insert(change.scale.root().number());
    CHECK(change.scale.tones() == theory::parse_key("E pelog").key().scale().tones());
  }
  CHECK(roots.size() > 1);
  REQUIRE(!city.notes("horn").empty());
  for (const auto& horn : city.notes("horn"))
    CHECK((std::abs(horn.cents) >= 3 && std::abs(horn.cents) <= 40));
}

}  // namespace crosstown::composer
