#include "loadout/object.hpp"

namespace crosstown::loadout {

void Object::method(const std::string& name, const std::function<int(const Call&)>& method) {
  const auto call = [this, method, full_name = name_ + ":" + name](lua_State* lua) {
    if (lua_getmetatable(lua, 1) == 0 || !lua_istable(lua, 1))
      fail("call it with a colon, as in {}(...)", full_name);
    lua_pop(lua, 1);
    return method({sandbox_, lua, full_name});
  };
  members_.push_back({name, call, true});
}

void Object::push_metatable(lua_State* lua) {
  lua_newtable(lua);
  lua_newtable(lua);
  for (const Member& member : members_) {
    if (!member.is_method) continue;
    sandbox_.push(lua, member.function);
    lua_setfield(lua, -2, member.name.c_str());
  }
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

}  // namespace crosstown::loadout
