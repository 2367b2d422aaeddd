#include "shared_options.hpp"

#include <thread>

#include "console.hpp"
#include "core/numbers.hpp"
#include "scenario/built_in.hpp"

namespace crosstown::cli {

std::string example(std::string_view command, std::string_view flags) {
  return fmt::format("{} {} {}", command, scenario::built_ins().front().name, flags);
}

Option scenario_option() {
  return {"SCENARIO", "NAME|FILE", "A built-in name (see crosstown list) or a YAML file", false, true};
}

Option duration_option() {
  return {"--duration", "D",
          "90, 90s, 2.5m, 1:30, 1h, 32bars, or 2w for game weeks. Default: until game over"};
}

Option set_option() { return {"--set", "KEY=VALUE", "Override one scenario key; may be repeated", true}; }

std::vector<Option> session_options(const std::vector<Option>& more) {
  std::vector<Option> options{
      scenario_option(),
      {"--seed", "N", "Any whole number from 0; the same seed gives the same game and music"},
      duration_option(),
      set_option()};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

tools::SessionRequest session_request(const Arguments& arguments) {
  return {*arguments.text("SCENARIO"), arguments.all("--set"), arguments.get("--seed", parse_seed),
          arguments.get("--duration", events::parse_duration)};
}

Option format_option() { return {"--format", "F", "pcm16, pcm24 (the default) or float; for WAV and FLAC"}; }

tools::SampleFormat sample_format(const Arguments& arguments) {
  return arguments.get("--format", parse_enum<tools::SampleFormat>).value_or(tools::AudioOptions{}.format);
}

Option sample_rate_option() { return {"--sample-rate", "HZ", "44100, 48000 (the default) or 96000"}; }

SampleRate sample_rate(const Arguments& arguments) {
  const auto parse = [](const std::string& text) {
    const double number = parse_number(text.substr(0, text.find_first_of("kKhH")), 0, 1e9);
    const SampleRate rate{nearest_whole(number < 1000 ? number * 1000 : number)};
    if (!rate.is_supported()) fail("expected 44100, 48000 or 96000, not {}", in_quotes(text));
    return rate;
  };
  return arguments.get("--sample-rate", parse).value_or(SampleRate{});
}

std::vector<Option> with_audio_options(std::vector<Option> first) {
  first.push_back(format_option());
  return with_synth_options(std::move(first));
}

std::vector<Option> with_synth_options(std::vector<Option> first) {
  first.insert(first.end(),
               {{"--threads", "N",
                 "Threads for the synth; the audio is the same. Default: one a core for render, or else 1"},
                {"--block", "N", "Frames rendered at a time (default 4096); the audio is the same"}});
  return first;
}

tools::AudioOptions audio_options(const Arguments& arguments) {
  tools::AudioOptions options;
  if (arguments.knows("--format")) options.format = sample_format(arguments);
  options.threads = whole_option(arguments, "--threads", 1, 1024).value_or(options.threads);
  if (const auto block = whole_option(arguments, "--block", 1, 1 << 20)) options.block = {*block};
  return options;
}

std::optional<std::filesystem::path> output_path(const Arguments& arguments, const std::string& option) {
  return arguments.get(option, [](const std::string& name) {
    if (name.empty()) fail("the name is empty");
    return std::filesystem::path(name);
  });
}

std::optional<int> whole_option(const Arguments& arguments, const std::string& name, int low, int high) {
  return arguments.get(name, [&](const std::string& text) { return parse_whole(text, low, high); });
}

std::optional<double> number_option(const Arguments& arguments, const std::string& name, Range range) {
  return arguments.get(name,
                       [&](const std::string& text) { return parse_number(text, range.low, range.high); });
}

int core_count() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

int job_count(const Arguments& arguments) {
  return whole_option(arguments, "--jobs", 1, 1024).value_or(core_count());
}

tools::BarRange parse_bars(const std::string& text) {
  const auto [first, last] = ends_of(text);
  tools::BarRange bars;
  if (!first.empty()) bars.first = parse_whole(first, 1, limits::song_bars);
  if (!last.empty()) bars.last = parse_whole(last, 1, limits::song_bars);
  if (first.empty() && last.empty()) fail("give bars such as 9..16");
  if (bars.last && *bars.last < bars.first) fail("bar {} comes before bar {}", *bars.last, bars.first);
  return bars;
}

Micros parse_length(const std::string& text) {
  const events::Duration duration = events::parse_duration(text);
  if (duration.weeks) fail("there are no game weeks here; give a time such as 10s");
  if (duration.bars) fail("there are no bars here; give a time such as 10s");
  return duration.time;
}

void refuse_options(const Arguments& arguments, std::initializer_list<const char*> names,
                    std::string_view when) {
  for (const char* name : names) {
    if (arguments.has(name)) fail("{} has no meaning {}", name, when);
  }
}

std::vector<Option> golden_options(const std::vector<Option>& more) {
  std::vector<Option> options{
      {"DIR", "FOLDER", "Holds a folder a case, each with a case.yaml. Default: golden"},
      {"--case", "NAME", "Only this case; may be repeated", true},
      {"--jobs", "N", "Cases run at once. Default: one a core"}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

tools::GoldenRequest golden_request(const Arguments& arguments) {
  tools::GoldenRequest request{.cases = arguments.all("--case")};
  request.folder = output_path(arguments, "DIR").value_or(request.folder);
  request.jobs = job_count(arguments);
  return request;
}

ExitStatus print_verdicts(const std::vector<tools::Verdict>& verdicts) {
  using Kind = tools::Verdict::Kind;
  for (const tools::Verdict& verdict : verdicts) {
    if (verdict.kind == Kind::error) print_error(fmt::format("{}: {}", verdict.name, verdict.headline));
    if (verdict.is_failure()) fmt::print("{}, {}\n", verdict.name, verdict.headline);
    for (const std::string& line : verdict.details) fmt::print("    {}\n", line);
  }
  const Kind worst = std::ranges::max(verdicts, {}, &tools::Verdict::kind).kind;
  return worst == Kind::error ? ExitStatus::error
                              : (worst == Kind::same ? ExitStatus::fine : ExitStatus::finding);
}

}  // namespace crosstown::cli
