#include "lint/eras.hpp"

#include <algorithm>
#include <set>

#include "composer/harmony.hpp"

namespace crosstown::lint {

namespace {

/// A chord would then last five times as long as it was meant to.
constexpr double stalling_chance = 0.8;
/// In different sets of tones, since the modes of one set go round the same notes.
constexpr std::size_t largest_trap = 4;

class Explorer {
 public:
  Explorer(const Network& network, Era& era) : network_(network), era_(era) {}

  void explore() {
    spread();
    for (const Bucket bucket : network_.buckets()) {
      find_stuck(bucket);
      find_traps(bucket);
    }
  }

 private:
  // Night can fall at any time, so a search may look in either bucket.
  void spread() {
    std::vector<Stop> open;
    for (Stop stop = 0; stop < network_.size(); ++stop) {
      if (era_.is_reached[stop]) open.push_back(stop);
    }
    std::vector<Stop> unreached = era_.unreached();
    for (std::size_t next = 0; next < open.size(); ++next) {
      const Stop from = open[next];
      std::erase_if(unreached, [&](Stop to) {
        if (!network_.leads(from, to, era_.rules[from])) return false;
        era_.is_reached[to] = true;
        open.push_back(to);
        return true;
      });
    }
  }

  void find_stuck(Bucket bucket) {
    Stall dead_ends{Fault::dead_end, bucket};
    Stall gaps{Fault::gap, bucket};
    Stall long_odds{Fault::long_odds, bucket};
    for (Stop stop = 0; stop < network_.size(); ++stop) {
      if (!era_.is_reached[stop]) continue;
      const double chance = network_.timeout_chance(stop, bucket, era_.rules[stop]);
      era_.timeout_chance = std::max(era_.timeout_chance, chance);
      if (!network_.has_way_out(stop, bucket, era_.rules[stop])) {
        (network_.holds(bucket, stop) ? dead_ends : gaps).stops.push_back(stop);
      } else if (chance >= stalling_chance) {
        long_odds.stops.push_back(stop);
      }
    }
    for (const Stall& stall : {dead_ends, gaps, long_odds}) {
      if (!stall.stops.empty()) era_.stalls.push_back(stall);
    }
  }

  void find_traps(Bucket bucket) {
    std::set<Stop> trapped;
    for (Stop stop = 0; stop < network_.size(); ++stop) {
      if (era_.is_reached[stop] && network_.holds(bucket, stop) && is_trapped(stop, bucket))
        trapped.insert(stop);
    }
    if (!trapped.empty()) era_.stalls.push_back({Fault::trap, bucket, {trapped.begin(), trapped.end()}});
  }

  /// A stop, and how far the key has moved.
  using Visit = std::pair<Stop, theory::Semitones>;

  /// All that can follow one stop.
  struct Loop {
    std::vector<Visit> visits;
    std::vector<theory::PitchSet> heard;
  };

  // The key is followed too, since a loop that moves through the keys does not sound like one.
  bool is_trapped(Stop start, Bucket bucket) const {
    Loop loop{{{start, 0}}, {network_.scale(start).tones()}};
    for (std::size_t next = 0; next < loop.visits.size(); ++next) {
      if (!stays_small(loop, loop.visits[next], bucket)) return false;
    }
    for (Stop stop = 0; stop < network_.size(); ++stop) {
      if (network_.holds(bucket, stop) && std::ranges::count(loop.heard, network_.scale(stop).tones()) == 0)
        return true;
    }
    return false;
  }

  /// Adds the moves from one visit. It gives up as soon as they make too much for a trap, as the first few
  /// nearly always do.
  bool stays_small(Loop& loop, Visit from, Bucket bucket) const {
    const theory::CommonToneRule rule = era_.rules[from.first];
    if (!network_.has_way_out(from.first, bucket, rule)) return false;
    for (Stop to = 0; to < network_.size(); ++to) {
      if (!network_.leads(from.first, to, rule) || !network_.holds(bucket, to)) continue;
      for (const theory::Semitones step : network_.key_steps()) {
        if (network_.leads(from.first, to, step, rule))
          add_visit(loop, {to, theory::PitchClass(from.second + step).number()});
      }
      if (loop.heard.size() > largest_trap) return false;
    }
    return true;
  }

  void add_visit(Loop& loop, Visit visit) const {
    const theory::PitchSet tones = network_.scale(visit.first, visit.second).tones();
    if (std::ranges::count(loop.visits, visit) == 0) loop.visits.push_back(visit);
    if (std::ranges::count(loop.heard, tones) == 0) loop.heard.push_back(tones);
  }

  const Network& network_;
  Era& era_;
};

}  // namespace

std::vector<Stop> Era::unreached() const {
  std::vector<Stop> stops;
  for (Stop stop = 0; stop < std::ssize(is_reached); ++stop) {
    if (!is_reached[stop]) stops.push_back(stop);
  }
  return stops;
}

std::vector<Era> eras_of(const Network& network, const composer::Settings& settings, int groups,
                         Weeks weeks) {
  std::vector<Era> eras;
  std::vector<bool> is_reached(network.size());
  is_reached.front() = true;
  for (int week = weeks.first;; week = *eras.back().last_week + 1) {
    Era& era = eras.emplace_back(Era{.first_week = week, .last_week = weeks.last, .is_reached = is_reached});
    for (Stop stop = 0; stop < network.size(); ++stop)
      era.rules.push_back(
          {composer::common_tones_for(settings, groups, network.scale(stop), week), settings.exact_tones});
    Explorer(network, era).explore();
    if (settings.weeks_per_tone == 0 ||
        std::ranges::max(era.rules, {}, &theory::CommonToneRule::count).count == 1)
      return eras;
    const int last_week = (week / settings.weeks_per_tone + 1) * settings.weeks_per_tone - 1;
    if (weeks.last && *weeks.last <= last_week) return eras;
    era.last_week = last_week;
    is_reached = era.is_reached;
  }
}

Era era_under(const Network& network, theory::CommonToneRule rule, const Era& last) {
  Era era{.rules = std::vector(network.size(), rule), .is_reached = last.is_reached};
  Explorer(network, era).explore();
  return era;
}

}  // namespace crosstown::lint
