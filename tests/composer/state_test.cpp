#include "composer/composer.hpp"
#include "goldens/golden_case.hpp"
#include "render/session.hpp"
#include "scenario/built_in.hpp"
#include "score/timing_log.hpp"
#include "script/lua_script.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown {
namespace {

/// Plays one scenario into a timing log, and can hand over to a new composer through a save.
class Relay final : public score::CueSink {
 public:
  explicit Relay(const scenario::Scenario& scenario)
      : scenario_(scenario), log_(lines, "", 0, {}, scenario.mix.layers()), composer_(new_composer()) {
    composer_->start();
  }

  void play(const score::Cue& cue) override {
    if (is_restoring_) return;
    log_.play(cue);
    if (const auto* ramp = std::get_if<score::Ramp>(&cue.what))
      lines.text += fmt::format("{} {} {}\n", ramp->id.value, ramp->gain, ramp->cents);
    if (const auto* note = std::get_if<score::Note>(&cue.what))
      lines.text += fmt::format("{} {} {} {} {}\n", note->id.value, note->gain, note->pan,
                                note->vibrato.hertz, note->portamento.from_cents);
  }

  /// Returns the size of the save.
  std::size_t hand_over_at(Micros time) {
    composer_->advance_to(time);
    if (composer_->summary()) return 0;
    composer::ScoreContext saving;

    const std::string bytes =
        save_state(saving, [&](State& state) { composer_->save(state, SampleRate().frames(time)); });
    composer::ScoreContext loading;
    is_restoring_ = true;
    load_state(bytes, loading, [&](State& state) { (composer_ = new_composer())->restore(state, {}, {}); });
    composer_->resume(false);
    is_restoring_ = false;
    CHECK(loading.lost.empty());
    return bytes.size();
  }

  void hear(const events::Event& event) { composer_->hear(event); }

  StringSink lines;

 private:
  std::unique_ptr<composer::Composer> new_composer() {
    auto script =
        scenario_.script ? script::load_script(*scenario_.script, scenario_.seed, ignore_warning) : nullptr;
    return std::make_unique<composer::Composer>(composer::Composer::Score{&scenario_, std::move(script)},
                                                scenario_.seed, SampleRate(), *this);
  }

  const scenario::Scenario& scenario_;
  score::TimingLog log_;
  bool is_restoring_ = false;
  std::unique_ptr<composer::Composer> composer_;
};

// Each save is of a composer that was itself restored, so whatever one loses shows at some later note.
void check_relay(const tools::SessionRequest& request, int saves) {
  tools::Session session(request);
  Rng rng(1, request.scenario);
  std::vector<Micros> moments(saves);
  for (Micros& moment : moments) moment = rng.between(Micros{}, session.length().value_or(one_minute));
  std::ranges::sort(moments, std::greater{});
  Relay unbroken(session.scenario());
  Relay broken(session.scenario());
  std::size_t largest = 0;
  while (const auto event = session.next()) {
    for (; !moments.empty() && moments.back() <= event->time; moments.pop_back())
      largest = std::max(largest, broken.hand_over_at(moments.back()));
    unbroken.hear(*event);
    broken.hear(*event);
  }
  const std::string& wanted = unbroken.lines.text;
  const std::string& given = broken.lines.text;
  const std::size_t line =
      wanted.rfind('\n', std::ranges::mismatch(wanted, given).in1 - wanted.begin() - 1) + 1;
  CHECK(wanted.substr(line, 500) == given.substr(line, 500));
  CHECK(wanted.size() > 1000);
  CHECK(largest > 0);
  CHECK(largest < 64'000);
}

constexpr std::string_view restless_score = R"(city: false
script: restless.lua
parameters: {heat: {glide: 0.7}}
signals:
  sting: {layer: bells, phrase: [call, tune], at: bar, after: 2, chance: 80%}
  leave: {section: storm}
transitions:
  - {from: calm, to: storm, at: beat, fade: 1.5}
  - {from: storm, to: calm, at: now, position: last, via: link}
music:
  key: D
  swing: 40%
  rubato: [1, 0.9, 1.1]
  freedom: 0.8
  long_form: {wave: 20, leads: [lead, second]}
  progression: D | Bm G | Em7 | A7
  phrases: {tune: "pickup 5:1 | p < 1:2 2:1 3:1 | f 5:3 r:1", call: "1:0.5 3:0.5 5:3"}
layers:
  lead: {generator: melody, sound: hum, phrases: tune, freedom: 0.8, glide: 0.1, velocity: {follow: heat, from: 50, to: 110}}
  second: {generator: melody, range: C3..C5}
  under: {generator: counter}
  keys: {generator: comp, roll: 0.2, steps: x..x..x.}
  low: {generator: bassline, style: walking, humanise: {timing: 0.03}}
  harp: {generator: arpeggio, figure: random, chance: 60%}
  bells: {sound: glass}
sections:
  calm: {bars: 4, next: {calm: 1, waltz: 1}}
  waltz: {bars: 3, next: calm, music: {meter: 3/4, tempo: 130, tempo_ramp: 6}, layers: {lead: {enabled: false}}}
  link: {bars: 1}
  storm:
    when: {heat: 0.7..}
    until: {heat: ..0.4}
    music: {tempo: 110, key: Gm, progression: Gm | Eb D7}
    layers: {harp: {enabled: false}, kit: {generator: kit, pattern: {boom: x...x..., hat: "..?x"}, fill_every: 2}}
)";

constexpr std::string_view restless_script = R"(
local function counter(step)
  local count = 0
  return function() count = count + step; return count end, function() return count end
end
local bars, memory, made, look = counter(1), { pitches = { 62 }, [true] = 0.5 }, nil, nil
memory.self = memory
return {
  on_start = function(_, music) beats = 0; memory.play = music.note; memory.rhythm = music:rhythm("son clave") end,
  on_beat = function(_, music, rng)
    beats = beats + 1
    if rng:chance(0.2) then made, look = counter(rng:between(1, 5)) end
    if made then made(); table.insert(memory.pitches, 60 + look() % 24) end
    if #memory.pitches > 5 then table.remove(memory.pitches, 1) end
    memory[true] = memory.self[true] * 0.99 + beats % 3 / 1000
    memory.rhythm = memory.rhythm:rotate(1)
    memory.play(music, { layer = "bells", note = rng:pick(memory.pitches), gain = memory[true], after = memory.rhythm.steps[1] })
  end,
  on_bar = function(_, music, rng)
    if bars() % 3 == 0 then music:set { at = "bar", layers = { keys = { voices = rng:between(2, 5) } } } end
    if rng:chance(0.3) then music:chord("bVII", { at = 3 }); music:bend { at = "beat" } end
  end,
})";

std::string restless_events(Seed seed) {
  Rng rng(seed, "restless");
  std::string log = R"({"type":"header","format":"crosstown-events","version":1})";
  for (double time = 0; time < 119; time += rng.uniform(0, 1.5)) {
    const double value = rng.uniform(0, 1);
    const std::array what{
        fmt::format(R"("parameter","name":"heat","value":{})", value),
        std::string(R"("signal","name":"sting")"),
        fmt::format(R"("set","key":"layers.low.pan","value":{})", value),
        fmt::format(R"("set","key":"music.tempo","value":{})", 70 + 60 * value),
        std::string(value < 0.2 ? R"("signal","name":"leave")" : R"("section","name":"calm")")};
    log += fmt::format("\n{{\"t\":{},\"type\":{}}}", time, rng.pick(what));
  }
  return log;
}

}  // namespace

TEST_CASE("state: each built-in goes on from 200 saves as if it had never stopped") {
  for (const scenario::BuiltIn& built_in : scenario::built_ins()) {
    CAPTURE(built_in.name);
    check_relay({.scenario = std::string(built_in.name), .duration = events::Duration{seconds(200)}}, 200);
  }
}

TEST_CASE("state: so does each golden case that has a score of its own") {
  for (const auto& folder : std::filesystem::directory_iterator(CROSSTOWN_ROOT "/golden")) {
    const tools::GoldenCase given = tools::load_case(folder.path() / "case.yaml");
    if (given.scenario == folder.path().filename()) continue;
    CAPTURE(folder.path());
    check_relay({.scenario = given.scenario,
                 .seed = given.seed,
                 .duration = given.duration,
                 .event_log = given.event_log,
                 .overrides = given.overrides},
                60);
  }
}

TEST_CASE("state: so does a score with quick transitions, settings, and a script that makes closures") {
  const Folder folder;
  folder.write("restless.lua", std::string(restless_script));
  for (const Seed seed : {1, 2, 3}) {
    CAPTURE(seed);
    check_relay({.scenario = folder.write("restless.yaml", std::string(restless_score)),
                 .seed = seed,
                 .duration = events::Duration{seconds(120)},
                 .event_log = folder.write("events.jsonl", restless_events(seed))},
                300);
  }
}

}  // namespace crosstown
