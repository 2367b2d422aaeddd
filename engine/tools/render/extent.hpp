// Works out which frames of the piece a render writes. A highlight is its fullest and most varied passage.
#pragma once

#include "render/survey.hpp"

namespace crosstown::tools {

struct Extent {
  Frames from;
  /// Empty for the end of the piece. A loop and a fade always have one.
  std::optional<Frames> to;
  bool is_excerpt = false;
  /// Which bars those are and why, if they were not given as times.
  std::string account;
};

/// `survey` is there if the request needs one.
Extent extent_of(const RenderRequest& request, const std::optional<Survey>& survey);

[[noreturn]] void refuse_start_after(Micros end_of_music);

}  // namespace crosstown::tools
