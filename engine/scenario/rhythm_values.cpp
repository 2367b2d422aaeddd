// Reads rhythms: by name, as steps or as a Euclidean pattern, with any operations on them.
#include "scenario/music_values.hpp"

namespace crosstown::scenario {
namespace {

constexpr BeatTicks shortest_step = one_beat / 16;

struct RhythmKeys {
  std::optional<std::string> name;
  std::vector<BeatTicks> steps;
  std::optional<theory::Gate> euclid;
  BeatTicks slot = one_beat / 4;
  std::optional<BeatTicks> offset;
  int rotate = 0;
  double scale = 1;
  std::optional<BeatTicks> crop;
  Share swing;

  void keys(auto& key) {
    constexpr Range any_step{in_beats(shortest_step), 64};
    key("name", name);
    key("steps", steps, any_step);
    key("euclid", euclid);
    key("slot", slot, any_step);
    key("offset", offset, Range{0, 64});
    key("rotate", rotate, Range{-256, 256});
    key("scale", scale, Range{0.125, 8});
    key("crop", crop, any_step);
    key("swing", swing, Range{0, 1});
  }
};

std::vector<theory::Rhythm> sources_of(const RhythmKeys& keys, const Field& field) {
  constexpr std::size_t most_steps = 256;
  if (std::ranges::count(std::array{keys.name.has_value(), !keys.steps.empty(), keys.euclid.has_value()},
                         true) != 1)
    field.refuse(R"(a rhythm needs one of "name", "steps" and "euclid")");
  if (keys.steps.size() > most_steps) field.refuse(fmt::format("past the limit of {} steps", most_steps));
  if (keys.name) return field.at("name").parse(theory::rhythms_named);
  return {keys.euclid ? theory::euclidean(*keys.euclid, keys.slot) : theory::Rhythm(keys.steps)};
}

std::vector<theory::Rhythm> rhythms_in(const Field& field) {
  if (field.node.kind != Node::Kind::section) return field.parse(theory::rhythms_named);
  RhythmKeys keys;
  read(field, keys);
  std::vector<theory::Rhythm> rhythms = sources_of(keys, field);
  for (theory::Rhythm& rhythm : rhythms) {
    rhythm = theory::Rhythm(rhythm.steps(), keys.offset.value_or(rhythm.offset()))
                 .rotated(keys.rotate)
                 .scaled_by(keys.scale);
    if (std::ranges::min(rhythm.steps()) < shortest_step)
      field.refuse("a step is scaled under the limit of 1/16 beat");
    if (keys.crop) rhythm = rhythm.cropped(*keys.crop);
    if (keys.swing > Share{}) rhythm = rhythm.swung(keys.swing);
  }
  return rhythms;
}

}  // namespace

void read(const Field& field, theory::Gate& gate) {
  const std::vector<Field> parts = field.items();
  if (parts.size() != 2) field.refuse("expected [hits, slots], such as [3, 8]");
  read(parts[1], gate.slots, Range{1, 64});
  read(parts[0], gate.hits, Range{1, static_cast<double>(gate.slots)});
}

void read(const Field& field, std::vector<theory::Rhythm>& rhythms) { rhythms = gather(field, rhythms_in); }

}  // namespace crosstown::scenario
