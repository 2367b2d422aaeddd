#include <map>

#include "crosstown/crosstown.h"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

using Handle = std::unique_ptr<crosstown_engine, decltype(&crosstown_destroy)>;

crosstown_options simulating() {
  crosstown_options options;
  crosstown_default_options(&options, sizeof options);
  options.simulate = 1;
  return options;
}

Handle created(const std::string& name, const crosstown_options& options) {
  crosstown_engine* engine = nullptr;
  REQUIRE_MESSAGE(crosstown_create(name.c_str(), &options, &engine) == CROSSTOWN_OK,
                  std::string(crosstown_last_error()));
  return {engine, crosstown_destroy};
}

/// Starts it if need be, and gives the left side.
std::vector<float> heard_from(const Handle& engine, int frames, int block = 500) {
  crosstown_start(engine.get());
  std::vector<float> both(std::size_t{2} * frames);
  for (int done = 0; done < frames; done += block)
    crosstown_render_offline(engine.get(), &both[std::size_t{2} * done], std::min(block, frames - done));
  std::vector<float> left;
  for (std::size_t at = 0; at < both.size(); at += 2) left.push_back(both[at]);
  return left;
}

std::vector<crosstown_moment> polled(const Handle& engine) {
  std::vector<crosstown_moment> all;
  for (crosstown_moment moment{sizeof moment}; crosstown_poll(engine.get(), &moment) == CROSSTOWN_OK;)
    all.push_back(moment);
  return all;
}

std::string tuning_fork(std::string_view note) {
  return fmt::format(
      "city: false\nmusic: {{tempo: 120, progression: [A], phrases: {{tone: '{}:4'}}}}\nmix: {{lead: "
      "{{reverb: 0}}}}\n"
      "sounds: {{sine: {{recipe: {{partials: {{count: 1}}}}}}}}\nlayers: {{lead: {{sound: sine, phrases: "
      "tone}}}}\n",
      note);
}

Handle from_text(const std::string& text, int rate = 48'000) {
  crosstown_options options = simulating();
  options.bytes = text.data();
  options.bytes_size = text.size();
  options.sample_rate = rate;
  return created("fork.yaml", options);
}

}  // namespace

TEST_CASE("c: a pack, a file callback and the disk give the samples of a render") {
  const Folder folder;
  folder.write("common/base.yaml", "base: rio\nduration: 3\nmusic: {phrases: {tune: C4 E4}}");
  folder.write("piece/a.lua", "return { on_start = function(city, music) music:note { note = 72 } end }");
  folder.write("piece/kit.sfz", "<region> sample=TONE.wav pitch_keycenter=69");
  folder.write("piece/a.yaml",
               "base: ../common/base.yaml\nscript: a.lua\nsounds: {warm_pad: tone.wav, own: {sfz: kit.sfz}}\n"
               "layers: {lead: {sound: own, phrases: tune}}");
  write_wav(folder.path("piece/tone.wav"), {sine(440, 48'000)});
  REQUIRE(folder.run("crosstown render piece/a.yaml --format float -o a.wav && crosstown pack piece/a.yaml")
              .status == 0);
  const std::vector<float> rendered = read_take(folder.path("a.wav")).left;
  const auto frames = static_cast<int>(rendered.size());
  CHECK((heard_from(created(folder.path("piece/a.yaml"), simulating()), frames) == rendered));

  std::map<std::string, std::string> files{{"piece/TONE.wav", folder.read("piece/tone.wav")}};
  for (const char* name :
       {"common/base.yaml", "piece/a.lua", "piece/kit.sfz", "piece/a.yaml", "piece/tone.wav"})
    files[name] = folder.read(name);
  REQUIRE(folder.run("rm -r piece common && crosstown render a.crosstown --format float -o b.wav").status ==
          0);
  CHECK((folder.read("a.wav") == folder.read("b.wav")));
  crosstown_options options = simulating();
  options.context = &files;
  options.read = [](void* context, const char* path, const void** bytes, std::size_t* size) {
    const auto& all = *static_cast<decltype(files)*>(context);
    if (!all.contains(path)) return 0;
    *bytes = all.at(path).data();
    *size = all.at(path).size();
    return 1;
  };
  CHECK((heard_from(created("piece/a.yaml", options), frames, 7) == rendered));

  std::string pack = folder.read("a.crosstown");
  CHECK((heard_from(from_text(pack), frames, 10'000) == rendered));
  pack.pop_back();
  folder.write("cut.crosstown", pack);
  check_has(folder.run("crosstown render cut.crosstown").errors, "damaged or cut short");
  folder.write("whole.yaml", "sounds: {warm_pad: " + folder.path("a.wav") + "}");
  check_has(folder.run("crosstown pack whole.yaml").errors, "is named by a whole path");
  check_has(folder.run("truncate -s 3G vast.crosstown; crosstown render vast.crosstown").errors,
            "past the limit of 2 GiB");
}

TEST_CASE("c: any device rate keeps the pitch, the purity and the bar lines, in blocks of any size") {
  for (const int rate : {8000, 22'050, 32'000, 88'200, 192'000}) {
    CAPTURE(rate);
    const Handle engine = from_text(tuning_fork("A4"), rate);
    crosstown_watch(engine.get(), "bar", nullptr);
    const std::vector<float> audio = heard_from(engine, rate * 5 / 2, 9001);
    CHECK((audio == heard_from(from_text(tuning_fork("A4"), rate), rate * 5 / 2, 3)));
    const Audio second = Audio(audio).subspan(rate / 2, rate);
    CHECK(frequency(second) * rate / 48'000 == doctest::Approx(440).epsilon(1e-4));
    CHECK(distortion_decibels(second, 440.0 * 48'000 / rate) < -65);
    const auto bars = polled(engine);
    REQUIRE(bars.size() == 2);
    CHECK(bars[1].frame == 2 * rate);
    CHECK(std::abs(bars[1].offset - 2 * rate % 9001) < rate / 200);
  }
}

TEST_CASE("c: an edit is heard at the next bar, and a wrong one changes nothing") {
  const Handle engine = from_text(tuning_fork("A4"));
  crosstown_watch(engine.get(), "lead", nullptr);
  heard_from(engine, 24'000);
  CHECK(crosstown_edit(engine.get(), "music: {tmepo: 90}") == CROSSTOWN_BAD_INPUT);
  check_has(crosstown_last_error(), "fork.yaml:1");
  CHECK(crosstown_edit(engine.get(), tuning_fork("E5").c_str()) == CROSSTOWN_OK);
  heard_from(engine, 96'000);
  const auto notes = polled(engine);
  REQUIRE(notes.size() == 2);
  CHECK(std::string(notes[1].label) == "sine");
  CHECK(notes[1].pitch == 76);
  CHECK(notes[1].frame == 96'000);
}

TEST_CASE("c: a null, a wrong size and a call out of order are errors") {
  std::array<float, 2> block{1, 1};
  crosstown_moment moment{};
  crosstown_status status{};
  crosstown_engine* none = nullptr;
  const void* save = nullptr;
  std::size_t size = 0;
  const Handle engine = from_text(tuning_fork("A4"));
  for (crosstown_engine* const handle : {none, engine.get()}) {
    for (const crosstown_result result :
         {crosstown_render(handle, nullptr, 1), crosstown_render(handle, block.data(), -1),
          crosstown_render_offline(handle, nullptr, 1), crosstown_post(handle, 0, nullptr, nullptr, 0),
          crosstown_post(handle, 0, "hour", nullptr, 1), crosstown_post_line(handle, nullptr),
          crosstown_set_parameter(handle, nullptr, 0), crosstown_signal(handle, nullptr, nullptr, 0),
          crosstown_set(handle, "music.tempo", nullptr), crosstown_enter(handle, nullptr),
          crosstown_change_scenario(handle, nullptr), crosstown_edit(handle, nullptr),
          crosstown_prepare(handle, nullptr), crosstown_watch(handle, nullptr, nullptr),
          crosstown_poll(handle, &moment), crosstown_poll(handle, nullptr),
          crosstown_subscribe(handle, "bar", 0, nullptr, nullptr, nullptr),
          crosstown_get_status(handle, &status)})
      CHECK(result == CROSSTOWN_BAD_ARGUMENT);
  }
  for (const crosstown_result result :
       {crosstown_create(nullptr, nullptr, &none), crosstown_create("rio", nullptr, nullptr),
        crosstown_start(none), crosstown_pause(none),
        crosstown_default_options(nullptr, sizeof(crosstown_options)), crosstown_song_advance(nullptr, 1),
        crosstown_song_poll(nullptr, &moment)})
    CHECK(result == CROSSTOWN_BAD_ARGUMENT);
  crosstown_destroy(nullptr);
  CHECK(crosstown_render_offline(engine.get(), block.data(), 1) == CROSSTOWN_OUT_OF_ORDER);
  CHECK(crosstown_render(engine.get(), block.data(), 1) == CROSSTOWN_OK);
  CHECK(block[0] == 0);
  CHECK(crosstown_start(engine.get()) == CROSSTOWN_OK);
  CHECK(crosstown_start(engine.get()) == CROSSTOWN_OUT_OF_ORDER);
  CHECK(crosstown_compose(engine.get()) == CROSSTOWN_OUT_OF_ORDER);
  CHECK(crosstown_save(engine.get(), &save, &size) == CROSSTOWN_OUT_OF_ORDER);
  CHECK(crosstown_unsubscribe(engine.get(), 99) == CROSSTOWN_OK);
  CHECK(crosstown_create("lisbom", nullptr, &none) == CROSSTOWN_BAD_INPUT);
  check_has(crosstown_last_error(), "did you mean \"lisbon\"");
}

TEST_CASE("c: events with fields are recorded, and a save goes on") {
  crosstown_options options = simulating();
  options.simulate = 0;
  options.record = 1;
  const Handle engine = created("quest", options);
  const std::array<crosstown_field, 2> fields{{{"size", nullptr, 3}, {"kind", "gold", 0}}};
  CHECK(crosstown_post(engine.get(), 0.1, "treasure", fields.data(), 2) == CROSSTOWN_OK);
  heard_from(engine, 24'000);
  const char* text = nullptr;
  std::size_t size = 0;
  REQUIRE(crosstown_recording(engine.get(), &text, &size) == CROSSTOWN_OK);
  check_has(text, R"("name":"treasure","kind":"gold","size":3)");
  REQUIRE(crosstown_save(engine.get(), &options.save, &options.save_size) == CROSSTOWN_OK);
  REQUIRE(crosstown_scenario_of(options.save, options.save_size, &text) == CROSSTOWN_OK);
  const std::vector<float> restored = heard_from(created(text, options), 24'000);
  CHECK(largest_difference(Audio(restored).subspan(1000), Audio(heard_from(engine, 24'000)).subspan(1000)) <
        -90);
}

TEST_CASE("c: a song in memory tells of its notes") {
  const Folder folder;
  folder.write("a.yaml", tuning_fork("A4"));
  REQUIRE(folder.run("crosstown render a.yaml --duration 3 --no-audio -o a.wav").status == 0);
  const std::string bytes = folder.read("a.mid");
  crosstown_options options = simulating();
  options.bytes = bytes.data();
  options.bytes_size = bytes.size();
  const char* const track = "lead.pitch=69";
  options.set = &track;
  options.set_count = 1;
  crosstown_song* song = nullptr;
  REQUIRE_MESSAGE(crosstown_song_create("a.mid", nullptr, &options, &song) == CROSSTOWN_OK,
                  std::string(crosstown_last_error()));
  CHECK(crosstown_song_subscribe(song, "lead", nullptr, nullptr) == CROSSTOWN_OK);
  CHECK(crosstown_song_advance(song, 480'000) == CROSSTOWN_NOT_NOW);
  crosstown_moment moment{sizeof moment};
  for (const int frame : {0, 96'000}) {
    CHECK(crosstown_song_poll(song, &moment) == CROSSTOWN_OK);
    CHECK(moment.frame == frame);
    CHECK(std::string(moment.track) == "lead");
  }
  crosstown_song_destroy(song);
}

}  // namespace crosstown
