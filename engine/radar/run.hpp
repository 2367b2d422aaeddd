// One play of a chart by the automatic player. It uses only integers, so any machine gets the same score.
#pragma once

#include "core/names.hpp"
#include "radar/chart.hpp"

namespace crosstown::radar {

struct Attempt {
  Seed seed = 1;
  Share skill = percent(75);
};

enum class Grade { perfect, great, good, miss };
constexpr auto names_of(Grade /*unused*/) { return name_array("perfect", "great", "good", "miss"); }

/// How long the beam goes on after the song, for the player to clear what is left.
inline constexpr int spare_laps = 4;

/// One pass of the beam over one enemy, and how things stand after it.
struct Shot {
  /// The one that spawned the enemy.
  int beat = 0;
  Slots slot;
  Micros due;
  /// Negative if early.
  Micros error;
  Grade grade = Grade::miss;
  int combo = 0;
  int survivors = 0;
  std::int64_t score = 0;
  /// None at the surface, and whole on the sea bed.
  Share depth;

  bool is_hit() const { return grade != Grade::miss; }
  Micros time() const { return due + error; }
};

inline constexpr Share starting_depth = percent(50);

struct Run {
  Attempt attempt;
  /// The beats that spawn, in order. Those after a sinking are never met.
  std::vector<int> enemies;
  std::vector<Shot> shots;
  PerEnum<Grade, std::int64_t> grades;
  std::int64_t score = 0;
  int best_combo = 0;
  bool has_sunk = false;
  Micros end;

  std::string ending() const { return has_sunk ? "sunk" : "surfaced"; }
};

Run play(const Chart& chart, Attempt attempt);

}  // namespace crosstown::radar
