#pragma once

// The files that sum up a sweep.
#include "batch/statistics.hpp"
#include "core/bytes.hpp"
#include "report/page.hpp"

namespace crosstown::batch {

/// A row a run.
void write_summary(std::span<const Record> records, ByteSink& file);

/// The same rows for a spreadsheet, which would guess a CSV file's encoding and round its long seeds.
void write_workbook(std::span<const Record> records, tools::OutputFile& file);
/// The page that sets scenarios side by side. It links to audio with this extension, if there is any.
void write_comparison(std::span<const Record> records, std::optional<tools::Container> audio,
                      const report::Link& table, ByteSink& file);

}  // namespace crosstown::batch
