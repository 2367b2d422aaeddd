#include "theory/values.hpp"

#include <algorithm>
#include <array>

#include "core/numbers.hpp"

namespace crosstown::theory {
namespace {

/// Reads a list in which each item may stand for several values.
template <class Value>
std::vector<Value> gather(const Field& field, std::vector<Value> (*values_in)(const Field&)) {
  constexpr std::size_t most_choices = 1024;
  std::vector<Value> all;
  for (const Field& item : field.items()) {
    for (Value& value : values_in(item)) all.push_back(std::move(value));
    if (all.size() > most_choices) item.refuse(fmt::format("past the limit of {} choices", most_choices));
  }
  return all;
}

struct QualityKeys {
  std::string name;
  std::vector<std::string> omit;
  std::vector<Semitones> intervals;
  std::vector<std::string> modes;
  std::optional<Keying> keying;
  std::optional<bool> low_fifths;

  void keys(auto& key) {
    key("name", name, "A built-in quality, or a name for your own.");
    key("omit", omit, "The modes to leave out.");
    key("intervals", intervals, "The tones of your own quality, rising from 0.",
        Range{0, octave - 1, "semitones"});
    key("modes", modes, "A name for each of its first modes.");
    key("keying", keying, "How its modes meet the keys.");
    key("low_fifths", low_fifths, "Whether the fifth may sound in the low register, as well as the root.");
  }
};

Quality defined_by(const QualityKeys& keys, const Field& field) {
  if (keys.intervals.size() < 3 || keys.intervals.front() != 0 ||
      std::ranges::adjacent_find(keys.intervals, std::greater_equal{}) != keys.intervals.end()) {
    field.at("intervals")
        .refuse("expected three or more semitones that rise from 0, such as [0, 2, 4, 7, 9]");
  }
  if (keys.modes.size() > keys.intervals.size())
    field.at("modes").refuse("there are more modes than intervals");
  Quality quality{keys.name, keys.intervals};
  for (const std::string& mode : keys.modes.empty() ? std::vector{keys.name} : keys.modes)
    quality.modes.push_back({mode, static_cast<int>(quality.modes.size())});
  quality.keying = quality.modes.size() == 1 ? Keying::chromatic : Keying::keyless;
  return quality;
}

void omit_modes(Quality& quality, const Field& list) {
  for (const Field& omitted : list.items()) {
    const std::size_t index = omitted.parse(
        [&](std::string_view name) { return require_name("mode", name, names_in(quality.modes)); });
    quality.modes.erase(quality.modes.begin() + static_cast<std::ptrdiff_t>(index));
    if (quality.modes.empty()) omitted.refuse("every mode is omitted");
  }
}

Quality quality_from_keys(const Field& field) {
  QualityKeys keys;
  read(field, keys);
  if (keys.name.empty()) field.refuse("a quality needs a \"name\"");
  if (keys.intervals.empty() && !keys.modes.empty())
    field.refuse(R"("modes" needs "intervals"; to leave modes out, use "omit")");
  Quality quality = keys.intervals.empty() ? field.at("name").parse(quality_named) : defined_by(keys, field);
  quality.keying = keys.keying.value_or(quality.keying);
  if (keys.low_fifths)
    quality.low_voicing = *keys.low_fifths ? LowVoicing::roots_and_fifths : LowVoicing::roots;
  if (!keys.omit.empty()) omit_modes(quality, field.at("omit"));
  return quality;
}

std::vector<Quality> qualities_in(const Field& field) {
  if (field.node.kind == Node::Kind::section) return {quality_from_keys(field)};
  if (same_name(field.node.text, "all")) return built_in_qualities();
  return {field.parse(quality_named)};
}

constexpr BeatTicks shortest_step = one_beat / 16;

struct RhythmKeys {
  std::optional<std::string> name;
  std::vector<BeatTicks> steps;
  std::optional<Gate> euclid;
  BeatTicks slot = one_beat / 4;
  std::optional<BeatTicks> offset;
  int rotate = 0;
  double scale = 1;
  std::optional<BeatTicks> crop;
  Share swing;

  void keys(auto& key) {
    constexpr Range any_step{in_beats(shortest_step), 64};
    key("name", name, "A built-in rhythm, or a family of them.");
    key("steps", steps, "The time from each onset to the next.", any_step);
    key("euclid", euclid, "So many hits, spread evenly over so many slots.");
    key("slot", slot, "The length of a slot of a Euclidean rhythm.", any_step);
    key("offset", offset, "When the first onset falls.", Range{0, 64});
    key("rotate", rotate, "How far into the cycle to begin.", Range{-256, 256, "steps"});
    key("scale", scale, "A factor on every length.", Range{0.125, 8, "times"});
    key("crop", crop, "The length to cut or repeat the cycle to.", any_step);
    key("swing", swing, "How late the middle of each beat comes. 1 makes eighths into triplets.",
        Range{0, 1});
  }
};

std::vector<Rhythm> sources_of(const RhythmKeys& keys, const Field& field) {
  constexpr std::size_t most_steps = 256;
  if (std::ranges::count(std::array{keys.name.has_value(), !keys.steps.empty(), keys.euclid.has_value()},
                         true) != 1)
    field.refuse(R"(a rhythm needs one of "name", "steps" and "euclid")");
  if (keys.steps.size() > most_steps) field.refuse(fmt::format("past the limit of {} steps", most_steps));
  if (keys.name) return field.at("name").parse(rhythms_named);
  return {keys.euclid ? euclidean(*keys.euclid, keys.slot) : Rhythm(keys.steps)};
}

std::vector<Rhythm> rhythms_in(const Field& field) {
  if (field.node.kind != Node::Kind::section) return field.parse(rhythms_named);
  RhythmKeys keys;
  read(field, keys);
  std::vector<Rhythm> rhythms = sources_of(keys, field);
  for (Rhythm& rhythm : rhythms) {
    rhythm = Rhythm(rhythm.steps(), keys.offset.value_or(rhythm.offset()))
                 .rotated(keys.rotate)
                 .scaled_by(keys.scale);
    if (std::ranges::min(rhythm.steps()) < shortest_step)
      field.refuse("a step is scaled under the limit of 1/16 beat");
    if (keys.crop) rhythm = rhythm.cropped(*keys.crop);
    if (keys.swing > Share{}) rhythm = rhythm.swung(keys.swing);
  }
  return rhythms;
}

/// A built-in one goes by its name.
std::string quality_text(const Quality& quality) {
  const auto spelt = [](const Quality& one) {
    std::vector<std::string> modes;
    for (const Mode& mode : one.modes) modes.push_back(fmt::format("{} {}", mode.degree, mode.name));
    return fmt::format("{{name: {}, intervals: {}, modes: {}, keying: {}, low_fifths: {}}}", one.name,
                       text_of(one.intervals), text_of(modes), text_of(one.keying),
                       one.low_voicing == LowVoicing::roots_and_fifths);
  };
  const auto index = find_name(quality.name, names_in(built_in_qualities()));
  return index && spelt(built_in_qualities()[*index]) == spelt(quality) ? quality.name : spelt(quality);
}

}  // namespace

void read(const Field& field, PitchClass& tone) { tone = field.parse(parse_pitch_class); }
void read(const Field& field, WrittenPitch& note) { note.pitch = field.parse(parse_pitch); }
void read(const Field& field, std::vector<Quality>& qualities) { qualities = gather(field, qualities_in); }

void read(const Field& field, Gate& gate) {
  const std::vector<Field> parts = field.items();
  if (parts.size() != 2) field.refuse("expected [hits, slots], such as [3, 8]");
  read(parts[1], gate.slots, Range{1, 64});
  read(parts[0], gate.hits, Range{1, static_cast<double>(gate.slots)});
}

void read(const Field& field, std::vector<Rhythm>& rhythms) { rhythms = gather(field, rhythms_in); }

void describe(PitchClass tone, Declaration& key) {
  key.set(Declaration::Kind::text, std::string(tone.name()));
}
void describe(WrittenPitch note, Declaration& key) {
  key.set(Declaration::Kind::text, pitch_name(note.pitch));
}
void read(const Field& field, WrittenKey& key) { key = field.parse(parse_key); }

void describe(WrittenKey written, Declaration& key) {
  key.set(Declaration::Kind::text, written.mode ? written.key().text() : written.tonic.text());
}

void read(const Field& field, PitchRange& range) {
  range = field.parse([](std::string_view text) {
    const auto [low, high] = ends_of(text);
    const PitchRange ends{low.empty() ? 0 : parse_pitch(low), high.empty() ? 127 : parse_pitch(high)};
    if (ends.low > ends.high) fail("{} runs backwards; put the lower note first", in_quotes(text));
    return ends;
  });
}

void describe(PitchRange range, Declaration& key) {
  key.set(Declaration::Kind::text, fmt::format("{}..{}", range.low > 0 ? pitch_name(range.low) : "",
                                               range.high < 127 ? pitch_name(range.high) : ""));
}

void describe(Gate gate, Declaration& key) { describe(std::vector{gate.hits, gate.slots}, key); }

void describe(const std::vector<Quality>& qualities, Declaration& key) {
  key = {.key = key.key,
         .help = key.help,
         .choices = names_in(built_in_qualities()),
         .is_list = true,
         .value = text_of(mapped(qualities, quality_text)),
         .keys = declarations_of(QualityKeys{})};
  key.choices.emplace_back("all");
}

void describe(const std::vector<Rhythm>& rhythms, Declaration& key) {
  const std::vector<std::string> texts = mapped(rhythms, [](const Rhythm& rhythm) {
    return fmt::format("{{steps: {}, offset: {}}}", text_of(rhythm.steps()), text_of(rhythm.offset()));
  });
  key = {.key = key.key,
         .help = key.help,
         .choices = rhythm_names(),
         .is_list = true,
         .value = text_of(texts),
         .keys = declarations_of(RhythmKeys{})};
}

}  // namespace crosstown::theory
