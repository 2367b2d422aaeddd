#include "script/sandbox.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstdlib>

#include "core/maths.hpp"
#include "core/platform/plain_locale.hpp"

namespace crosstown::script {
namespace {

constexpr std::int64_t instructions_per_run = 10'000'000;
constexpr int instructions_per_check = 1000;
constexpr std::size_t most_bytes = std::size_t{32} << 20;
/// Comparing strings is one instruction however long they are, so they must be short.
constexpr std::size_t most_string_bytes = 4096 + 32;
constexpr const char* script_chunk = "=script";

constexpr std::string_view prelude =
#include <prelude.lua.inc>
    ;

Sandbox& sandbox_of(lua_State* lua) {
  void* sandbox = nullptr;
  lua_getallocf(lua, &sandbox);
  return *static_cast<Sandbox*>(sandbox);
}

int call_guarded(lua_State* lua, const Sandbox::Function& function) {
  std::string cause;
  try {
    return function(lua);
  } catch (const std::exception& fault) {
    cause = fault.what();
  }
  return luaL_error(lua, "%s", cause.c_str());
}

/// Takes Lua's own "chunk:12: " off a message, and returns that line if the chunk is the script.
std::int64_t take_line(std::string& message) {
  const std::size_t colon = message.find(':');
  const std::size_t end = message.find_first_not_of("0123456789", colon + 1);
  const std::string chunk = message.substr(0, colon);
  if ((chunk != "script" && chunk != "prelude") || end == colon + 1 || end == std::string::npos ||
      end > colon + 9)
    return 0;
  const std::int64_t line = std::stoll(message.substr(colon + 1));
  message.erase(0, end + 2);
  return chunk == "script" ? line : 0;
}

void push_helpers(Sandbox& sandbox, lua_State* lua, const Warn& print) {
  const auto add = [&](const char* name, Sandbox::Function function) {
    sandbox.push(lua, std::move(function));
    lua_setfield(lua, -2, name);
  };
  lua_newtable(lua);
  for (const auto& [name, function] :
       {std::pair{"sin", &maths::sin}, {"cos", &maths::cos}, {"exp", &maths::exp}, {"log2", &maths::log2}})
    add(name, [work = function](lua_State* caller) {
      return lua_pushnumber(caller, work(luaL_checknumber(caller, 1))), 1;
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

// Two of Lua's operators go to the C library, whose answers depend on the machine: ^ rounds differently, and
// .. writes the sign of a NaN. Lua has no hook for either, so they are dealt with in the script's text.

/// The global through which each side of a .. passes. prelude.lua defines it.
constexpr std::string_view nan_filter = "_NAN_FILTER";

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

/// Throws an Error that names the first character that Lua takes only in a string or a comment, if there is
/// one. Lua's own message gives a byte's number.
void refuse_pasted_characters(std::string_view script, const std::string& name) {
  for (std::string_view rest = script; !rest.empty();
       rest.remove_prefix(std::min(rest.size(), token_length(rest)))) {
    if (static_cast<unsigned char>(rest.front()) < 0x80) continue;
    fail_at({name, std::count(script.begin(), rest.begin(), '\n') + 1}, "this line has {}",
            character_name(rest));
  }
}

/// `script` must compile. Its lines stay as they are. Throws an Error, with the line, for a ^.
/// + binds more tightly than .., which binds to the right, so a + F .. F .. b is (a + F) .. (F .. b).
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

}  // namespace

Sandbox::Sandbox(std::string name)
    : name_(std::move(name)),
      state_(lua_newstate(allocate, this), lua_close),
      thread_(lua_newthread(state_.get())) {
  const auto count = [](lua_State* lua, lua_Debug* /*where*/) {
    sandbox_of(lua).charge(lua, instructions_per_check);
  };
  lua_sethook(thread_, count, LUA_MASKCOUNT, instructions_per_check);
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  const std::size_t held = block == nullptr ? 0 : old_size;  // For a new block, Lua passes its type instead.
  if (size == 0) {
    self.bytes_held_ -= held;
    std::free(block);
    return nullptr;
  }
  const bool is_long_string = block == nullptr && old_size == LUA_TSTRING && size > most_string_bytes;
  if (!self.is_free_ && (is_long_string || self.bytes_held_ - held + size > most_bytes)) {
    self.exceeded_ = is_long_string ? "4 KiB in a string" : "32 MiB of memory";
    // Lua now collects all its garbage and tries again, which a script at the brink could make it do for
    // ever.
    self.budget_ -= instructions_per_run / 16;
    return nullptr;
  }
  self.budget_ -= static_cast<std::int64_t>(size / 16);
  void* moved = std::realloc(block, size);
  if (moved != nullptr) self.bytes_held_ += size - held;
  return moved;
}

void Sandbox::charge(lua_State* lua, std::int64_t instructions) {
  budget_ -= instructions;
  if (budget_ < 0)
    luaL_error(lua, "this has run past the limit of 10 million steps in one hook; is a loop endless?");
}

void Sandbox::run(const std::function<void(lua_State*)>& work) {
  Function function = [&](lua_State* lua) {
    lua_settop(lua, 0);
    work(lua);
    return 0;
  };
  // Lua follows the locale, which a game may have set to its player's.
  const platform::PlainLocale for_this_thread;
  budget_ = instructions_per_run;
  lua_pushcfunction(thread_, [](lua_State* lua) {
    return call_guarded(lua, *static_cast<Function*>(lua_touserdata(lua, 1)));
  });
  lua_pushlightuserdata(thread_, &function);
  int results = 0;
  if (const int status = lua_resume(thread_, nullptr, 1, &results); status != LUA_OK) report(status);
}

void Sandbox::run_freely(const std::function<void(lua_State*)>& work) {
  if (lua_status(thread_) != LUA_OK) lua_resetthread(thread_);
  is_free_ = true;
  run(work);
  is_free_ = false;
}

void Sandbox::report(int status) const {
  if (status == LUA_ERRMEM)
    fail_at(place(), "the script is past the limit of {}", exceeded_ != nullptr ? exceeded_ : "memory");
  std::string message = lua_type(thread_, -1) == LUA_TSTRING ? lua_tostring(thread_, -1)
                                                             : "the script raised an error that is not text";
  const std::int64_t line = take_line(message);
  std::ranges::replace_if(
      message, [](unsigned char letter) { return letter < ' '; }, ' ');
  if (message.starts_with(name_ + ":")) throw Error(message);
  fail_at(line > 0 ? Place{name_, line} : place(), "{}", message);
}

Place Sandbox::place() const {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(thread_, level, &frame) != 0; ++level) {
    lua_getinfo(thread_, "Sl", &frame);
    if (std::string_view(frame.source) == script_chunk) return {name_, frame.currentline};
  }
  return {name_};
}

void Sandbox::load_script(lua_State* lua, std::string_view text) const {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.find('\0') != std::string_view::npos) fail("this is not UTF-8 text; save the script as UTF-8");
  const auto compile = [&](std::string_view code) {
    const int status = luaL_loadbufferx(lua, code.data(), code.size(), script_chunk, "t");
    if (status == LUA_ERRMEM) fail("the script is past the limit of {}", exceeded_);
    if (status == LUA_OK) return;
    if (std::string_view(lua_tostring(lua, -1)).find("near '<\\") != std::string_view::npos)
      refuse_pasted_characters(code, name_);
    lua_error(lua);
  };
  // As it was written first, so that a syntax error quotes the user's own words.
  compile(text);
  lua_pop(lua, 1);
  compile(with_portable_operators(text, name_));
}

void Sandbox::push_globals(lua_State* lua, const Warn& print) {
  for (const auto& [name, open] : {std::pair{LUA_GNAME, &luaopen_base},
                                   {LUA_STRLIBNAME, &luaopen_string},
                                   {LUA_TABLIBNAME, &luaopen_table},
                                   {LUA_MATHLIBNAME, &luaopen_math}}) {
    luaL_requiref(lua, name, open, 1);
    lua_pop(lua, 1);
  }
  if (luaL_loadbufferx(lua, prelude.data(), prelude.size(), "=prelude", "t") != LUA_OK) lua_error(lua);
  push_helpers(*this, lua, print);
  lua_call(lua, 1, 1);
}

void Sandbox::push(lua_State* lua, Function function) {
  lua_pushlightuserdata(lua, &functions_.emplace_back(std::move(function)));
  const auto call = [](lua_State* caller) {
    return call_guarded(caller, *static_cast<Function*>(lua_touserdata(caller, lua_upvalueindex(1))));
  };
  lua_pushcclosure(lua, call, 1);
}

}  // namespace crosstown::script
