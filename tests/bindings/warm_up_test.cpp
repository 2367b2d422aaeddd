#include "render/session.hpp"
#include "runtime/runtime.hpp"
#include "scenario/built_in.hpp"
#include "support/check.hpp"

namespace crosstown {

// Building a sound is what can make a live composer late. Counting them needs no clock.
TEST_CASE("warm-up: no built-in scenario builds a sound in its first minute") {
  for (const scenario::BuiltIn& built_in : scenario::built_ins()) {
    CAPTURE(built_in.name);
    tools::Session session({.scenario = std::string(built_in.name)});
    runtime::Runtime runtime(session.scenario(), session,
                             {.audio = runtime::Runtime::Audio{}, .warms_up = true});
    const std::size_t built = runtime.renderer().palette().built();
    runtime.compose_until(SampleRate().frames(seconds(60)));
    CHECK(runtime.renderer().palette().built() == built);
  }
}

}  // namespace crosstown
