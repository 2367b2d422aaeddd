// A game changes its score as it runs, and nothing that it asks for is lost or stale.
#include "support/check.hpp"
#include "support/live.hpp"

namespace crosstown {
namespace {

/// One note in each bar, which lasts a second.
std::string one_note_score(const std::string& name, const std::string& pitch) {
  return fmt::format(R"(name: {}
city: false
parameters: {{danger: {{start: 0}}}}
music: {{tempo: 240, key: C, progression: C, phrases: {{tune: "{}:4"}}}}
layers: {{lead: {{phrases: tune}}}}
sections: {{calm: {{}}, chase: {{external: true}}}}
)",
                     name, pitch);
}

class Game {
 public:
  explicit Game(const std::string& scenario, Engine::Options options = {})
      : engine(scenario, without_thread(std::move(options))) {
    engine.subscribe("lead", [this](const Moment& note) { pitch_ = note.pitch; });
    engine.subscribe("section", [this](const Moment& moment) { section = moment.label; });
    engine.start();
  }

  /// That of the last note, two bars later.
  int pitch() {
    pull(engine, 96'000);
    return pitch_;
  }

  Engine engine;
  std::string section;

 private:
  static Engine::Options without_thread(Engine::Options options) {
    options.has_thread = false;
    return options;
  }

  int pitch_ = 0;
};

}  // namespace

TEST_CASE("changing: values that are set at each frame of a pause leave room for what follows") {
  const Folder folder;
  Engine::Options options;
  options.queue_events = 64;
  options.record = true;
  Game game(folder.write("a.yaml", one_note_score("A", "C4")), options);
  REQUIRE(game.engine.pause());
  game.pitch();
  for (int frame = 1; frame <= 1000; ++frame) {
    REQUIRE(game.engine.set_parameter("danger", frame / 1000.0));
    REQUIRE(game.engine.set("mix.gain", -frame / 100.0));
    REQUIRE(game.engine.post(game.engine.now(), "parameter", {{"name", "danger"}, {"value", 0.5}}));
  }
  while (game.engine.post(game.engine.now(), "hour", {{"hour", 1}})) {
  }
  CHECK(game.engine.enter("chase"));
  game.engine.resume();
  game.pitch();
  CHECK(game.section == "chase");
  check_has(game.engine.recording(), R"("name":"danger","value":1})");
  check_has(game.engine.recording(), R"("key":"mix.gain","value":"-10"})");
}

TEST_CASE("changing: an edit never takes the music back to the first scenario") {
  const Folder folder;
  folder.write("levels/b.yaml", one_note_score("B", "E4"));
  Game game(folder.write("a.yaml", one_note_score("A", "C4")));
  game.engine.change_scenario("levels/b.yaml");
  CHECK(game.pitch() == 64);
  CHECK(game.engine.edit(one_note_score("A", "D4")));
  CHECK(game.pitch() == 64);
  CHECK(game.engine.edit(one_note_score("B", "F4")));
  CHECK(game.pitch() == 65);
  game.engine.change_scenario("a.yaml");
  CHECK(game.pitch() == 62);
  game.engine.change_scenario("levels/b.yaml");
  CHECK(game.pitch() == 65);
}

TEST_CASE("changing: a scenario is played as its files now are, on the disk or behind a reader") {
  for (const bool has_reader : {false, true}) {
    const Folder folder;
    folder.write("a.yaml", one_note_score("A", "C4"));
    folder.write("base.yaml", one_note_score("B", "E4"));
    folder.write("b.yaml", "base: base.yaml");
    folder.write("c.yaml", "base: base.yaml");
    Engine::Options options;
    if (has_reader) options.read = [&](const std::string& path) { return std::optional(folder.read(path)); };
    Game game(has_reader ? "a.yaml" : folder.path("a.yaml"), options);
    for (const int pitch : {64, 66}) {
      for (const char* later : {"b.yaml", "c.yaml"}) {
        game.engine.change_scenario(later);
        CHECK(game.pitch() == pitch);
      }
      folder.write("base.yaml", one_note_score("B", "F#4"));
    }
  }
}

TEST_CASE("changing: a sample that has changed is heard as it now is") {
  const Folder folder;
  folder.write("b.yaml", one_note_score("B", "A4") + "sounds: {tone: {file: tone.wav, root: A4}}\n");
  folder.write("c.yaml", "base: b.yaml\nlayers: {lead: {sound: tone}}\nmix: {lead: {reverb: 0, echo: 0}}");
  Game game(folder.write("a.yaml", one_note_score("A", "r")));
  for (const int hertz : {400, 600}) {
    write_wav(folder.path("tone.wav"), {sine(hertz, 40'000 + hertz)});
    game.engine.change_scenario("c.yaml");
    const Take take = pull(game.engine, 3 * 48'000);
    CHECK(frequency(Audio(take.left).subspan(2 * 48'000 + 9600, 9600)) ==
          doctest::Approx(hertz).epsilon(1e-3));
  }
}

TEST_CASE("changing: a pack can change to another, and to a scenario inside that") {
  const Folder folder;
  for (const auto& [name, pitch] : {std::pair{"a", "C4"}, {"b", "E4"}, {"boss", "G4"}})
    folder.write(fmt::format("{}.yaml", name), one_note_score(name, pitch));
  REQUIRE(folder.run("crosstown pack a.yaml && crosstown pack b.yaml --with boss.yaml && rm *.yaml").status ==
          0);
  Engine::Options on_disk;
  on_disk.record = true;
  Engine::Options in_memory = on_disk;
  in_memory.bytes = folder.read("a.crosstown");
  in_memory.read = [&](const std::string& path) { return std::optional(folder.read(path)); };
  for (const Engine::Options& options : {on_disk, in_memory}) {
    Game game(options.read ? "a.crosstown" : folder.path("a.crosstown"), options);
    for (const auto& [later, pitch] :
         {std::pair{"b.crosstown", 64}, {"b.crosstown/boss.yaml", 67}, {"a.crosstown", 60}}) {
      game.engine.change_scenario(later);
      CHECK(game.pitch() == pitch);
    }
    folder.write("take.events.jsonl", game.engine.recording());
    CHECK(folder.run("crosstown render a.crosstown --events take.events.jsonl --no-audio -o take")
              .errors.empty());
    check_has(folder.read("take.timing.jsonl"), R"("pitch":67)");
  }
}

}  // namespace crosstown
