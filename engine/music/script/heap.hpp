// A script's variables, for a save. Only what has changed since the script was loaded is kept, so a large
// constant table costs nothing, and a patch to a constant is heard.
//
// The heap is seen as things with entries: tables, functions, and the cells of the variables that functions
// close over. A thing that loading made is known by the names that lead to it, and a later one by a number.
#pragma once

#include "core/state.hpp"
#include "script/sandbox.hpp"

namespace crosstown::script {

class Heap {
 public:
  explicit Heap(Sandbox& sandbox) : sandbox_(sandbox) {}

  // Within a run, each looks at the value on top of the stack.
  /// The script, compiled.
  void take_code(lua_State* lua);
  void take_globals(lua_State* lua);
  /// A table of the hooks and of what they are handed, before any has run.
  void take_opening(lua_State* lua);

  /// It is loaded over a script that has run no hook, or only `on_start`.
  void keep(State& state);

  struct Thing {
    /// The name of the nearest variable, for a message.
    std::string label;
    /// Each key and value is a letter for its type, and then the value itself or the id of a thing.
    std::map<std::string, std::string> entries;
    /// For a function that a hook made: the start, length and checksum of its code, within the script's.
    std::optional<std::array<std::uint64_t, 3>> code;

    void keep(State& state) { state("label entries code", label, entries, code); }
  };
  using Things = std::map<std::string, Thing>;

 private:
  class Survey;
  class Builder;

  Things changes();

  Sandbox& sandbox_;
  std::string code_;
  Things opening_;
  std::map<const void*, std::string> opening_ids_;
  /// In the registry: the roots, and a table of each opening thing by its id.
  int roots_ = LUA_NOREF;
  int opening_things_ = LUA_NOREF;
  int globals_ = LUA_NOREF;
};

}  // namespace crosstown::script
