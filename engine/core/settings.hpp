// How a setting is declared, once, and how it is read from a tree.
//
//   struct Horns {
//     bool enabled = true;
//     Micros rest = seconds(1);
//
//     void keys(auto& key) {
//       key("enabled", enabled, "Whether drivers honk.");
//       key("rest", rest, "The quiet after a honk.", Range{0, 60});
//     }
//   };
//
// A member's initial value is the key's default, its type gives the unit, and a member with keys of its own
// is a section. `key.fixed` declares one that cannot change while the music plays. A new type of value needs
// a `read` here or beside it, and a `describe` as in declaration.hpp.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/names.hpp"
#include "core/node.hpp"
#include "core/random.hpp"
#include "core/time.hpp"

namespace crosstown {

/// Both ends included, in the unit that a user types.
struct Range {
  double low;
  double high;
  /// For a plain number, whose type does not tell it.
  std::string_view unit;
};

inline constexpr Range any_share{0, 1, "share"};
inline constexpr Range any_decibels{-60, 24, "decibels"};

struct Field;

/// What a value may refer to, beyond its own text. A module that has names to offer derives from it.
struct Scope {
  bool is_playing = false;
  /// Gives the present value of a number that is written as {follow: ...}.
  std::function<double(const Field&, Range)> follow;
  Warn warn = ignore_warning;
};

/// A node and its full name, such as music.tempo.
struct Field {
  const Node& node;
  std::string path;
  const Scope* scope = nullptr;

  [[noreturn]] void refuse(std::string_view cause) const;
  /// A section with nothing under it is fine.
  void require_section() const;
  Field child(const Node& inner) const;
  /// A key that this section is known to have.
  Field at(std::string_view key) const { return child(*node.find(key)); }
  /// Refuses an empty list.
  std::vector<Field> items() const;

  /// Calls `convert` on the text of a single value, and adds the place to any Error.
  template <class Convert>
  auto parse(Convert convert) const {
    const std::string& text = single_value();
    try {
      return convert(text);
    } catch (const Error& fault) {
      refuse(fault.what());
    }
  }

 private:
  const std::string& single_value() const;
};

void read(const Field& field, bool& flag);
void read(const Field& field, std::string& text);
void read(const Field& field, Seed& seed);
void read(const Field& field, int& whole, Range range);
void read(const Field& field, double& number, Range range);
void read(const Field& field, Tempo& tempo, Range range);
void read(const Field& field, Micros& time, Range range);
void read(const Field& field, SimTicks& time, Range range);
void read(const Field& field, Share& part, Range range);
void read(const Field& field, BeatTicks& time, Range range);

/// Written as "A..B", as "A.." or "..B" to leave an end open, or as one number.
struct Interval {
  double low = 0;
  double high = 0;

  bool contains(double value) const { return value >= low && value <= high; }
};

void read(const Field& field, Interval& interval, Range range);

template <NamedEnum Enum>
void read(const Field& field, Enum& value) {
  value = field.parse(parse_enum<Enum>);
}

/// "none" undoes what a base has set.
template <class Value, class... Limits>
void read(const Field& field, std::optional<Value>& value, Limits... range) {
  if (same_name(field.node.text, "none")) return value.reset();
  read(field, value.emplace(Value{}), range...);
}

template <class Item, class... Limits>
void read(const Field& field, std::vector<Item>& items, Limits... range) {
  items.clear();
  for (const Field& item : field.items()) read(item, items.emplace_back(), range...);
}

class SectionReader {
 public:
  explicit SectionReader(const Field& section) : section_(section) { section.require_section(); }

  template <class Value, class... Limits>
  void operator()(std::string_view key, Value& value, std::string_view /*help*/, Limits... range) {
    if (const Node* node = find(key)) read(section_.child(*node), value, range...);
  }

  template <class Value, class... Limits>
  void fixed(std::string_view key, Value& value, std::string_view help, Limits... range) {
    refuse_if_playing(key);
    (*this)(key, value, help, range...);
  }

  const Field& section() const { return section_; }
  void refuse_unknown_keys() const;

 private:
  /// Makes the key known.
  const Node* find(std::string_view key);
  void refuse_if_playing(std::string_view key) const;

  const Field& section_;
  std::vector<std::string_view> known_;
};

template <class Section>
concept HasKeys = requires(Section section, SectionReader& reader) {
  section.keys(reader);
};

void read_keys(const Field& field, HasKeys auto& section) {
  SectionReader reader(field);
  section.keys(reader);
  reader.refuse_unknown_keys();
}

template <HasKeys Section>
void read(const Field& field, Section& section) {
  read_keys(field, section);
}

/// A key that is declared here, and read in a pass of its own.
struct ReadApart {};
inline void read(const Field& /*field*/, ReadApart& /*unused*/) {}

}  // namespace crosstown
