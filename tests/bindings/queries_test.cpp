#include "core/pack.hpp"
#include "crosstown/crosstown.h"
#include "support/check.hpp"
#include "support/live.hpp"
#include "support/real_time.hpp"

namespace crosstown {
namespace {

using Names = std::vector<std::string>;

const char* const asked_score = R"(name: Asked
city: false
parameters: {danger: {range: 0..10, start: 2, glide: 2}}
music: {tempo: 120, key: C, progression: C | F, phrases: {hit: "C5:0.5"}}
sounds: {tone: {recipe: {partials: {count: 1}}}}
layers:
  organ: {generator: comp, sound: tone, step: 4, steps: x, hold: 1}
  bell: {sound: tone}
buses: {band: {layers: [organ]}}
sections: {calm: {}, chase: {external: true, music: {progression: Am, tempo: 60, meter: 3/4}}}
signals: {boss_appears: {layer: bell, phrase: hit}}
)";

/// The composer is then a second and a half ahead of the audio.
const Engine::Options far_ahead{.lookahead_seconds = 1.5, .has_thread = false, .bytes = asked_score};

void play_for(Engine& engine, double seconds) {
  pull(engine, static_cast<std::size_t>(seconds * 48'000));
  engine.compose();
}

}  // namespace

TEST_CASE("queries: the score lists its names, and those of the next scenario once that is heard") {
  Engine engine("asked.yaml", far_ahead);
  const ScoreInfo score = engine.score();
  CHECK(score.name == "Asked");
  CHECK((score.signals == Names{"boss_appears"}));
  CHECK((score.sections == Names{"calm", "chase"}));
  CHECK((score.layers == Names{"organ", "bell"}));
  CHECK((score.buses == Names{"band"}));
  const ParameterInfo& danger = score.parameters.back();
  CHECK(fmt::format("{} {}..{} {}", danger.name, danger.low, danger.high, danger.start) == "danger 0..10 2");
  CHECK(!danger.is_built_in);
  CHECK(score.parameters.front().is_built_in);
  engine.start();
  engine.change_scenario("quest");
  play_for(engine, 1.99);
  CHECK(engine.position().scenario == "asked");
  CHECK(engine.score().name == "Asked");
  play_for(engine, 0.01);
  CHECK(engine.position().scenario == "quest");
  CHECK(engine.score().sections.front() == engine.position().section);
}

TEST_CASE("queries: the position and the parameters are those that are heard, and not those composed") {
  Engine engine("asked.yaml", far_ahead);
  const auto place = [&] {
    const Position now = engine.position();
    return fmt::format("{}:{} {}/{} {} {} {}", now.bar, now.beat, now.numerator, now.denominator, now.tempo,
                       now.chord, now.section);
  };
  engine.start();
  engine.enter("chase");
  engine.set_parameter("danger", 10);
  play_for(engine, 1.25);
  CHECK(place() == "1:3.5 4/4 120 C calm");
  CHECK(engine.position().tones == 0b1010'1011'0101);
  CHECK(engine.position().key == "C major");
  CHECK(engine.parameter("danger") == 2);
  play_for(engine, 1.25);
  CHECK(engine.parameter("danger") == doctest::Approx(6).epsilon(0.1));
  play_for(engine, 3.5);
  CHECK(place() == "3:2 3/4 60 Am chase");
  CHECK(engine.position().beats == 8);
  CHECK(engine.parameter("danger") == 10);
  check_has(error_of([&] { engine.parameter("dangr"); }), "did you mean");
}

TEST_CASE("queries: the meters give each strip's peak since they were last taken, and block no audio") {
  Engine engine("asked.yaml", far_ahead);
  engine.start();
  CHECK(engine.take_meters().empty());
  std::vector<float> block(2 * 24'000);
  const int before = blocking_calls();
  engine.render(block.data(), 24'000);
  CHECK(blocking_calls() == before);
  std::map<std::string, double> peaks;
  for (const StripMeter& meter : engine.take_meters()) peaks[meter.name] = meter.peak;
  CHECK(peaks.at("organ") > 0.01);
  CHECK(peaks.at("band") == doctest::Approx(peaks.at("organ")));
  CHECK(peaks.at("bell") == 0);
  CHECK(peaks.at("mix") == doctest::Approx(peak(block)).epsilon(0.02));
  CHECK(engine.take_meters().back().peak == 0);
}

TEST_CASE("queries: C gets the same answers") {
  crosstown_options options;
  crosstown_default_options(&options, sizeof options);
  options.bytes = asked_score;
  options.bytes_size = std::string_view(asked_score).size();
  crosstown_engine* engine = nullptr;
  REQUIRE(crosstown_create("asked.yaml", &options, &engine) == CROSSTOWN_OK);
  crosstown_start(engine);
  crosstown_meter meter{sizeof meter};
  CHECK(crosstown_take_meter(engine, 0, &meter) == CROSSTOWN_NOT_NOW);
  std::vector<float> block(2 * 108'000);
  crosstown_render_offline(engine, block.data(), 108'000);
  std::string names;
  crosstown_item item{sizeof item};
  for (const int list : {CROSSTOWN_SIGNALS, CROSSTOWN_SECTIONS, CROSSTOWN_LAYERS, CROSSTOWN_BUSES}) {
    for (int index = 0; crosstown_get_item(engine, list, index, &item) == CROSSTOWN_OK; ++index)
      names += fmt::format("{} ", item.name);
  }
  CHECK(names == "boss_appears calm chase organ bell band ");
  for (int index = 0; crosstown_get_item(engine, CROSSTOWN_PARAMETERS, index, &item) == CROSSTOWN_OK;)
    ++index;
  CHECK(fmt::format("{} {} {}", item.name, item.high, item.value) == "danger 10 2");
  CHECK(crosstown_get_item(engine, 9, 0, &item) == CROSSTOWN_BAD_ARGUMENT);
  crosstown_position position{sizeof position};
  REQUIRE(crosstown_get_position(engine, &position) == CROSSTOWN_OK);
  CHECK(fmt::format("{}:{} {} {}", position.bar, position.beat, position.chord, position.section) ==
        "2:1.5 F calm");
  double value = 0;
  CHECK(crosstown_get_parameter(engine, "danger", &value) == CROSSTOWN_OK);
  CHECK(value == 2);
  CHECK(crosstown_get_parameter(engine, "dangr", &value) == CROSSTOWN_BAD_INPUT);
  for (int index = 0; crosstown_take_meter(engine, index, &meter) == CROSSTOWN_OK;) ++index;
  CHECK(std::string(meter.name) == "mix");
  CHECK(meter.peak > 0.01);
  crosstown_destroy(engine);
}

TEST_CASE("engine: an edit may be a pack, which brings its own samples") {
  const Folder folder;
  write_wav(folder.path("tone.wav"), {sine(440, 48'000)});
  const std::string pack =
      bytes_of(Pack{"next.yaml",
                    {{"next.yaml", "city: false\nmusic: {tempo: 120}\nlayers: {tape: {clip: tone.wav}}\n"},
                     {"tone.wav", folder.read("tone.wav")}}});
  Engine engine("quiet.yaml", {.has_thread = false, .bytes = "city: false\nmusic: {tempo: 120}\n"});
  engine.start();
  check_has(error_of([&] { engine.edit(pack.substr(0, pack.size() / 2)); }), "damaged");
  REQUIRE(engine.edit(pack));
  CHECK(peak(pull(engine, 90'000).left) == 0);
  CHECK(peak(pull(engine, 48'000).left) > 0.01);
  CHECK(engine.position().scenario == "quiet");
}

}  // namespace crosstown
