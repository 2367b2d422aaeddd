#include "script/lua_script.hpp"

#include <map>

#include "script/api.hpp"
#include "script/heap.hpp"

namespace crosstown::script {
namespace {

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
      : name_(file.name), fingerprint_(checksum(file.text)), sandbox_(file.name) {
    sandbox_.run([&](lua_State* lua) {
      sandbox_.load_script(lua, file.text);
      heap_.take_code(lua);
      sandbox_.push_globals(lua, print);
      heap_.take_globals(lua);
      lua_setupvalue(lua, -2, 1);
      lua_call(lua, 0, 1);
      take_hooks(lua, seed);
    });
  }

  void attach(Performance& performance) override {
    api_.context.performance = &performance;
    api_.music.set_scope(performance.keys.scope());
    sandbox_.run_freely([&](lua_State* lua) {
      api_.rhythm.push_metatable(lua);
      lua_setfield(lua, LUA_REGISTRYINDEX, rhythm_metatable);
      push_roots(lua);
      heap_.take_opening(lua);
    });
    add_actions(performance);
  }

  void keep(State& state) override {
    std::uint64_t fingerprint = fingerprint_;
    state("fingerprint", fingerprint);
    if (fingerprint != fingerprint_) run("on_start");
    state.field("hooks", [this](State& all) {
      for (auto& [name, hook] : hooks_) all.field(name, hook.rng);
    });
    state.field("variables", heap_);
  }

  void run(std::string_view hook) override {
    call(hook, [&](lua_State* lua) {
      api_.music.push(lua);
      api_.rng.push(lua);
      lua_call(lua, 3, 0);
    });
  }

  void hear(const events::Signal& signal) override {
    call("on_signal", [&](lua_State* lua) {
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
    call("on_note", [&](lua_State* lua) {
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
    /// Its own, so that a draw in one hook cannot move another.
    Rng rng{0, ""};
  };

  void take_hooks(lua_State* lua, Seed seed) {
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
    const std::vector<std::string_view> known = names_in(composer::hooks());
    for (const auto& entry : entries) {
      const Place place{name_, entry.second ? entry.second->line : 0};
      const std::string_view hook =
          known[at_place(place, [&] { return require_name("hook", entry.first, known); })];
      if (!entry.second) fail_at(place, "{} must be a function", hook);
      hooks_[hook] = {entry.second->reference, entry.second->line, Rng(seed, hook)};
    }
  }

  /// A table of all from which a hook can reach a variable.
  void push_roots(lua_State* lua) {
    lua_newtable(lua);
    for (const auto& [name, hook] : hooks_) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, hook.reference);
      lua_setfield(lua, -2, std::string(name).c_str());
    }
    for (const auto& [name, object] :
         {std::pair{"city", &api_.city}, {"music", &api_.music}, {"rng", &api_.rng}}) {
      object->push(lua);
      lua_setfield(lua, -2, name);
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, rhythm_metatable);
    lua_setfield(lua, -2, rhythm_metatable);
  }

  /// Pushes the hook and the city, and leaves the rest to `finish`.
  void call(std::string_view hook, const std::function<void(lua_State*)>& finish) {
    if (!hooks_.contains(hook)) return;
    api_.context.rng = &hooks_[hook].rng;
    api_.context.may_steer = hook != "on_note";
    sandbox_.run([&](lua_State* lua) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, hooks_[hook].reference);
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
    table.place = {name_, hooks_.at("on_note").line};
    for (Node& child : table.children) child.place = table.place;
    Revision revision{note};
    const Field field{table, "note", &api_.context.performance->keys.scope()};
    read(field, revision);
    if (revision.pitch != note.pitch || revision.layer != note.layer->name ||
        revision.group.value_or(-1) != note.group.value)
      field.refuse("its layer, group and pitch cannot be changed");
    if (revision.reverse && !note.reverse) composer::reverse(note);
    note.reverse = revision.reverse;
  }

  std::string name_;
  std::uint64_t fingerprint_;
  Sandbox sandbox_;
  Heap heap_{sandbox_};
  Api api_{sandbox_};
  std::map<std::string_view, Function> hooks_;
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
  score::Note note;
  for (const composer::Hook& hook : composer::hooks()) {
    Declaration& declared = all.emplace_back(Declaration{
        .key = std::string(hook.name), .help = hook.help, .value = "(city: City, music: Music, rng: Rng)"});
    if (hook.name == "on_signal") declared.value = "(city: City, music: Music, rng: Rng, signal: table)";
    if (hook.name == "on_note") declared.value = "(city: City, note: Keys, rng: Rng)";
    if (hook.name == "on_note") declared.keys = declarations_of(Revision{note});
  }
  for (const Object* object : {&api.city, &api.music, &api.rng, &api.rhythm})
    std::ranges::copy(object->declarations(), std::back_inserter(all));
  return all;
}

}  // namespace crosstown::script
