#include <fmt/format.h>

#include "support/property.hpp"
#include "theory/phrase.hpp"
#include "theory/progression.hpp"
#include "theory/steps.hpp"
#include "theory/voicing.hpp"

namespace crosstown::theory {

namespace {

std::string spelt(const std::string& symbol, Key key = {}) {
  const Chord chord = ChordSymbol(symbol).in(key);
  std::string names;
  for (const Fifths interval : chord.intervals) names += (chord.root + interval).text() + " ";
  return names + "/" + chord.bass.text();
}

std::string notes_of(const std::string& text, Key key = {}) {
  std::string notes;
  for (const PhraseNote& note : parse_phrase(text).in(key).notes)
    notes += fmt::format("{}@{}:{} ", note.pitch, in_beats(note.at), in_beats(note.length));
  return notes;
}

std::vector<double> in_beats_each(const std::vector<BeatTicks>& times) {
  std::vector<double> all;
  all.reserve(times.size());
  for (const BeatTicks time : times) all.push_back(in_beats(time));
  return all;
}

constexpr Key a_minor{{3}, KeyMode::minor};

}  // namespace

TEST_CASE("metre: each is felt in its own pulses") {
  const auto pulses = [](const char* text) { return in_beats_each(parse_meter(text).pulses()); };
  CHECK(pulses("3/4") == std::vector<double>{0, 1, 2, 3});
  CHECK(pulses("6/8") == std::vector<double>{0, 1.5, 3});
  CHECK(pulses("7/8") == std::vector<double>{0, 1, 2, 3.5});
  CHECK(pulses("7/8 as 3+2+2") == std::vector<double>{0, 1.5, 2.5, 3.5});
  CHECK(pulses("4/4 (3+3+2)") == std::vector<double>{0, 1.5, 3, 4});
  CHECK(parse_meter("2+2+2+3/8") == parse_meter(" 9 / 8 as 2+2+2+3"));
  CHECK(parse_meter("4/4 as 2+2").is_common());
  CHECK((parse_meter("5/4").is_strong(beats(3)) && !parse_meter("5/4").is_strong(beats(2))));
  check_has(error_of([] { parse_meter("7/8 as 2+2+2"); }), "add up to 6, and 7/8 has 7");
  check_has(error_of([] { parse_meter("4/6"); }), "is 1, 2, 4, 8, 16 or 32");
  check_has(error_of([] { parse_meter("waltz"); }), "expected a metre");
}

TEST_CASE("metre: a rhythm written for 4/4 gives its beats to the pulses of another, and its own runs on") {
  const auto onsets = [](const Rhythm& rhythm, const char* meter, int bar = 0) {
    std::vector<BeatTicks> times;
    for (const auto onset : onsets_in(rhythm, {1, {}, parse_meter(meter), bar})) times.push_back(onset.at);
    return in_beats_each(times);
  };
  CHECK(onsets(Rhythm({beats(1)}), "6/8") == std::vector<double>{0, 1.5});
  CHECK(onsets(Rhythm({beats(0.5)}), "7/8").size() == 7);
  CHECK(onsets(Rhythm({beats(2)}, beats(1)), "3/4") == std::vector<double>{1, 2});
  CHECK(onsets(Rhythm({beats(4)}), "7/8", 5) == std::vector<double>{0});
  CHECK(onsets(Rhythm({beats(2), beats(1)}), "3/4", 7) == std::vector<double>{0, 2});
}

TEST_CASE("chords: symbols are read as musicians type them") {
  const std::vector<std::pair<const char*, const char*>> cases{{"Am7", "A C E G /A"},
                                                               {"F#m7b5", "F# A C E /F#"},
                                                               {"F♯ø", "F# A C E /F#"},
                                                               {"Bb/D", "Bb D F /D"},
                                                               {"Csus4", "C F G /C"},
                                                               {"E7(b9)", "E G# B D F /E"},
                                                               {"CΔ", "C E G B /C"},
                                                               {"CM7", "C E G B /C"},
                                                               {"Cm(maj7)", "C Eb G B /C"},
                                                               {"C-7", "C Eb G Bb /C"},
                                                               {"Bdim7", "B D F Ab /B"},
                                                               {"C+", "C E G# /C"},
                                                               {"C6/9", "C E G A D /C"},
                                                               {"Cmadd9", "C Eb G D /C"},
                                                               {"G7sus", "G C D F /G"},
                                                               {"C5", "C G /C"},
                                                               {"Dm11", "D F A C E G /D"},
                                                               {"G13", "G B D F A E /G"},
                                                               {"C7(#9,b13)", "C E Bb D# Ab /C"},
                                                               {"Fmaj7#11", "F A C E B /F"}};
  for (const auto& [symbol, notes] : cases) CHECK(spelt(symbol) == notes);
  check_has(error_of([] { spelt("J7"); }), "expected a chord");
  check_has(error_of([] { spelt("Cmj7x"); }), "cannot read \"x\"");
  check_has(error_of([] { spelt("C/X"); }), "a note for the bass");
}

TEST_CASE("chords: numerals count in the key, and notes are spelt by it") {
  CHECK(spelt("ii7") == "D F A C /D");
  CHECK(spelt("bVII") == "Bb D F /Bb");
  CHECK(spelt("V7/vi") == "E G# B D /E");
  CHECK(spelt("I/3") == "C E G /E");
  CHECK(spelt("VI", a_minor) == "F A C /F");
  CHECK(spelt("vii°7", a_minor) == "G# B D F /G#");
  CHECK(Spelling(Key{{4}}).name_of(68) == "G#4");
  CHECK(Spelling(Key{{-3}}).name_of(68) == "Ab4");
  CHECK(Spelling(Key{{-6}}).name_of(59) == "Cb4");
  CHECK(ChordSymbol("E7").in(a_minor).scale_in(a_minor).name() == "E Phrygian Dominant");

  const auto key = [](std::optional<WrittenKey> written, const std::vector<std::string_view>& symbols) {
    return key_of(written, std::vector<ChordSymbol>(symbols.begin(), symbols.end()), {}).text();
  };
  CHECK(key(parse_key("A"), {"Am", "G", "F", "E7"}) == "A minor");
  CHECK(key({}, {"Dm7", "G7", "Cmaj7"}) == "C major");
  CHECK(key(parse_key("F sharp"), {"i", "iv"}) == "F# minor");
  CHECK(key(parse_key("D Dorian"), {"Dm", "G"}) == "D dorian");
}

TEST_CASE("chords: any is voiced with its colour, in its scale, and by small steps") {
  const std::array kinds{"", "m", "7", "m7", "maj7", "m7b5", "sus4", "dim7", "7(b9)", "+", "7alt", "6/9"};
  check_property(30, [&] {
    const Window homes = homes_of_window(5);
    Window window = homes;
    int motion = 0;
    for (int count = 0; count < 12; ++count) {
      const std::string root = NoteName{any_between(-5, 6)}.text();
      const Chord chord = ChordSymbol(root + kinds[any_between(0, kinds.size() - 1)]).in({});
      const Window next = lead_to_chord(window, chord, homes);
      PitchSet voiced;
      for (std::size_t voice = 0; voice < next.size(); ++voice) {
        voiced.add(PitchClass(next[voice]));
        motion += std::abs(next[voice] - window[voice]);
        RC_ASSERT(std::abs(next[voice] - homes[voice]) <= octave);
      }
      RC_ASSERT(voiced.common_with(chord.tones()) == voiced.size());
      RC_ASSERT(voiced.contains(chord.pitch_classes()[1]));
      RC_ASSERT(chord.scale_in({}).tones().common_with(chord.tones()) == chord.tones().size());
      window = next;
    }
    RC_ASSERT(motion <= 12 * 5 * 5 / 2);
  });
}

TEST_CASE("phrases: notes, rests, ties, chords, pickups and degrees") {
  CHECK(notes_of("E5:1.5 F5:1/2 r | Cb4 b#3") == "76@0:1.5 77@1.5:0.5 59@3:1 60@4:1 ");
  CHECK(notes_of("pickup G4:0.5 | C5:3~|C5 [E4 C4]:2 D4+F4'") ==
        "67@-0.5:0.5 72@0:4 60@4:2 64@4:2 62@6:0.5 65@6:0.5 ");
  CHECK(notes_of("1 3 n3 _5 ^1 #7", a_minor) == "69@0:1 72@1:1 73@2:1 64@3:1 81@4:1 81@5:1 ");
  const Phrase marked = parse_phrase("C4 C4! C4? p C4");
  CHECK((marked.notes[1].stress > 1 && marked.notes[2].stress < 1 && marked.notes[3].stress < 1));

  const auto fault = [](const char* text) {
    return parse_phrase(text).fault_in(parse_meter("3/4")).value_or("none");
  };
  CHECK(fault("C4:3 | C4:6 | C4") == "none");
  CHECK(fault("C4:3 | C4:2 D4:1.5 | C4") == "bar 2 has 3.5 beats, which is 0.5 beats too many for 3/4");
  check_has(fault("C4 | C4:3"), "2 beats too few for 3/4; if it is a pickup");
  check_has(fault("C4:2 C4:0.33 C4:0.33 C4:0.33 | C4"), "as 1/3");
  check_has(error_of([] { parse_phrase("C4 E"); }), "\"E\": expected a note with its octave");
  check_has(error_of([] { parse_phrase("C4~ D4"); }), "has another pitch");
  check_has(error_of([] { parse_phrase("[C4 E4"); }), "never closed");
}

TEST_CASE("steps: bars of a pattern must match, and a strange letter is named") {
  check_has(error_of([] { Steps("x... x...|x... x.."); }), "bar 2 has 7 steps, and the first has 8");
  check_has(error_of([] { Steps("x.y."); }), "not \"y.\"");
}

}  // namespace crosstown::theory
