// The keys that a scenario's `cue` stands for: a section for each marker, and a layer for each part. They lie
// under the scenario's own, so a track or a marker that the file gains plays with no change to the scenario.
#pragma once

#include <memory>

#include "composer/midi_cue.hpp"

namespace crosstown::composer {

/// `scenario` is the whole tree, whose scope need offer only files. It sets `cue`, unless the key is "none".
Node keys_of_cue(const Field& scenario, std::shared_ptr<const MidiCue>& cue);

}  // namespace crosstown::composer
