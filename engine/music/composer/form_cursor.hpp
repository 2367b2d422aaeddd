// The way through the sections. It is a plain value, so a copy can find out what the next bar will bring.
#pragma once

#include <map>
#include <set>

#include "composer/composition.hpp"
#include "composer/form_place.hpp"
#include "composer/form_reason.hpp"

namespace crosstown::composer {

/// A stay in one section.
struct Visit {
  std::size_t section = 0;
  std::int64_t bar = 0;
  /// Where in that bar it was left, or entered.
  BeatTicks place;

  void keep(State& state) { state("section bar place", section, bar, place); }
};

/// The `via` of a transition, which plays before the section that the route has got to.
struct Bridge {
  Visit visit;
  Visit origin;
  score::SectionCause cause;
  FormReason reason;

  void keep(State& state) { state("visit origin cause reason", visit, origin, cause, reason); }
};

/// All that a loop of bars goes back to.
struct Route {
  Visit main;
  /// While a condition holds the music away from `main`.
  std::optional<Visit> aside;
  std::optional<std::size_t> held_by;
  std::optional<Bridge> bridge;
  /// A section with `bars` that was called for plays them all, whatever the conditions do.
  bool is_playing_out = false;
  /// How many bar lines the section has passed since it was entered.
  std::int64_t bars_stayed = 0;

  Visit& goal() { return aside ? *aside : main; }
  const Visit& goal() const { return aside ? *aside : main; }
  void keep(State& state) {
    state("main aside held_by bridge is_playing_out bars_stayed", main, aside, held_by, bridge,
          is_playing_out, bars_stayed);
  }
};

class FormCursor {
 public:
  using Cause = score::SectionCause;

  /// What a decision depends on, beyond the form itself.
  struct Circumstances {
    const ParameterValues& parameters;
    int phrase_bars;
    BeatTicks tick;
    /// How far into its bar that lies.
    BeatTicks place;
    /// On the first bar line of its scenario.
    bool is_opening = false;
  };

  /// Where a section would be entered.
  struct Entry {
    std::int64_t bar = 0;
    BeatTicks place;
    bool resumes = false;
    /// It is the place that is being played, so it moves on with each beat.
    bool moves = false;
  };

  /// `composition` must outlive it. It goes on from `before`, if that is given and it has the same section.
  FormCursor(const Composition& composition, Seed seed, const FormCursor* before);

  const FormPlace& place() const { return place_; }
  /// Only if there are sections.
  std::size_t section_index() const { return playing().section; }
  const Section& section() const { return sections()[section_index()]; }
  /// Just after a section has begun.
  const FormReason& reason() const { return reason_; }
  /// Whether a section has led to the end of the piece.
  bool has_ended() const { return has_ended_; }
  /// If the music went to this section at its next chance.
  Entry entry_to(std::size_t section, const Circumstances& now) const;

  /// Asks for a section, at the first boundary that it allows.
  void call(std::size_t section, Cause cause, FormReason reason) {
    call_ = {section, cause, std::move(reason)};
  }
  /// After so many more bar lines, goes round the next `bars`, or stops going round if there are none.
  void loop(std::int64_t wait, std::int64_t bars);

  // Each returns why a section has begun, if one has.
  std::optional<Cause> begin_bar(const Circumstances& now);
  /// Between two calls of that. On a bar line, it answers only a call.
  std::optional<Cause> cut_in(const Circumstances& now);
  /// Jumps to the last bar in which the music would stay in `from`, on its way to `to`.
  Cause jump_before(std::size_t from, std::size_t to, const Circumstances& now);

  /// If the section that was playing has gone, it is at the start of the first.
  void keep(State& state);

 private:
  struct Call {
    std::size_t section;
    Cause cause;
    FormReason reason;

    void keep(State& state) { state("section cause reason", section, cause, reason); }
  };

  struct Loop {
    /// Bar lines until it next begins.
    std::int64_t wait;
    std::int64_t bars;
    std::optional<std::pair<Route, Rng>> start;

    void keep(State& state) { state("wait bars start", wait, bars, start); }
  };

  const Named<Section>& sections() const { return composition_->sections; }
  const Visit& playing() const { return route_.bridge ? route_.bridge->visit : route_.goal(); }
  Visit& playing() { return route_.bridge ? route_.bridge->visit : route_.goal(); }
  const Transition& transition(std::size_t from, std::size_t to, bool leaves_a_via = false) const;
  Boundary boundary_to(std::size_t to, std::size_t keyed_by) const;

  void go_on_from(const FormCursor& before);
  /// These take the names of the sections that the indices were for.
  using Names = std::vector<std::string>;
  Names section_names() const { return mapped(sections(), &Section::name); }
  std::optional<std::size_t> renamed(std::size_t section, const Names& before) const;
  std::optional<Route> renamed(Route route, const Names& before) const;
  void rename_loop(const Names& before);
  void rename_memories(const Names& before);

  std::optional<Cause> move_at_bar_line(const Circumstances& now);
  std::optional<Cause> land(const Circumstances& now);
  std::optional<Cause> go_round();
  std::optional<Cause> answer_call(const Circumstances& now);
  std::optional<Cause> follow_conditions(std::optional<std::size_t> wanted, const Circumstances& now);
  /// `preface` is the start of its reason, if there is more to that than the bars.
  std::optional<Cause> go_on(const Visit& from, const Circumstances& now, const std::string& preface = "");
  /// Notes where the section is being left, and returns that.
  Visit depart(const Circumstances& now);
  /// To the route's goal.
  Cause travel(const Visit& from, Cause cause, FormReason reason, const Circumstances& now);
  Entry entry_by(const Visit& from, const Visit& to, std::optional<Position> position, bool returns) const;
  void enter(std::optional<std::size_t> last);

  bool is_over(const Circumstances& now) const;
  bool is_at(Boundary boundary, const Circumstances& now) const;
  bool wants_another(std::optional<std::size_t> wanted) const;
  bool conditions_move(std::optional<std::size_t> wanted, const Circumstances& now) const;
  bool holds(std::size_t section, const ParameterValues& parameters) const;
  std::optional<std::size_t> wanted_by_conditions(const ParameterValues& parameters) const;

  const Composition* composition_;
  Rng rng_;
  FormPlace place_;
  Route route_;
  FormReason reason_;
  /// While the music is choosing where a bridge that has ended leads.
  std::optional<Bridge> landing_;
  /// Where each section was last left.
  std::map<std::size_t, Visit> left_;
  /// Those that hold until their `until` does.
  std::set<std::size_t> latched_;
  /// A condition that held when a call came. It gives way until it next changes, or that section is over.
  std::optional<std::size_t> overruled_;
  std::optional<Call> call_;
  std::optional<Loop> loop_;
  /// The last tick at which a call was answered, and how many were.
  std::pair<BeatTicks, int> answers_;
  bool has_ended_ = false;
};

}  // namespace crosstown::composer
