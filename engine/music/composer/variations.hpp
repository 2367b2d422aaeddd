// Chooses what to do with a theme each time that it comes.
#pragma once

#include <map>

#include "composer/long_form.hpp"
#include "composer/statement.hpp"

namespace crosstown::composer {

enum class Development { phrases, gradual };

constexpr auto names_of(Development /*unused*/) { return name_array("phrases", "gradual"); }

class Variations {
 public:
  struct Request {
    Share freedom;
    Development development;
    const Stage& stage;
    /// The layer has taken the lead over, and so has no need to state the theme first.
    bool is_deputy;
    std::optional<theory::PitchRange> range;
    /// It is asked only if the theme is to be varied.
    std::function<theory::Backing()> backing;
  };

  /// Layers that have the same `families` grow the same motifs from a theme.
  Variations(Seed seed, Seed families) : seed_(seed), families_(families) {}

  Statement next(Statement plain, const Request& request);
  void keep(State& state) { state("times last_choice has_rested", times_, last_choice_, has_rested_); }

 private:
  theory::Treatment choose(const Request& request, Rng& rng);

  Seed seed_;
  Seed families_;
  std::map<std::string, int> times_;
  int last_choice_ = 0;
  bool has_rested_ = false;
};

}  // namespace crosstown::composer
