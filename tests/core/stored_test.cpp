#include "core/stored.hpp"

#include "core/random.hpp"
#include "support/check.hpp"

namespace crosstown {
namespace {

/// Few values and few shapes, so that records often repeat each other, inside each other too.
Stored random_tree(Rng& rng, int depth) {
  Stored tree{static_cast<Stored::Kind>(rng.below(depth < 4 ? 6 : 4))};
  if (tree.kind == Stored::Kind::whole || tree.kind == Stored::Kind::number)
    tree.bits = rng.pick(std::array<std::int64_t, 3>{0, -7, INT64_MAX});
  if (tree.kind == Stored::Kind::text) tree.text = rng.pick(std::array{"", "0\n"});
  const int count = tree.kind >= Stored::Kind::list ? rng.pick(std::array{0, 1, 9}) : 0;
  for (int index = 0; index < count; ++index)
    tree.items.emplace_back(random_tree(rng, depth + 1)).name =
        tree.kind == Stored::Kind::record ? std::to_string(index) : "";
  return tree;
}

bool are_same_trees(const Stored& a, const Stored& b) {
  return std::tie(a.kind, a.name, a.bits, a.text) == std::tie(b.kind, b.name, b.bits, b.text) &&
         std::ranges::equal(a.items, b.items, are_same_trees);
}

}  // namespace

TEST_CASE("stored: any tree comes back from its bytes, and bytes that are cut off are an error") {
  Rng rng(1, "stored");
  for (int turn = 0; turn < 100; ++turn) {
    Stored tree{Stored::Kind::list};
    while (tree.items.size() < 20) tree.items.push_back(random_tree(rng, 0));
    const std::string bytes = bytes_of(tree);
    CHECK(are_same_trees(stored_in(bytes), tree));
    CHECK(error_of([&] { stored_in(bytes.substr(0, rng.below(std::ssize(bytes)))); }) != "no error");
  }
}

TEST_CASE("stored: what a record repeats of the last takes one bit") {
  Stored record{Stored::Kind::record};
  for (const char* name : {"a", "b", "c", "d"}) record.items.push_back({Stored::Kind::number, name, 12'345});
  CHECK(bytes_of(Stored{.kind = Stored::Kind::list, .items = std::vector(1000, record)}).size() < 2100);
}

}  // namespace crosstown
