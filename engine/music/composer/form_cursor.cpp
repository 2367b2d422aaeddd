#include "composer/form_cursor.hpp"

#include <numeric>

namespace crosstown::composer {

using Cause = FormCursor::Cause;

static bool is_a_call(Cause cause) {
  return cause == Cause::event || cause == Cause::signal || cause == Cause::script;
}

FormCursor::FormCursor(const Composition& composition, Seed seed, const FormCursor* before)
    : composition_(&composition), rng_(seed, "form") {
  if (before != nullptr) go_on_from(*before);
  if (!sections().empty()) place_.section = section().name;
}

std::optional<std::size_t> FormCursor::renamed(std::size_t section, const Names& before) const {
  return section < before.size() ? sections().find(before[section]) : std::nullopt;
}

// Empty if this scenario lacks the section that is playing.
std::optional<Route> FormCursor::renamed(Route route, const Names& before) const {
  const auto rename = [&](std::size_t& section) {
    const auto found = renamed(section, before);
    section = found.value_or(0);
    return found || sections().empty();
  };
  bool has_it = rename(route.main.section);
  if (route.aside) has_it = rename(route.aside->section);
  if (route.held_by && !rename(*route.held_by)) route.held_by = route.aside->section;
  if (route.bridge) has_it = rename(route.bridge->visit.section);
  if (route.bridge) rename(route.bridge->origin.section);
  if (sections().empty()) return Route{{0, (route.bridge ? route.bridge->visit : route.goal()).bar}};
  route.is_playing_out &= sections()[route.goal().section].bars.has_value();
  return has_it ? std::optional(route) : std::nullopt;
}

void FormCursor::go_on_from(const FormCursor& before) {
  const std::optional<Route> route = renamed(before.route_, before.section_names());
  if (!route) return;
  route_ = *route;
  ++route_.bars_stayed;
  if (route_.held_by && !sections()[*route_.held_by].until.is_empty()) latched_.insert(*route_.held_by);
  loop_ = before.loop_;
  rename_loop(before.section_names());
  place_ = {.bar_in_section = ++playing().bar,
            .count = before.place_.count + 1,
            .is_aside = route_.aside || route_.bridge,
            .is_carried_over = true};
}

void FormCursor::rename_loop(const Names& before) {
  if (!loop_ || !loop_->start) return;
  const std::optional<Route> start = renamed(loop_->start->first, before);
  if (start) loop_->start->first = *start;
  else loop_.reset();
}

void FormCursor::rename_memories(const Names& before) {
  for (const auto& [old, visit] : std::exchange(left_, {})) {
    if (const auto section = renamed(old, before)) left_[*section] = {*section, visit.bar, visit.place};
  }
  for (const std::size_t old : std::exchange(latched_, {})) {
    if (const auto section = renamed(old, before); section && !sections()[*section].until.is_empty())
      latched_.insert(*section);
  }
  if (overruled_) overruled_ = renamed(*overruled_, before);
  const auto called = call_ ? renamed(call_->section, before) : std::nullopt;
  call_ = called ? std::optional(Call{*called, call_->cause, call_->reason}) : std::nullopt;
  rename_loop(before);
}

void FormCursor::keep(State& state) {
  Names names = section_names();
  state("sections rng place route left latched", names, rng_, place_, route_, left_, latched_);
  state("overruled call loop answers", overruled_, call_, loop_, answers_);
  if (!state.loads()) return;
  rename_memories(names);
  const std::optional<Route> route = renamed(route_, names);
  // The first section then has its first bar still to come.
  route_ = route.value_or(Route{{.bar = -1}});
  if (!place_.section.empty() && !sections().find(place_.section))
    state.context().lost.insert(Missing("section", place_.section).what());
  if (!route)
    place_ = {.count = place_.count + 1,
              .entries = place_.entries + 1,
              .is_placed = true,
              .restarts = true,
              .restarts_clips = true};
  place_.section = sections().empty() ? "" : section().name;
}

void FormCursor::loop(std::int64_t wait, std::int64_t bars) {
  loop_.reset();
  if (bars > 0) loop_ = Loop{wait, bars};
  place_.laps = 0;
}

const Transition& FormCursor::transition(std::size_t from, std::size_t to, bool leaves_a_via) const {
  return composition_->transitions.between(sections()[from].name, sections()[to].name, leaves_a_via);
}

Boundary FormCursor::boundary_to(std::size_t to, std::size_t keyed_by) const {
  return transition(playing().section, to).at.value_or(sections()[keyed_by].at);
}

std::optional<Cause> FormCursor::begin_bar(const Circumstances& now) {
  if (!now.is_opening) {
    place_.is_carried_over = false;
    ++place_.count;
    ++route_.bars_stayed;
    place_.bar_in_section = ++playing().bar;
  }
  const bool begins_lap = loop_ && loop_->wait-- == 0;
  if (begins_lap) loop_->wait = loop_->bars - 1;
  if (begins_lap && loop_->start) return go_round();
  const std::optional<Cause> cause = sections().empty() ? std::nullopt : move_at_bar_line(now);
  if (begins_lap) {
    loop_->start.emplace(route_, rng_);
    place_.laps = 1;
  }
  return cause;
}

std::optional<Cause> FormCursor::go_round() {
  std::tie(route_, rng_) = *loop_->start;
  reason_ = {"a loop of bars went round"};
  enter({});
  place_.laps = std::max<std::int64_t>(2, place_.laps + 1);
  place_.has_looped = place_.is_placed = place_.restarts = place_.restarts_clips = true;
  return sections().empty() ? std::nullopt : std::optional(Cause::loop);
}

std::optional<Cause> FormCursor::move_at_bar_line(const Circumstances& now) {
  for (const std::size_t section : std::set(latched_)) {
    if (!holds(section, now.parameters)) latched_.erase(section);
  }
  if (route_.bridge) return playing().bar < section().bars.value_or(0) ? std::nullopt : land(now);
  if (const auto cause = answer_call(now)) return cause;
  const auto& next = section().next.weights;
  const bool is_finale = route_.is_playing_out && next.size() == 1 && !sections().find(next[0].first.name);
  if (!is_finale) {
    const std::optional<std::size_t> wanted = wanted_by_conditions(now.parameters);
    if (overruled_ != wanted || is_over(now)) overruled_.reset();
    if (conditions_move(wanted, now)) return follow_conditions(wanted, now);
  }
  if (!is_over(now)) return std::nullopt;
  route_.is_playing_out = false;
  return next.empty() ? std::nullopt : go_on(depart(now), now);
}

// A bridge plays to its end, and then leads to whatever is wanted by that time.
std::optional<Cause> FormCursor::land(const Circumstances& now) {
  landing_ = std::exchange(route_.bridge, {});
  std::optional<Cause> cause = answer_call(now);
  const std::optional<std::size_t> wanted = wanted_by_conditions(now.parameters);
  if (!cause && !route_.is_playing_out && wants_another(wanted)) cause = follow_conditions(wanted, now);
  if (!cause && !has_ended_) cause = travel(depart(now), landing_->cause, landing_->reason, now);
  landing_.reset();
  return cause;
}

std::optional<Cause> FormCursor::cut_in(const Circumstances& now) {
  if (sections().empty() || route_.bridge) return std::nullopt;
  if (const auto cause = answer_call(now); cause || now.place == BeatTicks{}) return cause;
  const std::optional<std::size_t> wanted = wanted_by_conditions(now.parameters);
  return conditions_move(wanted, now) ? follow_conditions(wanted, now) : std::nullopt;
}

Cause FormCursor::jump_before(std::size_t from, std::size_t to, const Circumstances& now) {
  const Boundary boundary = transition(from, to).at.value_or(sections()[to].at);
  const int bars =
      boundary == Boundary::section ? sections()[from].bars.value_or(now.phrase_bars) : now.phrase_bars;
  route_ = {{from, boundary >= Boundary::phrase ? bars - 1 : 0}};
  reason_ = {fmt::format("the transition to {} was being tried", sections()[to].name)};
  overruled_ = wanted_by_conditions(now.parameters);
  enter({});
  place_.is_placed = place_.restarts = place_.restarts_clips = true;
  return Cause::event;
}

// Sections that call for each other as they begin must not hold the clock for ever.
std::optional<Cause> FormCursor::answer_call(const Circumstances& now) {
  constexpr int most_answers_a_tick = 4;
  if (!call_ || !(landing_ || is_at(boundary_to(call_->section, call_->section), now))) return std::nullopt;
  if (answers_.first != now.tick) answers_ = {now.tick, 0};
  if (++answers_.second > most_answers_a_tick) return std::nullopt;
  const Call call = *std::exchange(call_, {});
  const Visit from = depart(now);
  route_ = {{call.section}};
  overruled_ = wanted_by_conditions(now.parameters);
  return travel(from, call.cause, call.reason, now);
}

std::optional<Cause> FormCursor::follow_conditions(std::optional<std::size_t> wanted,
                                                   const Circumstances& now) {
  for (std::size_t index = 0; index < sections().size(); ++index) {
    if (!sections()[index].until.is_empty() && holds(index, now.parameters)) latched_.insert(index);
    else latched_.erase(index);
  }
  const Visit from = depart(now);
  const bool has_let_go = route_.held_by && !holds(*route_.held_by, now.parameters);
  const FormReason reason = reason_between(has_let_go ? &sections()[*route_.held_by] : nullptr,
                                           wanted ? &sections()[*wanted] : nullptr, now.parameters);
  route_.held_by = wanted;
  route_.aside = wanted ? std::optional(Visit{*wanted}) : std::nullopt;
  if (wanted) return travel(from, Cause::condition, reason, now);
  if (is_over({now.parameters, now.phrase_bars, now.tick, route_.main.place}) &&
      !section().next.weights.empty())
    return go_on(from, now, reason.text + " and ");
  return travel(from, Cause::resumed, reason, now);
}

std::optional<Cause> FormCursor::go_on(const Visit& from, const Circumstances& now,
                                       const std::string& preface) {
  const auto& weights = section().next.weights;
  const auto add = [](double sum, const auto& choice) { return sum + choice.second; };
  double draw = rng_.uniform(0, std::accumulate(weights.begin(), weights.end(), 0.0, add));
  auto choice = weights.begin();
  while (choice + 1 != weights.end() && draw >= choice->second) draw -= choice++->second;
  const auto next = sections().find(choice->first.name);
  has_ended_ = !next;
  if (has_ended_) return std::nullopt;
  const FormReason reason{preface + section().name + " had played its bars"};
  route_.goal() = {*next};
  return travel(from, Cause::bars, reason, now);
}

// Over a bridge, the place that the music has come from goes on moving.
Visit FormCursor::depart(const Circumstances& now) {
  if (landing_) return {landing_->origin.section, landing_->origin.bar + landing_->visit.bar};
  playing() = {playing().section, std::max<std::int64_t>(0, playing().bar), now.place};
  return left_[playing().section] = playing();
}

Cause FormCursor::travel(const Visit& from, Cause cause, FormReason reason, const Circumstances& now) {
  static const Transition plain;
  reason_ = std::move(reason);
  Visit& goal = route_.goal();
  const Section& next = sections()[goal.section];
  const Transition& way = now.is_opening ? plain : transition(from.section, goal.section);
  const std::size_t last = landing_ ? landing_->visit.section : from.section;
  const bool was_aside = place_.is_aside;
  route_.is_playing_out = next.bars && is_a_call(cause);
  if (const auto via = way.via && !landing_ ? sections().find(way.via->name) : std::nullopt;
      via && via != last) {
    const bool keeps_bar = sections()[last].shares_a_clip_with(sections()[*via]);
    route_.bridge = {{*via, 0, keeps_bar ? now.place : BeatTicks{}}, from, cause, reason_};
    enter(last);
    place_.fades = way.fades();
    return Cause::transition;
  }
  const Transition& step = landing_ ? transition(last, goal.section, true) : way;
  const std::optional<Position> position = step.position ? step.position : way.position;
  const bool returns = cause == Cause::resumed;
  const Entry entry = entry_by({from.section, from.bar, now.place}, goal, position, returns);
  goal = {goal.section, entry.bar, entry.place};
  if (landing_ && position != Position::same) goal.place = {};
  enter(last);
  place_.fades = step.fades();
  place_.resumes = entry.resumes;
  const bool goes_back =
      returns ? position.value_or(Position::last) == Position::last : cause == Cause::bars && !position;
  place_.has_returned = was_aside && !route_.aside && goes_back;
  place_.is_placed = position && !place_.has_returned;
  place_.restarts_clips = next.restart && !returns;
  place_.restarts =
      place_.restarts_clips || (place_.is_placed && position != Position::same && !place_.shares_clip);
  return cause;
}

// A place that was left is entered on the grid that the transition waited for. A clip that plays on keeps the
// bar going, unless the transition says otherwise.
FormCursor::Entry FormCursor::entry_by(const Visit& from, const Visit& to, std::optional<Position> position,
                                       bool returns) const {
  Entry entry;
  if (position == Position::same) return {from.bar, from.place};
  const auto left = left_.find(to.section);
  if (position.value_or(returns ? Position::last : Position::start) == Position::last &&
      (returns || left != left_.end())) {
    const Visit& resumed = returns ? to : left->second;
    const Boundary boundary =
        transition(from.section, to.section).at.value_or(sections()[returns ? from.section : to.section].at);
    entry = {resumed.bar, boundary > Boundary::beat ? BeatTicks{} : resumed.place, true};
    if (boundary == Boundary::beat) entry.place -= entry.place % one_beat;
  }
  if (!position && sections()[from.section].shares_a_clip_with(sections()[to.section]))
    entry.place = from.place;
  return entry;
}

FormCursor::Entry FormCursor::entry_to(std::size_t section, const Circumstances& now) const {
  const Visit& from = playing();
  const Transition& way = transition(from.section, section);
  const bool returns = route_.aside && section == route_.main.section;
  const bool moves =
      way.position == Position::same && !way.via && boundary_to(section, section) < Boundary::bar;
  const std::int64_t bridge = way.via ? *sections()[*sections().find(way.via->name)].bars : 0;
  const Visit leaving =
      moves ? Visit{from.section, from.bar, now.place} : Visit{from.section, from.bar + 1 + bridge};
  if (route_.bridge && section == route_.goal().section)
    return entry_by(
        {route_.bridge->origin.section, route_.bridge->origin.bar + this->section().bars.value_or(0)},
        route_.goal(), transition(route_.bridge->origin.section, section).position,
        route_.bridge->cause == Cause::resumed);
  Entry entry = entry_by(leaving, returns ? route_.main : Visit{section}, way.position, returns);
  entry.moves = moves;
  return entry;
}

void FormCursor::enter(std::optional<std::size_t> last) {
  route_.bars_stayed = 0;
  place_ = {.section = sections().empty() ? "" : section().name,
            .bar_in_section = playing().bar,
            .count = place_.count,
            .laps = place_.laps,
            .is_aside = route_.aside || route_.bridge,
            .is_carried_over = place_.is_carried_over,
            .entries = place_.entries + 1,
            .entry_place = last ? playing().place : BeatTicks{},
            .shares_clip = last && sections()[*last].shares_a_clip_with(section())};
}

bool FormCursor::is_over(const Circumstances& now) const {
  return now.place == BeatTicks{} && section().bars && playing().bar > 0 &&
         playing().bar % *section().bars == 0;
}

bool FormCursor::is_at(Boundary boundary, const Circumstances& now) const {
  if (boundary == Boundary::now) return true;
  if (boundary == Boundary::beat) return now.place % one_beat == BeatTicks{};
  if (now.place > BeatTicks{}) return false;
  if (boundary == Boundary::bar || is_over(now)) return true;
  if (boundary == Boundary::section && section().bars) return now.is_opening && playing().bar == 0;
  return playing().bar % now.phrase_bars == 0;
}

bool FormCursor::wants_another(std::optional<std::size_t> wanted) const {
  const bool is_there = wanted && !route_.aside && wanted == route_.main.section;
  return wanted != route_.held_by && !is_there && !(wanted && wanted == overruled_);
}

bool FormCursor::conditions_move(std::optional<std::size_t> wanted, const Circumstances& now) const {
  if ((route_.is_playing_out && !is_over(now)) || !wants_another(wanted)) return false;
  const bool has_stayed = section().at_least == 0 || (now.is_opening && place_.count == 0) ||
                          std::pair(route_.bars_stayed, now.place) >=
                              std::pair(std::int64_t{section().at_least}, place_.entry_place);
  return has_stayed &&
         is_at(boundary_to(wanted.value_or(route_.main.section), wanted ? *wanted : *route_.held_by), now);
}

bool FormCursor::holds(std::size_t section, const ParameterValues& parameters) const {
  const Section& keys = sections()[section];
  return !keys.when.is_empty() &&
         (keys.when.holds(parameters) || (latched_.contains(section) && !keys.until.holds(parameters)));
}

std::optional<std::size_t> FormCursor::wanted_by_conditions(const ParameterValues& parameters) const {
  for (std::size_t index = sections().size(); index-- > 0;) {
    if (holds(index, parameters)) return index;
  }
  return std::nullopt;
}

}  // namespace crosstown::composer
