// Messages and progress, on standard error. Results go to standard output.
#pragma once

#include <atomic>
#include <string_view>

#include "render/session.hpp"

namespace crosstown::cli {

/// Any thread may call these.
void print_error(const std::string& one_a_line);
void print_warning(std::string_view message);
void print_script_line(std::string_view line);
Messages console_messages();
void clear_progress();
/// If standard error is a terminal.
void show_runs_done(std::size_t done, std::size_t total);

/// Prints warnings, and draws a progress bar if standard error is a terminal.
tools::Observer console_observer();

// Makes an interrupted run clean up after itself.

/// Call it before any other thread starts.
void handle_signals();
/// For a command that stops by itself: the first interruption only sets this flag, and a second ends the run.
const std::atomic<bool>& catch_first_interruption();

}  // namespace crosstown::cli
