#include "render/extent.hpp"

#include <array>
#include <map>

#include "core/numbers.hpp"

namespace crosstown::tools {

namespace {

Extent extent_of_bars(BarRange bars, bool is_loop, const Survey& survey) {
  const Timeline& timeline = survey.timeline;
  if (survey.length) {
    // A loop stops short of the ending, which would not lead back to its start.
    const std::int64_t final_bar = is_loop
                                       ? std::ssize(survey.bars)
                                       : timeline.bar_at(timeline.tick_at(*survey.length - Frames{1})).number;
    if (final_bar == 0) fail("--loop: the music is shorter than one bar");
    bars.last = bars.last.value_or(final_bar);
    if (std::max(bars.first, *bars.last) > final_bar)
      fail("--bars: bar {} is past the end of the music, whose last {} is {}",
           std::max(bars.first, *bars.last), is_loop ? "whole bar" : "bar", final_bar);
  }
  const Frames from = survey.start_of(bars.first);
  const Frames to = survey.start_of(*bars.last + 1);
  return {
      from, to, true,
      fmt::format("{} {}..{}, from {} to {}.", is_loop ? "A loop of bars" : "Bars", bars.first, *bars.last,
                  clock_text(timeline.rate().time(from)), clock_text(timeline.rate().time(to)))};
}

/// Fullness is layers a bar and notes a second. Variety is how many instruments and chords there are.
using Merits = std::array<double, 4>;

struct Passage {
  BarRange bars;
  Merits merits;
};

/// The totals of a run of bars that moves through the piece.
class RunningTotals {
 public:
  void add(const BarContents& bar, int times) {
    bars_ += times;
    notes_ += times * bar.notes;
    layers_ += times * std::ssize(bar.layers);
    tally(instruments_, bar.instruments, times);
    tally(chords_, bar.chords, times);
  }

  Merits merits(Micros length) const {
    return {static_cast<double>(layers_) / static_cast<double>(bars_),
            static_cast<double>(notes_) / in_seconds(length), static_cast<double>(instruments_.size()),
            static_cast<double>(chords_.size())};
  }

 private:
  static void tally(std::map<std::string, int>& counts, const std::set<std::string>& names, int times) {
    for (const std::string& name : names) {
      counts[name] += times;
      if (counts[name] == 0) counts.erase(name);
    }
  }

  std::int64_t bars_ = 0;
  std::int64_t notes_ = 0;
  std::int64_t layers_ = 0;
  std::map<std::string, int> instruments_;
  std::map<std::string, int> chords_;
};

std::int64_t last_bar_from(std::int64_t first, const Survey& survey, const events::Duration& length) {
  if (length.bars) return first + *length.bars - 1;
  const Timeline& timeline = survey.timeline;
  const BeatTicks end = timeline.tick_at(survey.start_of(first) + timeline.rate().frames(length.time));
  const Bar bar = timeline.bar_at(end);
  return std::max(first, end - bar.start < bar.end() - end ? bar.number - 1 : bar.number);
}

std::vector<Passage> passages_of(const Survey& survey, const events::Duration& length) {
  std::vector<Passage> passages;
  RunningTotals totals;
  std::int64_t counted = 0;
  for (std::int64_t first = 1;; ++first) {
    const std::int64_t last = last_bar_from(first, survey, length);
    if (last > std::ssize(survey.bars)) return passages;
    while (counted < last) totals.add(survey.bars[counted++], 1);
    passages.push_back(
        {{first, last},
         totals.merits(survey.timeline.rate().time(survey.start_of(last + 1) - survey.start_of(first)))});
    totals.add(survey.bars[first - 1], -1);
  }
}

/// The whole bars that come nearest to `length`. Of equal passages, the earliest wins.
/// Each merit counts as a share of the most that any passage has, so that all four weigh the same.
Extent extent_of_highlight(const events::Duration& length, bool is_loop, const Survey& survey) {
  const std::vector<Passage> passages = passages_of(survey, length);
  if (passages.empty())
    fail("--highlight: {} is longer than the music, which has {} whole bars in {}", length.text(),
         survey.bars.size(),
         clock_text(survey.timeline.rate().time(survey.start_of(std::ssize(survey.bars) + 1))));
  Merits most{};
  Merits usual{};
  for (const Passage& passage : passages) {
    for (std::size_t kind = 0; kind < most.size(); ++kind) {
      most[kind] = std::max(most[kind], passage.merits[kind]);
      usual[kind] += passage.merits[kind] / static_cast<double>(passages.size());
    }
  }
  const Passage best = std::ranges::max(passages, {}, [&](const Passage& passage) {
    double worth = 0;
    for (std::size_t kind = 0; kind < most.size(); ++kind)
      worth += most[kind] > 0 ? passage.merits[kind] / most[kind] : 0;
    return worth;
  });
  Extent extent = extent_of_bars(best.bars, is_loop, survey);
  extent.account += fmt::format(
      " Chosen as the fullest and most varied of {} passages: {:.1f} layers a bar (the average is "
      "{:.1f}), {:.1f} notes a second ({:.1f}), {} instruments ({:.1f}) and {} chords ({:.1f}).",
      passages.size(), best.merits[0], usual[0], best.merits[1], usual[1], best.merits[2], usual[2],
      best.merits[3], usual[3]);
  return extent;
}

Extent extent_asked_for(const RenderRequest& request, const std::optional<Survey>& survey) {
  if (request.highlight) return extent_of_highlight(*request.highlight, request.is_loop, *survey);
  if (request.bars || request.is_loop)
    return extent_of_bars(request.bars.value_or(BarRange{}), request.is_loop, *survey);
  return {request.rate.frames(request.from.value_or(Micros{})),
          request.to ? std::optional(request.rate.frames(*request.to)) : std::nullopt,
          request.from || request.to};
}

}  // namespace

Extent extent_of(const RenderRequest& request, const std::optional<Survey>& survey) {
  Extent extent = extent_asked_for(request, survey);
  if (survey && survey->length && !request.is_loop) {
    if (extent.from >= *survey->length) refuse_start_after(request.rate.time(*survey->length));
    extent.to = std::min(extent.to.value_or(*survey->length), *survey->length);
  }
  if (request.fade && request.rate.frames(*request.fade) * 2 > *extent.to - extent.from)
    fail("--fade: {} s at each end is more than the {:.2f} s of audio", in_seconds(*request.fade),
         in_seconds(request.rate.time(*extent.to - extent.from)));
  return extent;
}

void refuse_start_after(Micros end_of_music) {
  fail("--from is past the end of the music, at {}", clock_text(end_of_music));
}

}  // namespace crosstown::tools
