// Typed ids, and a vector that only its own kind of id can index.
#pragma once

#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

namespace crosstown {

/// A default id names nothing and is false.
template <class Kind>
struct Id {
  std::int32_t value = -1;

  constexpr explicit operator bool() const { return value >= 0; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

/// A colour group, from 0.
using GroupId = Id<struct GroupKind>;
using CarId = Id<struct CarKind>;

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

 private:
  std::vector<Item> items_;
};

}  // namespace crosstown
