// A sound that a scenario describes, and the engine builds. docs/composing/recipes.md explains its keys.
#pragma once

#include "core/declaration.hpp"
#include "instruments/instrument.hpp"

namespace crosstown::instruments {

class Recipe {
 public:
  /// Throws an Error for a fault at any pitch or velocity.
  explicit Recipe(const Field& field);

  /// A part that never decays makes it a loop.
  bool sustains() const { return sustains_; }
  /// The velocity that it is built at for a note, of which there are up to three.
  int layer_for(int velocity) const;
  dsp::Sample build(RootHertz root, int velocity) const;
  /// The same for two recipes with the same keys.
  std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  Node keys_;
  std::string path_;
  std::uint64_t fingerprint_ = checksum(text_of(keys_));
  bool sustains_ = false;
  bool follows_velocity_ = false;
};

std::vector<Declaration> recipe_declarations();

}  // namespace crosstown::instruments
