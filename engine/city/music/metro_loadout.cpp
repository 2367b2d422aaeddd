#include "city/music/metro_loadout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "city/music/keys.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::city {
namespace {

/// Each name of a `Steps_` constant, and the length in beats that it is for.
constexpr std::array<std::pair<std::string_view, double>, 16> step_names{{{"Double", 2},
                                                                          {"5BarTriplet", 5.0 / 3},
                                                                          {"DottedWhole", 1.5},
                                                                          {"4BarTriplet", 4.0 / 3},
                                                                          {"Whole", 1},
                                                                          {"4BarQuintuplet", 0.8},
                                                                          {"DottedHalf", 0.75},
                                                                          {"2BarTriplet", 2.0 / 3},
                                                                          {"3BarQuintuplet", 0.6},
                                                                          {"4BarSeptuplet", 4.0 / 7},
                                                                          {"Half", 0.5},
                                                                          {"3BarSeptuplet", 3.0 / 7},
                                                                          {"2BarQuintuplet", 0.4},
                                                                          {"1BarTriplet", 1.0 / 3},
                                                                          {"2BarSeptuplet", 2.0 / 7},
                                                                          {"Quarter", 0.25}}};

/// A part of the loadout, which remembers the keys that were asked of it.
class LoadoutSection {
 public:
  explicit LoadoutSection(Field field) : field_(std::move(field)) { field_.require_section(); }

  /// Modders leave lists empty where they have nothing to say.
  std::optional<Field> find(const std::string& key) {
    asked_.push_back(key);
    const Node* node = field_.node.find(key);
    if (node == nullptr || (node->kind == Node::Kind::list && node->children.empty())) return std::nullopt;
    return field_.child(*node);
  }

  Field require(const std::string& key) {
    if (auto found = find(key)) return *found;
    for (const Node& child : field_.node.children) {
      const std::array<std::string_view, 1> wanted{key};
      if (!same_name(child.key, key) && near_name(child.key, wanted))
        field_.refuse(unknown_name("key", child.key, wanted));
    }
    field_.refuse(fmt::format("\"{}\" is missing or empty", key));
  }

  std::vector<std::string> unasked() const {
    std::vector<std::string> keys;
    for (const Node& child : field_.node.children) {
      if (!find_name(child.key, asked())) keys.push_back(child.key);
    }
    return keys;
  }

  void refuse_unasked() const {
    for (const std::string& key : unasked()) field_.refuse(unknown_name("key", key, asked()));
  }

 private:
  std::vector<std::string_view> asked() const { return {asked_.begin(), asked_.end()}; }

  Field field_;
  std::vector<std::string> asked_;
};

Node number_node(double number) { return {.kind = Node::Kind::value, .text = fmt::format("{}", number)}; }

void put(Node& section, std::string key, Node value) {
  section.kind = Node::Kind::section;
  value.key = std::move(key);
  section.children.push_back(std::move(value));
}

class LoadoutConverter {
 public:
  Node convert(const Node& loadout) {
    LoadoutSection top({loadout});
    convert_harmonies(LoadoutSection(top.require("harmonies")));
    if (const auto constants = top.find("constants")) convert_constants(LoadoutSection(*constants));
    if (top.find("modules")) skipped.emplace_back("modules");
    if (const auto base = top.find("base"); base && !same_name(base->node.text, "city"))
      base->refuse("only \"city\" can be inherited from, since the game's own cities are not here");
    Node scenario = scenario::parse_yaml("music: {pads: {enabled: false}, drums: {enabled: false}}", "");
    if (const auto id = top.find("id")) put(scenario, "name", id->node);
    top.find("author");
    top.refuse_unasked();
    put(scenario.children.front(), "metro", metro_);
    if (!chords_.children.empty()) put(scenario.children.front(), "chords", chords_);
    scenario.move_to(loadout.place);
    return scenario;
  }

  std::vector<std::string> skipped;

 private:
  /// Checks a value under the loadout's name for it, and passes it on under ours.
  template <class Value>
  static void copy(const std::optional<Field>& field, Node& target, const std::string& key, auto... range) {
    if (!field) return;
    Value value{};
    read(*field, value, range...);
    put(target, key, field->node);
  }

  void convert_harmonies(LoadoutSection harmonies) {
    Node weeks{.kind = Node::Kind::list};
    for (const Field& week : harmonies.require("weeks").items())
      weeks.children.push_back(convert_week(LoadoutSection(week)));
    put(metro_, "weeks", weeks);
    copy<std::vector<int>>(harmonies.require("assignments"), metro_, "assignments", Range{0, 255});
    copy<std::vector<int>>(harmonies.find("order"), metro_, "order", Range{0, 1023});
    copy<bool>(harmonies.find("randomize"), metro_, "shuffle");
    copy<bool>(harmonies.find("pedalingBass"), metro_, "pedal_bass");
    harmonies.refuse_unasked();
  }

  Node convert_week(LoadoutSection week) {
    Node converted;
    copy<Sequences>(week.require("sequences"), converted, "sequences");
    copy<std::vector<theory::PitchClass>>(week.find("bass"), converted, "bass");
    if (const auto field = week.find("screens")) {
      LoadoutSection screens(*field);
      copy<WrittenChord>(screens.find("NewAsset"), converted, "week_end");
      copy<WrittenChord>(screens.find("GameOver"), converted, "game_over");
      skip(screens.unasked());
    }
    week.refuse_unasked();
    return converted;
  }

  void convert_constants(LoadoutSection constants) {
    convert_pulses(constants);
    copy<Share>(constants.find("Swing"), metro_, "swing", Range{0, 1});
    copy<Share>(constants.find("Octave_Chance"), metro_, "octave_chance", Range{0, 1});
    copy<std::vector<int>>(constants.find("Transpositions"), metro_, "transpositions", Range{-12, 12});
    copy<std::vector<Micros>>(constants.find("FadeIn_Times"), metro_, "fade_ins", Range{0, 10});
    copy<Micros>(constants.find("VoiceLimit_FadeTime"), metro_, "steal_fade", Range{0, 10});
    copy<int>(constants.find("Flam_Limit"), metro_, "flam_limit", Range{0, 64});
    if (const auto limit = number(constants.find("VoiceLimit_Static"), {-1024, 1024}); limit >= 1)
      put(metro_, "voice_limit", number_node(*limit));

    constexpr Range any_division{0.25, 480};
    if (const auto pulse = number(constants.find("ChordTone_Pulse"), any_division))
      put(chords_, "roll", number_node(1 / *pulse));
    if (const auto pulse = number(constants.find("PeepAppears_Flam_Pulse"), any_division))
      put(metro_, "request_flam", number_node(1 / *pulse));
    const auto embark_pulse = number(constants.find("PeepEmbarks_Flam_Pulse"), any_division);
    if (embark_pulse) put(metro_, "delivery_flam", number_node(1 / *embark_pulse));
    const double stroke = embark_pulse ? 1 / *embark_pulse : in_beats(MetroSettings{}.delivery_flam);
    if (const auto strokes = number(constants.find("PeepEmbarks_Rhythm"), {1, 64 / stroke}))
      put(metro_, "delivery_grid", number_node(*strokes * stroke));
    skip(constants.unasked());
  }

  // These count subdivisions of a beat.
  void convert_pulses(LoadoutSection& constants) {
    const double division = number(constants.find("LineLoop_Pulse"), {1, 1e6}).value_or(12);
    const auto in_beats_of = [&](const Field& field, Range range) {
      Node list{.kind = Node::Kind::list};
      for (const Field& item : field.items())
        list.children.push_back(
            number_node(*number(item, {range.low * division, range.high * division}) / division));
      return list;
    };
    if (const auto rhythms = constants.find("Rhythms"))
      put(metro_, "lengths", in_beats_of(*rhythms, any_pulse));
    if (const auto range = constants.find("Swing_Range")) {
      const Node ends = in_beats_of(*range, {0, 64});
      if (ends.children.size() != 2) range->refuse("expected the shortest and the longest length that swing");
      put(metro_, "swing_from", ends.children.front());
      put(metro_, "swing_to", ends.children.back());
    }
    Node entries{.kind = Node::Kind::list};
    for (const auto& [name, length] : step_names) {
      const auto offsets = constants.find(fmt::format("Steps_{}", name));
      if (!offsets) continue;
      put(entries.children.emplace_back(), "length", number_node(length));
      put(entries.children.back(), "offsets", in_beats_of(*offsets, {0, 64}));
    }
    if (!entries.children.empty()) put(metro_, "entries", entries);
  }

  static std::optional<double> number(const std::optional<Field>& field, Range range) {
    std::optional<double> value;
    if (field) read(*field, value.emplace(), range);
    return value;
  }

  void skip(const std::vector<std::string>& keys) {
    for (const std::string& key : keys) {
      if (std::ranges::count(skipped, in_quotes(key)) == 0) skipped.push_back(in_quotes(key));
    }
  }

  Node metro_;
  Node chords_;
};

}  // namespace

std::optional<Node> scenario_from_loadout(const Node& loadout, const Warn& warn) {
  const auto has = [&](std::string_view key) { return loadout.find(key) != nullptr; };
  if (std::ranges::none_of(name_array("id", "harmonies", "constants", "modules"), has)) return std::nullopt;
  LoadoutConverter converter;
  Node scenario = converter.convert(loadout);
  if (!converter.skipped.empty())
    warn(fmt::format("{}: skipping what has no meaning here: {}", loadout.place.source,
                     fmt::join(converter.skipped, ", ")));
  return scenario;
}

}  // namespace crosstown::city
