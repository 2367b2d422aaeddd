// Carries values between Lua and the engine. Arguments go through the scenario's reader, so a script takes
// the same names and forms as a file, and gets the same messages.
#pragma once

#include "core/declaration.hpp"
#include "script/sandbox.hpp"
#include "theory/rhythm.hpp"

namespace crosstown::script {

/// The value at `index` as a tree. A table is a list, or has names for keys.
Node node_at(Sandbox& sandbox, lua_State* lua, int index);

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

// A thing that a script is handed, such as `city`. A name that it does not have is an error, never a nil.

/// One call of a method.
struct Call {
  Sandbox& sandbox;
  lua_State* lua;
  /// Such as "music:bass".
  std::string name;
  const Scope* scope;

  /// Counted from 1, after the object itself.
  template <class Value>
  Value argument(int number, Value value, auto... range) const {
    const Node node = node_at(sandbox, lua, number + 1);
    read(Field{node, name, scope}, value, range...);
    return value;
  }

  int answer(const auto& value) const {
    push_value(lua, value);
    return 1;
  }
};

/// What Lua's annotations call a value that is pushed.
template <class Value>
std::string lua_type_of() {
  if constexpr (std::is_same_v<Value, bool>) return "boolean";
  else if constexpr (std::is_integral_v<Value>) return "integer";
  else if constexpr (std::is_floating_point_v<Value>) return "number";
  else if constexpr (std::is_convertible_v<Value, std::string_view>) return "string";
  else if constexpr (std::is_same_v<Value, theory::Rhythm>) return "Rhythm";
  else return lua_type_of<typename Value::value_type>() + "[]";
}

class Object {
 public:
  Object(Sandbox& sandbox, std::string name) : sandbox_(sandbox), name_(std::move(name)) {}

  /// What the names in its arguments refer to.
  void set_scope(const Scope& scope) { scope_ = &scope; }

  void property(const std::string& name, std::string_view help, auto getter) {
    members_.push_back({name,
                        lua_type_of<decltype(getter())>(),
                        help,
                        {},
                        [getter](lua_State* lua) { return push_value(lua, getter()), 1; },
                        false});
  }
  /// The method returns how many results it has pushed. `keys` are those of the table that it takes, if any.
  /// `signature` is as Lua's annotations write one, with Keys for that table: pick(list: any[]): any.
  void method(const std::string& signature, std::string_view help,
              const std::function<int(const Call&)>& method, std::vector<Declaration> keys = {});
  /// Each member, named as a script writes it: city.hour or music:note.
  std::vector<Declaration> declarations() const;

  /// Pushes a metatable that gives a table these members. The object must stay where it is.
  void push_metatable(lua_State* lua);
  /// Pushes the object itself.
  void push(lua_State* lua);

 private:
  struct Member {
    std::string name;
    /// Of a method, its parameters and result.
    std::string type;
    std::string_view help;
    std::vector<Declaration> keys;
    Sandbox::Function function;
    bool is_method;
  };

  Sandbox& sandbox_;
  std::string name_;
  std::vector<Member> members_;
  const Scope* scope_ = nullptr;
  int reference_ = LUA_NOREF;
};

}  // namespace crosstown::script
