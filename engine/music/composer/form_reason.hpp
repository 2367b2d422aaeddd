// Why the music leaves one section for another, in words.
#pragma once

#include <optional>
#include <string>

#include "composer/composition.hpp"

namespace crosstown::composer {

struct FormReason {
  /// A clause, such as "danger was 0.7 or more".
  std::string text;
  /// The event that called for the section, if one did.
  std::optional<Trigger> trigger;

  void keep(State& state) { state("text trigger", text, trigger); }
};

/// For a move from a section whose condition has ended, to one whose condition holds. Either may be null.
FormReason reason_between(const Section* ended, const Section* holding, const ParameterValues& values);

}  // namespace crosstown::composer
