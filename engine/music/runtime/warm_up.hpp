#pragma once

#include "scenario/scenario.hpp"
#include "synth/sampler.hpp"

namespace crosstown::runtime {

/// Builds the sounds that a scenario is likely to need, so that a live composer is not held up at their first
/// notes. Any thread may call it. A sound that it misses is still built when it is needed.
void warm_up(const scenario::Scenario& scenario, synth::Sampler& sampler);

}  // namespace crosstown::runtime
