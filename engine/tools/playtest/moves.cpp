#include "playtest/moves.hpp"

namespace crosstown::playtest {

namespace {

std::vector<composer::Condition> conditions_in(const scenario::Scenario& scenario) {
  std::vector<composer::Condition> all;
  const auto add_those_of_layers = [&](const composer::Arrangement& arrangement) {
    for (const composer::LayerSettings& layer : arrangement.music.layers) all.push_back(layer.common.when);
  };
  add_those_of_layers(scenario);
  for (const composer::Section& section : scenario.sections) {
    all.insert(all.end(), {section.when, section.until});
    add_those_of_layers(scenario.arrangement_in(section));
  }
  std::erase_if(all, [](const composer::Condition& condition) { return condition.is_empty(); });
  return all;
}

void add_once(std::vector<Move>& moves, const Move& move) {
  constexpr std::size_t most_of_a_kind = 1024;
  const std::string text = move_text(move);
  if (moves.size() < most_of_a_kind &&
      std::ranges::none_of(moves, [&](const Move& one) { return move_text(one) == text; }))
    moves.push_back(move);
}

std::string_view signal_name(const Move& move) { return move.front().as<events::Signal>()->name; }

}  // namespace

std::string move_text(const Move& move) {
  StringSink lines;
  JsonLine line;
  for (const events::Payload& what : move) events::describe({{}, 0, what}, line).end(lines);
  return lines.text;
}

events::Parameter Knob::set_to(double value) const {
  double scale = 1;
  while (wobble() * scale < 10) scale *= 10;
  const double rounded = static_cast<double>(nearest_whole(value * scale)) / scale;
  return {row->name, std::clamp(rounded, row->range.low, row->range.high)};
}

Moves::Moves(const scenario::Scenario& scenario, std::span<const PlayThrough> logs) {
  const std::vector<composer::Condition> conditions = conditions_in(scenario);
  const ScriptHints hints(scenario.script ? scenario.script->text : "");
  add_knobs(scenario, conditions, hints);
  for (const composer::Condition& condition : conditions) add_condition(condition);
  for (const PlayThrough& log : logs) learn_from(log);
  add_calls(scenario);
  add_signals(scenario, hints);
  const auto is_steered = [this](const composer::Section& section) {
    return std::ranges::any_of(section.when.terms,
                               [this](const auto& term) { return knob_at(term.parameter) != nullptr; });
  };
  const bool has_say = !knobs.empty() || !signals.empty();
  steers_form = !calls.empty() || std::ranges::any_of(scenario.sections, is_steered) ||
                std::ranges::any_of(scenario.signals,
                                    [](const composer::Signal& one) { return one.section.has_value(); }) ||
                (has_say && hints.enters_sections);
}

const Knob* Moves::knob_at(std::size_t index) const {
  const auto found = std::ranges::find(knobs, index, &Knob::index);
  return found != knobs.end() ? &*found : nullptr;
}

// Without a city, only the game can move a built-in parameter.
void Moves::add_knobs(const scenario::Scenario& scenario, std::span<const composer::Condition> conditions,
                      const ScriptHints& hints) {
  std::set<std::size_t> in_conditions;
  for (const composer::Condition& condition : conditions) {
    for (const composer::Condition::Term& term : condition.terms) in_conditions.insert(term.parameter);
  }
  for (std::size_t index = 0; index < scenario.parameters.rows.size(); ++index) {
    const composer::Parameter& row = scenario.parameters.rows[index];
    if (row.source == nullptr || row.start || (!scenario.has_city && in_conditions.contains(index)))
      knobs.push_back({index, &row});
  }
  for (const Knob& knob : knobs) {
    const Interval range = knob.row->range;
    for (const double value : {range.low, range.high, knob.row->opening(), (range.low + range.high) / 2})
      add_once(jumps, {knob.set_to(value)});
    for (const double value : hints.numbers) add_threshold({knob, value});
  }
}

void Moves::add_condition(const composer::Condition& condition) {
  Move setup;
  for (const composer::Condition::Term& term : condition.terms) {
    const Knob* const knob = knob_at(term.parameter);
    if (knob == nullptr) continue;
    const Interval whole = knob->row->range;
    const double low = std::max(term.range.low, whole.low);
    const double high = std::min(term.range.high, whole.high);
    setup.emplace_back(low == high ? events::Parameter{term.name, low} : knob->set_to((low + high) / 2));
  }
  if (setup.empty()) return;
  add_once(jumps, setup);
  for (const composer::Condition::Term& term : condition.terms) {
    const Knob* const knob = knob_at(term.parameter);
    if (knob == nullptr) continue;
    for (const double end : {term.range.low, term.range.high})
      add_threshold({*knob, end, setup.size() > 1 ? setup : Move{}});
  }
}

void Moves::add_threshold(const Threshold& threshold) {
  const Knob& knob = threshold.knob;
  const auto is_the_same = [&](const Threshold& other) {
    return other.knob.index == knob.index && other.value == threshold.value &&
           move_text(other.setup) == move_text(threshold.setup);
  };
  if (threshold.value <= knob.row->range.low || threshold.value >= knob.row->range.high ||
      std::ranges::any_of(thresholds, is_the_same))
    return;
  thresholds.push_back(threshold);
  for (const double side : {-1.0, 1.0})
    add_once(jumps, {knob.set_to(threshold.value + side * knob.wobble())});
}

// A game that calls for any section can call for the first again.
void Moves::add_calls(const scenario::Scenario& scenario) {
  for (const composer::Section& section : scenario.sections) {
    if (section.external) add_once(calls, {events::SectionCall{section.name}});
  }
  if (!calls.empty() && !scenario.sections.empty())
    add_once(calls, {events::SectionCall{scenario.sections.front().name}});
}

// A signal that a real log has sent keeps to the fields that it had there.
void Moves::add_signals(const scenario::Scenario& scenario, const ScriptHints& hints) {
  const std::vector<Move> logged = signals;
  const std::vector<std::string_view> logged_names = mapped(logged, signal_name);
  std::vector<std::string> names = mapped(scenario.signals, &composer::Signal::name);
  names.insert(names.end(), hints.signal_names.begin(), hints.signal_names.end());
  for (const std::string& name : names) {
    if (find_name(name, logged_names)) continue;
    for (const events::OwnFields& fields : hints.examples_of_fields())
      add_once(signals, {events::Signal{name, fields}});
  }
}

void Moves::learn_from(const PlayThrough& log) {
  constexpr std::ptrdiff_t most_forms = 4;
  for (const events::Event& event : log.events) {
    if (event.as<events::SectionCall>() != nullptr) add_once(calls, {event.what});
    const auto* const signal = event.as<events::Signal>();
    if (signal != nullptr && std::ranges::count(signals, signal->name, signal_name) < most_forms)
      add_once(signals, {event.what});
  }
}

std::vector<Move> Moves::all() const {
  std::vector<Move> moves = calls;
  for (const auto* kind : {&signals, &jumps}) moves.insert(moves.end(), kind->begin(), kind->end());
  return moves;
}

}  // namespace crosstown::playtest
