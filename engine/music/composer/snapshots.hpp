// Named changes to the mix, each blended in by an amount over whatever section is playing.
#pragma once

#include "composer/scope.hpp"
#include "score/mix.hpp"

namespace crosstown::composer {

/// Keys of the mix, kept as they were written. Later ones are laid over them.
struct MixOverlay {
  Node keys{.kind = Node::Kind::section};
};

void read(const Field& field, MixOverlay& overlay);
void describe(const MixOverlay& overlay, Declaration& key);

struct Snapshot {
  std::string name;
  Place place;
  Share amount;
  MixOverlay mix;

  void keys(auto& key) {
    key("amount", amount, "How far it is blended in.", any_share);
    key("mix", mix,
        "The keys of the mix as they are when it is all the way in. Its effects join those that are there.");
    ReadApart moved_away;
    key("buses", moved_away, "The same for buses, which may stand under either key.");
  }
};

struct Snapshots : std::vector<Snapshot> {
  /// Each in turn, by its amount. Throws an Error if their keys are wrong.
  score::MixSettings over(score::MixSettings mix, const ScoreScope& scope) const;
};

/// While the music plays, it takes no new name.
void read(const Field& field, Snapshots& snapshots);
void describe(const Snapshots& snapshots, Declaration& key);

}  // namespace crosstown::composer
