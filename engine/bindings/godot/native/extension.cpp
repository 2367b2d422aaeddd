// Where Godot comes in.
#include "bindings/godot/native/methods.hpp"

#ifdef _WIN32
#define CROSSTOWN_GODOT_ENTRY __declspec(dllexport)
#else
#define CROSSTOWN_GODOT_ENTRY __attribute__((visibility("default")))
#endif

namespace crosstown::godot {

namespace {

/// So that copying the folder is all that it takes to install the add-on.
void enable_editor_plugin() {
  constexpr const char* plugin = "res://addons/crosstown/plugin.cfg";
  constexpr const char* setting = "editor_plugins/enabled";
  if (!Variant::singleton("Engine").call("is_editor_hint").flag()) return;
  const Variant settings = Variant::singleton("ProjectSettings");
  const Variant enabled = settings.call("get_setting", setting, std::vector<std::string>());
  if (enabled.call("has", plugin).flag()) return;
  // The editor reads that setting once, before it has looked through the project's folders.
  const Variant editor = Variant::singleton("EditorInterface");
  if (editor.call("get_resource_filesystem").call("get_filesystem").call("get_subdir_count").integer() > 0) {
    editor.call("call_deferred", "set_plugin_enabled", plugin, true);
  } else {
    enabled.call("append", plugin);
    settings.call("set_setting", setting, enabled);
  }
}

/// No exception may reach Godot.
template <void (*Work)()>
void guarded() {
  try {
    Work();
  } catch (const std::exception& fault) {
    report(fault.what(), true);
  }
}

/// The editor unloads an add-on whose folder has gone, though its players and scripts still point into it.
/// One more reference keeps the library, with its classes, until the editor quits.
void leave() {
  if (!Variant::singleton("Engine").call("get_main_loop").is_something()) return remove_classes();
  Variant::singleton("GDExtensionManager")
      .call("get_extension", "res://addons/crosstown/crosstown.gdextension")
      .call("reference");
  keep_classes();
}

void initialize(void* /*context*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  add_classes(engine_methods());
  const GDExtensionMainLoopCallbacks callbacks{.startup_func = guarded<enable_editor_plugin>,
                                               .shutdown_func = guarded<close_all_playbacks>};
  host->add_callbacks(host->library, &callbacks);
}

void deinitialize(void* /*context*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) guarded<leave>();
}

}  // namespace

extern "C" CROSSTOWN_GODOT_ENTRY GDExtensionBool
crosstown_godot_init(GDExtensionInterfaceGetProcAddress address_of, GDExtensionClassLibraryPtr library,
                     GDExtensionInitialization* steps) {
  host = Interface{address_of, library};
  *steps = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return 1;
}

}  // namespace crosstown::godot
