#pragma once

// All that lint learns of a city's harmony from its settings.
#include "lint/walks.hpp"

namespace crosstown::lint {

struct Examination {
  Examination(composer::Settings music, int voices)
      : settings(std::move(music)),
        groups(voices),
        network(settings),
        eras(eras_of(network, settings, groups)),
        walks(walk(settings, groups, network.buckets(), eras)) {
    for (std::size_t index = 0; index < eras.size(); ++index) {
      if (eras[index].stalls.empty() && walks.tallies[index].is_stalling())
        eras[index].stalls.push_back({Fault::tension, Bucket::day});
    }
  }

  composer::Settings settings;
  int groups;
  Network network;
  std::vector<Era> eras;
  Walks walks;
};

}  // namespace crosstown::lint
