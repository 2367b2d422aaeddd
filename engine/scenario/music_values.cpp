#include "scenario/music_values.hpp"

namespace crosstown::scenario {
namespace {

constexpr std::size_t most_choices = 1024;

struct QualityKeys {
  std::string name;
  std::vector<std::string> omit;

  void keys(auto& key) {
    key("name", name);
    key("omit", omit);
  }
};

struct RhythmKeys {
  std::vector<BeatTicks> steps;
  BeatTicks offset;

  void keys(auto& key) {
    key("steps", steps, Range{1.0 / 16, 64});
    key("offset", offset, Range{0, 64});
  }
};

theory::Quality quality_from_keys(const Field& field) {
  QualityKeys keys;
  read(field, keys);
  if (keys.name.empty()) field.refuse("a quality needs a \"name\"");
  theory::Quality quality = field.child(*field.node.find("name")).parse(theory::quality_named);
  if (keys.omit.empty()) return quality;
  for (const Field& omitted : field.child(*field.node.find("omit")).items()) {
    const std::size_t index = omitted.parse(
        [&](std::string_view name) { return require_name("mode", name, names_in(quality.modes)); });
    quality.modes.erase(quality.modes.begin() + static_cast<std::ptrdiff_t>(index));
    if (quality.modes.empty()) omitted.refuse("every mode is omitted");
  }
  return quality;
}

std::vector<theory::Quality> qualities_in(const Field& field) {
  if (field.node.kind == Node::Kind::section) return {quality_from_keys(field)};
  if (same_name(field.node.text, "all")) return theory::built_in_qualities();
  return {field.parse(theory::quality_named)};
}

std::vector<theory::Rhythm> rhythms_in(const Field& field) {
  constexpr std::size_t most_steps = 256;
  if (field.node.kind != Node::Kind::section) return field.parse(theory::rhythms_named);
  RhythmKeys keys;
  read(field, keys);
  if (keys.steps.empty()) field.refuse("a rhythm needs \"steps\"");
  if (keys.steps.size() > most_steps) field.refuse(fmt::format("past the limit of {} steps", most_steps));
  return {theory::Rhythm(keys.steps, keys.offset)};
}

/// Each item of the list may stand for several values.
template <class Value>
std::vector<Value> gather(const Field& field, std::vector<Value> (*values_in)(const Field&)) {
  std::vector<Value> all;
  for (const Field& item : field.items()) {
    for (Value& value : values_in(item)) all.push_back(std::move(value));
    if (all.size() > most_choices) item.refuse(fmt::format("past the limit of {} choices", most_choices));
  }
  return all;
}

}  // namespace

void read(const Field& field, theory::PitchClass& tone) { tone = field.parse(theory::parse_pitch_class); }
void read(const Field& field, std::vector<theory::Quality>& qualities) {
  qualities = gather(field, qualities_in);
}
void read(const Field& field, std::vector<theory::Rhythm>& rhythms) { rhythms = gather(field, rhythms_in); }

}  // namespace crosstown::scenario
