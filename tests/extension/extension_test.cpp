#include <doctest/doctest.h>

#include <numeric>
#include <sstream>

#include "events/event_log.hpp"
#include "events/journal.hpp"
#include "runtime/runtime.hpp"
#include "score/timing_log.hpp"

namespace crosstown {

namespace composer {
void add_doorbell();  // NOLINT(*-redundant-declaration): only where the build joins the files.
}
namespace effects {
extern const EffectKind swap_sides;
}
namespace sounds {
extern const instruments::Instrument gong;
}

void add_extensions_under_test() {
  effects::effect_kinds().push_back(&effects::swap_sides);
  composer::add_doorbell();
  instruments::built_in_sounds().push_back(&sounds::gong);
}

namespace {

const std::string knocks = R"({"type":"header","format":"crosstown-events","version":1}
{"type":"knock","t":0.3,"floor":0}
{"type":"knock","t":2.3,"floor":2}
{"type":"end","t":4}
)";

scenario::Scenario house(const std::vector<std::string>& assignments = {}) {
  const Assets files = Assets().with_file("house.yaml", R"(
music: {tempo: 60, key: C major, progression: C, cadence: none}
layers: {door: {generator: doorbell, sound: gong}}
)");
  return scenario::load(files, "house.yaml", assignments);
}

struct Heard {
  std::string log;
  std::array<std::vector<float>, 2> sides;

  double energy(int side) const {
    return std::inner_product(sides.at(side).begin(), sides.at(side).end(), sides.at(side).begin(), 0.0);
  }
};

Heard play(const scenario::Scenario& scenario, const std::string& log = knocks) {
  std::istringstream text(log);
  events::LogReader events(text, "game", [](const std::string& message) { FAIL(message); });
  runtime::Runtime runtime(scenario, events, {.audio = runtime::Runtime::Audio{}});
  StringSink lines;
  score::TimingLog timing(lines, scenario.name, scenario.seed, {}, scenario.mix.layers());
  runtime.add_sink(timing);
  Heard heard;
  while (const auto length = runtime.compose_block({512})) {
    const std::span<float> audio = runtime.renderer().render(*length).front();
    for (std::size_t sample = 0; sample < audio.size(); ++sample)
      heard.sides.at(sample % 2).push_back(audio[sample]);
  }
  heard.log = lines.text;
  return heard;
}

std::vector<std::string> lines_with(const std::string& text, const std::string& part) {
  std::vector<std::string> found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(part) != std::string::npos) found.push_back(line);
  }
  return found;
}

}  // namespace

TEST_CASE("extension: a new generator answers its own event on the beat, with a tone of the chord") {
  const std::vector<std::string> notes = lines_with(play(house()).log, R"("type":"note")");
  REQUIRE(notes.size() == 2);
  for (const char* part : {R"("frame":48000,)", R"("layer":"door")", R"("pitch":60,)", R"("event":2,)"})
    CHECK_MESSAGE(notes[0].find(part) != std::string::npos, notes[0]);
  for (const char* part : {R"("frame":144000,)", R"("pitch":67,)"})
    CHECK_MESSAGE(notes[1].find(part) != std::string::npos, notes[1]);
}

TEST_CASE("extension: a new event is checked, saved and logged as any other is") {
  CHECK_THROWS_WITH_AS(
      play(house(), knocks.substr(0, knocks.find('\n') + 1) + R"({"type":"knock","t":1,"floor":9})"),
      "game:2: field \"floor\": 9 is outside the limit of 0 to 8", Error);
  std::istringstream text(knocks);
  events::LogReader reader(text, "game", ignore_warning);
  events::Packer save;
  while (const auto event = reader.next()) save(*event);
  StringSink again;
  events::LogWriter writer(again, {});
  for (events::Unpacker saved(save.bytes); const auto event = saved.next();) writer.write(*event);
  CHECK(lines_with(again.text, "knock") == lines_with(knocks, "knock"));
  CHECK_THROWS_AS(composer::add_doorbell(), Error);
}

TEST_CASE("extension: a new instrument plays in tune") {
  const Heard heard = play(house());
  CHECK(lines_with(heard.log, R"("sound":"gong")").size() == 2);
  int rises = 0;
  for (int frame = 72'000; frame < 96'000; ++frame)
    rises += heard.sides[0][frame] < 0 && heard.sides[0][frame + 1] >= 0 ? 1 : 0;
  CHECK(std::abs(rises - 261.63 / 2) < 1);
}

TEST_CASE("extension: a new effect goes on a strip, with its own keys") {
  const Heard plain = play(house());
  const Heard swapped = play(house({"mix.door.effects={swap: {}}"}));
  const Heard half = play(house({"mix.door.effects={swap: {amount: 50%}}"}));
  CHECK(plain.energy(0) > 1000 * plain.energy(1));
  CHECK(swapped.energy(1) == doctest::Approx(plain.energy(0)).epsilon(1e-3));
  CHECK(half.energy(0) == doctest::Approx(half.energy(1)));
  CHECK_THROWS_WITH_AS(house({"mix.door.effects={swap: {amount: 2}}"}),
                       doctest::Contains("outside the limit of 0 to 1"), Error);
}

TEST_CASE(
    "extension: with none of the city's music, quest has the samples of its golden in each bar of each "
    "stem") {
  CHECK(composer::built_in_layers().empty());
  const scenario::Scenario quest = scenario::load(Assets(), "quest");
  // The golden's case stops after a minute.
  std::string minute;
  for (const std::string& line : lines_with(quest.events->text, "{")) {
    const std::size_t stamp = line.find(R"("t":)");
    if (stamp == std::string::npos || std::stod(line.substr(stamp + 4)) < 60) minute += line + "\n";
  }
  std::istringstream text(minute + R"({"type":"end","t":60})");
  events::LogReader events(text, "quest", ignore_warning);
  runtime::Runtime runtime(quest, events, {.audio = {{.has_stems = true}}});
  const std::vector<std::string> names = mixer::track_names(quest.mix);
  const std::string golden = Assets().read_whole(CROSSTOWN_ROOT "/golden/quest/audio.txt");
  std::size_t matched = 0;
  for (int bar = 1;; ++bar) {
    std::vector<std::string> tracks(names.size());
    const Timeline& timeline = runtime.timeline();
    const auto left = [&] {
      return timeline.frame_at(timeline.bar_numbered(bar).end()) - runtime.position();
    };
    while (const auto length = runtime.compose_block(std::min(Frames{512}, left()))) {
      const auto audio = runtime.renderer().render(*length);
      for (std::size_t track = 0; track < names.size(); ++track)
        tracks[track].append(reinterpret_cast<const char*>(audio[track].data()), audio[track].size_bytes());
    }
    if (tracks.front().empty()) break;
    for (std::size_t track = 0; track < names.size(); ++track) {
      for (const std::string& row : lines_with(golden, fmt::format("bar {} {}:", bar, names[track]))) {
        CHECK_MESSAGE(row.ends_with(fmt::format("{:016x}", checksum(tracks[track])).substr(0, 10)), row);
        ++matched;
      }
    }
  }
  CHECK(matched == lines_with(golden, "hash").size());
  CHECK(matched > 100);
}

}  // namespace crosstown
