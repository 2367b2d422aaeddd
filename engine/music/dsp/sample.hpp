// A mono sound, prepared for the resampler.
//
// It is stored as cubic B-spline coefficients. Four of them make each output frame, at the cost of any
// 4-point interpolator and with far less distortion than one that reads the waveform itself.
// Margins at both ends let a whole control period run without a check for the end or the loop point.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/platform/memory.hpp"
#include "core/time.hpp"
#include "dsp/pages.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

/// A cut into a sound spreads over every band, unless a fade at least this long hides it.
inline constexpr int gentle_fade_frames = 256;

/// `end` is the first frame past the loop.
struct Loop {
  Frames start;
  Frames end;
};

/// A place in a sample, in whole parts of a frame, so that steps add up exactly.
using Position = Count<struct PositionUnit>;
inline constexpr int position_bits = 20;

constexpr Position position_of(Frames frame) { return {frame.count << position_bits}; }
constexpr Frames frame_of(Position position) { return {position.count >> position_bits}; }
constexpr float in_frames(Position distance) {
  return static_cast<float>(distance.count) / (1 << position_bits);
}

class Sample {
 public:
  struct Span {
    Position from;
    Position to;
  };

  Sample(std::span<const float> waveform, SampleRate rate, std::optional<Loop> loop = std::nullopt)
      : Sample(view_of(waveform), rate, loop) {}

  /// With a `cache`, it keeps only its start, and is taken to reach as high as `bandwidth`.
  Sample(const Signal& waveform, SampleRate rate, std::optional<Loop> loop,
         const std::shared_ptr<PageCache>& cache = {}, double bandwidth = 0.5);

  /// Calls `play` with the coefficients for each run of those periods, with a course that counts from them,
  /// and with the run. They are null if they have not been read in time.
  void for_each_run(const Course& course, Periods periods, const auto& play) const {
    if (!pages_) return play(coefficients_.data() + margin, course, periods);
    for (int first = periods.first, end = first; first < periods.end; first = end) {
      const std::int32_t page = page_of(course.first[first]);
      while (end < periods.end && page_of(course.first[end]) == page) ++end;
      Course within = course;
      for (std::int32_t& frame : within.first) frame += margin - page * Pages::page_frames;
      play(pages_->play(page, course.speed[first]), within, Periods{first, end});
    }
  }
  /// Says that a voice will soon play from there. It is real-time safe.
  void expect(Position position, float speed) const {
    if (pages_) pages_->expect(page_of(static_cast<std::int32_t>(frame_of(position).count)), speed);
  }
  /// The same for each voice that plays another version of it.
  void expect_as(const Sample& other) const {
    if (pages_ && other.pages_) pages_->expect_as(*other.pages_);
  }

  Frames length() const { return length_; }
  SampleRate rate() const { return rate_; }
  bool loops() const { return loop_length_ > Position{}; }
  /// As measured, in cycles a frame.
  double bandwidth() const { return bandwidth_; }
  std::int64_t bytes() const {
    return pages_ ? pages_->head_bytes() : std::ssize(coefficients_) * std::int64_t{sizeof(float)};
  }

  /// A copy that keeps what is under `pass`, and loses what is over `stop`, both in cycles a frame.
  Sample low_passed(double pass, double stop) const;

  /// Outside it, a voice has run out or must wrap.
  Span playable(bool backward) const {
    return {backward && loops() ? end_ - loop_length_ : Position{}, end_};
  }

  /// Brings a position that has run off the loop back onto it.
  Position wrap(Position position, bool backward) const {
    if (!loops()) return position;
    while (position >= end_) position -= loop_length_;
    while (position < playable(backward).from) position += loop_length_;
    return position;
  }

 private:
  /// The samples of one scenario leave holes in the heap, which those of the next may not fit.
  struct Coefficients : std::vector<float> {
    Coefficients() = default;
    explicit Coefficients(std::vector<float> values) : vector(std::move(values)) {}
    Coefficients(const Coefficients&) = default;
    Coefficients(Coefficients&&) = default;
    Coefficients& operator=(const Coefficients&) = default;
    Coefficients& operator=(Coefficients&&) = default;
    ~Coefficients() { platform::give_back(std::as_writable_bytes(std::span(data(), size()))); }
  };

  /// The spline filter and the longest low-pass forget an edge within this many frames.
  static constexpr int settling_frames = 384;
  static constexpr int margin = period_frames * max_speed + settling_frames;

  static std::int32_t page_of(std::int32_t frame) { return (frame + margin) / Pages::page_frames; }
  static Signal view_of(std::span<const float> samples);
  void hold(const Signal& coefficients, const std::shared_ptr<PageCache>& cache);

  /// One or the other, from a margin before the waveform.
  Coefficients coefficients_;
  std::shared_ptr<Pages> pages_;
  Frames length_;
  SampleRate rate_;
  Position loop_length_;
  Position end_;
  double bandwidth_ = 0.5;
};

}  // namespace crosstown::dsp
