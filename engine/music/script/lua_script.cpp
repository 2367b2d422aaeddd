#include "script/lua_script.hpp"

#include <map>

#include "composer/generator.hpp"
#include "script/api.hpp"
#include "script/library.hpp"

namespace crosstown::script {
namespace {

using composer::Hook;

/// What `on_note` may change.
struct Revision {
  score::Note& note;
  bool reverse = note.reverse;
  std::string layer;
  std::optional<int> group;
  std::optional<int> pitch;

  void keys(auto& key) {
    key("reverse", reverse, "Whether it plays backwards.");
    key("gain", note.gain, "Its level.", Range{0, 4, "times"});
    key("pan", note.pan, "Its place, from left to right.", Range{-1, 1, "side"});
    key("sound", note.sound, "Its sound.");
    key("layer", layer, "Its layer, which cannot be changed.");
    key("group", group, "Its colour group, if it has one, which cannot be changed.",
        Range{0, 1000, "from 0"});
    key("pitch", pitch, "Its pitch, if it has one, which cannot be changed.", Range{0, 127, "MIDI note"});
  }
};

class LuaScript final : public composer::Script {
 public:
  LuaScript(const scenario::ScriptFile& file, Seed seed, const Warn& print)
      : name_(file.name), sandbox_(file.name) {
    for (const std::string_view hook : enum_names<Hook>) streams_.emplace_back(seed, hook);
    sandbox_.run([&](lua_State* lua) {
      sandbox_.load_script(lua, file.text);
      push_globals(sandbox_, lua, print);
      lua_setupvalue(lua, -2, 1);
      lua_call(lua, 0, 1);
      take_hooks(lua);
    });
  }

  void attach(const composer::Controls& controls) override {
    api_.context.controls.emplace(controls);
    api_.music.set_scope(controls.stage.scope);
    sandbox_.run([&](lua_State* lua) {
      api_.rhythm.push_metatable(lua);
      lua_setfield(lua, LUA_REGISTRYINDEX, rhythm_metatable);
    });
  }

  void run(Hook hook) override {
    call(hook, [&](lua_State* lua) {
      api_.music.push(lua);
      api_.rng.push(lua);
      lua_call(lua, 3, 0);
    });
  }

  void hear(const events::Signal& signal) override {
    call(Hook::signal, [&](lua_State* lua) {
      api_.music.push(lua);
      api_.rng.push(lua);
      lua_newtable(lua);
      for (const auto& field : signal.details)
        std::visit([&](const auto& value) { set_field(lua, field.first.c_str(), value); }, field.second);
      set_field(lua, "name", signal.name);
      lua_call(lua, 4, 0);
    });
  }

  void revise(score::Note& note) override {
    call(Hook::note, [&](lua_State* lua) {
      push_note(lua, note);
      lua_pushvalue(lua, -1);
      lua_insert(lua, 1);
      api_.rng.push(lua);
      lua_call(lua, 3, 0);
      take_revision(node_at(sandbox_, lua, 1), note);
    });
  }

 private:
  struct Function {
    int reference;
    int line;
  };

  void take_hooks(lua_State* lua) {
    if (!lua_istable(lua, -1))
      fail("a script must end by returning its hooks: return {{ on_hour = function(city) end }}");
    // Sorted, so that of several faults the same one is always told.
    std::map<std::string, std::optional<Function>> entries;
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      auto& entry = entries[lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : ""];
      if (!lua_isfunction(lua, -1)) continue;
      lua_Debug about{};
      lua_pushvalue(lua, -1);
      lua_getinfo(lua, ">S", &about);
      lua_pushvalue(lua, -1);
      entry = {luaL_ref(lua, LUA_REGISTRYINDEX), std::max(0, about.linedefined)};
    }
    for (const auto& entry : entries) {
      const Place place{name_, entry.second ? entry.second->line : 0};
      const auto hook = static_cast<Hook>(
          at_place(place, [&] { return require_name("hook", entry.first, enum_names<Hook>); }));
      if (!entry.second) fail_at(place, "{} must be a function", name_of(hook));
      hooks_[hook] = entry.second;
    }
  }

  /// Pushes the hook and the city, and leaves the rest to `finish`.
  void call(Hook hook, const std::function<void(lua_State*)>& finish) {
    if (!hooks_[hook]) return;
    api_.context.rng = &streams_[static_cast<std::size_t>(hook)];
    api_.context.may_steer = hook != Hook::note;
    sandbox_.run([&](lua_State* lua) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, hooks_[hook]->reference);
      api_.city.push(lua);
      finish(lua);
    });
  }

  static void push_note(lua_State* lua, const score::Note& note) {
    lua_newtable(lua);
    set_field(lua, "layer", note.layer->name);
    set_field(lua, "sound", note.sound->name);
    set_field(lua, "gain", note.gain);
    set_field(lua, "pan", note.pan);
    set_field(lua, "reverse", note.reverse);
    if (note.pitch) set_field(lua, "pitch", *note.pitch);
    if (note.group) set_field(lua, "group", note.group.value);
  }

  void take_revision(Node table, score::Note& note) const {
    table.place = {name_, hooks_[Hook::note]->line};
    for (Node& child : table.children) child.place = table.place;
    Revision revision{note};
    const Field field{table, "note", &api_.context.stage().scope};
    read(field, revision);
    if (revision.pitch != note.pitch || revision.layer != note.layer->name ||
        revision.group.value_or(-1) != note.group.value)
      field.refuse("its layer, group and pitch cannot be changed");
    if (revision.reverse && !note.reverse) composer::reverse(note);
    note.reverse = revision.reverse;
  }

  std::string name_;
  Sandbox sandbox_;
  Api api_{sandbox_};
  PerEnum<Hook, std::optional<Function>> hooks_;
  /// One a hook, so that a draw in one cannot move another.
  std::vector<Rng> streams_;
};

}  // namespace

std::unique_ptr<composer::Script> load_script(const scenario::ScriptFile& file, Seed seed,
                                              const Warn& print) {
  return std::make_unique<LuaScript>(file, seed, print);
}

std::vector<Declaration> api_declarations() {
  Sandbox sandbox("");
  const Api api(sandbox);
  std::vector<Declaration> all;
  for (std::size_t hook = 0; hook < enum_names<Hook>.size(); ++hook)
    all.push_back({.key = std::string(enum_names<Hook>[hook]),
                   .help = composer::hook_help.items[hook],
                   .value = "(city: City, music: Music, rng: Rng)"});
  all[static_cast<std::size_t>(Hook::signal)].value = "(city: City, music: Music, rng: Rng, signal: table)";
  all[static_cast<std::size_t>(Hook::note)].value = "(city: City, note: Keys, rng: Rng)";
  score::Note note;
  all[static_cast<std::size_t>(Hook::note)].keys = declarations_of(Revision{note});
  for (const Object* object : {&api.city, &api.music, &api.rng, &api.rhythm})
    std::ranges::copy(object->declarations(), std::back_inserter(all));
  return all;
}

}  // namespace crosstown::script
