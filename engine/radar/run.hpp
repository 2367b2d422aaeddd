// One play of a chart, by a person or by the automatic player. It uses only integers, so any machine gets the
// same score.
#pragma once

#include <array>
#include <optional>
#include "core/names.hpp"
#include "radar/chart.hpp"

namespace crosstown::radar {

enum class Difficulty { easy, normal, hard };
constexpr auto names_of(Difficulty /*unused*/) { return name_array("easy", "normal", "hard"); }
inline constexpr std::array all_difficulties{Difficulty::easy, Difficulty::normal, Difficulty::hard};

struct Attempt {
  Seed seed = 1;
  Share skill = percent(75);
  /// With none, every enemy that spawns is met.
  std::optional<Difficulty> difficulty;
  /// When a person fired, in order. With none, the automatic player does.
  std::optional<std::vector<Micros>> fired;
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

/// A person's shot at nothing, and how things stand after it.
struct Stray {
  Micros time;
  /// How many of the run's shots were judged before it.
  std::size_t shots_before = 0;
  std::int64_t score = 0;
  Share depth;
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
  std::vector<Stray> strays;
  bool has_sunk = false;
  /// Enemies were left after the spare laps, however near the surface it was.
  bool ran_out_of_laps = false;
  Micros end;

  std::string ending() const { return has_sunk ? "sunk" : "surfaced"; }
  std::string reason() const {
    if (ran_out_of_laps) return "enemies were left four laps after the song";
    return has_sunk ? "misses dragged it to the sea bed"
                    : (enemies.empty() ? "there were no enemies" : "every enemy was hit");
  }
};

/// radar_judge.js repeats the rules for a person's run.
Run play(const Chart& chart, const Attempt& attempt);

}  // namespace crosstown::radar
