#include <fmt/format.h>

#include "playtest/watch.hpp"

namespace crosstown::playtest {

namespace {

class LoadWatch final : public Watch {
 public:
  explicit LoadWatch(const Watched& music) : music_(music) {}

  void look(std::span<const std::span<float>> tracks) override {
    look_at_voices();
    if (tracks.empty()) return;
    look_at_limiter();
    look_at_memory();
  }

 private:
  /// The layers that count for most, by some measure of a voice.
  std::string chief_layers(const auto& measure) const {
    constexpr std::size_t most_named = 3;
    std::map<std::string, double> sums;
    for (const Sounding::Voice& voice : music_.sounding.voices()) sums[voice.layer->name] += measure(voice);
    std::vector<std::string> names = mapped(sums, [](const auto& sum) { return sum.first; });
    std::ranges::stable_sort(names, std::greater{}, [&](const std::string& name) { return sums[name]; });
    names.resize(std::min(names.size(), most_named));
    return fmt::format("{}", fmt::join(names, ", "));
  }

  void look_at_voices() {
    const int peak = music_.runtime.performance().voices.peak_voices();
    if (peak <= music_.limits.peak_voices.value_or(peak) || std::exchange(has_broken_voices_, true)) return;
    const auto count = [](const Sounding::Voice& voice) { return voice.note ? 1 : 0; };
    music_.report({Fault::voices},
                  fmt::format("{} notes sound at once, over the limit of {} (most: {})", peak,
                              *music_.limits.peak_voices, chief_layers(count)),
                  music_.now());
  }

  void look_at_limiter() const {
    const double decibels = music_.runtime.renderer().synth().take_limiting();
    if (decibels <= music_.limits.overload) return;
    const auto level = [this](const Sounding::Voice& voice) {
      return voice.gain * music_.sounding.gain_of(*voice.layer, music_.now());
    };
    music_.report(
        music_.in_section(Fault::overload),
        fmt::format("the limiter turns the mix down by {:.1f} dB, over the limit of {:g} dB (loudest: {})",
                    decibels, music_.limits.overload, chief_layers(level)),
        music_.now());
  }

  void look_at_memory() {
    const std::optional<double> limit = music_.limits.memory_megabytes;
    const synth::Sampler& sampler = music_.runtime.renderer().sampler();
    if (!limit || synth::in_megabytes(sampler.bytes()) <= *limit || std::exchange(has_broken_memory_, true))
      return;
    const synth::SampleMemory memory = sampler.memory();
    music_.report({Fault::memory},
                  fmt::format("the samples take {:.2f} MB, over the limit of {:g} MB (most: {})",
                              synth::in_megabytes(memory.bytes), *limit, memory.largest_uses()),
                  music_.now());
  }

  const Watched& music_;
  bool has_broken_voices_ = false;
  bool has_broken_memory_ = false;
};

}  // namespace

std::unique_ptr<Watch> watch_load(const Watched& music) { return std::make_unique<LoadWatch>(music); }

}  // namespace crosstown::playtest
