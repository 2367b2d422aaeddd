#include <fmt/format.h>

#include "playtest/watch.hpp"

namespace crosstown::playtest {

namespace {

class SilenceWatch final : public Watch {
 public:
  explicit SilenceWatch(const Watched& music) : music_(music) {}

  void look(std::span<const std::span<float>> tracks) override {
    const Frames now = music_.now();
    if (tracks.empty() ? has_a_voice_to_hear() : !is_quiet(tracks.front())) since_ = now;
    if (now - since_ <= music_.frames(music_.limits.silence) || music_.runtime.summary()) return;
    music_.report(music_.in_section(Fault::silence),
                  fmt::format("nothing is heard for over {:g} s, since {}", in_seconds(music_.limits.silence),
                              reason()),
                  since_);
    since_ = last_frame;
  }

 private:
  static bool is_quiet(std::span<const float> samples) {
    constexpr float seventy_decibels_down = 3.2e-4F;
    return std::ranges::all_of(samples,
                               [](float sample) { return std::abs(sample) < seventy_decibels_down; });
  }

  bool has_a_voice_to_hear() const { return music_.sounding.load(music_.now()) > 0; }

  std::string reason() const {
    const Sounding& sounding = music_.sounding;
    if (sounding.voices().empty()) return "no layer plays";
    const bool are_heard = has_a_voice_to_hear();
    return fmt::format("each layer that plays {}: {}",
                       are_heard ? "makes no sound" : "is muted or turned right down",
                       fmt::join(sounding.layers(music_.now(), are_heard), ", "));
  }

  const Watched& music_;
  Frames since_;
};

}  // namespace

std::unique_ptr<Watch> watch_silence(const Watched& music) { return std::make_unique<SilenceWatch>(music); }

}  // namespace crosstown::playtest
