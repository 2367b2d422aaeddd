// The settings of several scenarios, and how they differ.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace crosstown::batch {

struct Setting {
  /// The same for every way of writing one value.
  std::uint64_t value_hash = 0;
  /// As it was written, or else the default if that is short.
  std::string text;
  /// Of its rows, if it is a table such as the sections.
  std::string names;
  /// Its place among the scenario's keys.
  std::size_t place = 0;
};

/// By their dotted names.
using Settings = std::map<std::string, Setting>;

/// Every key, and under `layers` and `sounds` the names of the scenario's own.
Settings settings_of(const scenario::Scenario& scenario);
/// On one line.
std::string as_written(const Node& node);

/// From what most makes a piece itself, to what least does.
enum class SettingGroup { piece, layers, mix, game };
constexpr auto names_of(SettingGroup /*unused*/) { return name_array("piece", "layers", "mix", "game"); }

/// The lists have an item for each scenario, which is empty if that has no such key.
struct Difference {
  std::string key;
  SettingGroup group;
  std::vector<std::optional<std::string>> texts;
  /// The first scenario that has the same value.
  std::vector<std::optional<std::size_t>> twins;
  int pairs_told_apart = 0;
  std::size_t place = 0;
};

/// The keys to which two scenarios give different values. In each group, those that tell the most pairs apart
/// come first.
std::vector<Difference> differences_of(std::span<const Settings* const> scenarios);

}  // namespace crosstown::batch
