#include "radar/run.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "core/limits.hpp"

namespace crosstown::radar {

namespace {

constexpr Micros millisecond{1000};
constexpr Micros widest_hit = millisecond * 90;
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
  return size <= widest_hit ? Grade::good : Grade::miss;
}

// A shot that follows hard on another is up to twice as wild, which is what makes a dense bar or a pile hard.
Micros timing_error(const Attempt& attempt, Rng rng, Micros since_last_shot) {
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

// Sixteen slots hide the beats of any metre but 4/4, so those are found from the note itself.
int weight_of(const Chart& chart, const Beat& beat) {
  if (beat.slot % bar_slots == Slots{}) return 4;
  const midi::SongTicks quarter = chart.song.tempo.beat();
  const midi::SongTicks leeway = quarter / 16;
  const midi::SongTicks place =
      chart.note_of(beat).start - chart.dial.position_of(beat.slot - beat.slot % bar_slots) + leeway;
  if (place % quarter <= leeway * 2) return beat.slot % bar_slots == bar_slots / 2 ? 3 : 2;
  return place % (quarter / 2) <= leeway * 2 ? 1 : 0;
}

/// Makes a chart easier by keeping the enemies that fall on the strongest places. `beats` are in order, and
/// so is the result.
std::vector<int> thinned(const Chart& chart, std::vector<int> beats, Difficulty difficulty) {
  constexpr PerEnum<Difficulty, Micros> least_gaps{{seconds(0.7), seconds(0.35), seconds(0.17)}};
  const Micros gap = least_gaps[difficulty];
  std::ranges::stable_sort(beats, std::greater{},
                           [&](int beat) { return weight_of(chart, chart.beats[beat]); });
  std::set<Micros> taken;
  std::vector<int> kept;
  for (const int beat : beats) {
    const Micros time = chart.time_of(chart.beats[beat].slot);
    if (const auto near = taken.upper_bound(time - gap); near != taken.end() && *near < time + gap) continue;
    taken.insert(time);
    kept.push_back(beat);
  }
  std::ranges::sort(kept);
  return kept;
}

class Dive {
 public:
  Dive(const Chart& chart, const Attempt& attempt) : chart_(chart), run_{attempt} { spawn(); }

  Run play() && {
    while (!run_.has_sunk && (met_ < run_.enemies.size() || !survivors_.empty())) {
      const Enemy enemy = next_enemy();
      const Micros due = chart_.time_of(enemy.slot);
      run_.ran_out_of_laps =
          enemy.slot / lap_slots >= chart_.laps() + spare_laps || due > limits::audio_length + limits::tail;
      if (!run_.ran_out_of_laps) {
        if (run_.attempt.fired) judge(enemy, due);
        else fire(enemy, due, aim_at(enemy, due));
      }
      run_.has_sunk = run_.ran_out_of_laps || depth() == whole_share;
    }
    if (run_.ran_out_of_laps && !run_.shots.empty()) run_.shots.back().depth = whole_share;
    return std::move(run_);
  }

 private:
  // Draws are keyed by slot, so raising one payload adds enemies and moves none.
  void spawn() {
    for (const Site& site : chart_.sites) {
      if (Rng(run_.attempt.seed, "spawn", chart_.beats[site.beat].slot.count).chance(site.chance))
        run_.enemies.push_back(site.beat);
    }
    if (run_.attempt.difficulty) run_.enemies = thinned(chart_, run_.enemies, *run_.attempt.difficulty);
    std::int64_t busy_laps = 0;
    std::int64_t lap = -1;
    for (const int beat : run_.enemies) {
      if (std::exchange(lap, chart_.beats[beat].slot / lap_slots) != lap) ++busy_laps;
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

  Micros aim_at(Enemy enemy, Micros due) const {
    const Rng aim(run_.attempt.seed, "aim", (chart_.beats[enemy.beat].slot.count << 32) + enemy.misses);
    const Micros gap = run_.shots.empty() ? one_second : due - run_.shots.back().due;
    return timing_error(run_.attempt, aim, gap);
  }

  // A person's shot goes to the first enemy that is still in reach.
  void judge(Enemy enemy, Micros due) {
    const std::vector<Micros>& fired = *run_.attempt.fired;
    while (spent_ < fired.size() && fired[spent_] < due - widest_hit) {
      stray(fired[spent_++]);
      if (depth() == whole_share) return;
    }
    const bool is_in_reach = spent_ < fired.size() && fired[spent_] <= due + widest_hit;
    fire(enemy, due, is_in_reach ? fired[spent_++] - due : wildest_error);
  }

  void stray(Micros time) {
    constexpr std::int64_t cost = 100;
    combo_ = 0;
    ++waste_;
    run_.score = std::max<std::int64_t>(0, run_.score - cost);
    run_.strays.push_back({time, run_.shots.size(), run_.score, depth()});
    run_.end = std::max(run_.end, time);
  }

  void fire(Enemy enemy, Micros due, Micros error) {
    const Grade grade = grade_of(error);
    if (grade == Grade::miss) spare(enemy);
    else destroy(enemy, grade);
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
    waste_ = std::max<std::int64_t>(0, waste_ - 1);
    ++destroyed_;
  }

  // Lift and drag are scaled to the song, so that a short one and a long one both take their whole length.
  Share depth() const {
    const Share lift = starting_depth * destroyed_ / std::ssize(run_.enemies);
    return std::min(whole_share,
                    starting_depth - lift + starting_depth * (burden_ + waste_) / sinking_burden_);
  }

  const Chart& chart_;
  Run run_;
  std::size_t met_ = 0;
  std::size_t spent_ = 0;
  /// Shots at nothing, of which each hit makes up for one.
  std::int64_t waste_ = 0;
  std::deque<Enemy> survivors_;
  int combo_ = 0;
  std::int64_t destroyed_ = 0;
  /// How many times the survivors have been missed, and how many would sink a submarine with no lift.
  std::int64_t burden_ = 0;
  std::int64_t sinking_burden_ = 0;
};

}  // namespace

Run play(const Chart& chart, const Attempt& attempt) { return Dive(chart, attempt).play(); }

}  // namespace crosstown::radar
