#include "script/heap.hpp"

#include <algorithm>
#include <charconv>
#include <deque>

#include "core/assets.hpp"

namespace crosstown::script {

namespace {

/// The first letter of each id, and of each other value.
enum Letter : char {
  of_table = 'T',
  of_function = 'F',
  of_cell = 'C',
  of_flag = 'b',
  of_integer = 'i',
  of_float = 'f',
  of_text = 's',
  /// The key of a table's metatable, and of a cell's value.
  of_itself = '='
};

const std::string own_key(1, of_itself);
constexpr std::string_view script_source = "=script";

std::string dump_of(lua_State* lua) {
  std::string dump;
  const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* text) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  lua_dump(lua, append, &dump, 0);
  return dump;
}

// A dump has a header, a count of upvalues and the name of its source, and then the function's code. The code
// of an inner function stands whole within that of the outer.
std::size_t start_of_code(std::string_view dump) { return dump.find(script_source) + script_source.size(); }

bool is_the_scripts(lua_State* lua, int index) {
  lua_Debug about{};
  lua_pushvalue(lua, index);
  lua_getinfo(lua, ">S", &about);
  return about.source == script_source;
}

std::int64_t number_in(std::string_view value) {
  std::int64_t number = 0;
  std::from_chars(value.data() + 1, value.data() + value.size(), number);
  return number;
}

}  // namespace

/// Lists all that can be reached from the roots, and pins each thing in a table under its id.
class Heap::Survey {
 public:
  /// The table is on top of the stack.
  Survey(const Heap& heap, lua_State* lua)
      : ids(heap.opening_ids_), heap_(heap), lua_(lua), pins_(lua_gettop(lua)) {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, heap.roots_);
    pop_value("", "");
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const std::string& id = waiting_.front();
      lua_getfield(lua_, pins_, id.c_str());
      if (id.front() == of_table) list_table(id);
      else if (is_the_scripts(lua_, -1)) list_function(id);
      lua_settop(lua_, pins_);
    }
  }

  Things things;
  std::map<const void*, std::string> ids;

 private:
  bool is_opening() const { return heap_.opening_.empty(); }

  /// Empty for a value that is a thing.
  std::string plain_value(int index) const {
    std::size_t size = 0;
    switch (lua_type(lua_, index)) {
      case LUA_TBOOLEAN: return fmt::format("{}{}", char{of_flag}, lua_toboolean(lua_, index));
      case LUA_TNUMBER:
        if (lua_isinteger(lua_, index) != 0)
          return fmt::format("{}{}", char{of_integer}, lua_tointeger(lua_, index));
        return fmt::format("{}{}", char{of_float}, std::bit_cast<std::int64_t>(lua_tonumber(lua_, index)));
      case LUA_TSTRING: {
        const char* const text = lua_tolstring(lua_, index, &size);
        return char{of_text} + std::string(text, size);
      }
      default: return {};
    }
  }

  /// Returns its id, and whether it has just been found. If so, it pins the value on top of the stack.
  std::pair<std::string, bool> find(Letter letter, const void* address, const std::string& way,
                                    const std::string& label) {
    std::string& id = ids[address];
    if (id.empty())
      id = is_opening() ? fmt::format("{}{:x}", char{letter}, checksum(way))
                        : fmt::format("{}.{}", char{letter}, made_++);
    while (is_opening() && things.contains(id) && !found_.contains(address)) id += '+';
    if (!found_.insert(address).second) return {id, false};
    things[id].label = label;
    lua_pushvalue(lua_, -1);
    lua_setfield(lua_, pins_, id.c_str());
    return {id, true};
  }

  std::string pop_value(const std::string& way, const std::string& label) {
    std::string value = plain_value(-1);
    if (lua_istable(lua_, -1) || lua_isfunction(lua_, -1)) {
      lua_rawgeti(lua_, LUA_REGISTRYINDEX, heap_.globals_);
      const bool is_globals = lua_rawequal(lua_, -1, -2) != 0;
      lua_pop(lua_, 1);
      const auto [id, is_new] = find(lua_istable(lua_, -1) ? of_table : of_function, lua_topointer(lua_, -1),
                                     is_globals ? "_G" : way, is_globals ? "" : label);
      if (is_new) waiting_.push_back(id);
      value = id;
    }
    lua_pop(lua_, 1);
    return value;
  }

  // Lua's own order of keys differs from run to run.
  void list_table(const std::string& id) {
    const int table = lua_gettop(lua_);
    lua_newtable(lua_);
    std::vector<std::pair<std::string, lua_Integer>> keys;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      lua_rawseti(lua_, table + 1, std::ssize(keys));
      lua_pushvalue(lua_, -1);
      keys.emplace_back(pop_value(id, things[id].label), std::ssize(keys));
    }
    std::ranges::sort(keys);
    for (const auto& [key, place] : keys) {
      lua_rawgeti(lua_, table + 1, place);
      things[id].entries[key] =
          pop_value(id + key, things[id].label.empty() ? key.substr(1) : things[id].label);
    }
    if (lua_getmetatable(lua_, table) != 0)
      things[id].entries[own_key] = pop_value(id + own_key, things[id].label);
  }

  // A cell is pinned as a function that has it, and which of its upvalues it is.
  void list_function(const std::string& id) {
    const int function = lua_gettop(lua_);
    for (int index = 1; const char* const name = lua_getupvalue(lua_, function, index); ++index) {
      lua_createtable(lua_, 2, 0);
      lua_pushvalue(lua_, function);
      lua_rawseti(lua_, -2, 1);
      lua_pushinteger(lua_, index);
      lua_rawseti(lua_, -2, 2);
      const auto [cell, is_new] = find(of_cell, lua_upvalueid(lua_, function, index), name, name);
      things[id].entries[fmt::format("{}{}", char{of_integer}, index)] = cell;
      lua_pop(lua_, 1);
      if (is_new) things[cell].entries[own_key] = pop_value(cell, name);
      lua_settop(lua_, function);
    }
    if (is_opening() || heap_.opening_.contains(id)) return;
    const std::string dump = dump_of(lua_);
    const std::string_view code = std::string_view(dump).substr(start_of_code(dump));
    things[id].code = {heap_.code_.find(code), code.size(), checksum(code)};
  }

  const Heap& heap_;
  lua_State* lua_;
  int pins_;
  std::set<const void*> found_;
  std::deque<std::string> waiting_;
  std::int64_t made_ = 0;
};

/// Makes the things that hooks had made, and sets each entry that had changed.
class Heap::Builder {
 public:
  Builder(const Heap& heap, lua_State* lua, const Things& changes, std::set<std::string>& lost)
      : heap_(heap), lua_(lua), lost_(lost) {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, heap.opening_things_);
    lua_newtable(lua_);
    for (const auto& [id, thing] : changes) make(id, thing);
    for (const auto& [id, thing] : changes) {
      for (const auto& [key, value] : thing.entries) {
        if (!set(id, key, value)) lose(thing.label.empty() ? key.substr(1) : thing.label);
        lua_settop(lua_, made);
      }
    }
  }

 private:
  // Where the two tables of things are on the stack.
  static constexpr int opening = 1;
  static constexpr int made = 2;

  void lose(const std::string& label) { lost_.insert(Missing("script's variable", label).what()); }

  void make(const std::string& id, const Thing& thing) {
    if (id.size() < 2 || id[1] != '.') return;
    if (id.front() == of_table) lua_newtable(lua_);
    if (id.front() == of_table || (id.front() == of_function && push_function(thing)))
      lua_setfield(lua_, made, id.c_str());
    if (id.front() == of_function && push_value(id)) join_cells(thing);
    lua_settop(lua_, made);
  }

  // Its code comes from the script, and never from the save.
  bool push_function(const Thing& thing) {
    const std::string_view all = heap_.code_;
    const auto [start, length, sum] = thing.code.value_or(std::array<std::uint64_t, 3>{});
    if (length == 0 || start > all.size() || checksum(all.substr(start, length)) != sum) return false;
    std::string dump(all.substr(0, start_of_code(all)));
    dump.end()[-std::ssize(script_source) - 2] = static_cast<char>(thing.entries.size());
    dump += all.substr(start, length);
    return luaL_loadbufferx(lua_, dump.data(), dump.size(), "=script", "b") == LUA_OK;
  }

  // The first function to have a new cell gives it its own.
  void join_cells(const Thing& thing) {
    const int function = lua_gettop(lua_);
    for (const auto& [key, cell] : thing.entries) {
      const auto index = static_cast<int>(key.empty() ? 0 : number_in(key));
      if (lua_upvalueid(lua_, function, index) == nullptr || !cell.starts_with(of_cell)) continue;
      if (const int other = push_holder(cell)) {
        lua_upvaluejoin(lua_, function, index, -1, other);
      } else {
        lua_createtable(lua_, 2, 0);
        lua_pushvalue(lua_, function);
        lua_rawseti(lua_, -2, 1);
        lua_pushinteger(lua_, index);
        lua_rawseti(lua_, -2, 2);
        lua_setfield(lua_, made, cell.c_str());
      }
      lua_settop(lua_, function);
    }
  }

  /// Pushes a function that has the cell, and returns which upvalue it is, or 0 if there is no such cell.
  int push_holder(const std::string& cell) {
    if (!push_value(cell)) return 0;
    lua_rawgeti(lua_, -1, 2);
    const auto index = static_cast<int>(lua_tointeger(lua_, -1));
    lua_rawgeti(lua_, -2, 1);
    return index;
  }

  /// False for a thing that the script no longer has.
  bool push_value(const std::string& value) {
    switch (value.empty() ? '\0' : value.front()) {
      case '\0': return lua_pushnil(lua_), true;
      case of_flag: return lua_pushboolean(lua_, static_cast<int>(number_in(value))), true;
      case of_integer: return lua_pushinteger(lua_, number_in(value)), true;
      case of_float: return lua_pushnumber(lua_, std::bit_cast<double>(number_in(value))), true;
      case of_text: return lua_pushlstring(lua_, value.data() + 1, value.size() - 1), true;
      default:
        return lua_getfield(lua_, opening, value.c_str()) != LUA_TNIL ||
               (lua_pop(lua_, 1), lua_getfield(lua_, made, value.c_str()) != LUA_TNIL);
    }
  }

  bool set(const std::string& id, const std::string& key, const std::string& value) {
    if (id.starts_with(of_function)) return true;
    if (id.starts_with(of_cell)) {
      const int index = push_holder(id);
      return index != 0 && push_value(value) && lua_setupvalue(lua_, -2, index) != nullptr;
    }
    if (!id.starts_with(of_table) || !push_value(id)) return false;
    if (key == own_key)
      return value.starts_with(of_table) && push_value(value) && lua_setmetatable(lua_, -2) != 0;
    if (!push_value(key) || !push_value(value)) return false;
    lua_rawset(lua_, -3);
    return true;
  }

  const Heap& heap_;
  lua_State* lua_;
  std::set<std::string>& lost_;
};

void Heap::take_code(lua_State* lua) { code_ = dump_of(lua); }

void Heap::take_globals(lua_State* lua) {
  lua_pushvalue(lua, -1);
  globals_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Heap::take_opening(lua_State* lua) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, globals_);
  lua_setfield(lua, -2, "_G");
  roots_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_newtable(lua);
  Survey survey(*this, lua);
  opening_ = std::move(survey.things);
  opening_ids_ = std::move(survey.ids);
  opening_things_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

// An entry that has been removed is kept as an empty value.
Heap::Things Heap::changes() {
  Things things;
  sandbox_.run_freely([&](lua_State* lua) {
    lua_newtable(lua);
    things = Survey(*this, lua).things;
  });
  for (const auto& [id, before] : opening_) {
    const auto now = things.find(id);
    if (now == things.end()) continue;
    for (const auto& [key, value] : before.entries) {
      if (now->second.entries[key] == value) now->second.entries.erase(key);
    }
    if (now->second.entries.empty()) things.erase(now);
  }
  return things;
}

void Heap::keep(State& state) {
  Things things = state.loads() ? Things() : changes();
  state.whole(things);
  if (state.loads())
    sandbox_.run_freely([&](lua_State* lua) { Builder(*this, lua, things, state.context().lost); });
}

}  // namespace crosstown::script
