// Plays a small event log, or a simulated game, to the composer and keeps the cues.
#pragma once

#include <string>
#include <vector>

#include "render/session.hpp"
#include "score/cue.hpp"
#include "support/check.hpp"

namespace crosstown {

inline const std::string log_header = R"({"type":"header","format":"crosstown-events","version":1})"
                                      "\n";

/// One line of an event log. `fields` is JSON, with ' for ".
std::string line(double time, const std::string& type, std::string fields = "");
/// A destination in the group of the same number, with this many requests open from the start.
std::string busy_destination(int id, int requests, double x = 5);
std::string car_line(double time, int id, const std::string& state, double x = 5, double speed = 0);

std::string hour_line(double time, int week, int day = 0, int hour = 0);

template <class What>
struct Timed : What {
  BeatTicks beat;
  Frames frame;

  double second() const { return static_cast<double>(frame.count) / 48'000; }
};

struct Piece final : score::CueSink {
  /// The cues point into its scenario.
  std::shared_ptr<tools::Session> session;
  std::vector<score::Cue> cues;
  score::Summary summary;

  void play(const score::Cue& cue) override { cues.push_back(cue); }

  template <class What>
  std::vector<Timed<What>> all() const {
    std::vector<Timed<What>> found;
    for (const score::Cue& cue : cues) {
      if (const auto* what = std::get_if<What>(&cue.what)) found.push_back({*what, cue.beat, cue.frame});
    }
    return found;
  }

  std::vector<Timed<score::Note>> notes(std::string_view layer, double from_second = 0,
                                        double to_second = 1e9) const;
  Timed<score::HarmonyChange> harmony_at(Frames frame) const;
};

Piece perform(const tools::SessionRequest& request, const Warn& warn = ignore_warning);
/// `music` is what goes between the braces of `music: {}`. The map is 36 by 22.
Piece compose(const std::string& events, double length_seconds, const std::string& music = "", int seed = 1);
/// A whole scenario, with a log of these events in place of the city.
Piece compose_score(const std::string& yaml, double length_seconds, const std::string& events = "",
                    const std::string& lua = "");
Piece compose_game(const std::string& scenario, const std::vector<std::string>& assignments);

}  // namespace crosstown
