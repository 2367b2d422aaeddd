// Small types that keep quantities and ids of different kinds apart.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <utility>
#include <variant>
#include <vector>

namespace crosstown {

// A whole number of some unit. Counts of different units do not mix, so a frame cannot pass for a beat tick.

template <class Unit>
struct Count {
  std::int64_t count = 0;

  friend constexpr auto operator<=>(Count, Count) = default;
  friend constexpr Count operator+(Count a, Count b) { return {a.count + b.count}; }
  friend constexpr Count operator-(Count a, Count b) { return {a.count - b.count}; }
  friend constexpr Count operator%(Count a, Count b) { return {a.count % b.count}; }
  friend constexpr Count operator*(Count a, std::int64_t factor) { return {a.count * factor}; }
  friend constexpr Count operator/(Count a, std::int64_t divisor) { return {a.count / divisor}; }
  friend constexpr std::int64_t operator/(Count a, Count b) { return a.count / b.count; }
  constexpr Count& operator+=(Count other) { return *this = *this + other; }
  constexpr Count& operator-=(Count other) { return *this = *this - other; }
};

template <class Unit>
constexpr double ratio(Count<Unit> part, Count<Unit> whole) {
  return static_cast<double>(part.count) / static_cast<double>(whole.count);
}

/// The first multiple of `step` at or after `value`, which is not negative.
template <class Unit>
constexpr Count<Unit> round_up(Count<Unit> value, Count<Unit> step) {
  return step * ((value.count + step.count - 1) / step.count);
}

/// Halves round away from zero. The caller keeps `value` finite and in range.
constexpr std::int64_t nearest_whole(double value) {
  return static_cast<std::int64_t>(value < 0 ? value - 0.5 : value + 0.5);
}

template <class Unit>
constexpr Count<Unit> scaled(Count<Unit> value, double factor) {
  return {nearest_whole(static_cast<double>(value.count) * factor)};
}

// Typed ids, and a vector that only its own kind of id can index.

/// A default id names nothing and is false.
template <class Kind>
struct Id {
  std::int32_t value = -1;

  constexpr explicit operator bool() const { return value >= 0; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

/// A colour group, from 0.
using GroupId = Id<struct GroupKind>;

/// The ids from 0 up to `count`, for a range-based loop.
template <class Key>
struct IdRange {
  struct Cursor {
    Key id;

    Key operator*() const { return id; }
    void operator++() { ++id.value; }
    friend bool operator==(Cursor, Cursor) = default;
  };

  int count;

  Cursor begin() const { return {{0}}; }
  Cursor end() const { return {{count}}; }
};

template <class Key, class Item>
class Table {
 public:
  Table() = default;
  explicit Table(int size) : items_(size) {}

  IdRange<Key> ids() const { return {size()}; }
  Key add(Item item) {
    items_.push_back(std::move(item));
    return {size() - 1};
  }
  void grow_to(int size) { items_.resize(size); }

  int size() const { return static_cast<int>(items_.size()); }
  Item& operator[](Key id) { return items_[id.value]; }
  const Item& operator[](Key id) const { return items_[id.value]; }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  void keep(auto& state) { state.whole(items_); }

 private:
  std::vector<Item> items_;
};

/// What `convert` makes of each item, in order.
template <class Items, class Convert>
auto mapped(const Items& items, Convert convert) {
  std::vector<std::decay_t<std::invoke_result_t<Convert, decltype(*std::begin(items))>>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(convert, item));
  return results;
}

// Handles the alternatives of a variant that matter to the caller.
//
//   match(event.what, [&](const Request& request) { ... }, [&](const Delivery& delivery) { ... });

template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};

/// Alternatives without a handler are ignored.
template <class Variant, class... Handlers>
void match(const Variant& variant, Handlers... handlers) {
  const auto ignore = [](const auto&) {};
  std::visit(Overloaded<Handlers..., decltype(ignore)>{handlers..., ignore}, variant);
}

}  // namespace crosstown
