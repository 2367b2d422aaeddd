// How a save holds the values that the composer borrows from other modules. Whatever belongs to the score is
// kept by its name, so that it is found again after a patch.
#pragma once

#include <filesystem>

#include "composer/former_layers.hpp"
#include "core/state.hpp"
#include "events/event.hpp"
#include "score/cue.hpp"
#include "theory/phrase.hpp"
#include "theory/progression.hpp"
#include "theory/steps.hpp"
#include "theory/values.hpp"

namespace crosstown::composer {

struct Composition;

/// The index of a layer in its scenario.
using LayerId = Id<struct LayerKind>;

struct ScoreContext : StateContext {
  const Composition* composition = nullptr;
  /// Files are named from here, so that a game can be moved.
  std::filesystem::path folder;
  /// Whether the score has changed since the save.
  bool is_patched = false;
  FormerLayers* former_layers = nullptr;
  /// What the views of text that are loaded point into.
  std::set<std::string>* words = nullptr;
};

}  // namespace crosstown::composer

namespace crosstown {

void keep(State& state, const score::Layer*& layer);
void keep(State& state, composer::LayerId& layer);
void keep(State& state, instruments::Sound& sound);
void keep(State& state, instruments::SharedClipFile& file);
/// That of a clip. It is empty if the score has lost that.
void keep(State& state, std::filesystem::path& path);
void keep(State& state, std::string_view& word);
void keep(State& state, events::Event& event);
void keep(State& state, events::Point& point);

void keep(State& state, const theory::NamedScale*& scale);
void keep(State& state, theory::NoteName& name);
void keep(State& state, theory::Degree& degree);
void keep(State& state, std::variant<theory::NoteName, theory::Degree>& root);
void keep(State& state, theory::Key& key);
void keep(State& state, theory::WrittenKey& key);
void keep(State& state, theory::WrittenPitch& pitch);
void keep(State& state, theory::PitchRange& range);
void keep(State& state, theory::Chord& chord);
void keep(State& state, theory::Progression::Step& step);
void keep(State& state, theory::Progression& progression);
void keep(State& state, theory::Steps::Hit& hit);
void keep(State& state, theory::PhraseNote& note);
void keep(State& state, theory::PhraseControl& control);
void keep(State& state, theory::Phrase& phrase);

/// Only what is needed to sound it.
void keep(State& state, score::Note& note);
void keep(State& state, score::HarmonyChange& change);
void keep(State& state, dsp::PowerFade& fade);
void keep(State& state, score::ClipAudio& audio);
void keep(State& state, score::Clip& clip);

}  // namespace crosstown
