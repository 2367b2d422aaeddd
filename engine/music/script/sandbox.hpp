// A Lua state that cannot reach the machine, cannot run away, and gives the same results everywhere.
//
//   sandbox.run([](lua_State* lua) { ... lua_call ... });   // Any fault becomes an Error with file and line.
#pragma once

#include <deque>
#include <functional>
#include <lua.hpp>
#include <memory>

#include "core/error.hpp"

namespace crosstown::script {

class Sandbox {
 public:
  using Function = std::function<int(lua_State*)>;

  /// `name` is what errors call the script.
  explicit Sandbox(std::string name);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// Each run has a fresh budget of time. After an Error, only `run_freely` is of any use.
  void run(const std::function<void(lua_State*)>& work);
  /// The same for the engine's own work on the script's values, which has no limit of time or memory.
  void run_freely(const std::function<void(lua_State*)>& work);

  // These are for use within a run.
  /// Pushes the script's text as a function.
  void load_script(lua_State* lua, std::string_view text) const;
  /// Pushes the table of a script's globals, which is the part of Lua's standard library that scripts get.
  /// `print` gets what the script prints.
  void push_globals(lua_State* lua, const Warn& print);
  /// An Error that `function` throws becomes the script's.
  void push(lua_State* lua, Function function);
  /// Counts work done outside Lua against the budget.
  void charge(lua_State* lua, std::int64_t instructions);
  /// The line of the script that is running.
  Place place() const;

 private:
  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  [[noreturn]] void report(int status) const;

  std::string name_;
  std::size_t bytes_held_ = 0;
  std::int64_t budget_ = 0;
  bool is_free_ = false;
  const char* exceeded_ = nullptr;
  std::deque<Function> functions_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
  /// Work runs in a coroutine, whose stack is still there to read after any kind of error.
  lua_State* thread_;
};

}  // namespace crosstown::script
