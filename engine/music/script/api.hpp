// The objects that hooks are handed. Each member is declared once, here, with its help.
#pragma once

#include "composer/script.hpp"
#include "script/values.hpp"

namespace crosstown::script {

/// Which stream `rng` draws from, and whether the music may be steered, depend on the hook that is running.
struct Context {
  /// Empty until the script is attached.
  std::optional<composer::Controls> controls;
  Rng* rng = nullptr;
  bool may_steer = false;

  composer::Stage& stage() const { return controls->stage; }
};

struct Api {
  /// It must then stay where it is.
  explicit Api(Sandbox& sandbox);

  Context context;
  Object city;
  Object music;
  Object rng;
  Object rhythm;
};

void define_music(Object& music, const Context& context);

}  // namespace crosstown::script
