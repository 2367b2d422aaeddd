#pragma once

// Counts what a real-time thread must never do.

namespace crosstown {

/// The allocations, frees and mutex locks of the calling thread so far.
int blocking_calls();

}  // namespace crosstown
