#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "support/check.hpp"
#include "support/live.hpp"

namespace crosstown {
namespace {

/// An engine with no thread, and all that it has told of.
struct SavedGame {
  explicit SavedGame(const std::string& scenario, Engine::Options options = {})
      : engine(scenario, telling(std::move(options))) {
    std::vector<std::string> tracks = engine.score().layers;
    tracks.insert(tracks.end(), {"beat", "bar", "harmony", "section"});
    for (const std::string& track : tracks) {
      engine.subscribe(track, [this](const Moment& moment) {
        if (moment.frame > from)
          told += fmt::format("{} {} {} {} {}\n", moment.frame, moment.track, moment.label, moment.pitch,
                              moment.beat);
      });
    }
    from = engine.status().frames_rendered;
    engine.start();
  }

  Engine::Options telling(Engine::Options options) {
    options.has_thread = false;
    options.warn = [this](const std::string& warning) { warnings += warning + "\n"; };
    return options;
  }

  Take play(double length) {
    Take take;
    for (auto left = std::lround(length * 100); left > 0; --left) {
      for (; !lines.empty() && nlohmann::json::parse(lines.front())["t"] < engine.now() + 0.05;
           lines = lines.subspan(1))
        engine.post_line(lines.front());
      engine.compose();
      const Take block = pull(engine, 480);
      take.left.insert(take.left.end(), block.left.begin(), block.left.end());
    }
    return take;
  }

  std::string save() {
    told.clear();
    from = engine.status().frames_rendered;
    return engine.save();
  }

  std::string warnings;
  std::string told;
  std::int64_t from = 0;
  std::span<const std::string> lines;
  Engine engine;
};

double loudness_of(const Take& take, std::size_t start, std::size_t frames) {
  return decibels(rms(Audio(take.left).subspan(start, frames)));
}

const std::string patchable_score = R"(city: false
script: count.lua
parameters: {heat: {}, rain: {}}
music: {tempo: 120, key: C, progression: C | F | G | Am, phrases: {tune: "C5:4 | D5:4 | E5:4 | F5:4"}}
layers: {lead: {sound: hum, phrases: tune}, keys: {generator: comp}}
sections: {calm: {}, chase: {external: true}}
)";

const std::string counting_script = R"(local step, count, spare = 1, 0, 0
return { on_bar = function() count = count + step; spare = spare + 1; print("count", count) end })";

std::string with_changes(std::string text, const std::vector<std::pair<std::string, std::string>>& changes) {
  for (const auto& [from, to] : changes) text.replace(text.find(from), from.size(), to);
  return text;
}

}  // namespace

TEST_CASE("saves: a small one goes on with the same moments, and is as loud from the first block") {
  const Folder folder;
  Rng rng(1, "saves");
  for (const std::string name : {"quest", "voyage", "lisbon", "tokyo", "rush-hour"}) {
    CAPTURE(name);
    const std::vector<std::string> events = game_events(folder, name + " --duration 90s");
    SavedGame unbroken(name);
    unbroken.lines = events;
    for (int turn = 0; turn < 4; ++turn) {
      unbroken.play(rng.uniform(1, 14));
      const std::string save = unbroken.save();
      CHECK(save.size() < 64'000);
      SavedGame restored(name, {.save = save});
      restored.lines = unbroken.lines;
      CHECK(restored.engine.position().bar == unbroken.engine.position().bar);
      CHECK(restored.engine.position().chord == unbroken.engine.position().chord);
      const Take wanted = unbroken.play(3);
      CHECK(std::abs(loudness_of(restored.play(3), 480, 4800) - loudness_of(wanted, 480, 4800)) < 3);
      CHECK(restored.told == unbroken.told);
      CHECK(restored.told.size() > 50);
      CHECK(restored.warnings.empty());
    }
  }
}

TEST_CASE("saves: one does not grow with the parameters and the keys that have been set") {
  SavedGame game("quest");
  const auto size_after = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      game.engine.set_parameter("danger", frame % 100 / 1000.0);
      if (frame % 10 == 0) game.engine.set("mix.harp.reverb", frame % 7 / 7.0);
      pull(game.engine, 800);
    }
    return game.save().size();
  };
  const std::size_t early = size_after(600);
  CHECK(size_after(6000) < early * 5 / 4);
}

TEST_CASE("saves: after a patch it keeps its place and its variables, and says what it could not keep") {
  const Folder folder;
  const std::string path = folder.write("a.yaml", patchable_score);
  folder.write("count.lua", counting_script);
  SavedGame first(path);
  first.engine.enter("chase");
  first.engine.set_parameter("heat", 0.6);
  first.engine.set("layers.keys.voices", 2);
  first.play(5);
  const std::string save = first.save();
  const Position place = first.engine.position();
  REQUIRE(place.section == "chase");

  SUBCASE("with other notes and constants") {
    folder.write("a.yaml",
                 with_changes(patchable_score, {{"F5:4", "G5:4"}, {"sections: {", "sections: {dawn: {}, "}}));
    folder.write("count.lua", with_changes(counting_script, {{"= 1, 0, 0", "= 10, 0, 0"}}));
    SavedGame second(path, {.save = save});
    CHECK(second.engine.position().bar == place.bar);
    CHECK(second.engine.position().section == "chase");
    CHECK(second.engine.parameter("heat") == 0.6);
    second.play(2);
    check_has(second.warnings, "as it is written now\n");
    check_has(second.warnings, "count 13");
    check_has(second.told, "288000 lead hum 79");
    check_has(second.told, "288000 harmony Am");
  }
  SUBCASE("with things taken away") {
    folder.write("a.yaml", with_changes(patchable_score, {{", rain: {}", ""},
                                                          {", keys: {generator: comp}", ""},
                                                          {", chase: {external: true}", ""}}));
    folder.write("count.lua", with_changes(counting_script, {{"spare = spare + 1;", ""}}));
    SavedGame second(path, {.save = save});
    CHECK(second.engine.position().section == "calm");
    second.play(4);
    for (const char* part : {"the parameter \"rain\"", "the layer \"keys\"", "the section \"chase\"",
                             "variable \"spare\"", "layers.keys.voices", "count 4"})
      check_has(second.warnings, part);
    check_has(second.told, "lead hum 72");
    CHECK(second.engine.status().error.empty());
  }
}

TEST_CASE("saves: one needs only the first scenario, the one that plays and any that waits") {
  const Folder folder;
  for (const std::string key : {"C", "D", "E", "F"})
    folder.write(
        key + ".yaml",
        fmt::format(
            "city: false\nmusic: {{tempo: 120, progression: {0}}}\nlayers: {{keys: {{generator: comp}}}}",
            key));
  SavedGame first(folder.path("C.yaml"));
  for (const char* next : {"D.yaml", "E.yaml", "F.yaml"}) {
    first.play(2.2);
    first.engine.change_scenario(next);
  }
  first.play(0.5);
  const std::string save = first.save();
  folder.run("rm D.yaml");
  SavedGame second(folder.path("C.yaml"), {.save = save});
  CHECK(second.engine.position().scenario == "E");
  first.play(4);
  second.play(4);
  CHECK(second.told == first.told);
  CHECK(second.engine.position().chord == "F");

  first.engine.edit(folder.read("F.yaml") + "\nmix: {gain: -3}");
  first.play(0.3);
  const std::string with_edit = first.save();
  folder.run("rm F.yaml");
  SavedGame third(folder.path("C.yaml"), {.save = with_edit});
  check_has(third.warnings, "the scenario \"F.yaml\"");
  CHECK(loudness_of(third.play(4), 144'000, 48'000) > -50);
}

TEST_CASE("saves: one goes on at another sample rate, and one from after the end rings out") {
  SavedGame first("voyage");
  first.play(6.3);
  SavedGame second("voyage", {.sample_rate = 96'000, .save = first.save()});
  CHECK(second.engine.position().beats == doctest::Approx(first.engine.position().beats));
  CHECK(loudness_of(second.play(2), 0, 96'000) ==
        doctest::Approx(loudness_of(first.play(1), 0, 48'000)).epsilon(0.02));

  first.engine.post(first.engine.now(), "end");
  first.play(0.5);
  SavedGame third("voyage", {.save = first.save()});
  CHECK(loudness_of(third.play(0.1), 480, 4000) > -50);
  third.play(12);
  CHECK(third.engine.status().has_finished);
}

TEST_CASE("saves: the log of a game that went on from one renders to its samples") {
  const Folder folder;
  const std::vector<std::string> events = game_events(folder, "lisbon --duration 60s");
  SavedGame first("lisbon");
  first.lines = events;
  first.play(31.4);
  SavedGame second("lisbon", {.save = first.save(), .stream_log = true});
  second.lines = first.lines;
  std::vector<float> played = second.play(3).left;
  second.engine.pause();
  std::ranges::copy(second.play(1).left, std::back_inserter(played));
  second.engine.resume();
  std::ranges::copy(second.play(4).left, std::back_inserter(played));
  folder.write("game.jsonl", second.engine.take_log());
  const auto run = folder.run("crosstown render lisbon --events game.jsonl --format float -o again.wav");
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  CHECK(run.errors.find("skipped") == std::string::npos);
  const std::size_t frames = played.size() - 9600;
  CHECK(largest_difference(Audio(read_take(folder.path("again.wav")).left).first(frames),
                           Audio(played).first(frames)) < -190);
  check_has(folder.run("crosstown render lisbon --events game.jsonl --from 2s -o part.wav").errors,
            "goes on from a save");
}

}  // namespace crosstown
