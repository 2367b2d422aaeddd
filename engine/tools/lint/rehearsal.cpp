#include "lint/rehearsal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "city/music/annotations.hpp"
#include "core/types.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::lint {

namespace {

class SearchCounter final : public score::CueSink {
 public:
  SearchCounter(const runtime::Runtime& game, Rehearsal& rehearsal, QualityWatch& qualities)
      : game_(game), rehearsal_(rehearsal), qualities_(qualities) {}

  void play(const score::Cue& cue) override {
    match(
        cue.what,
        [&](const score::Remark& remark) {
          const auto* const city = score::annotation_of<city::Report>(remark);
          if (city == nullptr) return;
          // A week is reported before its hook runs, so these settings are still those of the hour before.
          if (has_begun_) qualities_.see(game_.settings(), week_);
          has_begun_ = true;
          week_ = city->week;
          rehearsal_.latest_week = std::max(rehearsal_.latest_week, city->week);
        },
        [&](const score::HarmonyChange& change) {
          if (!change.search) return;
          rehearsal_.searches.add(change);
          if (ScriptQualities* set = qualities_.see(game_.settings(), week_)) set->searches.add(change);
          if (change.cause == "script") rehearsal_.asked[change.search->asked].add(change);
        });
  }

 private:
  const runtime::Runtime& game_;
  Rehearsal& rehearsal_;
  QualityWatch& qualities_;
  int week_ = 0;
  bool has_begun_ = false;
};

// Three games can be lost, and one of them soon is. The last goes on for longer than most players last.
std::vector<std::vector<std::string>> games_to_play() {
  return {{"seed=1", "duration=none"},
          {"seed=2", "duration=none", "player.night=clock"},
          {"seed=3", "duration=none", "player.skill=0"},
          {"seed=4", "duration=16w"}};
}

}  // namespace

Rehearsal rehearse(const tools::SessionRequest& request, QualityWatch& qualities) {
  Rehearsal rehearsal;
  for (const std::vector<std::string>& assignments : games_to_play()) {
    tools::SessionRequest game = request;
    game.assignments.insert(game.assignments.end(), assignments.begin(), assignments.end());
    tools::Session session(game);
    ++rehearsal.games;
    try {
      runtime::Runtime runtime(session.scenario(), session, {});
      SearchCounter counter(runtime, rehearsal, qualities);
      runtime.add_sink(counter);
      while (runtime.compose_block(SampleRate{}.frames(one_second))) continue;
    } catch (const Error& fault) {
      if (std::ranges::count(rehearsal.failures, fault.what(), &ScriptFailure::message) == 0)
        rehearsal.failures.push_back(
            {fault.what(), fmt::format("--set {}", fmt::join(assignments, " --set "))});
    }
  }
  return rehearsal;
}

}  // namespace crosstown::lint
