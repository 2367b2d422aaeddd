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
    for (std::size_t next = 0; next < open.size(); ++next) {
      for (const Stop to : era_.unreached()) {
        if (!network_.leads(open[next], to, era_.rules[open[next]])) continue;
        era_.is_reached[to] = true;
        open.push_back(to);
      }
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

  // The key is followed too, since a loop that moves through the keys does not sound like one.
  bool is_trapped(Stop start, Bucket bucket) const {
    std::vector<Visit> visits{{start, 0}};
    std::set<Visit> seen{{start, 0}};
    std::vector<theory::PitchSet> heard{network_.scale(start).tones()};
    for (std::size_t next = 0; next < visits.size(); ++next) {
      const Visit from = visits[next];
      if (!network_.has_way_out(from.first, bucket, era_.rules[from.first])) return false;
      for (const Visit& to : moves_from(from, bucket)) {
        if (seen.insert(to).second) visits.push_back(to);
        const theory::PitchSet tones = network_.scale(to.first, to.second).tones();
        if (std::ranges::count(heard, tones) == 0) heard.push_back(tones);
        if (heard.size() > largest_trap) return false;
      }
    }
    for (Stop stop = 0; stop < network_.size(); ++stop) {
      if (network_.holds(bucket, stop) && std::ranges::count(heard, network_.scale(stop).tones()) == 0)
        return true;
    }
    return false;
  }

  std::vector<Visit> moves_from(Visit from, Bucket bucket) const {
    std::vector<Visit> moves;
    for (Stop to = 0; to < network_.size(); ++to) {
      for (const theory::Semitones step : network_.key_steps()) {
        if (network_.holds(bucket, to) && network_.leads(from.first, to, step, era_.rules[from.first]))
          moves.emplace_back(to, theory::PitchClass(from.second + step).number());
      }
    }
    return moves;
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

std::vector<Era> eras_of(const Network& network, const composer::Settings& settings, int groups) {
  std::vector<Era> eras;
  std::vector<bool> is_reached(network.size());
  is_reached.front() = true;
  for (int week = 0;; week += settings.weeks_per_tone) {
    Era& era = eras.emplace_back(Era{.first_week = week, .is_reached = is_reached});
    for (Stop stop = 0; stop < network.size(); ++stop)
      era.rules.push_back(
          {composer::common_tones_for(settings, groups, network.scale(stop), week), settings.exact_tones});
    Explorer(network, era).explore();
    if (settings.weeks_per_tone == 0 ||
        std::ranges::max(era.rules, {}, &theory::CommonToneRule::count).count == 1)
      return eras;
    era.last_week = week + settings.weeks_per_tone - 1;
    is_reached = era.is_reached;
  }
}

Era era_under(const Network& network, theory::CommonToneRule rule, const Era& last) {
  Era era{.rules = std::vector(network.size(), rule), .is_reached = last.is_reached};
  Explorer(network, era).explore();
  return era;
}

}  // namespace crosstown::lint
