#include <cstdio>
#include <iostream>

#include "command.hpp"
#include "conductor/conductor.hpp"
#include "console.hpp"
#include "core/platform/process.hpp"

int main(int count, char** words) {
  using namespace crosstown::cli;
  try {
    crosstown::platform::prepare_standard_streams();
    crosstown::conductor::add_extensions();
    handle_signals();
    std::ios::sync_with_stdio(false);  // Otherwise a piped log is read a byte at a time.
    const ExitStatus status =
        parse_and_run({render_command(), play_command(), simulate_command(), import_command(), list_command(),
                       new_command(), show_command(), schema_command(), pack_command(), lint_command(),
                       explore_command(), batch_command(), audition_command(), check_command(),
                       accept_command(), diff_command(), bench_command(), radar_command(), serve_command()},
                      crosstown::platform::arguments(count, words));
    if (std::fflush(stdout) != 0)
      crosstown::fail("cannot write standard output: {}", crosstown::system_reason());
    return static_cast<int>(status);
  } catch (const std::exception& fault) {
    print_error(fault.what());
    return static_cast<int>(ExitStatus::error);
  }
}
