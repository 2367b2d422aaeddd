// Finds a short play-through that shows what a long one does.
#pragma once

#include "playtest/play_through.hpp"

namespace crosstown::explore {

/// The time by which a play-through has shown it, if it does.
using Shows = std::function<std::optional<Micros>(const playtest::PlayThrough&)>;

/// It leaves out events, brings the rest earlier, and tries the scenario's `own_seed`. Unless it runs out of
/// tries, no one event can then be left out, nor any two of a dozen.
playtest::PlayThrough shrink(playtest::PlayThrough game, Seed own_seed, const Shows& shows);

}  // namespace crosstown::explore
