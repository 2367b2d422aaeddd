// Development, substitutions, related keys and the long form, as they are played.
#include <map>
#include <set>

#include "support/folder.hpp"
#include "support/intervals.hpp"
#include "support/told.hpp"

namespace crosstown::composer {
namespace {

/// A step of its long form is 32 beats, and 16 s.
std::string song(const std::string& music, const std::string& layers = "", const std::string& rest = "") {
  return fmt::format(R"(city: false
music:
  tempo: 120
  cadence: none
  progression: C | Am | F | G7 | C | Em | G7 | C
  phrases:
    theme: E5:1.5 D5:0.5 C5 G4 | A4:3 r | F5:1.5 E5:0.5 C5 A4 | B4:2 r:2 |
      E5:1.5 D5:0.5 C5 G4 | B4 E5 G5:2 | F5 D5 B4 D5 | C5:2 r:2
  {}
layers:
  lead: {{generator: melody, phrases: theme, range: E4..C6}}
  {}
{})",
                     music, layers, rest);
}

bool is_in_chord(const Piece& piece, const Timed<score::Note>& note) {
  return piece.harmony_at(note.frame).chord->tones().contains(theory::PitchClass(*note.pitch));
}

std::set<std::string> keys_of(const Piece& piece) {
  std::set<std::string> keys;
  for (const auto& change : piece.all<score::HarmonyChange>()) keys.insert(change.key.text());
  return keys;
}

double loudness_of(const std::vector<Timed<score::Note>>& notes) {
  double sum = 0;
  for (const auto& note : notes) sum += note.gain;
  return sum;
}

struct Step {
  std::string name;
  double second;
};

std::vector<Step> steps_of(const Piece& piece) {
  std::vector<Step> steps;
  for (const auto& remark : piece.all<score::Remark>()) {
    StringSink text;
    JsonLine line;
    remark.annotation->write(line.begin(remark.type));
    line.end(text);
    const std::size_t name = text.text.find("name") + 7;
    steps.push_back({text.text.substr(name, text.text.find('"', name) - name), remark.second()});
  }
  return steps;
}

}  // namespace

TEST_CASE("long form: a free melody keeps its theme, takes every treatment, and sits on its chords") {
  const Piece piece = compose_score(song(""), 1600);
  std::set<std::string_view> treatments;
  std::set<std::int64_t> turns;
  for (const auto& note : piece.notes("lead")) {
    turns.insert(note.beat / beats(32));
    if (note.beat / beats(32) % 4 == 0) CHECK(note.is_written);
    if (note.is_written) continue;
    treatments.insert(note.treatment);
    CHECK((*note.pitch >= 64 && *note.pitch <= 84));
    if (note.beat % beats(2) == BeatTicks{}) CHECK(is_in_chord(piece, note));
  }
  CHECK(treatments.size() == 7);
  CHECK((turns.size() > 80 && turns.size() < 100));
}

TEST_CASE("long form: a variation adds no leap of a tritone, even over chords that hold one") {
  const std::string plain = "C | Am | F | G7 | C | Em | G7 | C";
  for (const std::string development : {"phrases", "gradual"}) {
    CAPTURE(development);
    std::string text = song("freedom: 0.8");
    text.replace(text.find(plain), plain.size(), "Am | Bm7b5 | E7 | Dm6");
    text.insert(text.find("range:"), "freedom: 1, development: " + development + ", ");
    const Piece piece = compose_score(text, 4800);
    const auto notes = piece.notes("lead");
    int steps = 0;
    int tritones = 0;
    for (std::size_t index = 1; index < notes.size(); ++index) {
      const auto& before = notes[index - 1];
      const auto& note = notes[index];
      // The line starts afresh after a rest of a beat, which is half a second.
      if (note.is_written || note.frame > before.frame + *before.length + Frames{24'000}) continue;
      ++steps;
      tritones += std::abs(*note.pitch - *before.pitch) == 6 ? 1 : 0;
    }
    CHECK(steps > 2000);
    CHECK(tritones == 0);
  }
}

TEST_CASE("long form: a counter-melody moves where the tune does not, against it, and echoes it") {
  const Piece piece = compose_score(song("", "under: {generator: counter}"), 320);
  std::map<BeatTicks, theory::Pitch> tune;
  for (const auto& note : piece.notes("lead")) tune[note.beat] = *note.pitch;
  std::map<std::string, int> counts;
  const auto notes = piece.notes("under");
  for (std::size_t index = 1; index < notes.size(); ++index) {
    const auto& note = notes[index];
    const bool is_together = tune.contains(note.beat);
    const int interval = is_together ? std::abs(tune[note.beat] - *note.pitch) % theory::octave : 0;
    CHECK((*note.pitch >= 52 && *note.pitch <= 72));
    if (note.beat % beats(2) == BeatTicks{}) CHECK(is_in_chord(piece, note));
    if (note.beat % beats(4) != BeatTicks{}) ++counts[is_together ? "with" : "between"];
    if (is_together) ++counts[std::set{3, 4, 8, 9}.contains(interval) ? "sweet" : "other"];
    ++counts[std::abs(*note.pitch - *notes[index - 1].pitch) <= 4 ? "near" : "far"];
    ++counts[std::string(note.treatment)];
  }
  CHECK(counts["between"] > 2 * counts["with"]);
  CHECK(counts["sweet"] > 2 * counts["other"]);
  CHECK(counts["near"] > 4 * counts["far"]);
  CHECK(counts["echo"] > 15);
  CHECK(held_clashes(piece) == "");
}

TEST_CASE("long form: substitutions leave the first lap alone, suit the written tune, and grow bolder") {
  const auto with = [](const std::string& freedom) {
    std::string score = song("freedom: " + freedom);
    return compose_score(score.insert(score.find("range:"), "freedom: 0, "), 480);
  };
  const Piece plain = with("0");
  const Piece mild = with("0.3");
  const Piece bold = with("1");
  CHECK(chords_of(bold).starts_with("C@0 Am@4 F@8 G7@12 C@16 Em@20 G7@24 C@28 C@32 "));
  CHECK(played(bold, "lead") == played(plain, "lead"));
  for (const auto& note : bold.notes("lead")) {
    CHECK(bold.harmony_at(note.frame).scale.contains(*note.pitch));
    if (is_in_chord(plain, note) && *note.length >= Frames{24'000}) CHECK(is_in_chord(bold, note));
  }
  const auto count = [](const Piece& piece, std::string_view cause, bool is_foreign) {
    return std::ranges::count_if(piece.all<score::HarmonyChange>(), [&](const auto& change) {
      const theory::PitchSet tones = change.chord->tones();
      return change.cause == cause &&
             is_foreign == (tones.common_with(theory::Key{}.scale().tones()) < tones.size());
    });
  };
  CHECK(count(plain, "substitution", false) + count(mild, "substitution", true) == 0);
  CHECK(count(mild, "substitution", false) > 5);
  CHECK(count(bold, "substitution", true) > 5);
  CHECK(count(bold, "turnaround", false) > 10);
}

TEST_CASE(
    "long form: a section in a related key is reached through a pivot, with its tune, gong and tuning") {
  const Piece piece = compose_score(R"(city: false
music: {tempo: 120, key: C, tuning: [0, 0, 0, 0, -14, 0, 0, 0, 0, 0, 0, 0], progression: C/E | G7, cadence: [G7, C],
        phrases: {a: E5:4 | r:4}}
layers:
  lead: {phrases: a, range: C4..G5}
  gong: {generator: kit, step: 4, pattern: {chime: {steps: x., note: C3}}, fills: false}
sections: {home: {bars: 2, next: away}, away: {music: {modulate: subdominant}}})",
                                    7);
  CHECK(chords_of(piece) == "C/E@0 Dm@4 C7@6 F/A@8 C7@12 C7@14 F@18 ");
  CHECK(piece.all<score::HarmonyChange>()[1].cause == "pivot");
  CHECK(played(piece, "lead", 7) + played(piece, "gong", 7) == "E5@0 A4@8 C3@0 F3@8 ");
  CHECK(piece.notes("lead")[1].tuning == -14);
  CHECK(piece.notes("lead")[1].is_written);
}

TEST_CASE(
    "long form: numerals with no key come home again, and a songbook's symbol says how far it has moved") {
  const auto play = [](const std::string& chords) {
    return compose_score(
        "music: {tempo: 240, cadence: none, progression: " + chords +
            "}\nsections: {a: {bars: 2, next: b}, b: {bars: 2, next: a, music: {modulate: step_up}}}",
        20);
  };
  CHECK(keys_of(play("I V")).size() == 2);
  check_has(chords_of(play("Lam Fa")), "Lam +2@8 ");
  check_has(chords_of(play("Fadd9 Bbm/Db")), "Gadd9@8 ");
}

TEST_CASE("long form: each wave leaves home, builds, thins out, and brings the theme back as written") {
  const Piece piece = compose_score(song("long_form: {wave: 130, leads: [lead, second]}",
                                         "second: {generator: melody, range: C3..C5}\n  keys: {generator: "
                                         "comp}\n  beat_box: {generator: kit, pattern: {boom: x...}}"),
                                    1500);
  std::map<std::string, int> seen;
  std::map<std::string, std::vector<Timed<score::Note>>> by_layer;
  for (const auto& note : piece.all<score::Note>()) by_layer[note.layer->name].push_back(note);
  const double opening_loudness = loudness_of(piece.notes("beat_box", 0, 15.9));
  double last_theme = 0;
  for (const Step& step : steps_of(piece)) {
    if (step.second > 1480) break;
    const auto notes = [&](const char* layer) {
      const auto from = [&](double second) {
        return std::ranges::lower_bound(by_layer[layer], second, {}, &Timed<score::Note>::second);
      };
      return std::vector(from(step.second), from(step.second + 15.9));
    };
    INFO(step.name, " at ", step.second);
    ++seen[step.name];
    seen["passed"] += notes("second").empty() ? 0 : 1;
    CHECK(notes("lead").empty() + notes("second").empty() == (step.name == "rest" ? 2 : 1));
    CHECK(notes("keys").empty() == (step.name == "solo"));
    if (step.name == "solo" || step.name == "rest") CHECK(notes("beat_box").empty());
    if (step.name == "climax") CHECK(loudness_of(notes("beat_box")) > opening_loudness);
    for (const auto& note : notes("second")) CHECK((*note.pitch >= 48 && *note.pitch <= 72));
    if (step.name != "theme") continue;
    CHECK(step.second - std::exchange(last_theme, step.second) < 180);
    CHECK((notes("lead").size() == 22 && notes("lead")[0].is_written && notes("lead")[0].pitch == 76));
    CHECK(piece.harmony_at(notes("lead")[0].frame).key.text() == "C major");
  }
  for (const char* name : {"theme", "departure", "rise", "climax", "ebb", "solo", "rest", "passed"})
    CHECK_MESSAGE(seen[name] >= 2, name);
  CHECK(keys_of(piece) == std::set<std::string>{"C major", "F major", "G major"});
  CHECK(held_clashes(piece) == "");
}

TEST_CASE("long form: it never silences the music, and sections that flutter do not hurry it") {
  std::string events;
  for (int second = 2; second < 400; second += 2) events += parameter(second - 0.5, second % 4 == 0 ? 0 : 1);
  const Piece piece = compose_score(song("long_form: {wave: 60}", "keys: {generator: comp, joins_at: 0.9}",
                                         "parameters: {danger: {}}\nsections: {a: {layers: {lead: {enabled: "
                                         "false}}}, b: {when: {danger: 1}, like: a}}"),
                                    400, events);
  for (int second = 0; second < 398; second += 2) CHECK(!piece.notes("keys", second, second + 2).empty());
  const std::vector<Step> steps = steps_of(piece);
  CHECK(steps.size() > 8);
  for (std::size_t index = 1; index < steps.size(); ++index)
    CHECK(steps[index].second - steps[index - 1].second >= 8);
}

TEST_CASE("long form: a lead must be a layer of phrases, and lint finds travel that cannot be made") {
  check_has(fault_of(song("long_form: {leads: [laed]}")), "did you mean \"lead\"");
  check_has(fault_of(song("long_form: {leads: [lead, keys]}", "keys: {generator: comp}")),
            "cannot take the lead");
  const Folder folder;
  check_has(folder.run("crosstown lint rio --set music.modulate=dominant").output,
            "music.modulate does nothing without");
  check_has(folder.run("crosstown lint voyage --set music.long_form.wave=90").output,
            "in the section calm, music.long_form.visits changes the chords, and the recorded layer strings");
}

}  // namespace crosstown::composer
