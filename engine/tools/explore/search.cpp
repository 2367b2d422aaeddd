#include "explore/search.hpp"

#include "explore/improviser.hpp"
#include "explore/novelty.hpp"

namespace crosstown::explore {

namespace {

using playtest::Listening;

class Search {
 public:
  Search(playtest::Subject& subject, const SearchPlan& plan, int number)
      : subject_(subject),
        plan_(plan),
        rng_(plan.seed, "explore", number),
        unheard_(playtest::Coverage(subject.scenario).written) {
    if (number == 0) given_.push_back({subject.own_seed, subject.scenario.has_city, {}, plan.length});
    given_.insert(given_.end(), plan.logs.begin(), plan.logs.end());
  }

  SearchResult run() {
    for (const PlayThrough& game : given_) play(game, std::nullopt);
    for (const Micros end = result_.played + plan_.budget; result_.played < end;) improvise();
    listen();
    return result_;
  }

 private:
  /// A play-through that was the first to do something, and when it did each such thing.
  struct Pioneer {
    PlayThrough game;
    Traits traits;
    std::vector<Micros> firsts;
  };

  void improvise() {
    constexpr std::int64_t seeds = 100'000;
    if (pioneers_.empty() || subject_.moves.all().empty() || rng_.chance(percent(35)))
      return play({static_cast<Seed>(1 + rng_.below(seeds)), subject_.scenario.has_city, {}, plan_.length},
                  Micros{});
    // Later ones have got further.
    const std::int64_t one = rng_.below(std::ssize(pioneers_));
    const Pioneer& pioneer = pioneers_[std::max(one, rng_.below(std::ssize(pioneers_)))];
    const Micros from = rng_.pick(pioneer.firsts);
    PlayThrough game = pioneer.game.until(from);
    const Micros start = game.length;
    game.length = std::min(limits::audio_length, start + plan_.length / 2);
    play(game, start);
  }

  void play(const PlayThrough& game, std::optional<Micros> improvises_from) {
    // A piece may end at once, and the search must still come to an end.
    constexpr Micros least_cost = seconds(5);
    Trial trial(subject_, game, Listening::cues);
    Novelty novelty(trial);
    std::optional<Improviser> improviser;
    if (improvises_from) improviser.emplace(trial, subject_.moves, tries_, rng_, *improvises_from);
    while (trial.step()) {
      novelty.look();
      if (improviser) improviser->act();
    }
    ++result_.plays;
    result_.played += std::max(least_cost, trial.time());
    keep_if_it_covers_more(trial);
    if (keep_if_new(trial.game(), novelty.traits()) &&
        !has_seen({playtest::Fault::dead_end, {trial.music().section()}}))
      trial.try_to_leave();
    keep_findings(trial);
  }

  bool has_seen(const FaultName& name) const { return result_.sightings.contains(name); }

  bool keep_if_new(const PlayThrough& game, Traits traits) {
    std::vector<Micros> firsts;
    for (const auto& [trait, time] : traits) {
      if (known_.insert(trait).second) firsts.push_back(time);
    }
    if (firsts.empty()) return false;
    pioneers_.push_back({game, std::move(traits), std::move(firsts)});
    return true;
  }

  void keep_if_it_covers_more(const Trial& trial) {
    Sample sample{trial.game()};
    std::size_t newly_heard = 0;
    for (const auto& entry : trial.coverage().heard()) {
      sample.heard.insert(entry.first);
      newly_heard += unheard_.erase(entry.first);
    }
    if (newly_heard > 0) result_.samples.push_back(std::move(sample));
  }

  void keep_findings(const Trial& trial) {
    const PlayThrough& game = trial.game();
    for (const playtest::Finding& finding : trial.findings())
      result_.see(finding.name,
                  {game.lasting(std::min(game.length, finding.seen + one_second)), finding.needs_audio});
  }

  /// The pioneer with most traits that the audio has not had yet, as far as the last of those.
  std::optional<PlayThrough> take_most_telling(std::set<std::string>& unrendered) const {
    const auto news_in = [&](const Pioneer& pioneer) {
      return std::ranges::count_if(pioneer.traits,
                                   [&](const auto& trait) { return unrendered.contains(trait.first); });
    };
    if (unrendered.empty()) return std::nullopt;
    const Pioneer& best = *std::ranges::max_element(pioneers_, {}, news_in);
    Micros last;
    for (const auto& [trait, time] : best.traits) {
      if (unrendered.erase(trait) > 0) last = std::max(last, time);
    }
    return best.game.lasting(std::min(best.game.length + one_second, last + plan_.length / 3));
  }

  // Audio costs many times as much, so only the most telling play-throughs get it.
  void listen() {
    std::set<std::string> unrendered = known_;
    while (result_.played_with_audio < plan_.budget / 10) {
      const std::optional<PlayThrough> game = take_most_telling(unrendered);
      if (!game) return;
      Trial trial(subject_, *game, Listening::audio);
      while (trial.step()) continue;
      result_.played_with_audio += trial.time();
      keep_findings(trial);
    }
  }

  playtest::Subject& subject_;
  const SearchPlan& plan_;
  Rng rng_;
  std::vector<PlayThrough> given_;
  std::set<Item> unheard_;
  std::set<std::string> known_;
  std::vector<Pioneer> pioneers_;
  Tries tries_;
  SearchResult result_;
};

}  // namespace

void SearchResult::add(const SearchResult& later) {
  plays += later.plays;
  played += later.played;
  played_with_audio += later.played_with_audio;
  for (const auto& [name, sighting] : later.sightings) see(name, sighting);
  samples.insert(samples.end(), later.samples.begin(), later.samples.end());
}

// The simplest one is the likeliest to shrink well.
void SearchResult::see(const FaultName& name, const Sighting& sighting) {
  const auto cost = [](const Sighting& one) {
    return std::tuple(one.needs_audio, one.game.events.size(), one.game.length);
  };
  Sighting& kept = sightings.try_emplace(name, sighting).first->second;
  if (cost(sighting) < cost(kept)) kept = sighting;
}

SearchResult search(playtest::Subject& subject, const SearchPlan& plan, int number) {
  return Search(subject, plan, number).run();
}

}  // namespace crosstown::explore
