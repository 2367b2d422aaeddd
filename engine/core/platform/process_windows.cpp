#ifdef _WIN32

#include "core/platform/process.hpp"

#include "core/platform/windows.hpp"

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <shellapi.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "core/numbers.hpp"

namespace crosstown::platform {

namespace {

std::function<void()>& interruption_answer() {
  // Never destroyed, since Ctrl-C may come while the process exits.
  static auto* const answer = new std::function<void()>;
  return *answer;
}

// Windows calls this on a new thread. When the window is closed it ends the process as soon as this returns.
BOOL WINAPI on_console_event(DWORD event) {
  interruption_answer()();
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

void allow_escape_codes(DWORD stream) {
  DWORD mode = 0;
  if (GetConsoleMode(GetStdHandle(stream), &mode) != 0)
    SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  allow_escape_codes(STD_OUTPUT_HANDLE);
  allow_escape_codes(STD_ERROR_HANDLE);
  static const UINT earlier_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(earlier_code_page); });
}

// The words that main is given have lost whatever the user's code page lacks.
std::vector<std::string> arguments(int count, char** /*words*/) {
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &count),
                                                             LocalFree);
  std::vector<std::string> all;
  for (int at = 1; wide && at < count; ++at) all.push_back(std::filesystem::path(wide.get()[at]).string());
  return all;
}

void on_interruption(std::function<void()> answer) {
  interruption_answer() = std::move(answer);
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

std::int64_t process_id() { return GetCurrentProcessId(); }

std::string cpu_name() {
  std::array<char, 256> name{};
  DWORD size = name.size();
  const LSTATUS status = RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                                      "ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &size);
  return status == ERROR_SUCCESS ? std::string(trimmed(name.data())) : "an unknown CPU";
}

std::optional<std::int64_t> peak_resident_bytes() {
  PROCESS_MEMORY_COUNTERS memory{};
  if (K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory) == 0) return std::nullopt;
  return static_cast<std::int64_t>(memory.PeakWorkingSetSize);
}

// The current folder is left out of the search, since it may hold anyone's files.
void* load_library(const char* name) {
  return LoadLibraryExA(name, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

AnyFunction find_function(void* library, const char* name) {
  return reinterpret_cast<AnyFunction>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace crosstown::platform

#endif
