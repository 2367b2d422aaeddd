#include "instruments/instrument.hpp"

#include "core/files.hpp"
#include "core/limits.hpp"
#include "theory/values.hpp"

namespace crosstown::instruments {
namespace {

constexpr std::array built_in_sounds{
#define SOUND(name) &sounds::name,
#include "instruments/sounds/list.inc"
#undef SOUND
};

struct FileKeys {
  std::string file;
  std::optional<theory::WrittenPitch> root;
  std::optional<std::vector<int>> loop;
  bool normalise = true;
  double gain = 0;

  void keys(auto& key) {
    key("file", file, "An audio file, by its path from the scenario.");
    key("root", root, "The pitch at which it was recorded. Unless it is set, the file's own is used, or C4.");
    key("loop", loop, "The first frame of its loop, and the one past the last.",
        Range{0, limits::recording_frames, "frames"});
    key("normalise", normalise, "Whether to bring it to the level of the built-in sounds.");
    key("gain", gain, "A change of level, after any normalising.", any_decibels);
  }
};

/// With one file, that file's keys stand among these.
struct InstrumentKeys : FileKeys {
  Instrument row;
  ReadApart files;
  std::optional<Sound> like;

  void keys(auto& key) {
    FileKeys::keys(key);
    key("files", files, "Several files, of which each note takes the one whose root is nearest.");
    key("like", like, "A built-in sound to start from, under a name of your own.");
    key("pitched", row.is_pitched,
        "Whether it plays notes. If not, it plays as it was recorded, like a drum.");
    key("sustains", row.sustains, "Whether it goes on while it is held. A file with no loop then gets one.");
    key("program", row.program, "The General MIDI program that stands in for it.", Range{0, 127, "from 0"});
    key("drum_key", row.drum_key, "The General MIDI drum that stands in for it if it has no pitch.",
        Range{0, 127, "MIDI note"});
  }
};

SoundFile sound_file(const Field& field, const FileKeys& keys) {
  if (keys.file.empty()) field.refuse("a sound needs a \"file\"");
  const Node* named = field.node.find("file");
  const std::filesystem::path holder = (named != nullptr ? *named : field.node).place.source;
  SoundFile sound{.path = holder.parent_path() / keys.file,
                  .never_loops = field.node.find("loop") != nullptr && !keys.loop,
                  .normalise = keys.normalise,
                  .gain = keys.gain,
                  .place = field.node.place};
  remember_input(sound.path);
  if (keys.root) sound.root = keys.root->pitch;
  if (!keys.loop) return sound;
  if (keys.loop->size() != 2) field.at("loop").refuse("expected [first frame, frame past the last], or none");
  sound.loop = {{keys.loop->front()}, {keys.loop->back()}};
  return sound;
}

std::vector<SoundFile> sound_files(const Field& list) {
  constexpr std::size_t most_files = 128;
  std::vector<SoundFile> files;
  for (const Field& item : list.items()) {
    if (files.size() == most_files) list.refuse(fmt::format("past the limit of {} files", most_files));
    FileKeys keys;
    item.node.kind == Node::Kind::section ? read(item, keys) : read(item, keys.file);
    files.push_back(sound_file(item, keys));
  }
  return files;
}

Instrument instrument_in(const Field& field) {
  const auto built_in = find_name(field.node.key, names_of(built_in_sounds));
  InstrumentKeys keys;
  if (built_in) keys.row = *built_in_sounds[*built_in];
  if (field.node.find("like") != nullptr)
    read(Field{*field.node.find("like"), field.path + ".like"}, keys.like);
  if (keys.like) keys.row = **keys.like;
  keys.row.name = built_in ? built_in_sounds[*built_in]->name
                           : at_place(field.node.place, [&] { return row_name(field.node.key); });
  if (field.node.kind != Node::Kind::section) {
    keys.row.files = sound_files(field);
    return keys.row;
  }
  read(field, keys);
  const auto file_keys = name_array("file", "root", "loop", "normalise", "gain");
  const bool has_one_file =
      std::ranges::any_of(file_keys, [&](std::string_view key) { return field.node.find(key) != nullptr; });
  if (field.node.find("files") == nullptr) {
    if (has_one_file || keys.row.recipe == nullptr) keys.row.files = {sound_file(field, keys)};
  } else {
    if (has_one_file) field.refuse(R"(with "files", each file has its own root, loop and gain)");
    keys.row.files = sound_files(field.at("files"));
  }
  return keys.row;
}

std::string file_text(const SoundFile& file) {
  return fmt::format("{{file: {}, root: {}, loop: {}, normalise: {}, gain: {}}}",
                     std::filesystem::weakly_canonical(file.path).string(), text_of(file.root),
                     file.loop ? fmt::format("[{}, {}]", file.loop->start.count, file.loop->end.count)
                               : text_of(!file.never_loops),
                     file.normalise, file.gain);
}

}  // namespace

std::vector<std::string_view> names_of(std::span<const Sound> sounds) {
  std::vector<std::string_view> names;
  for (const Sound sound : sounds) names.emplace_back(sound->name);
  return names;
}

std::vector<Sound> Instruments::all() const {
  std::vector<Sound> sounds(built_in_sounds.begin(), built_in_sounds.end());
  const std::vector<std::string_view> built_in_names = names_of(sounds);
  for (const auto& row : own_) {
    if (!find_name(row->name, built_in_names)) sounds.push_back(row.get());
  }
  return sounds;
}

Sound Instruments::named(std::string_view name) const {
  const std::vector<Sound> sounds = all();
  return sounds[require_name("sound", name, names_of(sounds))];
}

Sound Instruments::in_place_of(Sound sound) const {
  const auto found = std::ranges::find(own_, sound->name, &Instrument::name);
  return found != own_.end() ? found->get() : sound;
}

void read(const Field& field, Sound& sound) {
  const Instruments built_ins;
  const Instruments& table =
      field.scope != nullptr ? *static_cast<const SoundScope*>(field.scope)->sounds : built_ins;
  sound = field.parse([&](std::string_view name) { return table.named(name); });
}

void describe(Sound sound, Declaration& key) {
  key.set(Declaration::Kind::text, sound != nullptr ? sound->name : "");
  key.choices = names_of(built_in_sounds);
}

void read(const Field& field, Instruments& table) {
  field.require_section();
  for (const Node& child : field.node.children) {
    if (!same_name(child.text, "none")) table.add(instrument_in(field.child(child)));
  }
}

void describe(const Instruments& table, Declaration& key) {
  for (const auto& row : table.own()) {
    std::vector<std::string> files;
    std::ranges::transform(row->files, std::back_inserter(files), file_text);
    const auto* like = std::ranges::find(built_in_sounds, row->recipe, &Instrument::recipe);
    InstrumentKeys keys{.row = *row, .like = like != built_in_sounds.end() ? *like : nullptr};
    key.keys.push_back({.key = row->name,
                        .help = "A sound of your own.",
                        .value = text_of(keys) + text_of(files),
                        .keys = declarations_of(keys)});
  }
  key.set(Declaration::Kind::section, flow_text(key.keys, "{}"));
}

}  // namespace crosstown::instruments
