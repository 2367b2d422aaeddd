#include "scenario/values_in_force.hpp"

#include <fmt/ranges.h>

#include "scenario/reader.hpp"

namespace crosstown::scenario {
namespace {

/// A class, so that the overloads can call each other in any order.
struct Spelling {
  template <class Plain>
  requires std::is_arithmetic_v<Plain> || std::is_same_v<Plain, std::string>
  static std::string of(const Plain& value) { return fmt::to_string(value); }
  static std::string of(NamedEnum auto value) { return std::string(name_of(value)); }
  static std::string of(Share part) { return of(as_fraction(part)); }
  static std::string of(Tempo tempo) { return of(tempo.bpm()); }
  static std::string of(Micros time) { return of(in_seconds(time)); }
  static std::string of(SimTicks time) { return of(ratio(time, one_game_second)); }
  static std::string of(BeatTicks time) { return of(in_beats(time)); }
  static std::string of(events::MilliTiles distance) { return of(ratio(distance, events::one_tile)); }
  static std::string of(const events::Duration& duration) { return duration.text(); }
  static std::string of(sim::Tile tile) { return of(std::vector{tile.x, tile.y}); }
  static std::string of(const sim::Drawing& drawing) { return of(drawing.rows); }
  static std::string of(theory::PitchClass tone) { return std::string(tone.name()); }
  static std::string of(composer::WrittenPitch note) { return theory::pitch_name(note.pitch); }
  static std::string of(theory::Gate gate) { return of(std::vector{gate.hits, gate.slots}); }
  static std::string of(const composer::Sequences& sequences) { return of(sequences.rows); }
  static std::string of(const composer::WrittenChord& chord) {
    return of(chord.bass) + " " + of(chord.tones);
  }
  static std::string of(const ScriptFile& script) { return script.text; }
  static std::string of(const theory::Mode& mode) { return fmt::format("{} {}", mode.degree, mode.name); }

  static std::string of(composer::Arc arc) {
    return arc.from == arc.to ? of(arc.from) : fmt::format("{{from: {}, to: {}}}", arc.from, arc.to);
  }
  static std::string of(const theory::Rhythm& rhythm) {
    return fmt::format("{{steps: {}, offset: {}}}", of(rhythm.steps()), of(rhythm.offset()));
  }
  static std::string of(const theory::Quality& quality) {
    return fmt::format("{{intervals: {}, modes: {}, keying: {}, low_fifths: {}}}", of(quality.intervals),
                       of(quality.modes), of(quality.keying),
                       quality.low_voicing == theory::LowVoicing::roots_and_fifths);
  }
  static std::string of(const composer::Buckets& buckets) {
    return fmt::format("{{day: {}, night: {}}}", of(buckets.day), of(buckets.night));
  }
  static std::string of(const synth::SoundFile& file) {
    return fmt::format(
        "{{file: {}, root: {}, loop: {}, normalise: {}, gain: {}}}",
        std::filesystem::weakly_canonical(file.path).string(), of(file.root),
        file.loop ? of(std::vector{file.loop->start.count, file.loop->end.count}) : of(!file.never_loops),
        file.normalise, file.gain);
  }

  template <class Value>
  static std::string of(const std::optional<Value>& value) {
    return value ? of(*value) : "none";
  }
  template <class Item>
  static std::string of(const std::vector<Item>& items) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const Item& item : items) texts.push_back(of(item));
    return fmt::format("[{}]", fmt::join(texts, ", "));
  }
  template <HasKeys Section>
  static std::string of(Section section) {
    std::vector<std::string> texts;
    auto add = [&](std::string_view key, const auto& value, auto... /*range*/) {
      texts.push_back(fmt::format("{}: {}", key, of(value)));
    };
    section.keys(add);
    return fmt::format("{{{}}}", fmt::join(texts, ", "));
  }
};

struct ValueLister {
  std::string prefix;
  const Node* written;
  std::vector<ValueInForce>& values;

  template <class Value>
  void operator()(std::string_view key, Value& value, auto... /*range*/) {
    const Node* node = written != nullptr ? written->find(key) : nullptr;
    ValueLister inner{fmt::format("{}{}.", prefix, key), node, values};
    if constexpr (HasKeys<Value>) {
      value.keys(inner);
    } else if constexpr (std::is_same_v<Value, synth::SoundFiles>) {
      for (std::size_t sound = 0; sound < value.items.size(); ++sound)
        inner(enum_names<score::Sound>[sound], value.items[sound]);
    } else {
      values.push_back({prefix + std::string(key), Spelling::of(value), node});
    }
  }
};

}  // namespace

std::vector<ValueInForce> values_in_force(const Scenario& scenario) {
  std::vector<ValueInForce> values;
  ValueLister lister{"", &scenario.written, values};
  Scenario(scenario).keys(lister);
  return values;
}

}  // namespace crosstown::scenario
