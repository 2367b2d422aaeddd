// What the thread that prepares tells the thread that mixes. Carrying one out never allocates.
#pragma once

#include <algorithm>
#include <array>
#include <set>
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

/// Keeps one copy of each list, since the thread that mixes may come to it at any later time.
template <class Item>
class Lists {
 public:
  Relink<Item> relink(std::span<Item* const>& list, std::vector<Item*> items) {
    return {&list, *kept_.insert(std::move(items)).first};
  }

 private:
  std::set<std::vector<Item*>> kept_;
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
