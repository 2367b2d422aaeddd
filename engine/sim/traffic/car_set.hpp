// A set of cars that lists them in order of id, so that driving them walks memory from front to back.
#pragma once

#include <bit>

#include "core/id.hpp"

namespace crosstown::sim {

class CarSet {
 public:
  void insert(CarId id) {
    const std::size_t word = id.value / word_bits;
    if (word >= words_.size()) words_.resize(word + 1);
    words_[word] |= std::uint64_t{1} << id.value % word_bits;
  }

  /// Replaces `list` with the cars, and leaves the set empty.
  void move_into(std::vector<CarId>& list) {
    list.clear();
    for (int word = 0; word < std::ssize(words_); ++word) {
      for (auto bits = std::exchange(words_[word], 0); bits != 0; bits &= bits - 1)
        list.push_back({word * word_bits + std::countr_zero(bits)});
    }
  }

 private:
  static constexpr int word_bits = 64;

  std::vector<std::uint64_t> words_;
};

}  // namespace crosstown::sim
