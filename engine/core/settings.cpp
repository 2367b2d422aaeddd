#include "core/settings.hpp"

#include "core/numbers.hpp"

namespace crosstown {
namespace {

bool follows(const Field& field) {
  return field.scope != nullptr && field.scope->follow && field.node.find("follow") != nullptr;
}

double number_in(const Field& field, Range range) {
  if (follows(field)) return field.scope->follow(field, range);
  return field.parse([&](std::string_view text) { return parse_number(text, range.low, range.high); });
}

}  // namespace

void Field::refuse(std::string_view cause) const { throw Error(std::string(cause)).at(node.place, path); }

Field Field::child(const Node& inner) const {
  return {inner, path.empty() ? inner.key : path + "." + inner.key, scope};
}

std::vector<Field> Field::items() const {
  std::vector<Field> fields;
  for (const Node* item : node.items()) fields.push_back({*item, path, scope});
  if (fields.empty()) refuse("the list is empty");
  return fields;
}

void Field::for_each_row(std::size_t most, std::string_view kind,
                         const std::function<void(const Field&)>& take) const {
  require_section();
  if (node.children.size() > most) refuse(fmt::format("past the limit of {} {}", most, kind));
  Mistakes mistakes;
  for (const Node& row : node.children) mistakes.attempt([&] { take(child(row)); }, row.key);
  mistakes.throw_if_any();
}

std::string Field::new_name() const {
  return at_place(node.place, [&] { return row_name(node.key); });
}

std::filesystem::path Field::path_to(const std::string& name) const {
  return std::filesystem::path(node.place.source).parent_path() / name;
}

const std::string& Field::single_value() const {
  if (node.kind == Node::Kind::empty) refuse("a value is missing (text after \" #\" is a comment)");
  if (node.kind != Node::Kind::value) refuse(fmt::format("expected one value, not {}", node.kind_name()));
  return node.text;
}

void read(const Field& field, bool& flag) {
  static constexpr auto words = name_array("false", "true", "no", "yes", "off", "on", "0", "1");
  flag = field.parse([](std::string_view text) {
    const auto index = find_name(trimmed(text), words);
    if (!index) fail("expected true or false, not {}", in_quotes(text));
    return *index % 2 == 1;
  });
}

void read(const Field& field, std::string& text) { text = field.parse(trimmed); }
void read(const Field& field, Seed& seed) { seed = field.parse(parse_seed); }

void read(const Field& field, int& whole, Range range) {
  if (follows(field)) {
    whole = static_cast<int>(nearest_whole(number_in(field, range)));
    return;
  }
  whole = field.parse([&](std::string_view text) {
    return parse_whole(text, static_cast<int>(range.low), static_cast<int>(range.high));
  });
}

void read(const Field& field, double& number, Range range) { number = number_in(field, range); }
void read(const Field& field, Share& part, Range range) { part = share(number_in(field, range)); }
void read(const Field& field, Tempo& tempo, Range range) { tempo = bpm(number_in(field, range)); }
void read(const Field& field, BeatTicks& time, Range range) { time = beats(number_in(field, range)); }

void read(const Field& field, Interval& interval, Range range) {
  interval = field.parse([&](std::string_view text) {
    const auto [low, high] = ends_of(text);
    if (low.empty() && high.empty()) fail("expected a number, or a range such as 1..4");
    const Interval ends{low.empty() ? range.low : parse_number(low, range.low, range.high),
                        high.empty() ? range.high : parse_number(high, range.low, range.high)};
    if (ends.low > ends.high) fail("{} runs backwards; put the lower end first", in_quotes(text));
    return ends;
  });
}

void read(const Field& field, Micros& time, Range range) {
  if (follows(field)) {
    time = seconds(number_in(field, range));
    return;
  }
  time = field.parse(parse_time);
  if (time < seconds(range.low) || time > seconds(range.high)) {
    field.refuse(fmt::format("{} is outside the limit of {} to {} seconds", in_quotes(field.node.text),
                             range.low, range.high));
  }
}

// Zero often means "never", so a short time must not round to it.
void read(const Field& field, SimTicks& time, Range range) {
  Micros exact;
  read(field, exact, range);
  time = std::max(game_seconds(in_seconds(exact)), SimTicks{exact > Micros{} ? 1 : 0});
}

std::size_t NameInUse::among(std::string_view kind, NameList known) const {
  if (known.empty())
    throw Error(fmt::format("unknown {0} {1}; the scenario has no {0}{2}", kind, in_quotes(name),
                            kind.ends_with('s') ? "es" : "s"),
                name)
        .at(place);
  return at_place(place, [&] { return require_name(kind, name, known); });
}

void read(const Field& field, NameInUse& use) {
  read(field, use.name);
  use.place = field.node.place;
}

void Field::require_section() const {
  if (node.kind == Node::Kind::section || node.kind == Node::Kind::empty) return;
  refuse(fmt::format("expected keys, each as \"key: value\", not {}",
                     node.kind == Node::Kind::value ? in_quotes(node.text) : std::string(node.kind_name())));
}

const Node* SectionReader::find(std::string_view key) {
  known_.push_back(key);
  return section_.node.find(key);
}

void SectionReader::refuse_if_playing(std::string_view key) const {
  if (section_.scope != nullptr && section_.scope->is_playing && section_.node.find(key) != nullptr)
    section_.at(key).refuse("it is fixed for the whole piece, so set it in the scenario");
}

void SectionReader::finish() {
  for (const Node& child : section_.node.children) {
    if (!find_name(child.key, known_))
      mistakes_.add(Error(unknown_name("key", child.key, known_), child.key).at(child.place, section_.path),
                    near_name(child.key, known_).value_or(""));
  }
  mistakes_.throw_if_any();
}

}  // namespace crosstown
