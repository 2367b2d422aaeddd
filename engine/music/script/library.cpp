#include "script/library.hpp"

#include <utf8.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/maths.hpp"

namespace crosstown::script {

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

namespace {

/// Of a text such as [==[ ... ]==], or zero if `rest` does not begin with one.
std::size_t long_bracket_length(std::string_view rest) {
  const std::size_t inner = rest.find_first_not_of('=', 1);
  if (!rest.starts_with('[') || inner == std::string_view::npos || rest[inner] != '[') return 0;
  const std::string closing = "]" + std::string(inner - 1, '=') + "]";
  return std::min(rest.find(closing, inner), rest.size()) + closing.size();
}

/// Of the comment, string or run of dots that `rest` begins with, and otherwise 1.
std::size_t token_length(std::string_view rest) {
  if (rest.starts_with("--")) {
    const std::size_t bracket = long_bracket_length(rest.substr(2));
    return bracket > 0 ? 2 + bracket : rest.find_first_of("\r\n");
  }
  if (rest.starts_with('.')) return std::min<std::size_t>(3, rest.find_first_not_of('.'));
  if (!rest.starts_with('"') && !rest.starts_with('\''))
    return std::max<std::size_t>(1, long_bracket_length(rest));
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest.front()) end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

std::string character_name(std::string_view rest) {
  const std::string text = utf8::replace_invalid(std::string(rest.substr(0, 4)));
  auto end = text.begin();
  const std::uint32_t code = utf8::next(end, text.end());
  const auto is_in = [&](std::u32string_view codes) { return codes.find(code) != std::u32string_view::npos; };
  if (code == 0xFFFD) return "a byte that is not UTF-8; save the script as UTF-8";
  if (is_in(U"\u00A0\u2007\u202F"))
    return fmt::format("a no-break space (U+{:04X}), as pasted text may; Lua needs plain spaces", code);
  if ((code >= 0x2000 && code <= 0x200F) || is_in(U"\u00AD\u2028\u2029\u2060\u3000\uFEFF"))
    return fmt::format("an invisible character (U+{:04X}), as pasted text may; Lua needs plain spaces", code);
  const char* const advice = is_in(U"\u2018\u2019\u201C\u201D\u201E") ? "Lua needs straight quotes"
                             : is_in(U"\u2010\u2011\u2013\u2014\u2212")
                                 ? "Lua needs a plain -"
                                 : "Lua takes it only in a string or a comment";
  return fmt::format("the character {} (U+{:04X}); {}", in_quotes(std::string(text.begin(), end)), code,
                     advice);
}

}  // namespace

void refuse_pasted_characters(std::string_view script, const std::string& name) {
  for (std::string_view rest = script; !rest.empty();
       rest.remove_prefix(std::min(rest.size(), token_length(rest)))) {
    if (static_cast<unsigned char>(rest.front()) < 0x80) continue;
    fail_at({name, std::count(script.begin(), rest.begin(), '\n') + 1}, "this line has {}",
            character_name(rest));
  }
}

// + binds more tightly than .., which binds to the right, so a + F .. F .. b is (a + F) .. (F .. b).
std::string with_portable_operators(std::string_view script, const std::string& name) {
  std::string portable;
  while (!script.empty()) {
    const std::string_view token = script.substr(0, token_length(script));
    if (token == "^")
      fail_at({name, std::ranges::count(portable, '\n') + 1},
              "a ^ b gives other results on other machines; write math.pow(a, b)");
    portable += token == ".." ? fmt::format(" + {0} .. {0} .. ", nan_filter) : token;
    script.remove_prefix(token.size());
  }
  return portable;
}

}  // namespace crosstown::script
