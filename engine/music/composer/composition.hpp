// All of a scenario that the composer needs: its opening arrangement, its form, and what a game may say to
// it.
#pragma once

#include <memory>

#include "composer/arrangement.hpp"
#include "composer/clip_keys.hpp"
#include "composer/clock.hpp"
#include "composer/midi_cue.hpp"
#include "composer/transition.hpp"

namespace crosstown::composer {

/// The sections that may come next, each with its weight.
struct Choices {
  std::vector<std::pair<NameInUse, double>> weights;
};

void read(const Field& field, Choices& choices);
void describe(const Choices& choices, Declaration& key);

/// Under `next`, in place of a section.
inline constexpr std::string_view end_of_piece = "end";

struct Section {
  std::string name;
  Place place;
  /// Its keys of an arrangement, as they lie over the scenario's own.
  Node overlay;
  std::optional<int> bars;
  Choices next;
  Condition when;
  Condition until;
  int at_least = 0;
  Boundary at = Boundary::bar;
  bool restart = false;
  Micros fade = seconds(0.25);
  bool external = false;
  /// As its keys have them while each parameter is at its start, for a look ahead that reads no keys.
  Tempo tempo;
  Meter meter;
  /// By the index of each layer that is enabled.
  std::map<int, Clips> clips;

  bool shares_a_clip_with(const Section& other) const;

  void keys(auto& key) {
    ReadApart apart;
    key("bars", bars, "How long it lasts before the next.", Range{1, 100'000, "bars"});
    key("next", next, "What follows: a section, a list to draw from, weights such as {a: 3, b: 1}, or end.");
    key("when", when, "A condition, such as {danger: 0.7..1}. The section holds while it does.");
    key("until", until,
        "A condition, such as {danger: ..0.5}. Once it is in, the section holds until this does.");
    key("at_least", at_least, "How long it plays before a condition may take the music away.",
        Range{0, 100'000, "bars"});
    key("at", at,
        "What a condition or a call waits for, unless a transition says: nothing, a beat, a bar line, the "
        "end "
        "of a phrase, or the end of the section that is playing.");
    key("restart", restart,
        "Whether the progression and the phrases begin again, even if it does not change them.");
    key("fade", fade, "How long the mix takes to reach its new levels, unless a transition says.",
        Range{0.02, 60});
    key("external", external, "Whether only the game calls for it, so that lint need not find a way there.");
    key("like", apart, "An earlier section, whose music, layers and mix it starts from.");
    key("music", apart, "Keys that lie over the scenario's music.");
    key("layers", apart,
        "Keys that lie over the scenario's layers. A new layer here rests in other sections.");
    key("mix", apart, "Keys that lie over the scenario's mix.");
    key("buses", apart, "Keys that lie over the scenario's buses.");
    key("snapshots", apart, "Keys that lie over the scenario's snapshots.");
  }
};

/// What the music does when something happens.
struct Signal {
  std::string name;
  std::optional<NameInUse> layer;
  std::vector<NameInUse> phrase;
  Clips clip;
  std::optional<NameInUse> section;
  Landing at{Landing::Kind::beat};
  BeatTicks after;
  std::optional<Fit> fit;
  Share chance = whole_share;
  BeatTicks rest;

  void keys(auto& key) {
    key("layer", layer,
        "The layer that plays the phrase or the clip. For a clip with none, it is a new one called "
        "stingers.");
    key("phrase", phrase, "A phrase to play in the present key, or several to take in turn.");
    key("clip", clip, "A recording to play once, or several to take in turn.");
    key("section", section, "A section to go to.");
    key("at", at, landing_help);
    key("after", after, "A further wait, past the grid.", Range{0, 64});
    key("fit", fit,
        "How far the phrase gives way to the harmony. With none given, it is as written over a progression, "
        "and in the scale otherwise.");
    key("chance", chance, "The chance that the signal is answered.", any_share);
    key("rest", rest, "The least time between answers.", Range{0, 4096});
  }
};

/// Rows under names that the scenario makes up, in the order that it gives them.
template <class Row>
struct Named : std::vector<Row> {
  std::optional<std::size_t> find(std::string_view name) const { return find_name(name, names_in(*this)); }
};

void read(const Field& field, Named<Section>& sections);
void read(const Field& field, Named<Signal>& signals);
void describe(const Named<Section>& sections, Declaration& key);
void describe(const Named<Signal>& signals, Declaration& key);

struct Composition : Arrangement {
  /// What it was read from. Its samples may yet be read from there.
  Assets assets;
  instruments::Instruments sounds;
  /// The keys that extensions add at the top of a scenario.
  AddedKeys<Composition> added;
  /// How many notes the window of the harmony has.
  int groups = 5;
  CueKeys cue;
  Parameters parameters;
  Named<Section> sections;
  Transitions transitions;
  Named<Signal> signals;
  std::shared_ptr<ScoreFiles> files = std::make_shared<ScoreFiles>();
  /// Those that it named as it loaded. Unlike `files`, any thread may read them as it plays.
  score::Impulses impulses;

  /// For reading keys. It refers to this composition and to `values`.
  ScoreScope scope(const ParameterValues& values, bool is_playing) const;

  /// Before the keys are read: lays them over the extensions' bases, takes the parameters, and makes the
  /// layers.
  void prepare(Node& tree, const Warn& warn, Mistakes& mistakes);
  /// After it: finds any fault that would show only as the piece plays.
  void finish(const Node& tree, const Warn& warn, Mistakes& mistakes);

  /// As a section has it, with each parameter at its start.
  Arrangement arrangement_in(const Section& section) const;

  void keys(auto& key) {
    key("cue", cue,
        "A MIDI file that gives the tempo, the metre, the sections and the layers. One value stands for its "
        "file.");
    key("parameters", parameters, "Numbers that the game moves, and that the score may follow.");
    Arrangement::keys(key);
    key("sections", sections, "The form. The first section opens the piece.");
    key("transitions", transitions, "The ways between sections. The last that fits is taken.");
    key("signals", signals,
        "What the music does when the game or the city says that something has happened.");
  }
};

}  // namespace crosstown::composer
