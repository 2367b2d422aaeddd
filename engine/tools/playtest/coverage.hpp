// Which of the things that a score has were heard.
#pragma once

#include <map>
#include <set>

#include "scenario/scenario.hpp"

namespace crosstown::playtest {

enum class Material { section, transition, signal, phrase, clip };
constexpr auto names_of(Material /*unused*/) {
  return name_array("sections", "transitions", "signals", "phrases", "clips");
}

using Item = std::pair<Material, std::string>;

struct Coverage {
  Coverage() = default;
  /// With nothing heard yet.
  explicit Coverage(const scenario::Scenario& scenario);

  void add(const Coverage& other);
  std::vector<std::string> names(Material kind, bool were_heard) const;
  /// A line for each kind that the score has, which names what was never heard.
  std::vector<std::string> lines() const;

  std::set<Item> written;
  /// It may have more, such as a change of section that no row describes.
  std::set<Item> heard;
};

class CoverageWatch final : public score::CueSink {
 public:
  /// It must outlive the watch.
  explicit CoverageWatch(const scenario::Scenario& scenario) : scenario_(scenario) {}

  void play(const score::Cue& cue) override;
  /// With the first time of each.
  const std::map<Item, Frames>& heard() const { return heard_; }

 private:
  void follow(const score::SectionChange& change, Frames at);
  void take_way(const std::string& from, const std::string& to, bool leaves_a_via, Frames at);

  const scenario::Scenario& scenario_;
  std::map<Item, Frames> heard_;
  /// The last that was no via, and any via since.
  std::string section_;
  std::string via_;
  bool has_left_scenario_ = false;
};

}  // namespace crosstown::playtest
