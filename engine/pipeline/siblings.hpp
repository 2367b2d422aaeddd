// Keeps the files that belong together, such as a render's audio, logs and page, from contradicting each
// other in silence.
#pragma once

#include <span>

#include "core/error.hpp"
#include "pipeline/output_file.hpp"
#include "report/page.hpp"

namespace crosstown::pipeline {

/// Commits `files`. If that changes any of `family`, those that an earlier run left are named in a warning,
/// and a page among them is made to say that it is out of date. None is removed.
void commit_among(std::span<OutputFile* const> files, std::span<const std::filesystem::path> family,
                  const Warn& warn);

/// How a page in the same folder names a finished file, and knows it again.
report::Link page_link_to(const OutputFile& file);

}  // namespace crosstown::pipeline
