// Plays a scenario written in a test, and keeps its events.
#pragma once

#include "render/session.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::city::sim {

template <class Kind>
struct Stamped : Kind {
  double second;
};

struct Played {
  std::vector<events::Event> log;

  explicit Played(const std::string& yaml, const std::vector<std::string>& assignments = {}) {
    const Folder folder;
    tools::Session play({folder.write("scene.yaml", yaml), assignments});
    while (const auto event = play.next()) log.push_back(*event);
  }

  template <class Kind>
  std::vector<Stamped<Kind>> all() const {
    std::vector<Stamped<Kind>> found;
    for (const events::Event& event : log) {
      if (const auto* what = event.as<Kind>()) found.push_back({*what, in_seconds(event.time)});
    }
    return found;
  }

  int score() const { return static_cast<int>(all<events::Delivery>().size()); }
  double first_delivery() const { return all<events::Delivery>().at(0).second; }
};

/// A quiet scene on this map, with no requests or trains but those that it stages.
inline std::string drawn(const std::vector<std::string>& rows, const std::string& commands = "") {
  std::string yaml = "duration: 60\ndemand: {request_every: 0}\ntrains: {every: 0}\nmap:\n  drawing: |\n";
  for (const std::string& row : rows) yaml += "    " + row + "\n";
  return yaml + "commands: [" + commands + "]\n";
}

}  // namespace crosstown::city::sim
