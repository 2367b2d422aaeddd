// Finds the one way that traffic can lock up: a ring of full lanes, each head waiting for room on the next.
#pragma once

#include "sim/traffic/car.hpp"

namespace crosstown::sim {

/// The crossings of the head cars of every such ring whose boxes are empty. If they all go at once,
/// each lane gains a car as it loses one. They may run a red light to do so, but never a barrier.
std::vector<Crossing> find_locked_rings(const Roads& roads, const Boxes& boxes, const Cars& cars);

}  // namespace crosstown::sim
