#include <set>

#include "support/folder.hpp"
#include "support/midi_file.hpp"
#include "support/told.hpp"

namespace crosstown::composer {

TEST_CASE("writing: a phrase comes from bars of a MIDI file, with its pickup and velocities") {
  const Folder folder;
  MidiTrack lead;
  lead.name("Lead").note(0, 50).note(480, 67).note(574, 72, 127).note(864, 74).note(1152, 99);
  folder.write("a.mid", midi_file({MidiTrack().metre(0, 3, 2), lead, MidiTrack().name("Bass").note(0, 40)}));
  const auto piece = [&](const std::string& keys) {
    const std::string yaml =
        "duration: 8\nmusic: {tempo: 60, cadence: none, meter: 3/4, phrases: {a: {file: a.mid, " + keys +
        "}}}\nlayers: {lead: {phrases: a, from_bar: 2, humanise: 0}}";
    return perform({.scenario = folder.write("a.yaml", yaml)});
  };
  const Piece whole = piece("track: lead, bars: 3..4, pickup: 1, quantise: 0.25");
  CHECK(played(whole, "lead") == "G4@2 C5@3 D5@6 ");
  CHECK(score::velocity_for(whole.notes("lead")[1].gain) == 127);
  check_has(error_of([&] { piece("bars: 1"); }), "name a \"track\": Lead, Bass");
  check_has(error_of([&] { piece("track: Bass, bars: 5..8"); }), "no notes from bar 5 to bar 8");
}

TEST_CASE(
    "writing: with no freedom every statement is as written, by night too, and each seed invents its own "
    "theme") {
  const Piece piece = compose_score(
      "music: {tempo: 240, cadence: none, phrases: {a: C4 F#4 B4:2}}\nlayers: {lead: {phrases: a}}", 24,
      line(5, "night", "'on':true"));
  const auto notes = piece.notes("lead");
  REQUIRE(notes.size() == 72);
  for (std::size_t index = 0; index < notes.size(); ++index)
    CHECK((notes[index].pitch == std::array{60, 66, 71}[index % 3] && notes[index].cents == 0));

  std::set<std::string> themes;
  for (int seed = 1; seed <= 8; ++seed)
    themes.insert(played(
        compose_score(
            fmt::format("seed: {}\nmusic: {{key: C, progression: I}}\nlayers: {{a: {{generator: melody}}}}",
                        seed),
            13),
        "a"));
  CHECK(themes.size() == 8);
}

TEST_CASE("writing: arpeggios, comping and basses follow the chords") {
  const Piece piece = compose_score(R"(
music: {tempo: 60, progression: C G/B, cadence: none}
layers:
  arp: {generator: arpeggio, step: 1, range: C4..C6}
  keys: {generator: comp, voices: 3, steps: ..x....., range: G3..G4}
  oom: {generator: bassline, range: E2..E3}
  walk: {generator: bassline, style: walking, range: E2..G3})",
                                    8);
  CHECK(played(piece, "arp") == "C4@0 E4@1 G4@2 C5@3 B4@4 D5@5 G5@6 B5@7 ");
  CHECK(played(piece, "keys") == "G3@1 C4@1 E4@1 G3@5 B3@5 D4@5 ");
  CHECK(played(piece, "oom").starts_with("C3@0 G2@2 B2@4 "));
  const auto walk = piece.notes("walk");
  REQUIRE(walk.size() == 8);
  CHECK((*walk[4].pitch % 12 == 11 && std::abs(*walk[4].pitch - *walk[3].pitch) <= 2));
}

TEST_CASE("writing: a kit thickens with its density, and fills before a section changes") {
  const auto kit = [](const std::string& keys) {
    return played(
        compose_score(
            "music: {tempo: 60, meter: 2/4, cadence: none}\nsections: {a: {bars: 2, next: a}}\nlayers: "
            "{kit: {generator: kit, step: 0.5, pattern: {boom: x..7, bap: ..X.}, " +
                keys + "}}",
            4),
        "kit");
  };
  CHECK(kit("fills: false") == "boom@0 bap@1 boom@2 bap@3 ");
  CHECK(kit("fills: false, density: 0.7") == "boom@0 bap@1 boom@1.5 boom@2 bap@3 boom@3.5 ");
  CHECK(kit("density: 0") == "boom@0 bap@1 boom@2 bap@3 bap@3.5 ");
  CHECK(kit("fill: {bap: x.., tap: x}") == "boom@0 bap@1 boom@2 bap@2.5 tap@3.5 ");
}

TEST_CASE("writing: a stinger answers the city, in the key of the moment") {
  const Piece piece =
      compose_score(R"(
music: {tempo: 60, key: C, progression: I, cadence: none, phrases: {a: C5 E5}}
layers: {lead: {}}
sections: {home: {bars: 1, next: away}, away: {music: {key: D}}}
signals: {connection: {layer: lead, phrase: a, rest: 3}})",
                    9,
                    line(0.2, "connection", "'x':1,'y':1") + line(1.2, "connection", "'x':1,'y':1") +
                        line(5.2, "connection", "'x':1,'y':1"));
  CHECK(played(piece, "lead") == "C5@1 E5@2 D5@6 F#5@7 ");
}

}  // namespace crosstown::composer
