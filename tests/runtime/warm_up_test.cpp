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

}  // namespace crosstown
