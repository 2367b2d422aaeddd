// One playing of a scenario inside a game, from its opening or from a save, to its end.
#pragma once

#include "bindings/assets.hpp"
#include "conductor/conductor.hpp"
#include "runtime/live_runtime.hpp"

namespace crosstown::bindings {

inline constexpr std::size_t most_buses = 32;

/// For a new game, it holds only how to begin. Options that cannot be followed are an Error.
runtime::Save opening_of(const std::string& name, const Engine::Options& options);

struct LivePiece {
  /// With `Options::save`, `start` is that save. `audience` must outlive the piece.
  LivePiece(const Mounted& file, runtime::Save start, const Engine::Options& options, SampleRate its_rate,
            runtime::Audience& audience);

  /// As for the engine.
  bool edit(const std::string& yaml);
  std::string recording();
  std::string take_log();
  std::string save();
  events::LogHeader header() const;

  SampleRate rate;
  Warn warn;
  runtime::Save opening;
  bool records;
  bool streams_log;
  int edits = 0;
  std::mutex taking_log;
  StringSink log_text;
  std::optional<events::LogWriter> log_writer;
  scenario::Scenario scenario;
  std::optional<conductor::OwnGame> own_game;
  runtime::ScenarioCache scenarios;
  runtime::Inbox inbox;
  runtime::LiveRuntime live;
};

}  // namespace crosstown::bindings
