// Watches the cues of a render, so that it can say why one is silent.
#pragma once

#include <map>
#include <set>
#include <string>

#include "render/extent.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

class SilenceWatch final : public score::CueSink {
 public:
  /// Both must outlive it.
  SilenceWatch(const scenario::Scenario& scenario, const Extent& extent);

  void play(const score::Cue& cue) override;

  /// Whether the cues alone show that nothing can have been heard.
  bool has_no_note_to_hear() const { return unmuted_.empty(); }
  /// A clause, to follow "the render is silent, since".
  std::string reason() const;

 private:
  const scenario::Scenario& scenario_;
  const Extent& extent_;
  std::set<int> muted_now_;
  /// By their indices, the layers that have played, and those that were ever unmuted from then on.
  std::map<int, std::string> played_;
  std::map<int, std::string> unmuted_;
  std::set<std::string> sounds_;
  std::set<std::string> clips_;
  bool has_note_in_extent_ = false;
};

}  // namespace crosstown::tools
