// Courses that have been planned, and are mixed a few at a time in the same order. Planning a voice is one
// long chain of steps, and its sample is seldom in the cache; this lets both waits overlap with those of its
// neighbours.
#pragma once

#include <algorithm>
#include <array>

#include "dsp/resampler.hpp"

namespace crosstown::dsp {

class CourseQueue {
 public:
  /// For the caller to fill, and then to `add`.
  Course& next() { return entries_[count_].course; }

  void add(const float* coefficients, Stride stride, Stereo bus) {
    constexpr int line_frames = 16;
    constexpr int most_lines = 24;
    Entry& entry = entries_[count_];
    entry.coefficients = coefficients;
    entry.stride = stride;
    entry.bus = bus;
    const int first = entry.course.first[0];
    const int lines =
        std::min(most_lines, (entry.course.first[entry.course.periods - 1] - first) / line_frames + 5);
    for (int line = 0; line < lines; ++line) __builtin_prefetch(coefficients + first + line * line_frames);
    if (++count_ == entries_.size()) flush();
  }

  /// Before anything else is added to their buses.
  void flush() {
    for (std::size_t index = 0; index < count_; ++index) {
      const Entry& entry = entries_[index];
      mix_course(entry.coefficients, entry.course, entry.stride, entry.bus);
    }
    count_ = 0;
  }

 private:
  struct Entry {
    Course course;
    const float* coefficients;
    Stride stride;
    Stereo bus;
  };

  std::array<Entry, 8> entries_{};
  std::size_t count_ = 0;
};

}  // namespace crosstown::dsp
