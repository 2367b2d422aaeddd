#include <set>

#include "support/folder.hpp"
#include "support/told.hpp"

namespace crosstown::composer {

TEST_CASE("form: the example plays as written, through a condition and back to where it was") {
  const std::string folder = std::string(CROSSTOWN_ROOT) + "/golden/written/";
  const Piece piece = perform({.scenario = folder + "score.yaml",
                               .duration = events::parse_duration("40"),
                               .event_log = folder + "game.events.jsonl"});
  CHECK(sections_of(piece) == "dawn@0 dance@24 chase@36 dance@43 ");
  CHECK(chords_of(piece).starts_with(
      "Am@0 G@3 F@6 E7@9 Am@15 G@18 F@21 E7@24 Am@30 G@33 F@36 E7@39.5 F@43 E7@46 "));
  CHECK(played(piece, "lead")
            .starts_with("E5@0 F5@1.5 E5@2 D5@3 C5@4 B4@5 A4@6 Eb5@8 E5@9 A4@24 B4@25 C5@26 D5@27 "));
  check_has(played(piece, "lead"), "A4@38 B4@39 C5@40 ");
  CHECK(std::ranges::all_of(piece.notes("lead", 0, 40), &score::Note::is_written));
  CHECK(piece.all<score::MeterChange>().size() == 4);
}

TEST_CASE("form: choices follow their weights, the last condition wins, and a call overrules it") {
  const std::string drawn =
      sections_of(compose_score("music: {tempo: 300, meter: 1/4}\nsections: {a: {bars: 1, next: {b: 3, c: "
                                "1}}, b: {bars: 1, next: a}, c: {bars: 1, next: a}}",
                                160));
  CHECK(std::ranges::count(drawn, 'b') == doctest::Approx(300).epsilon(0.1));

  const std::string score =
      "music: {tempo: 60, meter: 2/4}\nparameters: {danger: {}}\nsections: {calm: {}, wary: {when: {danger: "
      "0.3..}}, chase: {when: {danger: 0.7..1}}, won: {at: phrase}}";
  const std::string events = parameter(1, 0.5) + parameter(3, 9) + line(5, "section", "'name':'won'") +
                             parameter(15, 0.4) + parameter(17, 0);
  CHECK(sections_of(compose_score(score, 20, events)) == "calm@0 wary@2 chase@4 won@12 wary@16 won@18 ");
}

TEST_CASE("form: a called section plays all its bars and its ending, whatever the conditions do") {
  const std::string score =
      "music: {tempo: 60, meter: 2/4}\nparameters: {danger: {}}\nsections: {calm: {}, wary: {when: {danger: "
      "0.3..}}, chase: {when: {danger: 0.7..1}}, won: {bars: 3, next: end}}";
  const Piece piece =
      compose_score(score, 60, parameter(1, 1) + line(3, "section", "'name':'won'") + parameter(5, 0.4));
  CHECK(sections_of(piece) == "calm@0 chase@2 won@4 ");
  CHECK(piece.summary.length < Frames{20 * 48'000});
}

TEST_CASE("form: a held chord and its bass are struck again when the chord changes inside the bar") {
  const Piece piece = compose_score(
      "city: false\nmusic: {tempo: 60, progression: C G | C, cadence: none}\nlayers: {low: {generator: "
      "bassline, step: 4, "
      "steps: x, range: C2..B2}, keys: {generator: comp, step: 4, steps: x, range: F#3..B4}}",
      3.9);
  CHECK(played(piece, "low") == "C2@0 G2@2 ");
  CHECK(piece.notes("keys", 2, 3).size() >= 3);
  CHECK(piece.all<score::Drop>().empty());
}

TEST_CASE("form: three acts follow the city with no script") {
  const Piece piece =
      compose_game("los-angeles",
                   {"duration=3w", "sections={one: {}, two: {when: {week: 1}}, three: {when: {week: 2..}}}"});
  const auto sections = piece.all<score::SectionChange>();
  REQUIRE(sections.size() == 3);
  CHECK((sections[1].second() >= 140 && sections[2].second() >= 280 &&
         sections[2].beat % beats(4) == BeatTicks{}));
}

TEST_CASE("form: next: end closes the piece with a cadence, in place of its duration") {
  const Piece piece =
      compose_score("music: {tempo: 60, progression: Dm Gm}\nsections: {only: {bars: 2, next: end}}", 100);
  CHECK(chords_of(piece) == "Dm@0 Gm@4 V7@8 i@10 ");
  CHECK(played(piece, "bass") == "D3@0 G2@4 A2@8 D3@10 ");
  CHECK(piece.summary.length <= SampleRate{}.frames(seconds(18)));
  CHECK(chords_of(compose_score("music: {progression: Dm, cadence: none}", 1)) == "Dm@0 ");
}

TEST_CASE("form: sections hand the harmony from source to source, and chords share bars on pulses") {
  const Piece piece = compose_score(R"(
music: {tempo: 60, meter: 3/4, cadence: none, harmony: network, metro: {weeks: [{sequences: [C4, E4, G4]}]}}
sections:
  a: {bars: 1, next: b}
  b: {bars: 2, next: c, music: {harmony: progression, key: E, progression: I V | vi}}
  c: {bars: 1, next: a, music: {harmony: metro}})",
                                    13);
  CHECK(chords_of(piece) == "-@0 I@3 V@5 vi@6 -@9 -@12 ");
  CHECK(piece.all<score::HarmonyChange>()[3].spelling().name_of(68) == "G#4");
  CHECK(piece.all<score::HarmonyChange>()[4].scale.name() == "C E G");
}

TEST_CASE("form: tempo steps, ramps, and follows a parameter") {
  const auto tempos =
      compose_score(
          "music: {tempo: 60}\nsections: {a: {bars: 1, next: b}, b: {music: {tempo: 120, tempo_ramp: 4}}}",
          12)
          .all<score::TempoChange>();
  REQUIRE(tempos.size() == 17);
  CHECK((tempos[1].beat == beats(4) && tempos[8].tempo == bpm(90) && tempos.back().tempo == bpm(120)));
  const Piece piece = compose_score(
      "parameters: {danger: {glide: 2}}\nmusic: {tempo: {follow: danger, from: 60, through: 70, to: 140}}", 9,
      parameter(1, 0.75));
  CHECK(piece.all<score::TempoChange>().back().tempo == bpm(105));
  CHECK(piece.all<score::TempoChange>().back().second() == doctest::Approx(3.1).epsilon(0.05));
}

TEST_CASE("form: layers enter and leave on phrase boundaries, and a section may bring its own") {
  const Piece piece = compose_score(R"(
music: {tempo: 60, meter: 1/4, phrase_bars: 2, cadence: none}
parameters: {danger: {}}
layers:
  a: {generator: kit, pattern: {boom: x...}, plays: .x, fills: false}
  b: {generator: kit, pattern: {hat: x...}, when: {danger: 1}, fills: false}
sections: {one: {bars: 8, next: two}, two: {bars: 1, next: one, layers: {c: {generator: kit, pattern: {bap: x...}, fills: false}}}})",
                                    10, parameter(0.5, 1) + parameter(4.5, 0));
  CHECK(played(piece, "a") == "boom@2 boom@3 boom@6 boom@7 ");
  CHECK(played(piece, "b") == "hat@2 hat@3 hat@4 hat@5 ");
  CHECK(played(piece, "c") == "bap@8 ");
}

TEST_CASE("form: the built-in drums, horns and swing keep to an uneven metre") {
  const Piece piece = compose_game(
      "rush-hour", {"duration=30", "music.meter=7/8",
                    "music.drums={from_week: 0, upbeat: 0, rhythms: {steps: [1]}}", "music.horns.grid=1"});
  std::set<double> booms;
  for (const auto& note : piece.notes("drum")) {
    if (note.sound == &sounds::boom) booms.insert(in_beats(note.beat % beats(3.5)));
  }
  CHECK(booms == std::set<double>{0, 2});
  REQUIRE(!piece.notes("horn").empty());
  for (const auto& note : piece.notes("horn")) CHECK(note.beat % beats(3.5) % one_beat == BeatTicks{});
  CHECK(played(compose_score("music: {tempo: 60, swing: 1, cadence: none}\nlayers: {a: {generator: kit, "
                             "pattern: {hat: x.}}}",
                             1.2),
               "a") == "hat@0 hat@0.6667 hat@1 ");
}

TEST_CASE("form: a script has the musical time, exact notes, chords, phrases, sections and the mixer") {
  const Piece piece = compose_score(
      "music: {tempo: 60, meter: 3/4, key: C, phrases: {call: C5 D5}}\nlayers: {lead: {}}\nsections: {a: {}, "
      "b: {}}",
      9, line(7.5, "signal", "'name':'boss','size':3,'angry':true"), R"(return {
  on_bar = function(city, music) if music.bar == 2 then music:chord("bVI"); music:section("b") end end,
  on_beat = function(city, music) if music.bar == 1 and music.beat == 2 then music:note { layer = "lead", note = "C#4", exact = true } end end,
  on_section = function(city, music)
    if music.section_name == "b" then music:phrase("call", { layer = "lead" }); music:mix { lead = { gain = -9 }, fade = 1 } end
  end,
  on_signal = function(city, music, rng, signal) if signal.angry then music:phrase { phrase = "G4:" .. signal.size, layer = "lead" } end end })");
  CHECK(played(piece, "lead") == "Db4@1 C5@3 D5@4 G4@8 ");
  CHECK(sections_of(piece) == "a@0 b@3 ");
  check_has(chords_of(piece), "bVI@3");
  CHECK(piece.all<score::StripChange>().at(0).move.length == Frames{48'000});
  const Piece loop = compose_score("sections: {a: {}}", 5, "",
                                   "return { on_section = function(city, music) music:section('a') end }");
  CHECK(loop.all<score::SectionChange>().size() < 12);
}

TEST_CASE("form: a bad chord, phrase, section or follower is refused with its line") {
  check_has(fault_of("name: a\nmusic:\n  progression:\n    - Am\n    - Gq"),
            "score.yaml:5: music.progression: the chord \"Gq\"");
  check_has(fault_of("music:\n  meter: 3/4\n  phrases:\n    a: C4 D4 | E4"),
            "score.yaml:4: music.phrases.a: bar 1 has 2 beats, which is 1 beat too few");
  check_has(fault_of("music: {phrases: {theme: C4}}\nlayers: {a: {phrases: them}}"),
            "score.yaml:2: unknown phrase \"them\"; did you mean");
  check_has(fault_of("sections:\n  dawn: {bars: 1, next: dwan}"),
            "score.yaml:2: unknown section \"dwan\"; did you mean");
  check_has(fault_of("sections:\n  a: {}\n  b: {music: {temp: 3}}"), "score.yaml:3: music: unknown key");
  check_has(fault_of("sections: {a: {when: {dangr: 1}}}\nparameters: {danger: 0}"),
            "did you mean \"danger\"");
  check_has(fault_of("sections: {a: {next: a}}"), "needs \"bars\"");
  check_has(fault_of("music: {harmony: metro}"), "there is no music.metro");
  check_has(fault_of("mix: {gain: {follow: cars, from: 0}}"), "expected {follow: NAME, from: A, to: B}");
  check_has(fault_of("map: {width: {follow: cars, from: 20, to: 30}}"), "only a number under music");
  check_has(fault_of("layers: {a: {generator: kit, pattern: {bom: x.}}}"), "did you mean \"boom\"");
}

}  // namespace crosstown::composer
