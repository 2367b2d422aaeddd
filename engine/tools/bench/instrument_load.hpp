// The voice load on an instrument of the user's choice.
#pragma once

#include <optional>
#include <span>

#include "bench/trials.hpp"
#include "runtime/renderer.hpp"

namespace crosstown::bench {

/// From the scenario, or from the built-in sounds, with each KEY=VALUE laid over it. With no `name`, it is
/// the only sound that those define.
instruments::Instrument choose_instrument(const std::optional<std::string>& scenario,
                                          std::span<const std::string> assignments,
                                          const std::optional<std::string>& name, const Warn& warn);

/// Those near middle C that make a sound, or one empty key if it has no pitch.
std::vector<std::optional<theory::Pitch>> keys_to_time(const instruments::Instrument& sound,
                                                       const Warn& warn);

/// Held notes, dealt over the keys and modulated as in the voice load. `sound` must outlive them.
std::vector<score::Note> instrument_load(const instruments::Instrument& sound,
                                         std::span<const std::optional<theory::Pitch>> keys, int voices);

/// Strikes each note that has died away again, under a new id, so that the count holds.
void strike_again(std::span<score::Note> notes, runtime::Renderer& renderer, Frames now);

}  // namespace crosstown::bench
