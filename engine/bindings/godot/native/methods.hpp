// The methods of the class CrosstownEngine. The scripts in addon/ give them their types and their help.
#pragma once

#include "bindings/godot/native/playback.hpp"

namespace crosstown::godot {

std::span<Method> engine_methods();

}  // namespace crosstown::godot
