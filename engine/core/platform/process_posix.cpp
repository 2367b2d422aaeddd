#ifndef _WIN32

#include "core/platform/process.hpp"

#include <dlfcn.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <thread>

#include "core/numbers.hpp"

namespace crosstown::platform {

void prepare_standard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<std::string> arguments(int count, char** words) { return {words + 1, words + count}; }

// A thread that waits for the signal may lock and print, which a handler may not, and it answers even while
// the main thread is blocked on a pipe.
void on_interruption(std::function<void()> answer) {
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  const bool is_under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!is_under_nohup) sigaddset(&stops, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);
  std::thread([stops, answer = std::move(answer)] {
    for (int received = 0; sigwait(&stops, &received) == 0;) answer();
  }).detach();
}

std::int64_t process_id() { return getpid(); }
bool is_running(std::int64_t id) { return kill(static_cast<pid_t>(id), 0) == 0 || errno != ESRCH; }

std::optional<std::chrono::nanoseconds> thread_cpu_time() {
  timespec time{};
  if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) != 0) return std::nullopt;
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trimmed(line.substr(line.find(':') + 1)));
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

std::optional<std::int64_t> peak_resident_bytes() {
  constexpr std::string_view label = "VmHWM:";
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(label)) return 1024 * std::strtoll(line.c_str() + label.size(), nullptr, 10);
  }
  return std::nullopt;
}

void* load_library(const char* name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }
AnyFunction find_function(void* library, const char* name) {
  return reinterpret_cast<AnyFunction>(dlsym(library, name));
}

}  // namespace crosstown::platform

#endif
