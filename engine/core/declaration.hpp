// Turns declared settings into data, for whatever lists them: a comparison, a schema, or the manual.
//
//   const std::vector<Declaration> keys = declarations_of(settings);
#pragma once

#include <string>
#include <vector>

#include "core/settings.hpp"

namespace crosstown {

struct Declaration {
  /// A section's keys are declared, and a table's are names that the user makes up. Any other kind is one
  /// value, which may be written as its `keys` instead if it has some.
  enum class Kind { flag, text, whole, number, choice, section, table, other };

  std::string key;
  std::string_view help;
  Kind kind = Kind::other;
  std::optional<Range> range;
  std::string_view unit;
  /// All that a choice may be. For any other kind they are only the built-in names.
  std::vector<std::string_view> choices;
  bool is_list = false;
  bool is_list_of_lists = false;
  /// It may be "none".
  bool is_optional = false;
  bool is_fixed = false;
  /// As YAML on one line, and the same for every way of writing one value.
  std::string value;
  /// Of a section, or of each section in a list.
  std::vector<Declaration> keys;
  /// What may stand under a name that the user makes up: any one of these.
  std::vector<Declaration> rows;
  /// Other names for the key.
  std::vector<std::string> aliases;
  /// It is a number that may be written as {follow: ...}.
  bool can_follow = false;

  /// Throws an Error if it has no such key.
  Declaration& at(std::string_view name);
  void set(Kind its_kind, std::string its_value, std::string_view its_unit = {});
};

void describe(bool flag, Declaration& key);
void describe(const std::string& text, Declaration& key);
void describe(Seed seed, Declaration& key);
void describe(int whole, Declaration& key);
void describe(double number, Declaration& key);
void describe(Tempo tempo, Declaration& key);
void describe(Micros time, Declaration& key);
void describe(SimTicks time, Declaration& key);
void describe(Share part, Declaration& key);
void describe(BeatTicks time, Declaration& key);
void describe(Interval interval, Declaration& key);
void describe(const NameInUse& use, Declaration& key);
/// Keys that are kept as they were written.
void describe(const Node& tree, Declaration& key);
inline void describe(ReadApart /*unused*/, Declaration& /*key*/) {}

/// Joins values as a list, or as a section if they have keys.
std::string flow_text(const std::vector<Declaration>& values, std::string_view brackets);

template <class Value>
std::string text_of(const Value& value) {
  Declaration key;
  describe(value, key);
  return key.value;
}

template <NamedEnum Enum>
void describe(Enum value, Declaration& key) {
  key.set(Declaration::Kind::choice, std::string(name_of(value)));
  key.choices.assign(enum_names<Enum>.begin(), enum_names<Enum>.end());
}

/// Something to describe where a list is empty or a value is "none".
template <class Value>
Value example_of(std::type_identity<Value> /*unused*/) {
  return Value{};
}

template <class Value>
void describe(const std::optional<Value>& value, Declaration& key) {
  describe(value ? *value : example_of(std::type_identity<Value>{}), key);
  key.is_optional = true;
  if (!value) key.value = "none";
}

template <class Item>
void describe(const std::vector<Item>& items, Declaration& key) {
  std::vector<Declaration> values(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) describe(items[index], values[index]);
  describe(example_of(std::type_identity<Item>{}), key);
  key.is_list_of_lists = key.is_list;
  key.is_list = true;
  key.value = flow_text(values, "[]");
}

struct Declarer {
  std::vector<Declaration> keys;

  template <class Value, class... Limits>
  void operator()(std::string_view key, const Value& value, std::string_view help, Limits... range) {
    Declaration& declared = keys.emplace_back(Declaration{.key = std::string(key), .help = help});
    ((declared.range = range, declared.unit = range.unit), ...);
    describe(value, declared);
  }

  void fixed(std::string_view key, const auto& value, std::string_view help, auto... range) {
    (*this)(key, value, help, range...);
    keys.back().is_fixed = true;
  }
};

std::vector<Declaration> declarations_of(HasKeys auto section) {
  Declarer declarer;
  section.keys(declarer);
  return declarer.keys;
}

template <HasKeys Section>
void describe(const Section& section, Declaration& key) {
  key.keys = declarations_of(section);
  key.set(Declaration::Kind::section, flow_text(key.keys, "{}"));
}

/// For the `rows` of a table, with the defaults that `value` has.
template <class Value>
Declaration any_row(std::string_view help, const Value& value) {
  Declaration row{.key = "NAME", .help = help};
  describe(value, row);
  return row;
}

/// The same for a row that may be one value in place of its keys.
Declaration any_short_row(std::string_view help, std::vector<Declaration> keys);

/// Calls `visit` with the dotted name of each key that is not itself a plain section.
void for_each_setting(const std::vector<Declaration>& keys,
                      const std::function<void(const std::string&, const Declaration&)>& visit,
                      const std::string& prefix = "");

}  // namespace crosstown
