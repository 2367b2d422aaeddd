// A thing that a script is handed, such as `city`. A name that it does not have is an error, never a nil.
#pragma once

#include "loadout/values.hpp"

namespace crosstown::loadout {

/// One call of a method.
struct Call {
  Sandbox& sandbox;
  lua_State* lua;
  /// Such as "music:bass".
  std::string name;

  /// Counted from 1, after the object itself.
  template <class Value>
  Value argument(int number, Value value, auto... range) const {
    const scenario::Node node = node_at(sandbox, lua, number + 1);
    read(scenario::Field{node, name}, value, range...);
    return value;
  }

  int answer(const auto& value) const {
    push_value(lua, value);
    return 1;
  }
};

class Object {
 public:
  Object(Sandbox& sandbox, std::string name) : sandbox_(sandbox), name_(std::move(name)) {}

  void property(const std::string& name, auto getter) {
    members_.push_back({name, [getter](lua_State* lua) { return push_value(lua, getter()), 1; }, false});
  }
  /// The method returns how many results it has pushed.
  void method(const std::string& name, const std::function<int(const Call&)>& method);

  /// Pushes a metatable that gives a table these members. The object must stay where it is.
  void push_metatable(lua_State* lua);
  /// Pushes the object itself.
  void push(lua_State* lua);

 private:
  struct Member {
    std::string name;
    Sandbox::Function function;
    bool is_method;
  };

  Sandbox& sandbox_;
  std::string name_;
  std::vector<Member> members_;
  int reference_ = LUA_NOREF;
};

}  // namespace crosstown::loadout
