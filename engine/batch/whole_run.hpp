// Tells a run's files from those that a crash or an unfinished copy has left.
#pragma once

#include "pipeline/output_names.hpp"

namespace crosstown::batch {

/// It reads only their headers and ends, so that resuming stays quick.
bool is_whole_run(const pipeline::OutputNames& names, bool has_audio);

}  // namespace crosstown::batch
