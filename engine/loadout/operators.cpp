#include "loadout/operators.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace crosstown::loadout {
namespace {

/// Of a text such as [==[ ... ]==], or zero if `rest` does not begin with one.
std::size_t long_bracket_length(std::string_view rest) {
  const std::size_t inner = rest.find_first_not_of('=', 1);
  if (!rest.starts_with('[') || inner == std::string_view::npos || rest[inner] != '[') return 0;
  const std::string closing = "]" + std::string(inner - 1, '=') + "]";
  return rest.find(closing, inner) + closing.size();
}

/// Of the comment, string or run of dots that `rest` begins with, and otherwise 1.
std::size_t token_length(std::string_view rest) {
  if (rest.starts_with("--")) {
    const std::size_t bracket = long_bracket_length(rest.substr(2));
    return bracket > 0 ? 2 + bracket : rest.find_first_of("\r\n");
  }
  if (rest.starts_with('.')) return std::min<std::size_t>(3, rest.find_first_not_of('.'));
  if (!rest.starts_with('"') && !rest.starts_with('\''))
    return std::max<std::size_t>(1, long_bracket_length(rest));
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest.front()) end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

}  // namespace

// + binds more tightly than .., which binds to the right, so a + F .. F .. b is (a + F) .. (F .. b).
std::string with_portable_operators(std::string_view script, const std::string& name) {
  std::string portable;
  while (!script.empty()) {
    const std::string_view token = script.substr(0, token_length(script));
    if (token == "^")
      fail_at({name, std::ranges::count(portable, '\n') + 1},
              "a ^ b gives other results on other machines; write math.pow(a, b)");
    portable += token == ".." ? fmt::format(" + {0} .. {0} .. ", nan_filter) : token;
    script.remove_prefix(token.size());
  }
  return portable;
}

}  // namespace crosstown::loadout
