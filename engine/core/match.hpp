// Handles the alternatives of a variant that matter to the caller.
//
//   match(event.what, [&](const Request& request) { ... }, [&](const Delivery& delivery) { ... });
#pragma once

#include <variant>

namespace crosstown {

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
