#include "lint/rehearsal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/match.hpp"
#include "pipeline/performance.hpp"

namespace crosstown::lint {

namespace {

class Prompt final : public score::Player {
 public:
  explicit Prompt(Rehearsal& rehearsal) : rehearsal_(rehearsal) {}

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

Rehearsal rehearse(const pipeline::PlayRequest& request) {
  Rehearsal rehearsal;
  Prompt prompt(rehearsal);
  for (const std::vector<std::string>& assignments : games_to_play()) {
    pipeline::PlayRequest game = request;
    game.assignments.insert(game.assignments.end(), assignments.begin(), assignments.end());
    pipeline::Play play(game);
    ++rehearsal.games;
    try {
      pipeline::Performance performance(play, SampleRate{}, {&prompt});
      while (performance.next_block(SampleRate{}.frames(one_second))) continue;
    } catch (const Error& fault) {
      if (std::ranges::count(rehearsal.failures, fault.what(), &ScriptFailure::message) == 0)
        rehearsal.failures.push_back(
            {fault.what(), fmt::format("--set {}", fmt::join(assignments, " --set "))});
    }
  }
  return rehearsal;
}

}  // namespace crosstown::lint
