// Reads what a scenario stages: tiles, a drawn map and timed commands.
#pragma once

#include "scenario/reader.hpp"
#include "sim/staging.hpp"

namespace crosstown::scenario {

void read(const Field& field, sim::Tile& tile);
void read(const Field& field, sim::Drawing& drawing);
/// Sorts them by time. An empty list undoes what a base has set.
void read(const Field& field, std::vector<sim::StagedCommand>& commands);

}  // namespace crosstown::scenario
