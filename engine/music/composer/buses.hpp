// The scenario's buses: their names, what each holds, and that the sound never goes round in a cycle.
#pragma once

#include "composer/parameters.hpp"
#include "score/mix.hpp"

namespace crosstown::composer {

/// The keys under `buses`. All but `layers` have been moved under `mix` before they are read.
struct BusTable {
  score::MixSettings& mix;
};

void read(const Field& field, BusTable& table);
void describe(const BusTable& table, Declaration& key);

/// Makes the buses and puts the layers in them, so that their keys can then be read.
void add_buses(const Field& buses, NameList reserved, score::MixSettings& mix);

/// Throws an Error if a send or an effect names something that is not there, or closes a cycle.
void check_wiring(const score::MixSettings& mix, const Parameters& parameters);

/// Gives each effect that listens the proper name of its strip, or the place of its parameter.
void connect_listeners(score::MixSettings& mix, const Parameters& parameters, const ParameterValues& values);
bool listens_to_a_parameter(const score::MixSettings& mix);

}  // namespace crosstown::composer
