#pragma once

// Times the render of a scenario on one thread: by stage, by layer, and against the number of live voices.
#include "bench/results.hpp"
#include "render/session.hpp"

namespace crosstown::bench {

/// The loads are the synth's blocks, with its effects, grouped by how many voices they had.
Results time_scene(const tools::SessionRequest& asked, const Method& method, const Warn& warn);
/// The simulation alone, with no music and no log.
Results time_simulation(const tools::SessionRequest& asked, const Method& method, const Warn& warn);

}  // namespace crosstown::bench
