// The radar log: the chart, and then the play. docs/programming/radar.md describes each line.
#pragma once

#include "core/bytes.hpp"
#include "radar/run.hpp"

namespace crosstown::radar {

void write_log(const std::string& title, const Chart& chart, const Run& run, SampleRate rate, ByteSink& sink);

}  // namespace crosstown::radar
