// Answers the signals that cannot wait, on the thread that a game sends them from.
#pragma once

#include "runtime/inbox.hpp"
#include "runtime/notifier.hpp"
#include "runtime/overlay.hpp"

namespace crosstown::runtime {

class InstantSignals {
 public:
  /// Each of these must outlive it. `stems` are the buses that the game renders apart.
  InstantSignals(Inbox& inbox, Overlay& overlay, Audience& audience, Seed seed, SampleRate rate,
                 const std::vector<std::string>& stems)
      : inbox_(inbox), overlay_(overlay), audience_(audience), seed_(seed), rate_(rate), stems_(stems) {}

  /// Posts any signal for the composer, and returns what the inbox does. If it can sound at once, it does.
  bool post(const events::Signal& signal, Follower& follower, const std::atomic<Frames>& heard);

 private:
  struct Answers {
    Rng rng;
    int turn = 0;
    Frames quiet_until;
  };

  std::shared_ptr<const InstantSound> sound_of(const Scene& scene, const composer::Signal& signal, int turn);

  Inbox& inbox_;
  Overlay& overlay_;
  Audience& audience_;
  Seed seed_;
  SampleRate rate_;
  const std::vector<std::string>& stems_;
  std::mutex mutex_;
  std::map<std::string, Answers> answers_;
  /// By signal and turn, for as long as the scene stays as it is.
  std::map<std::pair<std::string, int>, std::shared_ptr<const InstantSound>> rendered_;
  std::int64_t scene_version_ = 0;
};

}  // namespace crosstown::runtime
