#include "lint/rehearsal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/types.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::lint {

namespace {

class SearchCounter final : public score::CueSink {
 public:
  explicit SearchCounter(Rehearsal& rehearsal) : rehearsal_(rehearsal) {}

  void play(const score::Cue& cue) override {
    match(
        cue.what,
        [&](const score::CityReport& city) {
          rehearsal_.latest_week = std::max(rehearsal_.latest_week, city.week);
        },
        [&](const score::HarmonyChange& change) {
          if (!change.search) return;
          rehearsal_.searches.add(change);
          if (change.cause == score::HarmonyCause::script) rehearsal_.asked[change.search->asked].add(change);
        });
  }

 private:
  Rehearsal& rehearsal_;
};

// Three games can be lost, and one of them soon is. The last goes on for longer than most players last.
std::vector<std::vector<std::string>> games_to_play() {
  return {{"seed=1", "duration=none"},
          {"seed=2", "duration=none", "player.night=clock"},
          {"seed=3", "duration=none", "player.skill=0"},
          {"seed=4", "duration=16w"}};
}

}  // namespace

Rehearsal rehearse(const tools::SessionRequest& request) {
  Rehearsal rehearsal;
  SearchCounter counter(rehearsal);
  for (const std::vector<std::string>& assignments : games_to_play()) {
    tools::SessionRequest game = request;
    game.assignments.insert(game.assignments.end(), assignments.begin(), assignments.end());
    tools::Session session(game);
    ++rehearsal.games;
    try {
      runtime::Runtime runtime(session.scenario(), session, {});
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
