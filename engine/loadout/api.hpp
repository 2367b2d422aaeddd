// The members of the objects that hooks are handed. docs/scripts.md describes each.
#pragma once

#include "composer/script.hpp"
#include "loadout/object.hpp"

namespace crosstown::loadout {

/// Which stream `rng` draws from, and whether the music may be steered, depend on the hook that is running.
struct Context {
  composer::Controls controls;
  Rng* rng = nullptr;
  bool may_steer = false;
};

void define_city(Object& city, const Context& context);
void define_rng(Object& rng, const Context& context);
void define_music(Object& music, const Context& context);
/// The methods of a rhythm, and those of `music` that make one.
void define_rhythms(Object& rhythm, Object& music, const Context& context);

}  // namespace crosstown::loadout
