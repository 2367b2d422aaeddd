#include "loadout/library.hpp"

#include <algorithm>

#include "core/maths.hpp"

namespace crosstown::loadout {
namespace {

constexpr std::string_view prelude =
#include <prelude.lua.inc>
    ;

void push_helpers(Sandbox& sandbox, lua_State* lua, const Warn& print) {
  const auto add = [&](const char* name, Sandbox::Function function) {
    sandbox.push(lua, std::move(function));
    lua_setfield(lua, -2, name);
  };
  lua_newtable(lua);
  for (const auto& [name, function] :
       {std::pair{"sin", &maths::sin}, {"cos", &maths::cos}, {"exp", &maths::exp}, {"log2", &maths::log2}})
    add(name, [function = function](lua_State* caller) {
      return lua_pushnumber(caller, function(luaL_checknumber(caller, 1))), 1;
    });
  add("pow", [](lua_State* caller) {
    const double base = luaL_checknumber(caller, 1);
    return lua_pushnumber(caller, maths::pow(base, luaL_checknumber(caller, 2))), 1;
  });
  add("charge",
      [&sandbox](lua_State* caller) { return sandbox.charge(caller, luaL_checkinteger(caller, 1)), 0; });
  add("print", [&sandbox, print](lua_State* caller) {
    constexpr int steps_per_line = 20'000;
    sandbox.charge(caller, steps_per_line);
    std::string text = luaL_checkstring(caller, 1);
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' '; }, ' ');
    print(fmt::format("{}: {}", sandbox.place().text(), text));
    return 0;
  });
}

}  // namespace

void push_globals(Sandbox& sandbox, lua_State* lua, const Warn& print) {
  for (const auto& [name, open] : {std::pair{LUA_GNAME, &luaopen_base},
                                   {LUA_STRLIBNAME, &luaopen_string},
                                   {LUA_TABLIBNAME, &luaopen_table},
                                   {LUA_MATHLIBNAME, &luaopen_math}}) {
    luaL_requiref(lua, name, open, 1);
    lua_pop(lua, 1);
  }
  if (luaL_loadbufferx(lua, prelude.data(), prelude.size(), "=prelude", "t") != LUA_OK) lua_error(lua);
  push_helpers(sandbox, lua, print);
  lua_call(lua, 1, 1);
}

}  // namespace crosstown::loadout
