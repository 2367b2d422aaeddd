// The part of Lua's standard library that scripts get.
#pragma once

#include "loadout/sandbox.hpp"

namespace crosstown::loadout {

/// Pushes the table of a script's globals. `print` goes to `warn`.
void push_globals(Sandbox& sandbox, lua_State* lua, const Warn& warn);

}  // namespace crosstown::loadout
