// Options that several subcommands take.
#pragma once

#include "command.hpp"
#include "goldens/goldens.hpp"
#include "render/render.hpp"
#include "render/session.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::cli {

/// A line for the help that plays whichever city is built in first.
std::string example(std::string_view command, std::string_view flags);

Option scenario_option();
Option duration_option();
Option set_option();

/// SCENARIO, --seed, --duration and --set, followed by `more`.
std::vector<Option> session_options(const std::vector<Option>& more);
tools::SessionRequest session_request(const Arguments& arguments);

Option format_option();
tools::SampleFormat sample_format(const Arguments& arguments);
Option sample_rate_option();
SampleRate sample_rate(const Arguments& arguments);

/// `first`, followed by --format, --threads and --block.
std::vector<Option> with_audio_options(std::vector<Option> first);
/// The same without --format.
std::vector<Option> with_synth_options(std::vector<Option> first);
tools::AudioOptions audio_options(const Arguments& arguments);

std::optional<std::filesystem::path> output_path(const Arguments& arguments,
                                                 const std::string& option = "--output");
std::optional<int> whole_option(const Arguments& arguments, const std::string& name, int low, int high);

std::optional<double> number_option(const Arguments& arguments, const std::string& name, Range range);
int core_count();
/// --jobs, or one a core.
int job_count(const Arguments& arguments);

tools::BarRange parse_bars(const std::string& text);
/// A duration that is not in game weeks.
Micros parse_length(const std::string& text);
void refuse_options(const Arguments& arguments, std::initializer_list<const char*> names,
                    std::string_view when);

// What check and accept share.

/// DIR, --case and --jobs, followed by `more`.
std::vector<Option> golden_options(const std::vector<Option>& more);
tools::GoldenRequest golden_request(const Arguments& arguments);

/// Prints each case that is not the same, and returns the status for the worst of them.
ExitStatus print_verdicts(const std::vector<tools::Verdict>& verdicts);

}  // namespace crosstown::cli
