#include "script/values.hpp"

#include <algorithm>

namespace crosstown::script {

namespace {

class TableReader {
 public:
  TableReader(Sandbox& sandbox, lua_State* lua) : sandbox_(sandbox), lua_(lua), place_(sandbox.place()) {}

  Node read(int index, int depth) {
    constexpr int steps_per_value = 200;
    constexpr int deepest = 16;
    sandbox_.charge(lua_, steps_per_value);
    if (depth > deepest) fail("a table holds itself, or is past the limit of {} levels", deepest);
    luaL_checkstack(lua_, 4, nullptr);
    Node node{.kind = Node::Kind::value, .place = place_};
    switch (lua_type(lua_, index)) {
      case LUA_TNONE:
      case LUA_TNIL: node.kind = Node::Kind::empty; break;
      case LUA_TBOOLEAN: node.text = lua_toboolean(lua_, index) != 0 ? "true" : "false"; break;
      case LUA_TNUMBER: node.text = fmt::format("{}", lua_tonumber(lua_, index)); break;
      case LUA_TSTRING: node.text = lua_tostring(lua_, index); break;
      case LUA_TTABLE: read_table(node, lua_absindex(lua_, index), depth); break;
      default: fail("expected a number, text, a boolean or a table, not a {}", luaL_typename(lua_, index));
    }
    return node;
  }

 private:
  // Lua's own order of keys differs from run to run.
  void read_table(Node& node, int table, int depth) {
    std::size_t entries = 0;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
      sandbox_.charge(lua_, 1);
      ++entries;
      if (lua_type(lua_, -2) == LUA_TSTRING)
        node.children.emplace_back(read(-1, depth + 1)).key = lua_tostring(lua_, -2);
    }
    std::ranges::sort(node.children, {}, &Node::key);
    node.kind = node.children.size() == entries ? Node::Kind::section : Node::Kind::list;
    if (node.kind == Node::Kind::section) return;
    if (!node.children.empty()) fail("a table mixes names with a list");
    for (std::size_t index = 1; index <= entries; ++index) {
      if (lua_rawgeti(lua_, table, static_cast<lua_Integer>(index)) == LUA_TNIL)
        fail("a list has a gap at {}", index);
      node.children.push_back(read(-1, depth + 1));
      lua_pop(lua_, 1);
    }
  }

  Sandbox& sandbox_;
  lua_State* lua_;
  Place place_;
};

}  // namespace

Node node_at(Sandbox& sandbox, lua_State* lua, int index) { return TableReader(sandbox, lua).read(index, 0); }

void push_value(lua_State* lua, const theory::Rhythm& rhythm) {
  lua_createtable(lua, 0, 2);
  set_field(lua, "steps", mapped(rhythm.steps(), in_beats));
  set_field(lua, "offset", in_beats(rhythm.offset()));
  luaL_setmetatable(lua, rhythm_metatable);
}

void Object::method(const std::string& signature, std::string_view help,
                    const std::function<int(const Call&)>& method, std::vector<Declaration> keys) {
  const std::string name = signature.substr(0, signature.find('('));
  const auto call = [this, method, full_name = name_ + ":" + name](lua_State* lua) {
    if (lua_getmetatable(lua, 1) == 0 || !lua_istable(lua, 1))
      fail("call it with a colon, as in {}(...)", full_name);
    lua_pop(lua, 1);
    return method({sandbox_, lua, full_name, scope_});
  };
  members_.push_back({name, signature.substr(name.size()), help, std::move(keys), call, true});
}

std::vector<Declaration> Object::declarations() const {
  return mapped(members_, [&](const Member& member) {
    return Declaration{.key = name_ + (member.is_method ? ":" : ".") + member.name,
                       .help = member.help,
                       .value = member.type,
                       .keys = member.keys};
  });
}

void Object::push_metatable(lua_State* lua) {
  lua_newtable(lua);
  lua_newtable(lua);
  for (const Member& member : members_) {
    if (!member.is_method) continue;
    sandbox_.push(lua, member.function);
    lua_setfield(lua, -2, member.name.c_str());
  }
  // A script may keep a method in a variable, and a save finds it from here.
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -3, "methods");
  const int methods = luaL_ref(lua, LUA_REGISTRYINDEX);
  sandbox_.push(lua, [this, methods](lua_State* caller) {
    const std::string key =
        lua_type(caller, 2) == LUA_TSTRING ? lua_tostring(caller, 2) : luaL_typename(caller, 2);
    const auto member = std::ranges::find(members_, key, &Member::name);
    if (member == members_.end()) throw Error(unknown_name("member of " + name_, key, names_in(members_)));
    if (!member->is_method) return member->function(caller);
    lua_rawgeti(caller, LUA_REGISTRYINDEX, methods);
    lua_getfield(caller, -1, key.c_str());
    return 1;
  });
  lua_setfield(lua, -2, "__index");
  sandbox_.push(lua, [this](lua_State* /*caller*/) -> int { fail("{} cannot be assigned to", name_); });
  lua_setfield(lua, -2, "__newindex");
}

void Object::push(lua_State* lua) {
  if (reference_ == LUA_NOREF) {
    lua_newtable(lua);
    push_metatable(lua);
    lua_setmetatable(lua, -2);
    reference_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, reference_);
}

}  // namespace crosstown::script
