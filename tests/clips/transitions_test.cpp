#include "clips/stems.hpp"

namespace crosstown {
namespace {

/// Two sections of four-bar noises, at 120 BPM unless `more` says.
struct TwoSections {
  ScoreRender play(const std::string& transitions, double seconds, const std::string& events,
                   const std::string& more = "") const {
    return render_score(folder,
                        "music: {tempo: 120}\nparameters: {danger: 0}\nlayers: {band: {clip: "
                        "calm.wav}}\nsections:\n  calm: {}\n"
                        "  combat: {when: {danger: 0.7..}, layers: {band: {clip: combat.wav}}" +
                            more +
                            "}\n"
                            "  riser: {bars: 1, layers: {band: {clip: riser.wav}}}\ntransitions: " +
                            transitions,
                        seconds, events);
  }

  Folder folder;
  std::vector<float> calm = write_noise(folder, "calm.wav", 1, 4 * bar_frames);
  std::vector<float> combat = write_noise(folder, "combat.wav", 2, 4 * bar_frames);
  std::vector<float> riser = write_noise(folder, "riser.wav", 3, bar_frames);
};

/// Past the edge of a cut.
constexpr int settled = 240;

void check_level_holds(const ScoreRender& out, const std::vector<float>& clip, int seconds) {
  const auto [low, high] =
      level_range(stretch_of(out.take.left, 0, std::int64_t{seconds} * 48'000), 4800, rms(clip));
  CHECK(low > -0.5);
  CHECK(high < 0.5);
}

std::vector<double> note_beats(const ScoreRender& out, const std::string& layer) {
  return mapped(out.lines("note", layer),
                [](const nlohmann::json& note) { return note["beat"].get<double>(); });
}

}  // namespace

TEST_CASE("transitions: each waits for its boundary, and the last that fits wins") {
  const TwoSections score;
  for (const auto& [at, frame] :
       {std::pair("now", 105'600), {"beat", 120'000}, {"bar", 192'000}, {"phrase", 384'000}}) {
    const ScoreRender out = score.play(
        fmt::format("[{{at: phrase}}, {{from: any, to: combat, at: {}}}, {{to: riser, at: now}}]", at), 12,
        danger_line(2.2, 1));
    CHECK(out.has(0, score.calm, 0, frame));
    CHECK(out.has(frame + settled, score.combat, settled, 2 * bar_frames - settled));
  }
}

TEST_CASE("transitions: a crossfade between two noises holds its level, even past the end of a lap") {
  const TwoSections score;
  for (const char* at : {"now", "bar", "phrase"}) {
    const ScoreRender out = score.play(fmt::format("[{{at: {}, fade: 3}}]", at), 14, danger_line(5.2, 1));
    check_level_holds(out, score.calm, 13);
    const int start = out.lines("section")[1]["frame"];
    CHECK(!out.has(start + 140'000, score.combat, 140'000, 100));
    CHECK(out.has(start + 144'000, score.combat, 144'000, 100));
  }
}

TEST_CASE("transitions: the two fades may differ") {
  const TwoSections score;
  const ScoreRender out = score.play("[{fade_out: 0.5, fade_in: 0}]", 6, danger_line(1, 1));
  CHECK(decibels(rms(stretch_of(out.take.left, bar_frames, 2400)) / rms(score.calm)) ==
        doctest::Approx(3).epsilon(0.1));
  CHECK(out.has(bar_frames + 24'000, score.combat, 24'000, 1000));
}

TEST_CASE("transitions: stems that sections mute in turn cross at equal power too") {
  const TwoSections score;
  check_level_holds(
      render_score(
          score.folder,
          "music: {tempo: 120}\nlayers: {a: {clip: calm.wav}, b: {clip: combat.wav}}\nsections:\n"
          "  one: {bars: 1, next: two, mix: {b: {mute: true}}}\n  two: {fade: 2, mix: {a: {gain: -60}}}",
          6),
      score.calm, 5);
}

TEST_CASE(
    "transitions: the music enters at the start, at the same bar and beat of another tempo, or where it "
    "left") {
  const TwoSections score;
  const std::string events = danger_line(2.4, 1) + danger_line(4.05, 0);
  const auto entries = [&](const std::string& position) {
    const ScoreRender out = score.play("[{at: beat" + position + "}]", 8, events, ", music: {tempo: 150}");
    CHECK(out.form() == "0 calm, 5 combat, 9 calm");
    const int from = out.lines("clip")[2]["from"];
    CHECK(out.has(120'000 + 76'800 + settled, score.calm, from + settled, bar_frames));
    return std::pair<int, int>(out.lines("clip")[1]["from"], from);
  };
  CHECK(entries("") == std::pair(0, 5 * beat_frames));
  CHECK(entries(", position: start") == std::pair(0, 0));
  CHECK(entries(", position: same") == std::pair(5 * 19'200, 9 * beat_frames));
  CHECK(entries(", position: last") == std::pair(0, 5 * beat_frames));
  const ScoreRender again =
      score.play("[{position: last}]", 12, danger_line(1, 1) + danger_line(5, 0) + danger_line(7, 1));
  CHECK(again.has(4 * bar_frames + settled, score.combat, 2 * bar_frames + settled, bar_frames));
}

TEST_CASE("transitions: a via plays in between, and then leads to whatever is wanted by that time") {
  const TwoSections score;
  const std::string by_riser = "[{from: calm, to: combat, via: riser}]";
  const ScoreRender out = score.play(by_riser, 8, danger_line(1, 1));
  CHECK(out.form() == "0 calm, 4 riser, 8 combat");
  CHECK(out.has(bar_frames + settled, score.riser, settled, bar_frames - settled));
  CHECK(out.has(2 * bar_frames + settled, score.combat, settled, bar_frames));
  const ScoreRender undone = score.play(by_riser, 8, danger_line(1, 1) + danger_line(3, 0));
  CHECK(undone.form() == "0 calm, 4 riser, 8 calm");
  CHECK(undone.has(2 * bar_frames + settled, score.calm, bar_frames + settled, bar_frames));
}

TEST_CASE("transitions: going away and straight back neither doubles a clip nor dips") {
  const TwoSections score;
  std::string events;
  for (int turn = 0; turn < 9; ++turn) events += danger_line(1 + 0.37 * turn, turn % 2 == 0 ? 1 : 0);
  events += danger_line(4.2, 0);
  for (const char* position : {"same", "last", "start"})
    check_level_holds(score.play(fmt::format("[{{at: now, fade: 2, position: {}}}]", position), 8, events),
                      score.calm, 7);
  CHECK(
      score.play("[{at: now, fade: 2, position: same}]", 8, events).has(300'000, score.calm, 300'000, 1000));
}

TEST_CASE(
    "transitions: a clip that both sections share plays on untouched, and a new stem and the chords keep in "
    "step with it") {
  const TwoSections score;
  const std::string yaml =
      "music: {tempo: 120, progression: C F G Am}\nparameters: {danger: 0}\nlayers: {band: {clip: "
      "calm.wav}}\n"
      "sections: {calm: {}, combat: {when: {danger: 1}, layers: {drums: {clip: combat.wav}}}}\n"
      "transitions: [{at: beat, fade: 0.5}]";
  const std::string events = danger_line(2.4, 1) + danger_line(7.3, 0);
  const ScoreRender out = render_score(score.folder, yaml, 16, events);
  CHECK(out.lines("clip", "drums")[0]["from"] == 5 * beat_frames);
  for (const nlohmann::json& chord : out.lines("harmony")) {
    if (chord["beat"] < 32)
      CHECK(chord["chord"] == std::array{"C", "F", "G", "Am"}[chord["frame"].get<int>() / bar_frames % 4]);
  }
  const ScoreRender alone = render_score(score.folder, yaml, 16, events, "--set mix.drums.mute=true");
  for (const int lap : {0, 1}) CHECK(alone.has(lap * 4 * bar_frames, score.calm, 0, 4 * bar_frames));
}

TEST_CASE("transitions: two parts of one recording join with no step") {
  const Folder folder;
  const std::vector<float> tone = sine(110.1, 2 * bar_frames);
  write_wav(folder.path("1.wav"), {{tone.begin(), tone.begin() + bar_frames}});
  write_wav(folder.path("2.wav"), {{tone.begin() + bar_frames, tone.end()}});
  const ScoreRender out = render_score(folder,
                                       "music: {tempo: 120}\nsections: {intro: {bars: 1, next: tune, layers: "
                                       "{a: {clip: 1.wav}}}, tune: {layers: {b: {clip: 2.wav}}}}",
                                       4);
  REQUIRE(std::abs(tone[bar_frames]) > 0.2);
  CHECK(largest_difference(stretch_of(out.take.left, 0, 2 * bar_frames), tone) < -55);
}

TEST_CASE("transitions: until and at_least calm a parameter that wobbles about its threshold") {
  const TwoSections score;
  std::string events;
  for (int second = 1; second < 40; second += 2) events += danger_line(second, second % 4 == 1 ? 0.72 : 0.68);
  events += danger_line(41, 0.5);
  CHECK(score.play("none", 46, events).lines("section").size() == 21);
  CHECK(score.play("none", 46, events, ", until: {danger: ..0.5}").form() == "0 calm, 4 combat, 84 calm");
  const std::string blip = danger_line(0.9, 1) + danger_line(2.5, 0);
  CHECK(score.play("none", 12, blip, ", at_least: 3").form() == "0 calm, 4 combat, 16 calm");
  CHECK(score.play("[{at: beat, position: same}]", 12, blip, ", at_least: 3").form() ==
        "0 calm, 2 combat, 14 calm");
  CHECK(score.play("none", 8, blip + call_line(3, "riser"), ", at_least: 3").form() ==
        "0 calm, 4 combat, 8 riser");
}

TEST_CASE(
    "transitions: generated parts leave in the middle of a bar, and enter at its start or at the same beat") {
  const Folder folder;
  const auto play = [&](const std::string& position) {
    return render_score(folder,
                        "music: {tempo: 120, progression: C, cadence: none, phrases: {a: C4 D4 E4 F4, b: C5 "
                        "D5 E5 F5 | G5:4}}\n"
                        "layers: {lead: {phrases: a}, chords2: {generator: comp, steps: x, step: 4, voices: "
                        "3, enabled: false}}\n"
                        "sections: {one: {}, two: {music: {progression: F G}, layers: {lead: {phrases: b}, "
                        "chords2: {enabled: true}}}}\n"
                        "transitions: [{at: beat, position: " +
                            position + "}]",
                        3.9, call_line(0.8, "two"));
  };
  const auto pitches = [](const ScoreRender& out) {
    return mapped(out.lines("note", "lead"),
                  [](const nlohmann::json& note) { return note["pitch"].get<int>(); });
  };
  const ScoreRender start = play("start");
  CHECK(pitches(start) == std::vector{60, 62, 72, 74, 76, 77, 79});
  CHECK(note_beats(start, "chords2") == std::vector<double>{2, 2, 2, 6, 6, 6});
  CHECK(start.lines("meter")[0]["beat"] == 2);
  const ScoreRender same = play("same");
  CHECK(pitches(same) == std::vector{60, 62, 76, 77, 79});
  CHECK(note_beats(same, "chords2") == std::vector<double>{2, 2, 2, 4, 4, 4});
  CHECK(same.lines("harmony")[1]["beat"] == 2);
  CHECK(same.lines("meter").empty());
}

TEST_CASE("transitions: a generated layer plays on under its fade, and crosses with another at equal power") {
  const Folder folder;
  const ScoreRender out = render_score(
      folder,
      "music: {tempo: 120, progression: A, phrases: {low: 'A3:4~ | A3:4', high: 'E5:4~ | E5:4~ | E5:4~ | "
      "E5:4'}}\n"
      "sounds: {sine: {recipe: {partials: {count: 1}}}}\nmix: {a: {reverb: 0}, b: {reverb: 0}}\nsections:\n"
      "  one: {layers: {a: {sound: sine, phrases: low, humanise: 0, release: 0.005, attack: 0.005}}}\n"
      "  two: {layers: {b: {sound: sine, phrases: high, humanise: 0}}}\ntransitions: [{fade: 3}]",
      9, call_line(1, "two"));
  const auto power_of = [&](double hertz, double second) {
    const double amplitude =
        amplitude_at(stretch_of(out.take.left, nearest_whole(second * 48'000), 9600), hertz);
    return amplitude * amplitude;
  };
  for (const double second : {2.3, 3.0, 3.5, 4.4})
    CHECK(power_of(220, second) / power_of(220, 1) + power_of(659.255, second) / power_of(659.255, 6) ==
          doctest::Approx(1).epsilon(0.03));
  CHECK(note_beats(out, "a") == std::vector<double>{0, 8});
  CHECK(power_of(220, 5.2) < 1e-4 * power_of(220, 1));
}

TEST_CASE(
    "transitions: a loop of bars goes round its place in the form, and a trial jumps to just before a "
    "transition") {
  const TwoSections score;
  const ScoreRender loop =
      score.play("none", 14, line(0, "loop_bars", "'first':2,'bars':2") + line(9, "loop_bars", "'bars':0"));
  CHECK(loop.form() == "0 calm, 12 calm");
  CHECK(loop.has(3 * bar_frames + settled, score.calm, bar_frames + settled, 3 * bar_frames - settled));
  const ScoreRender trial =
      score.play("[{at: phrase}]", 6, line(0.5, "try_transition", "'from':'combat','to':'calm'"));
  CHECK(trial.form() == "0 calm, 1 combat, 5 calm");
  CHECK(trial.has(beat_frames + settled, score.combat, 3 * bar_frames + settled, bar_frames - settled));
}

TEST_CASE("transitions: a mistake in one is named") {
  const Folder folder;
  const auto fault_of = [&](const std::string& keys) {
    return fault_of_score(folder, "sections: {calm: {}, combat: {}}\n" + keys);
  };
  check_has(fault_of("transitions: [{from: clam}]"),
            "score.yaml:3: unknown section \"clam\"; did you mean \"calm\"?");
  check_has(fault_of("transitions: [{via: combat}]"), "\"combat\" needs \"bars\"");
  check_has(fault_of("transitions: [{position: middle}]"), "transitions.position");
  check_has(fault_of_score(folder, "sections: {calm: {until: {cars: 1}}}"), "it needs \"when\"");
}

}  // namespace crosstown
