#pragma once

// Lint's results as phrases.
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

}  // namespace crosstown::lint
