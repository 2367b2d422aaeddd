// An instrument is a row of data: what it is called, how it behaves, and where its samples come from. The
// built-in ones are the default rows, and a scenario can replace them or add its own.
#pragma once

#include <filesystem>
#include <memory>

#include "core/assets.hpp"
#include "core/declaration.hpp"
#include "dsp/sample.hpp"
#include "instruments/articulation.hpp"
#include "theory/pitch.hpp"
#include "theory/values.hpp"

namespace crosstown::instruments {

/// A whole number, so that a loop of whole seconds holds whole cycles. Unpitched recipes ignore it.
using RootHertz = int;

enum class Looping {
  /// By the loop that is given or that the file has, if there is one.
  as_found,
  never,
  /// With no loop given or found, the whole sound is the loop.
  always,
  /// The same, but it plays on to its end once it is let go.
  while_held,
  /// It plays to its end, however short the note.
  one_shot
};

/// A recording within a SoundFont.
struct BankSample {
  std::int64_t first_byte = 0;
  std::int64_t bytes = 0;
  SampleRate rate;
  bool is_compressed = false;
};

/// What a zone can play in place of a file.
enum class PlainWave { silence, noise, sine, triangle, saw, square };

enum class LoopDirection { forward, there_and_back, backward };

/// Whatever decides the audio of a zone.
struct SoundFile {
  Assets assets;
  std::filesystem::path path;
  /// Each of these wins over what the file says.
  std::optional<double> root;
  std::optional<dsp::Loop> loop;
  Looping looping = Looping::as_found;
  /// The files of a sound that have this get one gain, before their own, which brings the loudest of them to
  /// the level of the built-in sounds.
  bool normalise = true;
  double gain = 0;
  Place place;
  /// The first frame to play, and the one past the last.
  Frames start;
  std::optional<Frames> end;
  std::optional<BankSample> in_bank;
  std::optional<PlainWave> waveform;
  std::optional<LoopDirection> loop_direction;
  bool is_reversed = false;
  /// How many times it plays, end to end.
  int repeats = 1;
};

/// Zones with the same `off_by` fall silent when one of that `group` starts. Zero is no group.
struct Choke {
  std::int64_t group = 0;
  std::int64_t off_by = 0;
  /// How long a zone takes to fall silent, for that reason or those below. Empty for its own release.
  std::optional<Micros> fade = seconds(0.015);
  /// How many zones with the same `pool` may sound at once, and how many of the group on one key. 0 is any.
  int most_in_pool = 0;
  std::int64_t pool = 0;
  int most_on_a_key = 0;
  /// On one key, a note never cuts off a louder one.
  bool spares_louder = true;
};

enum class Trigger {
  key_down,
  /// When the note is let go, which the pedal may put off.
  release,
  key_up,
  controller
};

/// What holds a note after its key has come up.
struct Pedal {
  std::optional<Controller> controller = controller::sustain;
  double down_from = theory::half_way;
};

/// A controller, and something that a zone says of it.
template <class Value>
using ByController = std::vector<std::pair<Controller, Value>>;

/// A recording, and the notes that play it.
struct Region : SoundFile {
  theory::PitchRange keys;
  Interval velocities{0, 127};
  /// Each note draws one number from 0 to 1 for all its regions.
  Interval chance{0, 1};
  /// It plays on one of every so many notes that reach it, counted from 0.
  int turn = 0;
  int turns = 1;
  Choke choke;
  Articulate articulate;
  /// Any further condition.
  std::function<bool(const Keystroke&)> plays_for;
  Trigger trigger = Trigger::key_down;
  /// For that trigger, the range that a controller must enter.
  ByController<Interval> starts;
  /// A sound of release is left out if its note has died away.
  bool needs_live_note = false;
  bool takes_previous_velocity = false;
  Pedal pedal;
  /// The least time that it takes to follow a controller.
  ByController<Micros> lags;
};

class Recipe;

struct Instrument {
  std::string name;
  bool is_pitched = true;
  /// It goes on for as long as it is held.
  bool sustains = false;
  /// Its General MIDI stand-ins, from 0: for a note with a pitch, and on the drum channel for one without.
  int program = 0;
  int drum_key = 76;
  /// Builds it at one pitch, if it has no files.
  dsp::Sample (*recipe)(RootHertz root) = nullptr;
  std::vector<Region> regions;
  /// In a library, every region that holds a note plays it. Otherwise those of the nearest root take turns.
  bool is_library = false;
  /// In place of `recipe`.
  std::shared_ptr<const Recipe> written_recipe;
  /// After each region's own.
  Articulate articulate;
  Choke choke;
  Playing playing;
  /// Whether a library's notes go on while they are held, as far as its envelopes or its keys show.
  bool seems_sustained = false;
  /// The key that a note with no pitch strikes.
  int key = 60;
  /// The kit that it is a piece of. A kit's pieces choke each other.
  std::string kit;
  /// How far its keys have tuned it, in cents. That is in `articulate` too.
  double tune = 0;
  /// The longest that it rings by its own envelope once it is let go.
  std::optional<Micros> release;
  /// Its keys, for a comparison, and a hash of those and its files. The hash is zero for a built-in sound.
  std::string description;
  std::uint64_t fingerprint = 0;
};

/// Valid for as long as the table that it came from.
using Sound = const Instrument*;

std::vector<std::string_view> names_of(std::span<const Sound> sounds);

/// What the region makes of a note, and then the whole sound, and then the controllers that it has left
/// alone.
Articulation articulation_of(const Instrument& sound, const Region& region, const Keystroke& stroke);
/// Whether that can depend on the controller.
bool answers_to(const Instrument& sound, Controller which);
/// Whether it does more than change the level or the place of a sound that is no library.
bool shapes_tone(Controller which);

/// An extension adds its own, before any scenario is loaded.
std::vector<Sound>& built_in_sounds();

class Instruments {
 public:
  /// The built-in ones first.
  std::vector<Sound> all() const;
  /// Those that the scenario has replaced or added.
  const std::vector<std::shared_ptr<const Instrument>>& own() const { return own_; }

  /// One name always gives one pointer, which for a built-in is its default row. Throws an Error that
  /// suggests the nearest name.
  Sound named(std::string_view name) const;
  /// Null if the kit has no such piece.
  Sound piece_of(Sound kit, std::string_view name) const;
  /// The row that plays when `sound` is asked for.
  Sound in_place_of(Sound sound) const;

  void add(Instrument row) { own_.push_back(std::make_shared<const Instrument>(std::move(row))); }

 private:
  std::vector<std::shared_ptr<const Instrument>> own_;
};

/// The scope of any tree in which sounds are named.
struct SoundScope : Scope {
  const Instruments* sounds = nullptr;
};

void read(const Field& field, Sound& sound);
void describe(Sound sound, Declaration& key);
/// Reads the `sounds` of a scenario. No audio is decoded yet.
void read(const Field& field, Instruments& table);
void describe(const Instruments& table, Declaration& key);
/// The keys of one sound.
std::vector<Declaration> sound_declarations();

}  // namespace crosstown::instruments

namespace crosstown::sounds {

#define SOUND(name) extern const instruments::Instrument name;
#include "instruments/sounds/list.inc"
#undef SOUND

}  // namespace crosstown::sounds
