#include "render/session.hpp"
#include "runtime/runtime.hpp"
#include "scenario/built_in.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {

// Building a sound is what can make a live composer late. Counting them needs no clock.
TEST_CASE("warm-up: no built-in scenario builds a sound in its first minute") {
  for (const scenario::BuiltIn& built_in : scenario::built_ins()) {
    CAPTURE(built_in.name);
    tools::Session session({.scenario = std::string(built_in.name)});
    runtime::Runtime runtime(session.scenario(), session,
                             {.audio = runtime::Runtime::Audio{}, .warms_up = true});
    const std::size_t built = runtime.renderer().sampler().built();
    runtime.compose_until(SampleRate().frames(seconds(60)));
    CHECK(runtime.renderer().sampler().built() == built);
  }
}

TEST_CASE("warm-up: every sample of a library is read before the first note, so the composer opens no file") {
  const Folder folder;
  std::string regions;
  for (int key = 30; key < 108; key += 6) {
    for (const int layer : {0, 1}) {
      write_wav(folder.path(fmt::format("{}-{}.wav", key, layer)), {sine(200 + key, 4800)});
      regions += fmt::format(
          "<region> sample={0}-{1}.wav lokey={0} hikey={2} pitch_keycenter={0} lovel={3} hivel={4}\n", key,
          layer, key + 5, 64 * layer, 64 * layer + 63);
    }
  }
  folder.write("keys.sfz", regions);
  tools::Session session({.scenario = folder.write("a.yaml", R"(city: false
duration: 10
sounds: {keys: {sfz: keys.sfz}}
music: {phrases: {run: G1 A3 F5 A7}}
layers: {soft: {sound: keys, phrases: run, velocity: 30}, loud: {sound: keys, phrases: run}})")});
  runtime::Runtime runtime(session.scenario(), session,
                           {.audio = runtime::Runtime::Audio{}, .warms_up = true});
  folder.run("rm *.wav");
  const std::size_t built = runtime.renderer().sampler().built();
  runtime.compose_until(SampleRate().frames(seconds(8)));
  CHECK(runtime.renderer().sampler().built() == built);
  CHECK(peak(runtime.renderer().render(Frames{4096}).front()) > 0.01);
}

TEST_CASE("runtime: an edit frees the samples that it replaces, and keeps those that it leaves alone") {
  const Folder folder;
  write_wav(folder.path("kept.wav"), {sine(110, 48'000)});
  std::string events = R"({"type":"header","format":"crosstown-events","version":1})";
  for (int take = 0; take <= 6; ++take) {
    write_wav(folder.path(fmt::format("{}.wav", take)), {sine(220 + take, 48'000)});
    folder.write(fmt::format("{}.yaml", take), fmt::format(R"(city: false
sounds: {{lead: {{file: {}.wav, root: A3}}, low: {{file: kept.wav, root: A2}}}}
music: {{tempo: 120, phrases: {{one: A3}}}}
layers: {{lead: {{sound: lead, phrases: one}}, low: {{sound: low, phrases: one}}}})",
                                                           take));
    if (take > 0)
      events += fmt::format("\n{{\"type\":\"scenario\",\"t\":{},\"name\":\"{}.yaml\",\"keep_place\":true}}",
                            4 * take, take);
  }
  tools::Session session({.scenario = folder.path("0.yaml"),
                          .duration = events::Duration{seconds(40)},
                          .event_log = folder.write("edits.jsonl", events)});
  runtime::Runtime runtime(session.scenario(), session, {.audio = runtime::Runtime::Audio{}});
  const auto bytes_at = [&](double time) {
    while (runtime.position() < SampleRate().frames(seconds(time)))
      runtime.renderer().render(*runtime.compose_block({4096}));
    return runtime.renderer().sampler().memory().bytes;
  };
  const auto first = bytes_at(3);
  CHECK(first > 2 * 48'000);
  CHECK(bytes_at(35) == first);
}

}  // namespace crosstown
