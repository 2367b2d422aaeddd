#include "theory/dynamics.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"
#include "core/maths.hpp"
#include "core/names.hpp"

namespace crosstown::theory {

namespace {

constexpr auto dynamic_marks = name_array("ppp", "pp", "p", "mp", "mf", "f", "ff", "fff");
constexpr std::array dynamic_levels{0.35, 0.5, 0.68, 0.85, 1.0, 1.15, 1.3, 1.45};

double next_dynamic(double level, int direction) {
  const std::ptrdiff_t index = std::ranges::find(dynamic_levels, level) - dynamic_levels.begin();
  return dynamic_levels[std::clamp<std::ptrdiff_t>(index + direction, 0, dynamic_levels.size() - 1)];
}

}  // namespace

std::optional<double> dynamic_named(std::string_view word) {
  const auto found = std::ranges::find(dynamic_marks, word);
  return found != dynamic_marks.end() ? std::optional(dynamic_levels[found - dynamic_marks.begin()])
                                      : std::nullopt;
}

// As in a printed score, a hairpin with no dynamic to lead to goes one step.
void Dynamics::arrive(BeatTicks at, std::optional<double> goal) {
  const Point last = points_.back();
  const int direction = std::exchange(direction_, 0);
  if (direction != 0 && at == last.at)
    fail("a hairpin goes before the notes that it covers, as in p < C4:4 f");
  const bool leads_there = goal && (*goal - last.level) * direction > 0;
  if (at == last.at) return;
  points_.push_back({at, leads_there ? *goal : next_dynamic(last.level, direction)});
  loudest_ = std::max({loudest_, last.level, points_.back().level});
}

void Dynamics::mark(BeatTicks at, double level) {
  arrive(at, level);
  points_.push_back({at, level});
}

void Dynamics::hairpin(BeatTicks at, int direction) {
  arrive(at, {});
  direction_ = direction;
  has_hairpins_ = true;
}

void Dynamics::finish(BeatTicks end) { arrive(end, {}); }

void Dynamics::move_by(BeatTicks time) {
  for (Point& point : points_) point.at += time;
}

std::vector<Dynamics::Point>::const_iterator Dynamics::after(BeatTicks place) const {
  return std::ranges::upper_bound(points_, place, {}, &Point::at);
}

double Dynamics::at(BeatTicks place) const {
  const auto next = after(std::max(place, points_.front().at));
  const Point& last = *std::prev(next);
  if (next == points_.end()) return last.level;
  return maths::blend(last.level, next->level, std::max(0.0, ratio(place - last.at, next->at - last.at)));
}

double Dynamics::loudest(BeatTicks from, BeatTicks to) const {
  double most = std::max(at(from), at(to - BeatTicks{1}));
  for (auto point = after(from); point != points_.end() && point->at < to; ++point)
    most = std::max(most, point->level);
  return most;
}

}  // namespace crosstown::theory
