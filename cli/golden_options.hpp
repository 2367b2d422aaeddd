// What check and accept share.
#pragma once

#include "command.hpp"
#include "pipeline/goldens.hpp"

namespace crosstown::cli {

/// DIR, --case and --jobs, followed by `more`.
std::vector<Option> golden_options(const std::vector<Option>& more);
pipeline::GoldenRequest golden_request(const Arguments& arguments);

/// Prints each case that is not the same, and returns the status for the worst of them.
ExitStatus print_verdicts(const std::vector<analysis::Verdict>& verdicts);

}  // namespace crosstown::cli
