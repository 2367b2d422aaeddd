// The part of Lua's standard library that scripts get.
#pragma once

#include <string>
#include <string_view>

#include "script/sandbox.hpp"

namespace crosstown::script {

/// Pushes the table of a script's globals. `print` gets what the script prints.
void push_globals(Sandbox& sandbox, lua_State* lua, const Warn& print);

// Two of Lua's operators go to the C library, whose answers depend on the machine: ^ rounds differently, and
// .. writes the sign of a NaN. Lua has no hook for either, so they are dealt with in the script's text.

/// The global through which each side of a .. passes. prelude.lua defines it.
inline constexpr std::string_view nan_filter = "_NAN_FILTER";

/// Throws an Error that names the first character that Lua takes only in a string or a comment, if there is
/// one. Lua's own message gives a byte's number.
void refuse_pasted_characters(std::string_view script, const std::string& name);

/// `script` must compile. Its lines stay as they are. Throws an Error, with the line, for a ^.
std::string with_portable_operators(std::string_view script, const std::string& name);

}  // namespace crosstown::script
