// Makes an interrupted run clean up after itself.
#pragma once

namespace crosstown::cli {

/// Call it before any other thread starts.
void handle_signals();

}  // namespace crosstown::cli
