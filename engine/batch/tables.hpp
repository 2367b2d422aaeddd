#pragma once

// The files that sum up a sweep.
#include "batch/statistics.hpp"
#include "core/byte_sink.hpp"

namespace crosstown::batch {

/// A row a run.
void write_summary(std::span<const Record> records, ByteSink& file);

/// The page that sets scenarios side by side. It links to audio with this extension, if there is any.
void write_comparison(std::span<const Profile> profiles, std::optional<pipeline::Container> audio,
                      ByteSink& file);

}  // namespace crosstown::batch
