// What a script can read: the city, and its own stream of chance.
#include "loadout/api.hpp"

namespace crosstown::loadout {

void define_city(Object& city, const Context& context) {
  const composer::CityView* view = &context.controls.stage.city;
  city.property("hour", [=] { return view->report().hour; });
  city.property("day", [=] { return view->report().day; });
  city.property("week", [=] { return view->report().week; });
  city.property("week_progress", [=] { return view->week_progress(); });
  city.property("groups", [=] { return view->group_count(); });
  city.property("requests", [=] { return view->report().requests; });
  city.property("cars", [=] { return view->report().cars; });
  city.property("stopped", [=] { return view->report().stopped; });
  city.property("night", [=] { return view->report().night; });
  city.property("score", [=] { return view->report().score; });
}

void define_rng(Object& rng, const Context& context) {
  static constexpr Range any_number{-1e9, 1e9};
  rng.method("chance", [&](const Call& call) {
    return call.answer(context.rng->chance(call.argument(1, Share{}, Range{0, 1})));
  });
  rng.method("between", [&](const Call& call) {
    const int low = call.argument(1, 0, any_number);
    const int high = call.argument(2, 0, Range{static_cast<double>(low), any_number.high});
    return call.answer(context.rng->between(low, high));
  });
  rng.method("uniform", [&](const Call& call) {
    const double low = call.argument(1, 0.0, any_number);
    return call.answer(context.rng->uniform(low, call.argument(2, 0.0, any_number)));
  });
  rng.method("pick", [&](const Call& call) {
    const auto size = lua_istable(call.lua, 2) ? static_cast<std::int64_t>(lua_rawlen(call.lua, 2)) : 0;
    if (size == 0) fail("rng:pick needs a list with something in it");
    lua_rawgeti(call.lua, 2, 1 + context.rng->below(size));
    return 1;
  });
}

}  // namespace crosstown::loadout
