/* Threads ask the DLL for text that it keeps for each of them, and then end. */
#include <crosstown/crosstown.h>
#include <string.h>
#include <windows.h>

enum { threads = 20 };

static DWORD WINAPI ask_for_text(void* engine) {
  crosstown_status status = {.size = sizeof status};
  const void* save = NULL;
  size_t size = 0;
  const char* scenario = NULL;
  return crosstown_get_status(engine, &status) < 0 || crosstown_save(engine, &save, &size) < 0 ||
         crosstown_scenario_of(save, size, &scenario) < 0 || strcmp(status.error, "") != 0 ||
         strcmp(scenario, "quest") != 0;
}

int main(void) {
  crosstown_options options;
  crosstown_engine* engine = NULL;
  crosstown_default_options(&options, sizeof options);
  options.record = 1;
  if (crosstown_create("quest", &options, &engine) < 0 || crosstown_start(engine) < 0) return 2;
  DWORD status = ask_for_text(engine);
  for (int turn = 0; turn < threads && status == 0; ++turn) {
    const HANDLE thread = CreateThread(NULL, 0, ask_for_text, engine, 0, NULL);
    if (WaitForSingleObject(thread, INFINITE) != WAIT_OBJECT_0 || !GetExitCodeThread(thread, &status))
      return 2;
    CloseHandle(thread);
  }
  crosstown_destroy(engine);
  return status != 0;
}
