#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <atomic>
#include <sstream>

#include "command.hpp"
#include "core/numbers.hpp"
#include "core/platform/console.hpp"
#include "core/platform/process.hpp"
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

void print_error(const std::string& one_a_line) {
  std::istringstream lines(one_a_line);
  for (std::string line; std::getline(lines, line);) print(spdlog::level::err, line);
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
  if (!platform::errors_go_to_a_terminal()) return;
  bar_is_showing = true;
  fmt::print(stderr, "{}{} {} of {} runs", erase_line, bar_text(done, total), done, total);
}

tools::Observer console_observer() {
  tools::Observer observer{console_messages()};
  if (!platform::errors_go_to_a_terminal()) return observer;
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

void handle_signals() {
  platform::on_interruption([] {
    if (!was_interrupted.exchange(true) && stops_by_itself) return;
    tools::OutputFile::abandon_all();
    print_error("interrupted; unfinished files were removed");
    std::_Exit(static_cast<int>(ExitStatus::error));
  });
}

}  // namespace crosstown::cli
