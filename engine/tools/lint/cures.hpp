// What lint says of a stall, and the changes that would cure it.
#pragma once

#include <map>
#include "lint/walks.hpp"

namespace crosstown::lint {

/// For example "weeks 0 to 3", or "week 6 on".
std::string weeks_text(const Era& first, const Era& last);
std::string count_text(const Era& era);
std::string chance_text(double chance);
std::string size_text(const Network& network);
/// The first few, and how many more there are.
std::string scales_text(const Network& network, std::span<const Stop> stops);
std::string notes_text(theory::Window window);
std::string stall_text(const Network& network, const Era& era, const Stall& stall);

/// What came of each change, by its words and whether it was walked. The stalls of one network share it.
using TriedCures = std::map<std::pair<std::string, bool>, std::vector<Era>>;

/// In words, with at most one of each kind. Those that end every stall are chosen before those that end only
/// this.
std::vector<std::string> cures_for(const Examination& examined, const Stall& stall, TriedCures& tried);

}  // namespace crosstown::lint
