// Carries values between Lua and the engine. Arguments go through the scenario's reader, so a script takes
// the same names and forms as a file, and gets the same messages.
#pragma once

#include "loadout/sandbox.hpp"
#include "scenario/metro_values.hpp"

namespace crosstown::loadout {

/// The value at `index` as a tree. A table is a list, or has names for keys.
scenario::Node node_at(Sandbox& sandbox, lua_State* lua, int index);

inline void push_value(lua_State* lua, bool flag) { lua_pushboolean(lua, static_cast<int>(flag)); }
inline void push_value(lua_State* lua, double number) { lua_pushnumber(lua, number); }
inline void push_value(lua_State* lua, std::int64_t number) { lua_pushinteger(lua, number); }
inline void push_value(lua_State* lua, int number) { lua_pushinteger(lua, number); }
inline void push_value(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}
/// A table of `steps` and `offset`, with the methods of a rhythm.
void push_value(lua_State* lua, const theory::Rhythm& rhythm);

template <class Item>
void push_value(lua_State* lua, const std::vector<Item>& items) {
  lua_createtable(lua, static_cast<int>(items.size()), 0);
  for (std::size_t index = 0; index < items.size(); ++index) {
    push_value(lua, items[index]);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(index) + 1);
  }
}

/// Sets a field of the table on top of the stack.
void set_field(lua_State* lua, const char* name, const auto& value) {
  push_value(lua, value);
  lua_setfield(lua, -2, name);
}

inline constexpr const char* rhythm_metatable = "rhythm";

}  // namespace crosstown::loadout
