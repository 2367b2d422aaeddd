// Fills a module's settings from a tree, by the keys that the module declares. See core/keys.hpp.
#pragma once

#include <optional>

#include "core/beat_clock.hpp"
#include "core/keys.hpp"
#include "core/names.hpp"
#include "core/random.hpp"
#include "events/duration.hpp"
#include "events/vocabulary.hpp"
#include "scenario/node.hpp"

namespace crosstown::scenario {

/// A node and its full name, such as music.tempo.
struct Field {
  const Node& node;
  std::string path;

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
void read(const Field& field, events::Duration& duration);
void read(const Field& field, int& whole, Range range);
void read(const Field& field, double& number, Range range);
void read(const Field& field, Share& part, Range range);
void read(const Field& field, Tempo& tempo, Range range);
void read(const Field& field, Micros& time, Range range);
void read(const Field& field, SimTicks& time, Range range);
void read(const Field& field, BeatTicks& time, Range range);
void read(const Field& field, events::MilliTiles& distance, Range range);

template <NamedEnum Enum>
void read(const Field& field, Enum& value) {
  value = field.parse(parse_enum<Enum>);
}

/// "none" undoes what a base has set.
template <class Value, class... Limits>
void read(const Field& field, std::optional<Value>& value, Limits... range) {
  if (same_name(field.node.text, "none")) return value.reset();
  read(field, value.emplace(), range...);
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
  void operator()(std::string_view key, Value& value, Limits... range) {
    known_.push_back(key);
    if (const Node* node = section_.node.find(key)) read(section_.child(*node), value, range...);
  }

  void refuse_unknown_keys() const;

 private:
  const Field& section_;
  std::vector<std::string_view> known_;
};

template <class Section>
concept HasKeys = requires {
  &Section::template keys<SectionReader>;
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

}  // namespace crosstown::scenario
