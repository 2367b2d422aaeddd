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

#include <filesystem>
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

class Assets;
struct Field;

/// What a value may refer to, beyond its own text. A module that has names to offer derives from it.
struct Scope {
  bool is_playing = false;
  /// Gives the present value of a number that is written as {follow: ...}.
  std::function<double(const Field&, Range)> follow;
  Warn warn = ignore_warning;
  /// Where the files that it names are found.
  const Assets* assets = nullptr;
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

  /// Calls `take` on each key of a section whose names the user makes up, and throws their mistakes together.
  void for_each_row(std::size_t most, std::string_view kind,
                    const std::function<void(const Field&)>& take) const;
  /// Its key, as the name of a new row.
  std::string new_name() const;
  /// A path that is written here starts from this file's folder.
  std::filesystem::path path_to(const std::string& name) const;

  /// Runs `work`, and adds the place and the name to any Error.
  auto blame(const auto& work) const {
    try {
      return work();
    } catch (const Error& fault) {
      throw fault.at(node.place, path);
    }
  }
  /// The same for `convert`, which takes the text of a single value.
  auto parse(const auto& convert) const {
    const std::string& text = single_value();
    return blame([&] { return convert(text); });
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

/// A name that is looked up later, since what it names may be declared further on or rewritten by a section.
struct NameInUse {
  std::string name;
  Place place;

  /// Throws an Error with its place, which suggests the nearest name.
  std::size_t among(std::string_view kind, NameList known) const;
  auto in(const auto& table) const { return table.named(*this); }
  void keep(auto& state) { state.whole(name); }

  friend bool operator==(const NameInUse& a, const NameInUse& b) { return same_name(a.name, b.name); }
};

void read(const Field& field, NameInUse& use);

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
  Mistakes mistakes;
  for (const Field& item : field.items())
    mistakes.attempt([&] { read(item, items.emplace_back(), range...); });
  mistakes.throw_if_any();
}

class SectionReader {
 public:
  explicit SectionReader(const Field& section) : section_(section) { section.require_section(); }

  template <class Value, class... Limits>
  void operator()(std::string_view key, Value& value, std::string_view /*help*/, Limits... range) {
    if (const Node* node = find(key))
      mistakes_.attempt([&] { read(section_.child(*node), value, range...); }, key);
  }

  template <class Value, class... Limits>
  void fixed(std::string_view key, Value& value, std::string_view help, Limits... range) {
    refuse_if_playing(key);
    (*this)(key, value, help, range...);
  }

  const Field& section() const { return section_; }
  bool is_sound_so_far() const { return mistakes_.is_empty(); }
  /// Throws the mistakes of all its keys together, with one for each key that is unknown.
  void finish();

 private:
  /// Makes the key known.
  const Node* find(std::string_view key);
  void refuse_if_playing(std::string_view key) const;

  const Field& section_;
  std::vector<std::string_view> known_;
  Mistakes mistakes_;
};

template <class Section>
concept HasKeys = requires(Section section, SectionReader& reader) {
  section.keys(reader);
};

void read_keys(const Field& field, HasKeys auto& section) {
  SectionReader reader(field);
  section.keys(reader);
  reader.finish();
}

template <HasKeys Section>
void read(const Field& field, Section& section) {
  read_keys(field, section);
}

/// A key that is declared here, and read in a pass of its own.
struct ReadApart {};
inline void read(const Field& /*field*/, ReadApart& /*unused*/) {}

}  // namespace crosstown
