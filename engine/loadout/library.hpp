// The part of Lua's standard library that scripts get.
#pragma once

#include "loadout/sandbox.hpp"

namespace crosstown::loadout {

/// Pushes the table of a script's globals. `print` gets what the script prints.
void push_globals(Sandbox& sandbox, lua_State* lua, const Warn& print);

}  // namespace crosstown::loadout
