#include "render/extent.hpp"

#include "core/numbers.hpp"
#include "render/highlight.hpp"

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

Extent extent_asked_for(const RenderRequest& request, const std::optional<Survey>& survey) {
  if (request.highlight) {
    const Highlight highlight = find_highlight(*survey, *request.highlight);
    Extent extent = extent_of_bars(highlight.bars, request.is_loop, *survey);
    extent.account += " " + highlight.reason;
    return extent;
  }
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
