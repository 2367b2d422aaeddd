// Sections flutter when the music goes to and fro between two of them, although the game has hardly moved.
#include <fmt/format.h>

#include "playtest/watch.hpp"

namespace crosstown::playtest {

namespace {

class FlutterWatch final : public Watch {
 public:
  explicit FlutterWatch(const Watched& music) : music_(music) {}

  void play(const score::Cue& cue) override {
    match(
        cue.what, [&](const score::SectionChange& change) { follow(change, cue.frame); },
        [&](const score::SignalHeard& /*signal*/) { has_heard_a_signal_ = true; },
        [&](const score::ScenarioChange& /*change*/) { stays_.clear(); });
  }

  void look(std::span<const std::span<float>> /*tracks*/) override { widen_spans(); }

 private:
  struct Stay {
    std::string section;
    Frames start;
    /// Of each parameter since then. It is empty for a stay that the game or the form had asked for.
    std::vector<Interval> spans;
  };

  const composer::LiveSettings& keys() const { return music_.runtime.performance().keys; }

  void follow(const score::SectionChange& change, Frames at) {
    using Cause = score::SectionCause;
    if (change.cause == Cause::transition || (!stays_.empty() && stays_.back().section == change.name))
      return;
    const bool is_unasked = change.cause == Cause::condition || change.cause == Cause::resumed ||
                            (change.cause == Cause::script && !has_heard_a_signal_);
    has_heard_a_signal_ = false;
    if (!is_unasked) stays_.clear();
    if (stays_.size() == 4) stays_.erase(stays_.begin());
    stays_.push_back({change.name, at});
    if (is_unasked) stays_.back().spans.assign(keys().composition().parameters.rows.size(), {1e18, -1e18});
    widen_spans();
    if (stays_.size() == 4 && goes_to_and_fro()) judge();
  }

  void widen_spans() {
    for (Stay& stay : stays_) {
      for (std::size_t index = 0; index < stay.spans.size(); ++index) {
        const double value = keys().parameters()[index];
        stay.spans[index] = {std::min(stay.spans[index].low, value), std::max(stay.spans[index].high, value)};
      }
    }
  }

  bool goes_to_and_fro() const {
    const auto is_short = [this](std::size_t stay) {
      return music_.bar_at(stays_[stay + 1].start) - music_.bar_at(stays_[stay].start) <
             music_.limits.shortest_stay;
    };
    return stays_[0].section == stays_[2].section && stays_[1].section == stays_[3].section && is_short(1) &&
           is_short(2);
  }

  /// The game's own, and any other that a section listens to.
  bool has_a_say(std::size_t parameter) const {
    const auto listens = [&](const composer::Section& section) {
      return std::ranges::count(section.when.terms, parameter, &composer::Condition::Term::parameter) > 0 &&
             (section.name == stays_[0].section || section.name == stays_[1].section);
    };
    return keys().composition().parameters.rows[parameter].source == nullptr ||
           std::ranges::any_of(keys().composition().sections, listens);
  }

  void judge() const {
    constexpr double small_share = 0.1;
    std::vector<std::string> wobbles;
    for (std::size_t index = 0; index < stays_[1].spans.size(); ++index) {
      const Interval span = stays_[1].spans[index];
      const composer::Parameter& row = keys().composition().parameters.rows[index];
      if (!has_a_say(index) || span.low == span.high) continue;
      if (span.high - span.low > (row.range.high - row.range.low) * small_share) return;
      wobbles.push_back(
          fmt::format("{} only moves between {:.3g} and {:.3g}", row.name, span.low, span.high));
    }
    const std::string& first = stays_[0].section;
    const std::string& second = stays_[1].section;
    const std::string why = wobbles.empty() ? "nothing has moved"
                                            : fmt::format("{}; an until or an at_least would hold it",
                                                          fmt::join(wobbles, " and "));
    music_.report(
        {Fault::flutter, {std::min(first, second), std::max(first, second)}},
        fmt::format("the music goes from {} to {}, back and there again, while {}", first, second, why),
        stays_[1].start);
  }

  const Watched& music_;
  /// The last four.
  std::vector<Stay> stays_;
  bool has_heard_a_signal_ = false;
};

}  // namespace

std::unique_ptr<Watch> watch_flutter(const Watched& music) { return std::make_unique<FlutterWatch>(music); }

}  // namespace crosstown::playtest
