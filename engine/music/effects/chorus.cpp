// Adds a second player, who is a little late and drifts in pitch. The sides drift a quarter of a turn apart.
#include <array>
#include <bit>
#include <cmath>

#include "effects/effect.hpp"

namespace crosstown::effects {

namespace {

class Chorus final : public Effect {
 public:
  explicit Chorus(const Site& site)
      : frames_a_second_(static_cast<double>(site.rate.hertz)),
        size_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(longest_seconds * frames_a_second_)))),
        lines_{std::vector<float>(size_), std::vector<float>(size_)} {}

  void set(std::size_t knob, double value, Frames glide) override { knobs_.set(knob, value, glide); }

  void process(Stereo audio, int frames) override {
    for (int at = 0; at < frames; at += period_frames) {
      if (dsp::peak_of(audio + at, period_frames) > 0) periods_to_ring_ = size_ / period_frames + 1;
      if (has_tail()) play_period(audio + at);
      else advance();
    }
  }

  void skip(int frames) override {
    for (; frames > 0; frames -= period_frames) advance();
  }

  bool has_tail() const override { return periods_to_ring_ > 0; }

  void reset() override {
    for (std::vector<float>& line : lines_) std::ranges::fill(line, 0.0F);
    turns_ = 0;
    periods_to_ring_ = 0;
    is_fresh_ = true;
  }

 private:
  enum Knobs { rate, depth, delay, wet };

  static constexpr double widest_swing_seconds = 0.005;
  static constexpr double longest_seconds = 0.06;
  /// In seconds a second, which is a third of a semitone.
  static constexpr double fastest_drift = 0.02;

  /// How it stands at one instant.
  struct Edge {
    std::array<float, 2> delays;
    float dry;
    float wet;
  };

  // Returns the edge that it has left. The two players are unlike, so their powers add.
  Edge advance() {
    knobs_.advance();
    turns_ += knobs_[rate] * period_frames / frames_a_second_;
    if (turns_ >= 1) turns_ -= 1;
    // A delay that moved quickly would be heard as a swoop.
    const double most = fastest_drift * period_frames / frames_a_second_;
    middle_ = is_fresh_ ? knobs_[delay] : std::clamp<double>(knobs_[delay], middle_ - most, middle_ + most);
    const auto delay_at = [&](double turns) {
      const double triangle = 2 * std::abs(turns - std::floor(turns) - 0.5);
      const double swing = (2 * maths::ease(triangle) - 1) * widest_swing_seconds * knobs_[depth];
      return static_cast<float>((middle_ + swing) * frames_a_second_);
    };
    const float share = knobs_[wet];
    const float level = std::sqrt(share * share + (1 - share) * (1 - share));
    const Edge next{{delay_at(turns_), delay_at(turns_ + 0.25)}, (1 - share) / level, share / level};
    if (std::exchange(is_fresh_, false)) edge_ = next;
    return std::exchange(edge_, next);
  }

  /// On a cubic through the four frames about that place.
  float read(const std::vector<float>& line, int frame, float back) const {
    const auto whole = static_cast<int>(back);
    const float part = back - static_cast<float>(whole);
    const auto at = [&](int further) { return line[(frame - whole - further) & (size_ - 1)]; };
    const float rise = at(1) - at(0);
    const float first = (at(1) - at(-1)) / 2;
    const float bend = first + (at(2) - at(0)) / 2 - 2 * rise;
    return at(0) + part * (first + part * (rise - first - bend + part * bend));
  }

  void play_period(Stereo audio) {
    const Edge from = advance();
    const Ramp dry{0, period_frames, from.dry, edge_.dry};
    const Ramp late{0, period_frames, from.wet, edge_.wet};
    for (std::size_t side = 0; side < lines_.size(); ++side) {
      float* const samples = side == 0 ? audio.left : audio.right;
      const Ramp back{0, period_frames, from.delays[side], edge_.delays[side]};
      std::copy_n(samples, period_frames, &lines_[side][head_]);
      for (int i = 0; i < period_frames; ++i)
        samples[i] = samples[i] * dry[i] + read(lines_[side], head_ + i, back[i]) * late[i];
    }
    head_ = (head_ + period_frames) % size_;
    --periods_to_ring_;
  }

  double frames_a_second_;
  int size_;
  std::array<std::vector<float>, 2> lines_;
  Slides knobs_{chorus.knobs.size()};
  int head_ = 0;
  int periods_to_ring_ = 0;
  double turns_ = 0;
  /// The delay about which it swings, in seconds.
  double middle_ = 0;
  Edge edge_{};
  bool is_fresh_ = true;
};

}  // namespace

const EffectKind chorus{
    "chorus",
    "Adds a second player, who is a little late and drifts in pitch.",
    {{"rate", 0.6, "How often the second player drifts up and down.", {0.01, 10, "hertz"}},
     {"depth", 0.4, "How far. At 1, its delay swings by 5 ms to either side.", any_share},
     {"delay", 0.015, "How late it is.", {0.006, 0.05, "seconds"}},
     {"wet", 0.5, "Its share of what comes out. At 1, it is heard alone.", any_share}},
    make_effect<Chorus>};

}  // namespace crosstown::effects
