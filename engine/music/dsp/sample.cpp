#include "dsp/sample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "dsp/bus.hpp"
#include "dsp/resampler.hpp"
#include "dsp/sinc.hpp"

namespace crosstown::dsp {

namespace {

/// Every second sample, with room to either side. Empty as soon as one that is dropped cannot be put back to
/// within `tolerance`.
std::vector<float> halved(std::span<const float> waveform, float tolerance) {
  constexpr std::size_t at_once = 4 * period_frames;
  std::vector<float> even(waveform.size() / 2 + at_once + 2 * upsampler_reach);
  for (std::size_t i = 0; i < waveform.size(); i += 2) even[upsampler_reach + i / 2] = waveform[i];
  for (std::size_t start = 0; start < waveform.size(); start += at_once) {
    std::array<float, at_once> error{};
    std::copy_n(&waveform[start], std::min(at_once, waveform.size() - start), error.begin());
    std::array<float, at_once> restored{};
    add_upsampled(&even[upsampler_reach + start / 2], restored.data(), at_once);
    add(restored.data(), error.data(), at_once, -1);
    if (peak_of(error.data(), at_once) > tolerance) return {};
  }
  even.resize(waveform.size() / 2 + 2 * upsampler_reach);
  return even;
}

/// Finds how high a sound reaches, by dropping every second sample for as long as they can be put back.
/// In cycles a frame: 0.5, or the half-rate band, or a half or a quarter of that. At no moment is anything
/// above it within 66 dB of the peak. The sound is taken to have silence on both sides.
double bandwidth_of(std::span<const float> waveform) {
  // What is too high is both missed and imaged, which doubles the error.
  constexpr float negligible = 2 * 0.0005F;
  const float peak = peak_of(waveform.data(), static_cast<int>(waveform.size() / 16 * 16));
  double bandwidth = 0.5;
  std::vector<float> half;
  for (const double narrower : {half_rate_band, half_rate_band / 2, half_rate_band / 4}) {
    waveform = half = halved(waveform, negligible * peak);
    if (half.empty()) break;
    bandwidth = narrower;
  }
  return bandwidth;
}

/// They solve c[n-1] + 4 c[n] + c[n+1] = x[n]. Those that are left out are under a float's last bit.
std::vector<float> spline_taps() {
  std::vector<float> taps;
  for (double tap = std::numbers::inv_sqrt3 / 2; taps.size() < 14; tap *= std::numbers::sqrt3 - 2)
    taps.push_back(static_cast<float>(tap));
  return taps;
}

/// A loop has no start or end of its own: the note that plays it fades.
std::vector<float> faded(std::vector<float> values, int start) {
  for (int i = 0; i < gentle_fade_frames; ++i) {
    const float gain = maths::ease(static_cast<float>(i) / gentle_fade_frames);
    values[start + i] *= gain;
    values.rbegin()[i] *= gain;
  }
  return values;
}

}  // namespace

Signal Sample::view_of(std::span<const float> samples) {
  return {{std::ssize(samples)}, [samples](Frames from, std::span<float> wanted) {
            std::copy_n(samples.begin() + from.count, wanted.size(), wanted.begin());
          }};
}

// A loop is unrolled for two margins and played one margin late, so it has room on both sides.
Sample::Sample(const Signal& waveform, SampleRate rate, std::optional<Loop> loop,
               const std::shared_ptr<PageCache>& cache, double bandwidth)
    : length_(loop ? loop->end : waveform.length()),
      rate_(rate),
      end_(position_of(length_)),
      bandwidth_(bandwidth) {
  Signal padded = waveform.part({-margin}, length_ + Frames{loop ? 0 : 2 * margin});
  if (loop) {
    const Frames unrolled{2 * margin};
    const Signal lap(waveform.read(loop->start, std::min(unrolled, loop->end - loop->start)));
    padded = padded.followed_by(lap.repeated_for(unrolled));
    loop_length_ = position_of(loop->end - loop->start);
    end_ += position_of(Frames{margin});
  }
  std::vector<float> whole;
  if (!cache) {
    padded = view_of(whole = padded.whole());
    bandwidth_ = loop ? bandwidth_of(faded(whole, margin)) : bandwidth_of(whole);
  }
  hold(padded.filtered(spline_taps()), cache);
}

void Sample::hold(const Signal& coefficients, const std::shared_ptr<PageCache>& cache) {
  if (!cache) {
    coefficients_ = Coefficients(coefficients.whole());
    return;
  }
  const auto page_at = [](Position place) {
    return page_of(static_cast<std::int32_t>(frame_of(place).count));
  };
  // A period is read from the page of its lowest frame.
  const Pages::Lap lap{page_at(playable(true).from - position_of({margin})), page_at(end_)};
  pages_ = cache->add(coefficients, Frames{margin} + rate_.frames(seconds(0.1)),
                      loops() ? std::optional(lap) : std::nullopt);
}

// Filtering the coefficients is the same as filtering the waveform, and the margins carry a loop across its
// seam.
Sample Sample::low_passed(double pass, double stop) const {
  std::vector<float> taps(static_cast<int>(2.8 / (stop - pass)) + 1);
  for (int tap = 0; tap < std::ssize(taps); ++tap)
    taps[tap] = static_cast<float>(windowed_sinc(tap, (pass + stop) / 2, static_cast<double>(taps.size())));
  Sample copy = *this;
  copy.hold((pages_ ? pages_->signal() : view_of(coefficients_)).filtered(std::move(taps)),
            pages_ ? pages_->cache() : nullptr);
  return copy;
}

}  // namespace crosstown::dsp
