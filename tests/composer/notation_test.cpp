// What a composer writes is what is played: in time, in step with the chords, and for as long as its layer
// plays it.
#include "support/folder.hpp"
#include "support/midi_file.hpp"
#include "support/told.hpp"

namespace crosstown::composer {
namespace {

/// At 60 BPM, so that a beat is a second.
std::string slow_score(const std::string& music, const std::string& rest) {
  return "city: false\nmusic: {tempo: 60, key: C, cadence: none, " + music + "}\n" + rest;
}

std::string early_releases(const Piece& piece) {
  std::string text;
  for (const auto& release : piece.all<score::Release>()) {
    if (release.why != score::ReleaseReason::ending)
      text += fmt::format("{}@{} ", name_of(release.why), in_beats(release.beat));
  }
  return text;
}

std::set<int> pitch_classes_in(const Piece& piece, const char* layer, double from_second, double to_second) {
  std::set<int> classes;
  for (const auto& note : piece.notes(layer, from_second, to_second)) classes.insert(*note.pitch % 12);
  return classes;
}

const std::string long_note = "progression: C, phrases: {long: 'E4:4~ | E4:4~ | E4:4', dark: 'Eb4:4'}";

}  // namespace

TEST_CASE("held notes: one is let go when its layer is disabled, by a section or by the game") {
  const std::string lead = "layers: {lead: {sound: warm_pad, phrases: long}}\n";
  CHECK(
      early_releases(compose_score(
          slow_score(long_note,
                     lead + "sections: {one: {bars: 1, next: two}, two: {layers: {lead: {enabled: false}}}}"),
          11)) == "stopped@4 ");
  CHECK(early_releases(compose_score(slow_score(long_note, lead), 11,
                                     line(2, "set", "'key':'layers.lead.enabled','value':false"))) ==
        "stopped@2 ");
}

TEST_CASE("held notes: an accompanist lets go too") {
  const Piece piece = compose_score(
      slow_score("progression: C",
                 "layers: {organ: {generator: comp, sound: warm_pad, step: 4, steps: x, hold: 1}}"),
      7, line(1, "set", "'key':'layers.organ.enabled','value':false"));
  CHECK(early_releases(piece).starts_with("stopped@1 stopped@1 stopped@1 "));
}

TEST_CASE("held notes: one is let go when its layer takes another phrase, and not when it keeps its own") {
  const auto releases_with = [](const std::string& night) {
    return early_releases(compose_score(
        slow_score(
            long_note,
            "layers: {lead: {sound: warm_pad, phrases: long}}\nsections: {day: {}, night: {external: true, " +
                night + "}}"),
        11, line(1, "section", "'name':'night'")));
  };
  CHECK(releases_with("layers: {lead: {phrases: dark}}") == "replaced@4 ");
  CHECK(releases_with("mix: {gain: -3}").empty());
}

TEST_CASE("notation: a layer that enters late joins the chords where they are") {
  const Piece piece = compose_score(
      slow_score("progression: C F G Am, phrases: {roots: 'C4:4 | F4:4 | G4:4 | A4:4'}",
                 "layers: {lead: {phrases: roots, enabled: false}}\n"
                 "sections: {one: {bars: 2, next: two}, two: {layers: {lead: {enabled: true}}}}"),
      19);
  CHECK(played(piece, "lead") == "G4@8 A4@12 C4@16 ");
}

TEST_CASE("notation: the pickup before a new section is that of the tune that follows") {
  const Piece piece = compose_score(
      slow_score(
          "progression: C, phrases: {verse: 'pickup G3 | C4:4 | E4:3', chorus: 'pickup D5 | G5:4 | B5:3'}",
          "layers: {lead: {phrases: verse}, echo_voice: {phrases: chorus, enabled: false}}\n"
          "sections: {verse: {bars: 4, next: chorus}, chorus: {layers: {lead: {phrases: chorus}, echo_voice: "
          "{enabled: true}}}}"),
      17);
  CHECK(played(piece, "lead") == "C4@0 E4@4 G3@7 C4@8 E4@12 D5@15 G5@16 ");
  CHECK(played(piece, "echo_voice") == "D5@15 G5@16 ");
}

TEST_CASE("notation: swing moves eighths, and leaves triplets even") {
  const Piece piece = compose_score(
      slow_score("swing: 1, progression: C, phrases: {lick: 'C4:1/3 D4:1/3 E4:1/3 F4:0.5 G4:0.5 A4:2'}",
                 "layers: {lead: {phrases: lick}}"),
      3);
  CHECK(played(piece, "lead") == "C4@0 D4@0.3333 E4@0.6667 F4@1 G4@1.667 A4@2 ");
}

TEST_CASE("notation: a MIDI clip lasts to the end of its track") {
  const Folder folder;
  const std::string clip = folder.write(
      "clip.mid", midi_file({MidiTrack().held(0, 96).held(8 * 96, 96, 64).marker(16 * 96, "end")}));
  const Piece piece = compose_score(
      slow_score("progression: C, phrases: {clip: {file: " + clip + "}}", "layers: {lead: {phrases: clip}}"),
      17);
  CHECK(played(piece, "lead") == "C4@0 E4@8 C4@16 ");
}

TEST_CASE("notation: an edit to one note leaves the velocities of the others") {
  const auto second_bar = [](const std::string& first) {
    const Piece piece = compose_score(slow_score("phrases: {line: '" + first + " D4 E4 F4 | G4 A4 B4 C5'}",
                                                 "layers: {lead: {phrases: line, humanise: 30%}}"),
                                      8);
    std::vector<double> gains;
    for (const auto& note : piece.notes("lead", 4, 8)) gains.push_back(note.gain);
    return gains;
  };
  const std::vector<double> gains = second_bar("C4");
  REQUIRE(std::set(gains.begin(), gains.end()).size() == 4);
  CHECK(second_bar("C4:0.5 C4:0.5") == gains);
}

TEST_CASE("notation: chords, phrases and steps may be pasted with no-break spaces") {
  const auto spaced_by = [](const char* space) {
    const Piece piece = compose_score(
        slow_score(
            fmt::format("progression: 'C{0}F{0}|{0}G', phrases: {{tune: 'C5{0}[E5{0}G5]:3'}}", space),
            fmt::format("layers: {{lead: {{phrases: tune}}, keys: {{generator: comp, steps: 'x.{0}.x'}}}}",
                        space)),
        6);
    return chords_of(piece) + played(piece, "lead") + played(piece, "keys");
  };
  CHECK(spaced_by("\u00A0") == spaced_by(" "));
}

TEST_CASE("chords: under N.C. the accompaniment rests, and the tune and drums go on") {
  const Piece piece =
      compose_score(slow_score("progression: C | N.C. | G7, phrases: {tune: C5 D5 E5 F5}",
                               "layers: {keys: {generator: comp}, low: {generator: bassline}, harp: "
                               "{generator: arpeggio}, lead: {phrases: tune}, "
                               "box: {generator: kit, pattern: {boom: x...}}}"),
                    11);
  for (const char* layer : {"keys", "low", "harp"}) {
    CHECK(piece.notes(layer, 4, 8).empty());
    CHECK(!piece.notes(layer, 8, 11).empty());
  }
  CHECK(piece.notes("lead", 4, 8).size() == 4);
  CHECK(!piece.notes("box", 4, 8).empty());
  CHECK(chords_of(piece) == "C@0 N.C.@4 G7@8 ");
}

TEST_CASE("chords: an arpeggio with too few notes keeps the third and the seventh") {
  const Piece piece =
      compose_score(slow_score("progression: C9 | C13 | C7#9", "layers: {harp: {generator: arpeggio}}"), 12);
  for (const int bar : {0, 1, 2}) {
    const std::set<int> classes = pitch_classes_in(piece, "harp", 4 * bar, 4 * bar + 4);
    CHECK((classes.contains(4) && classes.contains(10)));
    CHECK(!classes.contains(7));
  }
}

}  // namespace crosstown::composer
