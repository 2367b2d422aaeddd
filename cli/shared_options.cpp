#include "shared_options.hpp"

#include "core/numbers.hpp"

namespace crosstown::cli {

std::vector<Option> play_options(const std::vector<Option>& more) {
  std::vector<Option> options{
      {"SCENARIO", "NAME|FILE", "A built-in name (see crosstown list) or a YAML file", false, true},
      {"--seed", "N", "Any whole number from 0; the same seed gives the same game and music"},
      {"--duration", "D", "90, 90s, 2.5m, 1:30, 1h, or 2w for game weeks. Default: until game over"},
      {"--set", "KEY=VALUE", "Override one scenario key; may be repeated", true}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

pipeline::PlayRequest play_request(const Arguments& arguments) {
  return {*arguments.text("SCENARIO"), arguments.all("--set"), arguments.get("--seed", parse_seed),
          arguments.get("--duration", events::parse_duration)};
}

std::vector<Option> with_audio_options(std::vector<Option> first) {
  first.insert(first.end(),
               {{"--format", "F", "pcm16, pcm24 (the default) or float"},
                {"--threads", "N", "Threads for the synth (default 1); the audio is the same"},
                {"--block", "N", "Frames rendered at a time (default 4096); the audio is the same"}});
  return first;
}

pipeline::AudioOptions audio_options(const Arguments& arguments) {
  pipeline::AudioOptions options;
  options.format = arguments.get("--format", parse_enum<pipeline::SampleFormat>).value_or(options.format);
  options.threads = whole_option(arguments, "--threads", 1, 1024).value_or(options.threads);
  if (const auto block = whole_option(arguments, "--block", 1, 1 << 20)) options.block = {*block};
  return options;
}

std::optional<std::filesystem::path> output_path(const Arguments& arguments) {
  return arguments.get("--output", [](const std::string& name) {
    if (name.empty()) fail("the name is empty");
    return std::filesystem::path(name);
  });
}

std::optional<int> whole_option(const Arguments& arguments, const std::string& name, int low, int high) {
  return arguments.get(name, [&](const std::string& text) { return parse_whole(text, low, high); });
}

}  // namespace crosstown::cli
