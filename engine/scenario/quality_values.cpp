// Reads qualities: by name, with modes left out, or defined in the scenario.
#include <algorithm>

#include "scenario/music_values.hpp"

namespace crosstown::scenario {
namespace {

struct QualityKeys {
  std::string name;
  std::vector<std::string> omit;
  std::vector<theory::Semitones> intervals;
  std::vector<std::string> modes;
  std::optional<theory::Keying> keying;
  std::optional<bool> low_fifths;

  void keys(auto& key) {
    key("name", name);
    key("omit", omit);
    key("intervals", intervals, Range{0, theory::octave - 1});
    key("modes", modes);
    key("keying", keying);
    key("low_fifths", low_fifths);
  }
};

struct BucketKeys {
  std::vector<theory::Quality> day;
  std::vector<theory::Quality> night;

  void keys(auto& key) {
    key("day", day);
    key("night", night);
  }
};

theory::Quality defined_by(const QualityKeys& keys, const Field& field) {
  if (keys.intervals.size() < 3 || keys.intervals.front() != 0 ||
      std::ranges::adjacent_find(keys.intervals, std::greater_equal{}) != keys.intervals.end()) {
    field.at("intervals")
        .refuse("expected three or more semitones that rise from 0, such as [0, 2, 4, 7, 9]");
  }
  if (keys.modes.size() > keys.intervals.size())
    field.at("modes").refuse("there are more modes than intervals");
  theory::Quality quality{keys.name, keys.intervals};
  for (const std::string& mode : keys.modes.empty() ? std::vector{keys.name} : keys.modes)
    quality.modes.push_back({mode, static_cast<int>(quality.modes.size())});
  quality.keying = quality.modes.size() == 1 ? theory::Keying::chromatic : theory::Keying::keyless;
  return quality;
}

void omit_modes(theory::Quality& quality, const Field& list) {
  for (const Field& omitted : list.items()) {
    const std::size_t index = omitted.parse(
        [&](std::string_view name) { return require_name("mode", name, names_in(quality.modes)); });
    quality.modes.erase(quality.modes.begin() + static_cast<std::ptrdiff_t>(index));
    if (quality.modes.empty()) omitted.refuse("every mode is omitted");
  }
}

theory::Quality quality_from_keys(const Field& field) {
  QualityKeys keys;
  read(field, keys);
  if (keys.name.empty()) field.refuse("a quality needs a \"name\"");
  if (keys.intervals.empty() && !keys.modes.empty())
    field.refuse(R"("modes" needs "intervals"; to leave modes out, use "omit")");
  theory::Quality quality =
      keys.intervals.empty() ? field.at("name").parse(theory::quality_named) : defined_by(keys, field);
  quality.keying = keys.keying.value_or(quality.keying);
  if (keys.low_fifths)
    quality.low_voicing = *keys.low_fifths ? theory::LowVoicing::roots_and_fifths : theory::LowVoicing::roots;
  if (!keys.omit.empty()) omit_modes(quality, field.at("omit"));
  return quality;
}

std::vector<theory::Quality> qualities_in(const Field& field) {
  if (field.node.kind == Node::Kind::section) return {quality_from_keys(field)};
  if (same_name(field.node.text, "all")) return theory::built_in_qualities();
  return {field.parse(theory::quality_named)};
}

}  // namespace

void read(const Field& field, std::vector<theory::Quality>& qualities) {
  qualities = gather(field, qualities_in);
}

void read(const Field& field, composer::Buckets& buckets) {
  if (field.node.find("day") == nullptr && field.node.find("night") == nullptr) {
    read(field, buckets.day);
    buckets.night = buckets.day;
    return;
  }
  BucketKeys keys;
  read(field, keys);
  if (keys.day.empty() || keys.night.empty())
    field.refuse(R"(give both "day" and "night", or one list for both)");
  buckets = {keys.day, keys.night};
}

}  // namespace crosstown::scenario
