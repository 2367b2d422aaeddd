#include "diff/audio_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "files/inputs.hpp"
#include "files/loudness_meter.hpp"
#include "instruments/audio_reader.hpp"

namespace crosstown::tools {
namespace {

namespace fs = std::filesystem;
using instruments::AudioReader;
using Samples = std::vector<double>;

constexpr Frames diff_block{1 << 14};

class AudioComparer {
 public:
  AudioComparer(fs::path a, fs::path b, double tolerance, const Warn& warn)
      : a_(std::move(a)), b_(std::move(b)), tolerance_(tolerance), warn_(warn) {}

  AudioDifference compare() {
    const AudioReader a(inputs(), a_);
    const AudioReader b(inputs(), b_);
    if (a.channels() != b.channels() || a.rate().hertz != b.rate().hertz)
      return {false, fmt::format("{} channels at {} Hz, was {} at {}", b.channels(), b.rate().hertz,
                                 a.channels(), a.rate().hertz)};
    channels_ = a.channels();
    result_.rate = a.rate();
    rounding_ = 2 * (a.step() + b.step());
    measure();
    result_.is_same = !result_.first && result_.length_a == result_.length_b;
    if (!result_.is_same) explain();
    return result_;
  }

 private:
  /// Calls `visit` with a block of each file, until both have ended or it returns false. B is taken as this
  /// much later.
  bool walk(Frames offset, const Warn& warn, auto visit) const {
    AudioReader a(inputs(), a_, warn);
    AudioReader b(inputs(), b_, warn);
    (offset > Frames{} ? b : a).read({std::abs(offset.count)});
    for (;;) {
      Samples from_a = a.read(diff_block);
      Samples from_b = b.read(diff_block);
      if (from_a.empty() && from_b.empty()) return true;
      if (!visit(from_a, from_b)) return false;
    }
  }

  void measure() {
    LoudnessMeter meter_a(channels_, result_.rate);
    LoudnessMeter meter_b(channels_, result_.rate);
    double peak = 0;
    double energy = 0;
    std::int64_t done = 0;
    walk({}, warn_, [&](Samples& a, Samples& b) {
      meter_a.add(std::vector<float>(a.begin(), a.end()));
      meter_b.add(std::vector<float>(b.begin(), b.end()));
      result_.length_a += Frames{std::ssize(a) / channels_};
      result_.length_b += Frames{std::ssize(b) / channels_};
      a.resize(std::max(a.size(), b.size()));
      b.resize(a.size());
      for (std::size_t i = 0; i < a.size(); ++i, ++done) {
        const double residual = std::abs(b[i] - a[i]);
        if (residual > tolerance_ && !result_.first) result_.first = Frames{done / channels_};
        peak = std::max(peak, residual);
        energy += residual * residual;
        energy_a_ += a[i] * a[i];
        product_ += a[i] * b[i];
      }
      return true;
    });
    if (peak > 0) result_.peak_residual_dbfs = maths::gain_to_decibels(peak);
    if (energy > 0)
      result_.rms_residual_dbfs = maths::gain_to_decibels(std::sqrt(energy / static_cast<double>(done)));
    if (meter_a.lufs() && meter_b.lufs()) result_.loudness_change_lu = *meter_b.lufs() - *meter_a.lufs();
  }

  void explain() {
    result_.only_length = !result_.first || *result_.first >= std::min(result_.length_a, result_.length_b);
    if (result_.only_length) return;
    const double gain = energy_a_ > 0 ? product_ / energy_a_ : 0;
    const bool has_gain = gain > 0 && std::abs(gain - 1) > 1e-4 && result_.length_a == result_.length_b;
    if (has_gain && matches({}, gain)) {
      result_.only_gain_db = maths::gain_to_decibels(gain);
      return;
    }
    for (const Frames offset : likely_offsets()) {
      if (!matches(offset, 1)) continue;
      result_.only_offset = offset;
      return;
    }
  }

  /// Whether B is A at this gain and offset, wherever both have audio, but for the rounding of their samples.
  bool matches(Frames offset, double gain) const {
    const double slack = std::max(tolerance_, rounding_ * std::max(1.0, gain));
    return walk(offset, ignore_warning, [&](const Samples& a, const Samples& b) {
      for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        if (std::abs(b[i] - gain * a[i]) > slack) return false;
      }
      return true;
    });
  }

  // The loudest moment near the start of one file is looked for in the other. A mismatch shows within a few
  // samples, so the search is quick. Either file may be the one that was trimmed.
  std::vector<Frames> likely_offsets() const {
    constexpr std::ptrdiff_t most_samples = 1 << 22;
    constexpr std::size_t most_tries = 4;
    const Frames start{most_samples / channels_};
    const Samples a = AudioReader(inputs(), a_).read(start);
    const Samples b = AudioReader(inputs(), b_).read(start);
    std::vector<Frames> offsets = places_of_peak(a, b);
    for (const Frames back : places_of_peak(b, a)) offsets.push_back(Frames{} - back);
    std::ranges::sort(offsets, {}, [](Frames offset) { return std::pair(std::abs(offset.count), offset); });
    offsets.resize(std::min(offsets.size(), most_tries));
    return offsets;
  }

  std::vector<Frames> places_of_peak(const Samples& source, const Samples& other) const {
    if (source.empty()) return {};
    const auto peak =
        std::ranges::max_element(source, {}, [](double value) { return std::abs(value); }) - source.begin();
    const std::ptrdiff_t length = std::min<std::ptrdiff_t>(64, std::ssize(source) - peak);
    const auto is_near = [slack = std::max(tolerance_, rounding_)](double x, double y) {
      return std::abs(x - y) <= slack;
    };
    std::vector<Frames> places;
    for (std::ptrdiff_t at = peak % channels_; at + length <= std::ssize(other) && !is_near(source[peak], 0);
         at += channels_) {
      if (at != peak && std::equal(&source[peak], &source[peak] + length, &other[at], is_near))
        places.push_back({(at - peak) / channels_});
    }
    return places;
  }

  fs::path a_;
  fs::path b_;
  double tolerance_;
  const Warn& warn_;
  int channels_ = 0;
  double rounding_ = 0;
  double energy_a_ = 0;
  double product_ = 0;
  AudioDifference result_;
};

}  // namespace

std::vector<std::string> AudioDifference::lines() const {
  const auto span_text = [&](Frames frames) {
    return fmt::format("{} frames ({:.3f} s)", std::abs(frames.count),
                       std::abs(in_seconds(rate.time(frames))));
  };
  if (format_change) return {"audio: the format differs: " + *format_change};
  if (is_same)
    return {peak_residual_dbfs
                ? fmt::format("audio: within the tolerance, with a peak residual of {:.1f} dBFS",
                              *peak_residual_dbfs)
                : "audio: identical"};
  std::vector<std::string> text;
  if (only_gain_db) text.push_back(fmt::format("audio: only the gain differs, by {:+.2f} dB", *only_gain_db));
  if (only_offset)
    text.push_back(fmt::format("audio: only a time offset: B is {} {}", span_text(*only_offset),
                               *only_offset > Frames{} ? "later" : "earlier"));
  if (length_a != length_b) {
    text.push_back(fmt::format("audio: {}B is {} {}", only_length ? "only the length differs: " : "",
                               span_text(length_b - length_a), length_b > length_a ? "longer" : "shorter"));
  }
  if (first) {
    text.push_back(
        fmt::format("audio: first differs at {:.3f} s (frame {}); the residual peaks at {:.1f} dBFS, with an "
                    "RMS of {:.1f} dBFS",
                    in_seconds(rate.time(*first)), first->count, *peak_residual_dbfs,
                    rms_residual_dbfs.value_or(*peak_residual_dbfs)));
  }
  if (loudness_change_lu)
    text.push_back(fmt::format("audio: loudness changes by {:+.2f} LU", *loudness_change_lu));
  return text;
}

AudioDifference compare_audio(const fs::path& a, const fs::path& b, std::optional<double> tolerance_dbfs,
                              const Warn& warn) {
  return AudioComparer(a, b, tolerance_dbfs ? maths::decibels_to_gain(*tolerance_dbfs) : 0, warn).compare();
}

}  // namespace crosstown::tools
