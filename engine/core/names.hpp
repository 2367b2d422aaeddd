// Names as people type them: letter case is ignored, and space, '-' and '_' are alike.
//
// An enum gets names by declaring `constexpr auto names_of(TheEnum)` beside it, in the order of its values.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crosstown {

using NameList = std::span<const std::string_view>;

bool same_name(std::string_view a, std::string_view b);
std::optional<std::size_t> find_name(std::string_view name, NameList known);

/// Like `find_name`, but throws an Error that calls the name a `kind` and suggests the nearest.
std::size_t require_name(std::string_view kind, std::string_view name, NameList known);

/// The known name within a few slips of `name`, if there is one.
std::optional<std::string_view> near_name(std::string_view name, NameList known);

/// For example: unknown key "temp"; did you mean "tempo"?
std::string unknown_name(std::string_view kind, std::string_view name, NameList known);

/// A user's name for a new layer or sound, with '_' for each space. It must be fit to name a file and a row
/// of a golden, or this throws an Error.
std::string row_name(std::string_view name);

/// The `name` of each item.
template <class Items>
std::vector<std::string_view> names_in(const Items& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

template <class... Texts>
constexpr auto name_array(const Texts&... texts) {
  return std::array{std::string_view{texts}...};
}

template <class Enum>
concept NamedEnum = requires(Enum value) {
  names_of(value);
};

template <NamedEnum Enum>
inline constexpr auto enum_names = names_of(Enum{});

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return enum_names<Enum>[static_cast<std::size_t>(value)];
}

template <NamedEnum Enum>
Enum parse_enum(std::string_view name) {
  return static_cast<Enum>(require_name("name", name, enum_names<Enum>));
}

/// One `Item` for each value of an enum.
template <NamedEnum Enum, class Item>
struct PerEnum {
  std::array<Item, enum_names<Enum>.size()> items{};

  constexpr Item& operator[](Enum value) { return items[static_cast<std::size_t>(value)]; }
  constexpr const Item& operator[](Enum value) const { return items[static_cast<std::size_t>(value)]; }
};

}  // namespace crosstown
