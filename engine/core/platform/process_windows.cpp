#ifdef _WIN32

#include "core/platform/process.hpp"

#include "core/platform/windows.hpp"

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <shellapi.h>
#include <x86intrin.h>

#include <algorithm>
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

struct CycleReading {
  std::chrono::steady_clock::time_point time;
  std::uint64_t cycles = 0;
};

/// The quickest of several, since the thread may lose its turn between the two clocks.
CycleReading read_cycle_counter() {
  CycleReading best;
  auto shortest = std::chrono::steady_clock::duration::max();
  for (int tries = 0; tries < 16; ++tries) {
    const CycleReading reading{std::chrono::steady_clock::now(), __rdtsc()};
    const auto taken = std::chrono::steady_clock::now() - reading.time;
    if (taken < shortest) best = reading;
    shortest = std::min(shortest, taken);
  }
  return best;
}

double measure_nanoseconds_per_cycle() {
  constexpr DWORD pause_milliseconds = 20;
  const CycleReading first = read_cycle_counter();
  Sleep(pause_milliseconds);
  const CycleReading last = read_cycle_counter();
  return std::chrono::duration<double, std::nano>(last.time - first.time).count() /
         static_cast<double>(last.cycles - first.cycles);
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

bool is_running(std::int64_t id) {
  const Handle process = owned(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
  return process ? WaitForSingleObject(process.get(), 0) != WAIT_OBJECT_0
                 : GetLastError() != ERROR_INVALID_PARAMETER;
}

// GetThreadTimes moves in steps of 15.6 ms. These cycles are those of the time-stamp counter, whose rate is
// steady whatever the speed of the core, but which Windows does not tell.
std::optional<std::chrono::nanoseconds> thread_cpu_time() {
  ULONG64 cycles = 0;
  if (QueryThreadCycleTime(GetCurrentThread(), &cycles) == 0) return std::nullopt;
  static const double nanoseconds_per_cycle = measure_nanoseconds_per_cycle();
  return std::chrono::nanoseconds(
      static_cast<std::int64_t>(static_cast<double>(cycles) * nanoseconds_per_cycle));
}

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
