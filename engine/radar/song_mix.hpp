// The mix through which a song is played.
#pragma once

#include "score/mix.hpp"

namespace crosstown::radar {

/// The built-in layers, which songs borrow for their sends, and one for presets, which have sends of their
/// own.
const score::MixSettings& song_mix();
const score::Layer* song_layer(std::string_view name);

}  // namespace crosstown::radar
