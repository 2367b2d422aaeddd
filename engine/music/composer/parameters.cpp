#include "composer/parameters.hpp"

#include "composer/scope.hpp"
#include "core/maths.hpp"

namespace crosstown::composer {

namespace {

enum class Curve { linear, smooth, early, late, ratio };

constexpr auto names_of(Curve /*unused*/) { return name_array("linear", "smooth", "early", "late", "ratio"); }

struct FollowKeys {
  Range range;
  std::string follow;
  std::optional<double> from;
  std::optional<double> to;
  std::vector<double> through;
  std::optional<Interval> over;
  Curve curve = Curve::linear;

  void keys(auto& key) {
    key("follow", follow, "The parameter that moves this number.");
    key("from", from, "The value while the parameter is at its lowest.", range);
    key("to", to, "The value while the parameter is at its highest.", range);
    key("through", through, "Values on the way between them, evenly spaced.", range);
    key("over", over, "The part of the parameter's range that matters, such as 0.5..1.",
        Range{-1e9, 1e9, "its own"});
    key("curve", curve, "How the value moves. With ratio it moves by equal factors, as hertz should.");
  }

  double at(double place) const {
    std::vector<double> points = through;
    points.insert(points.begin(), *from);
    points.push_back(*to);
    if (curve == Curve::smooth) place = maths::ease(place);
    if (curve == Curve::early) place = 1 - (1 - place) * (1 - place);
    if (curve == Curve::late) place *= place;
    place *= static_cast<double>(points.size() - 1);
    const auto index = static_cast<std::size_t>(place);
    if (index + 1 == points.size()) return points.back();
    const double rest = place - static_cast<double>(index);
    return curve == Curve::ratio ? points[index] * maths::pow(points[index + 1] / points[index], rest)
                                 : maths::blend(points[index], points[index + 1], rest);
  }
};

/// A number stands for the start.
void read_parameter(const Field& field, Parameter& parameter) {
  if (field.node.kind == Node::Kind::value) read(field, parameter.start, Range{-1e9, 1e9});
  else read(field, parameter);
  if (parameter.range.low == parameter.range.high)
    field.at("range").refuse("expected two different ends, such as 0..100");
  if (!parameter.range.contains(parameter.opening()) && parameter.start)
    field.refuse(
        fmt::format("it starts at {}, outside its range of {}", *parameter.start, text_of(parameter.range)));
}

}  // namespace

std::vector<Parameter>& built_in_parameters() {
  static std::vector<Parameter> all;
  return all;
}

void read(const Field& field, Parameters& parameters) {
  constexpr std::size_t most_parameters = 256;
  field.for_each_row(most_parameters, "parameters", [&](const Field& row) {
    const auto known = find_name(row.node.key, names_in(parameters.rows));
    read_parameter(row,
                   known ? parameters.rows[*known] : parameters.rows.emplace_back(Parameter{row.new_name()}));
  });
}

void describe(const Parameters& parameters, Declaration& key) {
  key.rows = {any_short_row("A number that the game moves. One value stands for its start.",
                            declarations_of(Parameter{}))};
  for (const Parameter& row : parameters.rows)
    describe(row, key.keys.emplace_back(Declaration{.key = row.name, .help = row.help}));
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
}

ParameterValues::ParameterValues(const Parameters& parameters) : parameters_(parameters) {
  for (const Parameter& row : parameters.rows)
    glides_.push_back({row.opening(), row.source != nullptr && !row.start});
}

void ParameterValues::set(std::size_t index, double value, Micros now) {
  const Interval range = parameters_.rows[index].range;
  advance(index, now);
  glides_[index] = {glides_[index].value, false, glides_[index].value,
                    std::clamp(value, range.low, range.high), now};
  advance(index, now);
}

bool ParameterValues::advance(std::size_t index, Micros now) {
  Glide& glide = glides_[index];
  const Micros length = parameters_.rows[index].glide;
  const double value = now - glide.since >= length
                           ? glide.to
                           : maths::blend(glide.from, glide.to, ratio(now - glide.since, length));
  return std::exchange(glide.value, value) != value;
}

bool ParameterValues::advance(const ExtensionStates& states, const Settings& settings, Micros now) {
  bool has_moved = false;
  for (std::size_t index = 0; index < glides_.size(); ++index) {
    Glide& glide = glides_[index];
    has_moved |= advance(index, now);
    const double wanted = glide.follows_source ? parameters_.rows[index].source(states, settings) : glide.to;
    if (wanted == glide.to) continue;
    glide = {glide.value, true, glide.value, wanted, now};
    has_moved |= advance(index, now);
  }
  return has_moved;
}

void ParameterValues::keep(State& state) {
  std::map<std::string, Glide> by_name;
  for (std::size_t index = 0; index < glides_.size(); ++index)
    by_name[parameters_.rows[index].name] = glides_[index];
  state.whole(by_name);
  if (!state.loads()) return;
  for (auto [name, glide] : by_name) {
    const auto index = find_name(name, names_in(parameters_.rows));
    if (!index) state.context().lost.insert(Missing("parameter", name).what());
    if (!index) continue;
    const Parameter& row = parameters_.rows[*index];
    glide.follows_source &= row.source != nullptr;
    for (double* value : {&glide.value, &glide.from, &glide.to})
      *value = glide.follows_source ? *value : std::clamp(*value, row.range.low, row.range.high);
    glides_[*index] = glide;
  }
}

void read(const Field& field, Condition& condition) {
  condition = {};
  if (same_name(field.node.text, "none")) return;
  field.require_section();
  for (const Node& child : field.node.children) {
    const Parameters& parameters = *scope_of(field).parameters;
    Condition::Term term{child.key, at_place(child.place, [&] { return parameters.index_of(child.key); })};
    const auto flag = find_name(child.text, name_array("false", "true"));
    if (flag) term.range = *flag == 1 ? Interval{0.5, 1e9} : Interval{-1e9, 0.5};
    if (!flag) read(field.child(child), term.range, Range{-1e9, 1e9});
    condition.terms.push_back(term);
  }
}

void describe(const Condition& condition, Declaration& key) {
  key.rows = {
      any_short_row("The range that this parameter must be in, such as 0.7..1, or true or false.", {})};
  std::vector<Declaration> terms;
  for (const Condition::Term& term : condition.terms)
    describe(term.range, terms.emplace_back(Declaration{.key = term.name}));
  key.set(Declaration::Kind::table, terms.empty() ? "none" : flow_text(terms, "{}"));
  key.is_optional = true;
}

double followed_value(const Field& field, Range range, const Parameters& parameters,
                      const ParameterValues& values) {
  FollowKeys keys{range};
  read(Field{field.node, field.path}, keys);
  const std::size_t index =
      field.at("follow").parse([&](std::string_view name) { return parameters.index_of(name); });
  if (!keys.from || !keys.to) field.refuse("expected {follow: NAME, from: A, to: B}");
  const auto is_positive = [](double value) { return value > 0; };
  if (keys.curve == Curve::ratio &&
      (*keys.from <= 0 || *keys.to <= 0 || !std::ranges::all_of(keys.through, is_positive)))
    field.at("curve").refuse("a ratio needs values above 0");
  const Interval whole = parameters.rows[index].range;
  Interval over = keys.over.value_or(whole);
  if (over.low == -1e9) over.low = whole.low;
  if (over.high == 1e9) over.high = whole.high;
  return std::clamp(keys.at(maths::progress(values[index], over.low, over.high)), range.low, range.high);
}

Declaration follow_declaration() {
  return {.key = "follow",
          .help = "A number that follows a parameter.",
          .keys = declarations_of(FollowKeys{Range{-1e9, 1e9, "the key's"}})};
}

}  // namespace crosstown::composer
