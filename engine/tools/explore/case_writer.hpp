// Writes a play-through as a folder that `check` takes as a case.
#pragma once

#include "playtest/trial.hpp"

namespace crosstown::explore {

struct CaseDraft {
  std::filesystem::path folder;
  playtest::PlayThrough game;
  /// For the top of its case.yaml.
  std::string remark;
  /// If it has one, the case fails for as long as that shows, and the folder gets a clip of it.
  std::optional<playtest::Finding> finding;
};

void write_case(const CaseDraft& draft, const tools::SessionRequest& request, playtest::Subject& subject);

}  // namespace crosstown::explore
