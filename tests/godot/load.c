/* Loads the add-on's library on Windows, and calls its entry as Godot does first. */
#include <gdextension_interface.h>
#include <windows.h>

static int calls_sought;

static GDExtensionInterfaceFunctionPtr seek_call(const char* name) {
  calls_sought += name != NULL;
  return NULL;
}

int main(void) {
  const HMODULE library = LoadLibraryA("crosstown_godot.dll");
  const GDExtensionInitializationFunction entry =
      (GDExtensionInitializationFunction)(void (*)(void))GetProcAddress(library, "crosstown_godot_init");
  GDExtensionInitialization steps = {0};
  const int is_ready = entry != NULL && entry(seek_call, NULL, &steps) && steps.initialize != NULL &&
                       steps.minimum_initialization_level == GDEXTENSION_INITIALIZATION_SCENE;
  return is_ready && calls_sought > 0 && FreeLibrary(library) ? 0 : 1;
}
