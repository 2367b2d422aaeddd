// What the program asks of its own process, and of the machine.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace crosstown::platform {

/// Makes the standard streams carry bytes as they are, and makes a closed pipe a write error with a reason.
void prepare_standard_streams();
/// In UTF-8, and without the program's name.
std::vector<std::string> arguments(int count, char** words);
/// Calls `answer` on another thread at each Ctrl-C or request to end. Call it once, before any thread starts.
void on_interruption(std::function<void()> answer);

std::int64_t process_id();
/// True also where that cannot be told.
bool is_running(std::int64_t id);

/// Of the calling thread, to well under a microsecond. Empty where the system does not count it, as in Wine.
std::optional<std::chrono::nanoseconds> thread_cpu_time();
std::string cpu_name();
std::optional<std::int64_t> peak_resident_bytes();

/// Null if it is missing. It is never closed.
void* load_library(const char* name);
using AnyFunction = void (*)();
AnyFunction find_function(void* library, const char* name);

struct LibraryName {
  const char* file;
  const char* where_to_get_it;
};

#if defined(_WIN32)
inline constexpr LibraryName sdl_library{"SDL2.dll", "put SDL2.dll beside crosstown.exe"};
#elif defined(__APPLE__)
inline constexpr LibraryName sdl_library{"libSDL2-2.0.0.dylib", "Homebrew's package is sdl2"};
#else
inline constexpr LibraryName sdl_library{"libSDL2-2.0.so.0", "Debian's package is libsdl2-2.0-0"};
#endif

}  // namespace crosstown::platform
