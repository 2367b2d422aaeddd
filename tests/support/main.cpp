#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

namespace crosstown {
/// Each test program has its own.
void add_extensions_under_test();
}  // namespace crosstown

int main(int count, char** words) {
  crosstown::add_extensions_under_test();
  return doctest::Context(count, words).run();
}
