// Reads the `sounds` of a scenario into rows.
#include <fmt/format.h>
#include <algorithm>

#include "core/limits.hpp"
#include "instruments/instrument.hpp"
#include "instruments/recipe.hpp"
#include "instruments/sfz.hpp"
#include "instruments/soundfont.hpp"

namespace crosstown::instruments {

namespace {

struct FileKeys {
  std::string file;
  std::optional<theory::WrittenPitch> root;
  std::optional<std::vector<int>> loop;
  bool normalise = true;
  theory::PitchRange keys_held;
  Interval velocity{0, 127};
  int start = 0;
  std::optional<int> end;
  bool one_shot = false;

  void keys(auto& key) {
    constexpr Range any_frame{0, limits::recording_frames, "frames"};
    key("file", file, "An audio file, by its path from the scenario.");
    key("root", root, "The pitch at which it was recorded. Unless it is set, the file's own is used, or C4.");
    key("loop", loop, "The first frame of its loop, and the one past the last.", any_frame);
    key("normalise", normalise,
        "Whether it shares in the one gain that brings the loudest file of the sound to the level of the "
        "built-in sounds.");
    key("keys", keys_held, "The notes that may play it, such as C3..B3.");
    key("velocity", velocity, "The velocities that may play it, such as 1..63.",
        Range{0, 127, "MIDI velocity"});
    key("start", start, "The first frame to play.", any_frame);
    key("end", end, "The frame past the last to play.", any_frame);
    key("one_shot", one_shot, "Whether it plays to its end, however short the note.");
  }
};

struct ZoneKeys : FileKeys {
  double gain = 0;
  ShapeKeys shape;

  void keys(auto& key) {
    FileKeys::keys(key);
    key("gain", gain, "A change of level, after any normalising.", any_decibels);
    shape.keys(key);
  }
};

/// Key switches by name.
struct KeySwitches : std::vector<KeySwitch> {};

void read(const Field& field, KeySwitches& switches) {
  field.for_each_row(KeySet().size(), "articulations", [&](const Field& row) {
    switches.push_back({row.new_name(), row.parse(theory::parse_any_pitch)});
  });
}

void describe(const KeySwitches& /*switches*/, Declaration& key) {
  key.rows = {any_short_row("The key that chooses it, such as C1 or 24.", {})};
  key.set(Declaration::Kind::table, "{}");
}

/// With one file, that file's keys stand among these.
struct InstrumentKeys : ZoneKeys {
  Instrument row;
  std::optional<Sound> like;
  std::optional<std::string> sfz;
  std::optional<std::string> soundfont;
  int bank = 0;
  KeySwitches articulations;

  void keys(auto& key) {
    ReadApart apart;
    ZoneKeys::keys(key);
    key("files", apart, "Several files, of which each note takes the one whose root is nearest.");
    key("like", like, "A built-in sound to start from, under a name of your own.");
    key("sfz", sfz, "An SFZ file, by its path from the scenario.");
    key("soundfont", soundfont, "An SF2 or SF3 file, by its path from the scenario.");
    key("bank", bank, "The SoundFont's bank. Drum kits are in 128.", Range{0, 16'383, "from 0"});
    key("articulations", articulations,
        "Names for the key switches of an SFZ file, beside those that its labels give.");
    key("recipe", apart, "Partials, a plucked string, FM, noise and a body, from which to build it.");
    key("pieces", apart, "The pieces of a kit by name: each is a sound, or a key of this one.");
    key("pitched", row.is_pitched,
        "Whether it plays notes. If not, it plays as it was recorded, like a drum.");
    key("sustains", row.sustains, "Whether it goes on while it is held. A file with no loop then gets one.");
    key("program", row.program, "The SoundFont's program, and the General MIDI one that stands in for it.",
        Range{0, 127, "from 0"});
    key("drum_key", row.drum_key, "The General MIDI drum that stands in for it if it has no pitch.",
        Range{0, 127, "MIDI note"});
  }
};

Choke choke_named(const std::optional<std::string>& name) {
  const auto group = name ? static_cast<std::int64_t>(checksum(*name) >> 1) : 0;
  return {group, group};
}

Region region_of(const Field& field, const ZoneKeys& keys) {
  if (keys.file.empty()) field.refuse("a sound needs a \"file\"");
  Region region{{.assets = *field.scope->assets,
                 .path = (field.node.find("file") != nullptr ? field.at("file") : field).path_to(keys.file),
                 .normalise = keys.normalise,
                 .gain = keys.gain,
                 .place = field.node.place,
                 .start = {keys.start}},
                keys.keys_held,
                keys.velocity};
  region.assets.record(region.path);
  if (field.node.find("loop") != nullptr && !keys.loop) region.looping = Looping::never;
  if (keys.one_shot) region.looping = Looping::one_shot;
  if (keys.root) region.root = keys.root->pitch;
  if (keys.end) region.end = Frames{*keys.end};
  if (!keys.loop) return region;
  if (keys.loop->size() != 2) field.at("loop").refuse("expected [first frame, frame past the last], or none");
  region.loop = {{keys.loop->front()}, {keys.loop->back()}};
  return region;
}

std::vector<Region> regions_in(const Field& list) {
  constexpr std::size_t most_files = 4096;
  std::vector<Region> regions;
  for (const Field& item : list.items()) {
    if (regions.size() == most_files) list.refuse(fmt::format("past the limit of {} files", most_files));
    ZoneKeys keys;
    if (item.node.kind == Node::Kind::section) read(item, keys);
    else read(item, keys.file);
    regions.push_back(region_of(item, keys));
    regions.back().articulate = keys.shape;
    regions.back().choke = choke_named(keys.shape.choke);
  }
  return regions;
}

int drum_key_for(std::string_view piece, int otherwise) {
  static constexpr auto names =
      name_array("kick", "rim", "snare", "clap", "hat", "closed_hat", "tom", "open_hat", "crash", "ride",
                 "tambourine", "bell", "bongo", "conga", "shaker", "clave");
  static constexpr std::array keys{36, 37, 38, 39, 42, 42, 45, 46, 49, 51, 54, 56, 60, 63, 70, 75};
  const auto index = find_name(piece, names);
  return index ? keys[*index] : otherwise;
}

/// A sound is the same wherever its files lie.
Node without_folders(Node keys) {
  keys.text.erase(0, keys.text.find('.') == std::string::npos ? 0 : keys.text.find_last_of('/') + 1);
  for (Node& child : keys.children) child = without_folders(std::move(child));
  return keys;
}

// Sounds with one fingerprint share their decoded files, so each of those counts whole. A library shares by
// other means, and is too large to read through, so only the first bytes of its samples count.
std::uint64_t fingerprint_of(const Instrument& row, const Node& keys) {
  const std::int64_t most_bytes = row.is_library ? 4096 : std::int64_t{limits::whole_file_bytes};
  std::uint64_t hash = Rng(row.fingerprint, text_of(without_folders(keys)), row.sustains ? 3 : 2).next();
  for (const Region& region : row.regions) {
    if (!region.in_bank && region.assets.size_of(region.path))
      hash = scrambled(hash + region.assets.hash_of(region.path, 0, 0, most_bytes));
  }
  return hash | 1;
}

void judge_envelopes(Instrument& row) {
  const std::vector<Region> only_built(1);
  row.release.reset();
  for (const Region& region : row.regions.empty() ? only_built : row.regions) {
    const auto contour =
        articulation_of(row, region, {.controllers = row.playing.controllers}).motion.loudness;
    if (!contour || region.trigger != Trigger::key_down) continue;
    row.release = std::max(row.release.value_or(Micros{}), seconds(contour->release * 60 / contour_decibels));
    row.seems_sustained |= row.is_library && contour->stays_loud() && region.looping != Looping::one_shot;
  }
}

class SoundReader {
 public:
  explicit SoundReader(const Field& field) : field_(field) {}

  Instrument read_sound(const Instrument& start) {
    if (const Node* like = field_.node.find("like")) read(Field{*like, field_.path + ".like"}, keys_.like);
    Instrument& row = keys_.row;
    row = keys_.like ? **keys_.like : start;
    row.name = start.name;
    row.kit = start.kit;
    if (field_.node.kind == Node::Kind::section) read_keys_and_source();
    else row.regions = regions_in(field_);
    row.description = text_of(field_.node);
    judge_envelopes(row);
    if (field_.node.find("sustains") != nullptr) row.seems_sustained = row.sustains;
    row.fingerprint = fingerprint_of(row, field_.node);
    return std::move(row);
  }

 private:
  void read_keys_and_source() {
    const auto has = [&](std::string_view key) { return field_.node.find(key) != nullptr; };
    read(field_, keys_);
    Instrument& row = keys_.row;
    const auto sources = name_array("file", "files", "sfz", "soundfont", "recipe");
    if (std::ranges::count_if(sources, has) > 1 && !has("files"))
      field_.refuse(fmt::format("a sound takes only one of {}", fmt::join(sources, ", ")));
    const bool has_one_file = std::ranges::any_of(
        name_array("file", "root", "loop", "normalise", "keys", "velocity", "start", "end", "one_shot"), has);
    if (has("files") && has_one_file)
      field_.refuse(R"(with "files", each file has its own root, loop and gain)");

    if (has("files")) row.regions = regions_in(field_.at("files"));
    if (has("recipe")) take_recipe();
    if (keys_.sfz || keys_.soundfont) take_library();
    take_articulations();
    const bool has_source =
        row.recipe != nullptr || row.written_recipe || !row.regions.empty() || has("pieces");
    if (has_one_file || !has_source) row.regions = {region_of(field_, keys_)};
    row.choke = choke_named(keys_.shape.choke);
    row.tune = keys_.shape.tune;
    row.articulate = [shape = keys_.shape, gain = has_one_file ? 0 : keys_.gain](Articulation& articulation,
                                                                                 const Keystroke& stroke) {
      articulation.decibels += gain;
      shape(articulation, stroke);
    };
  }

  void take_articulations() {
    Playing& playing = keys_.row.playing;
    for (const KeySwitch& named : keys_.articulations) {
      if (playing.switch_keys[named.key]) continue;
      std::vector<std::string> known;
      for (int key = 0; key < 128; ++key) {
        if (playing.switch_keys[key]) known.push_back(fmt::format("{} ({})", theory::pitch_name(key), key));
      }
      field_.at("articulations")
          .refuse(fmt::format("{} is on key {}, which switches nothing; {}{}", named.name, named.key,
                              known.empty() ? "the sound has no key switches" : "the switches are ",
                              fmt::join(known, ", ")));
    }
    playing.articulations.insert(playing.articulations.begin(), keys_.articulations.begin(),
                                 keys_.articulations.end());
  }

  void take_recipe() {
    keys_.row.written_recipe = std::make_shared<const Recipe>(field_.at("recipe"));
    keys_.row.sustains = keys_.row.written_recipe->sustains();
    keys_.row.recipe = nullptr;
  }

  void take_library() {
    const Field file = field_.at(keys_.sfz ? "sfz" : "soundfont");
    const Instrument found = file.parse([&](const std::string& name) {
      return keys_.sfz ? load_sfz(*file.scope->assets, file.path_to(name), file.scope->warn,
                                  field_.node.find("program") != nullptr ? keys_.row.program : 0)
                       : SoundFont(*file.scope->assets, file.path_to(name))
                             .instrument(keys_.bank, keys_.row.program, "");
    });
    Instrument& row = keys_.row;
    row.regions = found.regions;
    row.playing = found.playing;
    row.is_library = true;
    row.fingerprint = found.fingerprint;
    if (field_.node.find("pitched") == nullptr && !found.is_pitched) row.is_pitched = false;
    if (!row.is_pitched && field_.node.find("drum_key") != nullptr) row.key = row.drum_key;
  }

  const Field& field_;
  InstrumentKeys keys_;
};

/// A piece is a key of the kit's own library, a built-in sound, or a sound of its own.
Instrument piece_in(const Field& field, const Instrument& kit) {
  const std::string name = kit.name + "." + field.new_name();
  const bool is_plain =
      field.node.kind == Node::Kind::value && field.node.text.find_first_of("./") == std::string::npos;
  Instrument piece{.name = name,
                   .is_pitched = false,
                   .drum_key = drum_key_for(field.node.key, Instrument{}.drum_key),
                   .kit = kit.name};
  if (is_plain && kit.is_library) {
    piece = kit;
    piece.key = piece.drum_key = field.parse(theory::parse_pitch);
    piece.is_pitched = false;
    std::erase_if(piece.regions, [&](const Region& region) { return !region.keys.contains(piece.key); });
    if (piece.regions.empty()) field.refuse(fmt::format("the kit has no sound on key {}", piece.key));
  } else if (is_plain) {
    piece = *field.parse([](std::string_view text) { return Instruments().named(text); });
  } else {
    piece = SoundReader(field).read_sound(piece);
    piece.articulate = [own = piece.articulate, shared = kit.articulate](Articulation& articulation,
                                                                         const Keystroke& stroke) {
      shared(articulation, stroke);
      if (own) own(articulation, stroke);
    };
    piece.tune += kit.tune;
    judge_envelopes(piece);
  }
  piece.name = name;
  piece.kit = kit.name;
  return piece;
}

Declaration any_sound(std::string_view help) {
  Declaration sound = any_short_row(help, sound_declarations());
  sound.is_list = sound.at("files").is_list = true;
  sound.at("recipe").kind = Declaration::Kind::section;
  return sound;
}

/// A kit that is nothing but its pieces plays the first of them when it is asked for by itself.
void add_sound(const Field& field, Instruments& table) {
  const std::vector<Sound>& built_in = built_in_sounds();
  const auto known = find_name(field.node.key, names_of(built_in));
  Instrument row = SoundReader(field).read_sound(known ? *built_in[*known] : Instrument{field.new_name()});
  std::vector<Instrument> pieces;
  if (const Node* named = field.node.find("pieces")) {
    field.at("pieces").require_section();
    if (named->children.empty() || named->children.size() > 128)
      field.at("pieces").refuse("expected from 1 to 128 pieces, such as {kick: kick.wav}");
    for (const Node& child : named->children)
      pieces.push_back(piece_in(field.at("pieces").child(child), row));
  }
  if (row.regions.empty() && row.recipe == nullptr && !row.written_recipe) {
    Instrument first = pieces.front();
    first.name = row.name;
    row = std::move(first);
  }
  table.add(std::move(row));
  for (Instrument& piece : pieces) table.add(std::move(piece));
}

}  // namespace

void read(const Field& field, Instruments& table) {
  field.for_each_row(field.node.children.size(), "sounds", [&](const Field& row) {
    if (!same_name(row.node.text, "none")) add_sound(row, table);
  });
}

// Two scenarios may write the same words for different files.
void describe(const Instruments& table, Declaration& key) {
  key.rows = {any_sound("A sound of your own. One value stands for its file, and a list for its files.")};
  key.rows.front().at("pieces").kind = Declaration::Kind::table;
  key.rows.front().at("pieces").rows = {any_sound(
      "A piece of the kit: a file, a built-in sound, a key of the kit's library, or a sound's keys.")};
  for (const auto& row : table.own()) {
    const std::string folder =
        row->regions.empty()
            ? ""
            : std::filesystem::weakly_canonical(row->regions.front().path).parent_path().string();
    key.keys.push_back({.key = row->name,
                        .help = "A sound of your own.",
                        .value = row->description + folder,
                        .keys = sound_declarations()});
  }
  key.set(Declaration::Kind::section, flow_text(key.keys, "{}"));
}

std::vector<Declaration> sound_declarations() {
  std::vector<Declaration> keys = declarations_of(InstrumentKeys{});
  std::ranges::find(keys, "files", &Declaration::key)->keys = declarations_of(ZoneKeys{});
  std::ranges::find(keys, "recipe", &Declaration::key)->keys = recipe_declarations();
  return keys;
}

}  // namespace crosstown::instruments
