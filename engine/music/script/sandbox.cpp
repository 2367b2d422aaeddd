#include "script/sandbox.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/platform/plain_locale.hpp"
#include "script/library.hpp"

namespace crosstown::script {
namespace {

constexpr std::int64_t instructions_per_run = 10'000'000;
constexpr int instructions_per_check = 1000;
constexpr std::size_t most_bytes = std::size_t{32} << 20;
/// Comparing strings is one instruction however long they are, so they must be short.
constexpr std::size_t most_string_bytes = 4096 + 32;
constexpr const char* script_chunk = "=script";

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
  if (is_long_string || self.bytes_held_ - held + size > most_bytes) {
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

void Sandbox::push(lua_State* lua, Function function) {
  lua_pushlightuserdata(lua, &functions_.emplace_back(std::move(function)));
  const auto call = [](lua_State* caller) {
    return call_guarded(caller, *static_cast<Function*>(lua_touserdata(caller, lua_upvalueindex(1))));
  };
  lua_pushcclosure(lua, call, 1);
}

}  // namespace crosstown::script
