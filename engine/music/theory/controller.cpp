#include "theory/controller.hpp"

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/numbers.hpp"

namespace crosstown::theory {

std::string controller_name(Controller which) {
  if (which == controller::bend) return "bend";
  return which == controller::pressure ? "pressure" : fmt::format("cc{}", which);
}

Controller parse_controller(std::string_view name) {
  if (same_name(name, "bend")) return controller::bend;
  if (same_name(name, "pressure")) return controller::pressure;
  if (name.size() < 3 || !same_name(name.substr(0, 2), "cc"))
    fail("unknown controller {}; the choices are cc0 to cc127, bend and pressure", in_quotes(name));
  return parse_whole(name.substr(2), 0, 127);
}

}  // namespace crosstown::theory
