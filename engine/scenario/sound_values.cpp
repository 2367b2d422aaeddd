#include "scenario/sound_values.hpp"

#include "core/files.hpp"
#include "scenario/music_values.hpp"

namespace crosstown::scenario {
namespace {

struct FileKeys {
  synth::SoundFile& sound;
  std::string file;
  std::optional<composer::WrittenPitch> root;
  std::optional<std::vector<int>> loop;

  void keys(auto& key) {
    key("file", file);
    key("root", root);
    key("loop", loop, Range{0, limits::recording_frames});
    key("normalise", sound.normalise);
    key("gain", sound.gain, synth::any_decibels);
  }
};

synth::SoundFile sound_file_in(const Field& field) {
  synth::SoundFile sound{.place = field.node.place};
  FileKeys keys{sound};
  field.node.kind == Node::Kind::section ? read(field, keys) : read(field, keys.file);
  if (keys.file.empty()) field.refuse("a sound needs a \"file\"");
  const Node* named = field.node.find("file");
  sound.path =
      std::filesystem::path((named != nullptr ? *named : field.node).place.source).parent_path() / keys.file;
  remember_input(sound.path);
  if (keys.root) sound.root = keys.root->pitch;
  sound.never_loops = field.node.find("loop") != nullptr && !keys.loop;
  if (!keys.loop) return sound;
  if (keys.loop->size() != 2) field.at("loop").refuse("expected [first frame, frame past the last], or none");
  sound.loop = {{keys.loop->front()}, {keys.loop->back()}};
  return sound;
}

}  // namespace

void read(const Field& field, synth::SoundFiles& files) {
  constexpr std::size_t most_files = 128;
  field.require_section();
  for (const Node& child : field.node.children) {
    const auto index = find_name(child.key, enum_names<score::Sound>);
    if (!index) Field{child, field.path}.refuse(unknown_name("sound", child.key, enum_names<score::Sound>));
    if (same_name(child.text, "none")) continue;
    const std::vector<Field> items = field.child(child).items();
    if (items.size() > most_files)
      field.child(child).refuse(fmt::format("past the limit of {} files", most_files));
    for (const Field& item : items) files.items[*index].push_back(sound_file_in(item));
  }
}

}  // namespace crosstown::scenario
