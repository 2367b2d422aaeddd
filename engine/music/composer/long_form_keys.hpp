// The keys under `music.long_form`. docs/composing/long-form.md explains them.
#pragma once

#include <optional>
#include <vector>

#include "core/declaration.hpp"
#include "theory/modulation.hpp"

namespace crosstown::composer {

struct LongFormKeys {
  std::optional<Micros> wave;
  std::vector<theory::Relation> visits{theory::Relation::dominant, theory::Relation::subdominant};
  std::vector<NameInUse> leads;

  void keys(auto& key) {
    key("wave", wave,
        "About how long the music takes to leave its theme, rise to a climax, thin out and return. With "
        "none, "
        "there is no long form.",
        Range{10, 3600});
    key("visits", visits, "The related keys that a wave may pass through. With home alone, it never leaves.");
    key("leads", leads,
        "The layer that has the theme, and then any that may take its phrases over for a while.");
  }
};

}  // namespace crosstown::composer
