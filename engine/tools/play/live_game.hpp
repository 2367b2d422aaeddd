// One seeded game as it is heard: it plays from the moment that it is made, and takes each saved edit.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "play/card_feed.hpp"
#include "play/file_watch.hpp"
#include "play/recording.hpp"
#include "play/score_follower.hpp"
#include "render/render.hpp"
#include "render/session.hpp"
#include "render/stopwatch.hpp"
#include "runtime/live_runtime.hpp"

namespace crosstown::tools {

struct PlayRequest {
  SessionRequest session;
  SampleRate rate;
  Micros from;
  /// How much audio waits at the card. The composer works as far ahead again.
  Micros buffer = seconds(0.12);
  std::optional<std::filesystem::path> record;
  /// In place of `from`.
  std::optional<BarRange> bars;
  bool is_loop = false;
};

class LiveGame {
 public:
  /// Loads it, and throws an Error for any fault. `messages` may be called from any thread.
  LiveGame(const PlayRequest& request, const Messages& messages);

  /// `card` must outlive it.
  void start(SoundCard& card);
  /// Fades out, and completes any recording. Returns that file's name.
  std::optional<std::filesystem::path> stop();

  /// Brings any recording up to date, unless that was done a moment ago.
  void keep_recording();

  /// Hands a saved edit to the composer, and returns the keys in it that must wait for a new game. Empty
  /// if nothing was saved. After an Error, the last good version plays on.
  std::optional<std::vector<std::string>> follow_edits();

  /// The last good version.
  const scenario::Scenario& scenario() const { return *latest_; }
  Seed seed() const { return session_->scenario().seed; }
  runtime::Inbox& inbox() { return inbox_; }
  CardFeed& feed() { return *feed_; }
  ScoreFollower& follower() { return follower_; }
  bool is_paused() const { return live_.is_paused(); }
  void toggle_pause() {
    if (is_paused()) live_.resume();
    else live_.pause();
  }

 private:
  std::unique_ptr<Session> open_session();
  /// How long the first bars of the piece last.
  Micros time_of(std::int64_t bars) const;
  void loop_bars();

  PlayRequest request_;
  Messages messages_;
  FileWatch watch_;
  std::unique_ptr<Session> session_;
  const scenario::Scenario* latest_;
  std::optional<Recording> recording_;
  Stopwatch since_recorded_;
  int edits_ = 0;
  /// For a loop: the events of a log up to its end, and then only the end of the time.
  std::unique_ptr<events::EventSource> loop_events_;
  runtime::ScenarioCache scenarios_;
  runtime::Inbox inbox_;
  ScoreFollower follower_;
  runtime::LiveRuntime live_;
  std::optional<CardFeed> feed_;
};

}  // namespace crosstown::tools
