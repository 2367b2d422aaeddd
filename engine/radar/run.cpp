#include "radar/run.hpp"

#include <deque>

#include "core/limits.hpp"

namespace crosstown::radar {

namespace {

constexpr Micros millisecond{1000};
constexpr Micros wildest_error = millisecond * 250;

struct Enemy {
  int beat;
  /// Where the beam will next meet it.
  Slots slot;
  int misses = 0;
};

Grade grade_of(Micros error) {
  const Micros size{std::abs(error.count)};
  if (size <= millisecond * 25) return Grade::perfect;
  if (size <= millisecond * 50) return Grade::great;
  return size <= millisecond * 90 ? Grade::good : Grade::miss;
}

// A shot that follows hard on another is up to twice as wild, which is what makes a dense bar or a pile hard.
Micros timing_error(Attempt attempt, Rng rng, Micros since_last_shot) {
  constexpr Micros spread_at_half_skill = millisecond * 120;
  constexpr Micros unhurried = millisecond * 250;
  if (attempt.skill == Share{}) return wildest_error;
  const Micros calm = spread_at_half_skill * (whole_share - attempt.skill).count / attempt.skill.count;
  const Micros spread = calm + calm * std::max(Micros{}, unhurried - since_last_shot).count / unhurried.count;
  // Three even draws make a bell whose standard deviation is the spread.
  Micros error;
  for (int draw = 0; draw < 3; ++draw) error += rng.between(spread * -1, spread);
  return std::clamp(error, wildest_error * -1, wildest_error);
}

class Dive {
 public:
  Dive(const Chart& chart, Attempt attempt) : chart_(chart), run_{attempt} { spawn(); }

  Run play() && {
    while (!run_.has_sunk && (met_ < run_.enemies.size() || !survivors_.empty())) {
      const Enemy enemy = next_enemy();
      const Micros due = chart_.time_of(enemy.slot);
      const bool is_out_of_air =
          enemy.slot / lap_slots >= chart_.laps() + spare_laps || due > limits::audio_length + limits::tail;
      if (!is_out_of_air) fire(enemy, due);
      run_.has_sunk = is_out_of_air || run_.shots.back().depth == whole_share;
    }
    if (run_.has_sunk && !run_.shots.empty()) run_.shots.back().depth = whole_share;
    return std::move(run_);
  }

 private:
  // Draws are keyed by slot, so raising one payload adds enemies and moves none.
  void spawn() {
    std::int64_t busy_laps = 0;
    std::int64_t lap = -1;
    for (const Site& site : chart_.sites) {
      const Slots slot = chart_.beats[site.beat].slot;
      if (!Rng(run_.attempt.seed, "spawn", slot.count).chance(site.chance)) continue;
      run_.enemies.push_back(site.beat);
      if (std::exchange(lap, slot / lap_slots) != lap) ++busy_laps;
    }
    constexpr std::int64_t least_burden = 8;
    sinking_burden_ =
        std::max(least_burden, 2 * std::ssize(run_.enemies) / std::max<std::int64_t>(1, busy_laps));
  }

  Enemy next_enemy() {
    if (met_ < run_.enemies.size()) {
      const Enemy fresh{run_.enemies[met_], chart_.beats[run_.enemies[met_]].slot};
      if (survivors_.empty() || fresh.slot < survivors_.front().slot) {
        ++met_;
        return fresh;
      }
    }
    const Enemy survivor = survivors_.front();
    survivors_.pop_front();
    return survivor;
  }

  void fire(Enemy enemy, Micros due) {
    const Rng aim(run_.attempt.seed, "aim", (chart_.beats[enemy.beat].slot.count << 32) + enemy.misses);
    const Micros gap = run_.shots.empty() ? one_second : due - run_.shots.back().due;
    const Micros error = timing_error(run_.attempt, aim, gap);
    const Grade grade = grade_of(error);
    grade == Grade::miss ? spare(enemy) : destroy(enemy, grade);
    ++run_.grades[grade];
    run_.shots.push_back({enemy.beat, enemy.slot, due, std::max(error, due * -1), grade, combo_,
                          static_cast<int>(survivors_.size()), run_.score, depth()});
    run_.end = std::max({run_.end, due, run_.shots.back().time()});
  }

  void spare(Enemy enemy) {
    combo_ = 0;
    ++burden_;
    survivors_.push_back({enemy.beat, enemy.slot + lap_slots, enemy.misses + 1});
  }

  void destroy(Enemy enemy, Grade grade) {
    constexpr PerEnum<Grade, std::int64_t> points{{300, 200, 100}};
    run_.score += points[grade] * std::min(4, 1 + combo_ / 10);
    run_.best_combo = std::max(run_.best_combo, ++combo_);
    burden_ -= enemy.misses;
    ++destroyed_;
  }

  // Lift and drag are scaled to the song, so that a short one and a long one both take their whole length.
  Share depth() const {
    const Share lift = starting_depth * destroyed_ / std::ssize(run_.enemies);
    return std::min(whole_share, starting_depth - lift + starting_depth * burden_ / sinking_burden_);
  }

  const Chart& chart_;
  Run run_;
  std::size_t met_ = 0;
  std::deque<Enemy> survivors_;
  int combo_ = 0;
  std::int64_t destroyed_ = 0;
  /// How many times the survivors have been missed, and how many would sink a submarine with no lift.
  std::int64_t burden_ = 0;
  std::int64_t sinking_burden_ = 0;
};

}  // namespace

Run play(const Chart& chart, Attempt attempt) { return Dive(chart, attempt).play(); }

}  // namespace crosstown::radar
