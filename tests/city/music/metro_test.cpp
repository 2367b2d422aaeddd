#include <set>

#include "scenario/scenario.hpp"
#include "support/folder.hpp"
#include "support/staged.hpp"

namespace crosstown::composer {
namespace {

using score::HarmonyChange;
using theory::Window;

const std::string one_week = "assignments: [0, 0, 0, 0], weeks: {sequences: [B2, C3, E3, G3, B3, D4, A3]}";

std::string edit_line(double time) { return line(time, "road", "'x':1,'y':1,'to_x':2,'to_y':1"); }

std::string loadout_with(const std::string& constants,
                         const std::string& week = R"("sequences": [["C3", "E3"]])") {
  return "{\n\t\"id\": \"mine\", \"author\": \"A\", \"base\": \"city\", \"_note\": 1, \"_note\": "
         "2,\n\t\"constants\": {" +
         constants + "},\n\t\"harmonies\": {\"assignments\": [0, 3], \"weeks\": [{" + week + "}]}\n}";
}

scenario::Scenario load_json(const std::string& text, std::vector<std::string>* warnings = nullptr) {
  return scenario::load(Assets(), Folder().write("audio.json", text), {},
                        [&](const std::string& message) { warnings->push_back(message); });
}

}  // namespace

TEST_CASE("metro: each edit slides the window along the notes, and it wraps") {
  std::string events;
  for (int edit = 1; edit <= 7; ++edit) events += edit_line(10 * edit);
  const auto changes = compose(events, 80, "cadence: none, metro: {" + one_week + "}").all<HarmonyChange>();
  REQUIRE(changes.size() == 8);
  CHECK(changes[0].window == Window{47, 48, 52, 55});
  CHECK(changes[1].window == Window{48, 52, 55, 59});
  CHECK(changes[1].scale.name() == "C E G B");
  CHECK(changes[5].window == Window{62, 57, 47, 48});
  CHECK(changes[7].window == changes[0].window);
}

TEST_CASE("metro: each week has its own sequences, bass and chords, and the weeks loop") {
  const Piece piece = compose(edit_line(9) + line(15, "screen", "'name':'week_end'") +
                                  line(18, "screen", "'name':'game'") + hour_line(18, 1) + hour_line(29, 2),
                              40,
                              "metro: {assignments: [0, 1, 2], transpositions: 2, weeks: [{sequences: [[C4, "
                              "D4], [G4]], bass: [C, F], week_end: [Ab, C4, Eb4]},"
                              "{sequences: [A3]}]}");
  const auto at = [&](int second) { return piece.harmony_at(SampleRate{}.frames(seconds(second))); };
  CHECK(at(1).window == Window{62, 69, 64});
  CHECK(at(11).scale.root() == theory::PitchClass(7));
  CHECK(theory::PitchClass(*piece.notes("bass", 10).at(0).pitch) == theory::PitchClass(7));
  std::set<int> chord;
  for (const auto& note : piece.notes("chord", 15, 18)) chord.insert(*note.pitch);
  CHECK(chord == std::set{58, 62, 65});
  CHECK(at(21).window == Window{59, 59, 59});
  CHECK(at(31).window == at(1).window);
}

TEST_CASE("metro: a line pulses evenly on one pitch, and its stops set timbre, dynamics and pan") {
  const std::string events = busy_destination(0, 4, 2) + line(0, "destination", "'id':1,'x':33,'y':10") +
                             line(0, "house", "'id':0,'x':17.5,'y':10");
  const auto notes = compose(events, 10, "metro: {lengths: 1/2, " + one_week + "}").notes("pulse");
  REQUIRE(notes.size() == 24);
  for (std::size_t i = 0; i < notes.size(); ++i)
    CHECK((notes[i].beat == beats(0.5) * static_cast<int>(i) && notes[i].pitch == 47));
  CHECK((notes[0].pan < -0.5 && notes[1].pan > 0.5));
  CHECK(notes[0].gain > 1.5 * notes[1].gain);
  CHECK(notes[2].sound != notes[1].sound);
}

TEST_CASE("metro: lengths cycle as a palindrome, with entries, swing, a voice limit and a kick") {
  std::string events;
  for (int id = 0; id < 5; ++id) events += busy_destination(id, 0);
  const Piece piece = compose(events, 10,
                              "metro: {lengths: [2, 1, 1/2], entries: {length: 1, offsets: 1/4}, swing: 50%, "
                              "voice_limit: 2, kick: true, " +
                                  one_week + "}");
  std::vector<theory::Rhythm> rhythms;
  for (const auto& change : piece.all<score::RhythmChange>()) rhythms.push_back(change.rhythm);
  const theory::Rhythm late({one_beat}, beats(0.25));
  CHECK(rhythms == std::vector{theory::Rhythm({beats(2)}), late, theory::Rhythm({beats(0.625), beats(0.375)}),
                               late, theory::Rhythm({beats(2)})});
  CHECK(std::ranges::count(piece.all<score::Release>(), score::ReleaseReason::stolen, &score::Release::why) >
        10);
  CHECK(piece.notes("drum").size() == 12);
}

TEST_CASE("metro: simultaneous requests fan out as a flam, up to a limit") {
  const auto strokes =
      compose(busy_destination(0, 9), 5, "metro: {flam_limit: 4, request_flam: 1/8, " + one_week + "}")
          .notes("drum");
  REQUIRE(strokes.size() == 4);
  CHECK(strokes[3].beat == beats(0.375));
}

TEST_CASE("metro loadout: its constants become settings, and the rest is named in one warning") {
  std::vector<std::string> warnings;
  const scenario::Scenario city = load_json(
      "\xEF\xBB\xBF" +
          loadout_with(
              R"("LineLoop_Pulse": 420, "Rhythms": [420, 120], "Steps_2BarSeptuplet": [0, 60], "Swing": 0.5,
        "Swing_Range": [0, 210], "Transpositions": [-3], "VoiceLimit_Static": 0, "VoiceLimit_FadeTime": 2, "FadeIn_Times": [1, 0.5, 0, 0],
        "Octave_Chance": 0.1, "Flam_Limit": 5, "ChordTone_Pulse": 3, "PeepAppears_Flam_Pulse": 8, "PeepEmbarks_Flam_Pulse": 12,
        "PeepEmbarks_Rhythm": 3, "Train_Engines": ["Four"], "Beat_Gain": 1)",
              R"("sequences": [["C3", "A#4"]], "bass": ["C"], "screens": {"GameOver": ["D", "F3"]})"),
      &warnings);
  const city::MetroSettings& metro = city::MusicKeys::in(city.music).metro;
  CHECK(city.name == "mine");
  CHECK(metro.lengths == std::vector{one_beat, one_beat * 2 / 7});
  CHECK(metro.entries.at(0).offsets.back() == one_beat / 7);
  CHECK((metro.swing_to == beats(0.5) && !metro.voice_limit && metro.fade_ins[1] == seconds(0.5)));
  CHECK((metro.request_flam == one_beat / 8 && metro.delivery_grid == one_beat / 4 &&
         text_of(city.music.layers.named("chords")).find("roll: 0.333") != std::string::npos));
  CHECK(metro.weeks.at(0).game_over->tones.at(0).pitch == 53);
  REQUIRE(warnings.size() == 1);
  check_has(warnings[0], R"("Train_Engines", "Beat_Gain")");
}

TEST_CASE("metro loadout: the least of them plays, and faults are told in its own terms") {
  const Folder folder;
  folder.write("audio.json", loadout_with(""));
  const auto run = folder.run("crosstown render audio.json --duration 5s");
  CHECK((run.status == 0 && run.errors.empty()));
  check_has(folder.read("audio-1.timing.jsonl"), R"("window":[48,52])");
  const auto fault = [](const std::string& text) { return error_of([&] { load_json(text); }); };
  check_has(fault(loadout_with("\"Swing\": 1,")), "audio.json:3: column 27: not valid JSON");
  check_has(fault(loadout_with("\"Swing\": 7")), "constants.Swing: \"7\" is outside the limit of 0 to 1");
  check_has(fault(loadout_with("", R"("bass": ["C"])")), "harmonies.weeks: \"sequences\" is missing");
  check_has(fault(loadout_with("", R"("sequences": [["H3"]])")),
            "harmonies.weeks.sequences: expected a note");
  check_has(fault(std::string(100, '[')), "limit of 64 levels");
}

}  // namespace crosstown::composer
