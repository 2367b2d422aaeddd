#include "analysis/alignment.hpp"

#include <algorithm>

namespace crosstown::analysis {
namespace {

/// Past this, the table would cost more than the answer is worth, and items are paired in order.
constexpr std::size_t largest_table = 1 << 20;

/// Levenshtein's table: the fewest edits between the rest of one row and the rest of the other.
class EditTable {
 public:
  EditTable(std::span<const Item> was, std::span<const Item> now)
      : width_(now.size() + 1), edits_((was.size() + 1) * width_) {
    for (std::size_t i = was.size() + 1; i-- > 0;) {
      for (std::size_t j = width_; j-- > 0;) {
        const bool is_edge = i == was.size() || j == now.size();
        edits_[i * width_ + j] = is_edge
                                     ? static_cast<int>(was.size() - i + now.size() - j)
                                     : std::min({at(i + 1, j + 1) + (was[i].value == now[j].value ? 0 : 1),
                                                 at(i + 1, j) + 1, at(i, j + 1) + 1});
      }
    }
  }

  int at(std::size_t i, std::size_t j) const { return edits_[i * width_ + j]; }

 private:
  std::size_t width_;
  std::vector<int> edits_;
};

}  // namespace

std::vector<Mismatch> align(std::span<const Item> was, std::span<const Item> now) {
  if (std::ranges::equal(was, now, {}, &Item::value, &Item::value)) return {};
  std::optional<EditTable> table;
  if (was.size() * now.size() <= largest_table) table.emplace(was, now);
  std::vector<Mismatch> mismatches;
  for (std::size_t i = 0, j = 0; i < was.size() || j < now.size();) {
    const bool has_both = i < was.size() && j < now.size();
    const bool is_same = has_both && was[i].value == now[j].value;
    const bool pairs = has_both && (is_same || !table || table->at(i, j) == table->at(i + 1, j + 1) + 1);
    const bool is_lost =
        !pairs && (j == now.size() || (has_both && table->at(i, j) == table->at(i + 1, j) + 1));
    const Mismatch step{pairs || is_lost ? &was[i++] : nullptr, is_lost ? nullptr : &now[j++]};
    if (!is_same) mismatches.push_back(step);
  }
  return mismatches;
}

}  // namespace crosstown::analysis
