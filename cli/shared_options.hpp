// Options that several subcommands take.
#pragma once

#include "command.hpp"
#include "pipeline/play.hpp"
#include "pipeline/recorder.hpp"

namespace crosstown::cli {

/// SCENARIO, --seed, --duration and --set, followed by `more`.
std::vector<Option> play_options(const std::vector<Option>& more);
pipeline::PlayRequest play_request(const Arguments& arguments);

/// `first`, followed by --format, --threads and --block.
std::vector<Option> with_audio_options(std::vector<Option> first);
pipeline::AudioOptions audio_options(const Arguments& arguments);

std::optional<std::filesystem::path> output_path(const Arguments& arguments);
std::optional<int> whole_option(const Arguments& arguments, const std::string& name, int low, int high);

}  // namespace crosstown::cli
