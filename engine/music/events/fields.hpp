// What events are made of.
//
// Each event lists its own fields, with a sentence of help, and the reader and the writer work from that
// list. A field with a Bounds must lie within it; an optional field keeps its default when a log leaves it
// out.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/node.hpp"
#include "core/random.hpp"
#include "core/types.hpp"

namespace crosstown::events {

/// Logs give distances in tiles.
using MilliTiles = Count<struct MilliTileUnit>;
inline constexpr MilliTiles one_tile{1000};

/// The centre of the top left tile is (0, 0), and y grows downward.
struct Point {
  MilliTiles x;
  MilliTiles y;
};

struct Bounds {
  int low;
  int high;
};

inline constexpr Bounds any_whole{-1'000'000'000, 1'000'000'000};
/// In tiles. A vehicle or a camera may go past the edge of the map.
inline constexpr Bounds any_place{-4 * limits::map_side, 4 * limits::map_side};

/// Fields of a game's own, in order of name.
using OwnFields = std::vector<std::pair<std::string, std::variant<double, bool, std::string>>>;

struct EventField {
  std::string_view key;
  std::string_view help;
  bool is_required = false;
  std::optional<Bounds> bounds;
};

/// What reads, writes or lists the fields of an event.
class FieldVisitor {
 public:
  struct Choice {
    int index;
    NameList names;
  };
  /// Each kind of id has a table of the texts that a game has used for it.
  struct Thing {
    int id;
    int table;
  };
  using Value = std::variant<bool*, int*, double*, std::string*, Node*, Share*, MilliTiles*,
                             std::optional<MilliTiles>*, Choice*, Thing*, OwnFields*>;

  virtual ~FieldVisitor() = default;

  void required(std::string_view key, auto& value, std::string_view help, std::optional<Bounds> bounds = {}) {
    offer({key, help, true, bounds}, value);
  }
  void optional(std::string_view key, auto& value, std::string_view help, std::optional<Bounds> bounds = {}) {
    offer({key, help, false, bounds}, value);
  }
  void others(OwnFields& fields) { visit({}, &fields); }

 private:
  virtual void visit(const EventField& field, Value value) = 0;

  template <class Type>
  void offer(const EventField& field, Type& value) {
    if constexpr (NamedEnum<Type>) {
      Choice choice{static_cast<int>(value), enum_names<Type>};
      visit(field, &choice);
      value = static_cast<Type>(choice.index);
    } else if constexpr (requires { id_table(value); }) {
      Thing thing{value.value, id_table(value)};
      visit(field, &thing);
      value.value = thing.id;
    } else {
      visit(field, &value);
    }
  }
};

}  // namespace crosstown::events
