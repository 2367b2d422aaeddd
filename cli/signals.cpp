#include "signals.hpp"

#include <csignal>
#include <thread>

#include "command.hpp"
#include "console.hpp"
#include "pipeline/output_file.hpp"

namespace crosstown::cli {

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
    pipeline::OutputFile::abandon_all();
    print_error("interrupted; unfinished files were removed");
    std::_Exit(static_cast<int>(ExitStatus::error));
  }).detach();
}

}  // namespace crosstown::cli
