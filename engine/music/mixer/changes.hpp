// What the thread that prepares tells the thread that mixes. Carrying one out never allocates.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <list>
#include <memory>
#include <variant>
#include <vector>

#include "core/types.hpp"
#include "mixer/strip.hpp"

namespace crosstown::mixer {

struct Move {
  effects::Control* control = nullptr;
  std::size_t knob = 0;
  double value = 0;
  Frames glide;
};
/// Up to the first that has no control.
using Moves = std::array<Move, 8>;

/// Puts another list in the place of a strip's chain, or of the order of the strips.
template <class Item>
struct Relink {
  std::span<Item* const>* list;
  std::span<Item* const> items;
};

using Change = std::variant<Moves, Relink<Effect>, Relink<Strip>>;

struct Changes : std::vector<Change> {
  void move(effects::Control* control, std::size_t knob, double value, Frames glide = {}) {
    const Moves* const last = empty() ? nullptr : std::get_if<Moves>(&back());
    if (last == nullptr || last->back().control != nullptr) emplace_back(Moves{});
    *std::ranges::find(std::get<Moves>(back()), nullptr, &Move::control) = {control, knob, value, glide};
  }
};

/// What the thread that mixes may still be using. The thread that prepares frees it once that has caught up.
class Leftovers {
 public:
  /// The changes so far have taken it out of use.
  void add(std::shared_ptr<const void> leftover, Changes& changes) {
    Receipt& receipt = receipts_.emplace_back();
    receipt.leftover = std::move(leftover);
    changes.move(&receipt, 0, 0);
  }

  void free() {
    while (!receipts_.empty() && receipts_.front().is_signed) receipts_.pop_front();
  }

 private:
  struct Receipt final : effects::Control {
    void set(std::size_t /*knob*/, double /*value*/, Frames /*glide*/) override { is_signed = true; }

    std::shared_ptr<const void> leftover;
    std::atomic<bool> is_signed = false;
  };

  std::list<Receipt> receipts_;
};

/// The items of a list, as the thread that mixes was last told them.
template <class Item>
class Links {
 public:
  void relink(std::span<Item* const>& list, std::vector<Item*> items, Leftovers& leftovers,
              Changes& changes) {
    if (items_ && *items_ == items) return;
    auto before = std::exchange(items_, std::make_shared<const std::vector<Item*>>(std::move(items)));
    changes.emplace_back(Relink<Item>{&list, *items_});
    if (before) leftovers.add(std::move(before), changes);
  }

 private:
  std::shared_ptr<const std::vector<Item*>> items_;
};

inline void carry_out(const Change& change) {
  const auto relink = [](const auto& link) { *link.list = link.items; };
  match(
      change,
      [](const Moves& moves) {
        for (const Move& move : moves) {
          if (move.control != nullptr) move.control->set(move.knob, move.value, move.glide);
        }
      },
      [&](const Relink<Effect>& link) { relink(link); }, [&](const Relink<Strip>& link) { relink(link); });
}

}  // namespace crosstown::mixer
