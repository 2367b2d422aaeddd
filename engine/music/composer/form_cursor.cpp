#include "composer/form_cursor.hpp"

#include <numeric>

namespace crosstown::composer {

using score::SectionCause;

FormCursor::FormCursor(const Named<Section>& sections, Seed seed, const FormCursor* before)
    : sections_(&sections), rng_(seed, "form") {
  if (before != nullptr) go_on_from(*before);
  if (!sections.empty()) place_.section = section().name;
}

void FormCursor::go_on_from(const FormCursor& before) {
  const auto playing = sections_->find(before.place_.section);
  if (!playing && !sections_->empty()) return;
  if (playing && before.aside_) {
    main_ = {sections_->find((*before.sections_)[before.main_.section].name).value_or(0), before.main_.bar};
    held_by_ = sections_->find((*before.sections_)[*before.held_by_].name).value_or(*playing);
    count_before_aside_ = before.count_before_aside_;
    aside_ = Visit{};
  }
  visit() = {playing.value_or(0), before.place_.bar_in_section + 1};
  is_playing_out_ = before.is_playing_out_ && playing && section().bars;
  place_ = {.bar_in_section = visit().bar,
            .count = before.place_.count + 1,
            .is_aside = aside_.has_value(),
            .is_carried_over = true};
}

std::optional<SectionCause> FormCursor::begin_bar(const Circumstances& now) {
  if (!now.is_opening) {
    place_.is_carried_over = false;
    ++place_.count;
    place_.bar_in_section = ++visit().bar;
  }
  entries_before_bar_ = place_.entries;
  if (sections_->empty()) return std::nullopt;
  if (const auto cause = answer_call(now)) return cause;

  const auto& next = section().next.weights;
  const bool is_finale = is_playing_out_ && next.size() == 1 && !sections_->find(next[0].first.name);
  if (!is_finale) {
    const std::optional<std::size_t> wanted = wanted_by_conditions(now.parameters);
    if (overruled_ != wanted || is_over()) overruled_.reset();
    if (conditions_move(wanted, now)) return follow_conditions(wanted);
  }
  if (!is_over()) return std::nullopt;
  is_playing_out_ = false;
  return go_on();
}

// Sections that call for each other as they begin must not hold the bar line for ever.
std::optional<SectionCause> FormCursor::answer_call(const Circumstances& now) {
  constexpr int most_entries_a_bar = 4;
  if (!call_ || !is_at((*sections_)[call_->section].at, now) ||
      place_.entries >= entries_before_bar_ + most_entries_a_bar)
    return std::nullopt;
  const Call call = *std::exchange(call_, {});
  main_ = {call.section};
  aside_.reset();
  held_by_.reset();
  overruled_ = wanted_by_conditions(now.parameters);
  return enter(call.cause);
}

std::optional<SectionCause> FormCursor::follow_conditions(std::optional<std::size_t> wanted) {
  held_by_ = wanted;
  if (held_by_) {
    if (!aside_) count_before_aside_ = place_.count;
    aside_ = {*held_by_};
    return enter(SectionCause::condition);
  }
  aside_.reset();
  place_.count = count_before_aside_;
  if (is_over() && !section().next.weights.empty()) return go_on();
  return enter(SectionCause::resumed);
}

std::optional<SectionCause> FormCursor::go_on() {
  const auto& weights = section().next.weights;
  if (weights.empty()) return std::nullopt;
  const auto add = [](double sum, const auto& choice) { return sum + choice.second; };
  double draw = rng_.uniform(0, std::accumulate(weights.begin(), weights.end(), 0.0, add));
  auto choice = weights.begin();
  while (choice + 1 != weights.end() && draw >= choice->second) draw -= choice++->second;

  const auto next = sections_->find(choice->first.name);
  has_ended_ = !next;
  if (has_ended_) return std::nullopt;
  visit() = {*next};
  return enter(SectionCause::bars);
}

SectionCause FormCursor::enter(SectionCause cause) {
  is_playing_out_ = section().bars && (cause == SectionCause::event || cause == SectionCause::signal ||
                                       cause == SectionCause::script);
  place_.section = section().name;
  place_.bar_in_section = visit().bar;
  ++place_.entries;
  place_.has_returned =
      place_.is_aside && !aside_ && (cause == SectionCause::resumed || cause == SectionCause::bars);
  place_.is_aside = aside_.has_value();
  place_.restarts = section().restart && cause != SectionCause::resumed;
  return cause;
}

bool FormCursor::is_over() const {
  return section().bars && visit().bar > 0 && visit().bar % *section().bars == 0;
}

bool FormCursor::is_at(Boundary boundary, const Circumstances& now) const {
  if (boundary == Boundary::bar || is_over()) return true;
  if (boundary == Boundary::section && section().bars) return now.is_opening && visit().bar == 0;
  return visit().bar % now.phrase_bars == 0;
}

bool FormCursor::conditions_move(std::optional<std::size_t> wanted, const Circumstances& now) const {
  if (is_playing_out_ && !is_over()) return false;
  const bool is_there = wanted && !aside_ && wanted == main_.section;
  if (wanted == held_by_ || is_there || (wanted && wanted == overruled_)) return false;
  return is_at((*sections_)[wanted ? *wanted : *held_by_].at, now);
}

std::optional<std::size_t> FormCursor::wanted_by_conditions(const ParameterValues& parameters) const {
  for (std::size_t index = sections_->size(); index-- > 0;) {
    const Condition& when = (*sections_)[index].when;
    if (!when.is_empty() && when.holds(parameters)) return index;
  }
  return std::nullopt;
}

}  // namespace crosstown::composer
