// One search: many play-throughs, each of which begins afresh or goes on from one that did something new.
#pragma once

#include "playtest/trial.hpp"

namespace crosstown::explore {

using playtest::FaultName;
using playtest::Item;
using playtest::PlayThrough;

struct SearchPlan {
  /// Of the search, and not of the music.
  Seed seed = 1;
  /// How much music it plays in all, and in one play-through.
  Micros budget;
  Micros length;
  /// It plays these first.
  std::vector<PlayThrough> logs;
};

struct Sighting {
  PlayThrough game;
  bool needs_audio = false;
};

struct Sample {
  PlayThrough game;
  std::set<Item> heard;
};

struct SearchResult {
  void add(const SearchResult& later);
  void see(const FaultName& name, const Sighting& sighting);

  std::int64_t plays = 0;
  Micros played;
  Micros played_with_audio;
  std::map<FaultName, Sighting> sightings;
  /// Each was the first to hear something that the score has.
  std::vector<Sample> samples;
};

/// Each `number` gives another search. The same one always gives the same result.
SearchResult search(playtest::Subject& subject, const SearchPlan& plan, int number);

/// For a shard to leave behind.
std::string record_of(const SearchResult& result, const std::string& fingerprint);
/// Empty if it is damaged, or has another fingerprint.
std::optional<SearchResult> read_record(const std::string& text, const std::string& fingerprint);

}  // namespace crosstown::explore
