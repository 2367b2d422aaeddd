#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <sstream>
#include <thread>

#include "command.hpp"
#include "core/numbers.hpp"
#include "files/output_file.hpp"
#include "render/stopwatch.hpp"

namespace crosstown::cli {

namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::atomic<bool> bar_is_showing = false;
std::atomic<bool> stops_by_itself = false;
std::atomic<bool> was_interrupted = false;

void print(spdlog::level::level_enum level, std::string_view message) {
  clear_progress();
  spdlog::logger logger("crosstown", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger.set_pattern("%n: %^%l%$: %v");
  logger.log(level, spdlog::string_view_t(message.data(), message.size()));
}

std::string bar_text(std::uint64_t done, std::uint64_t total) {
  constexpr std::uint64_t width = 32;
  return fmt::format("[{:<{}}]", std::string(done * width / total, '#'), width);
}

std::string progress_text(Micros done, std::optional<Micros> total) {
  if (!total) return fmt::format("{} played", clock_text(done));
  done = std::min(done, *total);
  return fmt::format("{} {} of {}", bar_text(done.count, total->count), clock_text(done), clock_text(*total));
}

}  // namespace

void print_error(std::string_view message) { print(spdlog::level::err, message); }
void print_errors(const std::string& one_a_line) {
  std::istringstream lines(one_a_line);
  for (std::string line; std::getline(lines, line);) print_error(line);
}

void print_warning(std::string_view message) { print(spdlog::level::warn, message); }

void print_script_line(std::string_view line) {
  clear_progress();
  fmt::print(stderr, "{}\n", line);
}

Messages console_messages() { return {print_warning, print_script_line}; }

void clear_progress() {
  if (bar_is_showing.exchange(false)) std::fputs(erase_line, stderr);
}

void show_runs_done(std::size_t done, std::size_t total) {
  if (isatty(STDERR_FILENO) == 0) return;
  bar_is_showing = true;
  fmt::print(stderr, "{}{} {} of {} runs", erase_line, bar_text(done, total), done, total);
}

tools::Observer console_observer() {
  tools::Observer observer{console_messages()};
  if (isatty(STDERR_FILENO) == 0) return observer;
  observer.progress = [since_drawn = tools::Stopwatch()](Micros done, std::optional<Micros> total) mutable {
    if (bar_is_showing.exchange(true) && since_drawn.elapsed_seconds() < 0.05) return;
    since_drawn = {};
    std::fputs((erase_line + progress_text(done, total)).c_str(), stderr);
  };
  return observer;
}

const std::atomic<bool>& catch_first_interruption() {
  stops_by_itself = true;
  return was_interrupted;
}

// A thread that waits for the signal may lock and print, which a handler may not, and it answers even while
// the main thread is blocked on a pipe.
void handle_signals() {
  // Ignored, these become write errors with a reason.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  const bool is_under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!is_under_nohup) sigaddset(&stops, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);
  std::thread([stops] {
    int received = 0;
    sigwait(&stops, &received);
    was_interrupted = true;
    if (stops_by_itself) sigwait(&stops, &received);
    tools::OutputFile::abandon_all();
    print_error("interrupted; unfinished files were removed");
    std::_Exit(static_cast<int>(ExitStatus::error));
  }).detach();
}

}  // namespace crosstown::cli
