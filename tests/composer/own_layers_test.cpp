#include <crosstown/engine.hpp>

#include "midi/song.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"
#include "support/staged.hpp"

namespace crosstown {
namespace {

struct OwnRows : Folder {
  OwnRows() {
    write_wav(path("bell.wav"), {sine(440, 24'000)});
    write("a.lua",
          R"(return { on_hour = function(city, music) music:note { layer = "Lead-Bell", note = 69 } end })");
    write("a.yaml", R"(
base: los-angeles
duration: 6
script: a.lua
sounds: {bell: {file: bell.wav, root: A4, program: 14}, breath: {like: air_pad}}
layers: {lead bell: {sound: bell}, pad2: {generator: pads, sound: breath}}
mix: {lead_bell: {gain: -3}})");
  }
};

}  // namespace

TEST_CASE("own layers: one with its own sound has a stem, a MIDI track, log lines and a row in the report") {
  const OwnRows folder;
  const auto run = folder.run("crosstown render a.yaml -o a.wav --stems s --report");
  REQUIRE_MESSAGE((run.status == 0 && run.errors.empty()), run.errors);
  check_has(folder.read("a.timing.jsonl"), R"("layers":["lead_bell","pad2"])");
  check_has(folder.read("a.timing.jsonl"), R"("layer":"lead_bell","sound":"bell")");
  check_has(folder.read("a.html"), R"({"type":"layer","name":"lead_bell")");
  CHECK(rms(read_take(folder.path("s/lead_bell.wav")).left) > 0.005);
  CHECK((read_take(folder.path("s/pad2.wav")) != read_take(folder.path("s/pad.wav"))));
  const midi::Song song = midi::read_song(folder.read("a.mid"));
  const auto track = std::ranges::find(song.track_names, "lead_bell: bell") - song.track_names.begin();
  CHECK(std::ranges::count(song.notes, track, &midi::SongNote::track) > 4);
}

TEST_CASE("own layers: goldens and diff name them, and a listener can subscribe to them") {
  const OwnRows folder;
  folder.write("golden/a/case.yaml", "scenario: ../../a.yaml");
  folder.run(
      "crosstown accept; crosstown render a.yaml -o a.wav; sed -i s/69/57/ a.lua; crosstown render a.yaml -o "
      "b.wav");
  check_has(folder.read("golden/a/audio.txt"), "bar 1 lead_bell: ");
  CHECK(folder.read("golden/a/rhythm.txt").find("pad2") == std::string::npos);
  check_has(folder.run("crosstown check").output, "lead_bell went to ");
  check_has(folder.run("crosstown diff a.wav b.wav").output, "lead_bell went to ");

  Engine engine(folder.path("a.yaml"));
  std::string told;
  for (const char* name : {"lead bell", "bell", "horns"})
    engine.subscribe(name,
                     [&](const Moment& note) { told += fmt::format("{} {};", note.track, note.label); });
  engine.post(0, "hour", {{"hour", 1}});
  engine.start();
  std::vector<float> block(200);
  engine.render_offline(block.data(), 100);
  CHECK(told == "lead_bell bell;lead_bell bell;");
}

TEST_CASE("own layers: a second of every generator plays, and moves no note of the first") {
  const std::vector<std::string> busy{"duration=40", "music.drums.from_week=0",
                                      "commands=[{at: 9, do: menu}, {at: 10, do: resume}]", "trains.every=5",
                                      "demand.crowded=1"};
  const Piece plain = compose_game("rush-hour", busy);
  for (const auto& row : plain.session->scenario().music.layers.rows()) {
    std::vector<std::string> assignments = busy;
    assignments.push_back(fmt::format("layers.twin={{generator: {}}}", row->generator));
    if (row->name == "drum") assignments.emplace_back("layers.twin.from_week=0");
    const Piece piece = compose_game("rush-hour", assignments);
    INFO(row->name);
    CHECK(!piece.notes("twin").empty());
    const auto heard = [](const Timed<score::Note>& note) {
      return std::tuple(note.frame, note.pitch, note.gain);
    };
    CHECK(std::ranges::equal(piece.notes(row->name), plain.notes(row->name), {}, heard, heard));
  }
}

TEST_CASE("own layers: a built-in one goes by either name, wherever it is written") {
  const auto horns = [](const std::vector<std::string>& assignments) {
    const scenario::Scenario scenario = scenario::load(Assets(), "rio", assignments);
    return text_of(scenario.music.layers.named("horn")) + text_of(scenario.mix);
  };
  const std::string expected = horns({"music.horns.rest=9", "mix.horn.gain=2"});
  check_has(expected, "rest: 9, grid: 0.25");
  for (const std::string place : {"music.horn", "layers.horn", "layers.Horns"})
    CHECK(horns({place + ".rest=9", "mix.horns.gain=2"}) == expected);
  check_has(error_of([&] { horns({"music={horn: {rest: 1}, horns: {rest: 2}}"}); }), "is repeated");
}

TEST_CASE("own layers: a bad name, generator or sound is refused, and a misspelt sound is noticed") {
  const auto fault = [](const std::string& assignment) {
    return error_of([&] { scenario::load(Assets(), "rio", {{assignment}}); });
  };
  check_has(fault("layers={../up: {}}"), "cannot be a name");
  check_has(fault("layers.effects={}"), "has another meaning");
  check_has(fault("layers.a.generator=padds"), "did you mean \"pads\"");
  check_has(fault("layers.a.sound=bell"), "unknown sound");
  check_has(fault("mix.lead.gain=1"), "unknown key");
  std::string warning;
  scenario::load(Assets(), "rio", {{"sounds.warm_pd=a.wav"}},
                 [&](const std::string& message) { warning = message; });
  check_has(warning, "did you mean \"warm_pad\"");
}

}  // namespace crosstown
