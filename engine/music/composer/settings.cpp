#include "composer/settings.hpp"

#include <algorithm>

namespace crosstown::composer {
namespace {

struct BucketKeys {
  std::vector<theory::Quality> day;
  std::vector<theory::Quality> night;

  void keys(auto& key) {
    key("day", day, "The qualities to draw from by day.");
    key("night", night, "The qualities to draw from at night.");
  }
};

}  // namespace

const HarmonySource network_source{"network", [](const Settings& /*settings*/) { return true; }};
const HarmonySource progression_source{
    "progression", [](const Settings& settings) { return !settings.progression.steps.empty(); }};

std::vector<const HarmonySource*>& harmony_sources() {
  static std::vector<const HarmonySource*> all{&network_source, &progression_source};
  return all;
}

bool Settings::is_led_by(const HarmonySource& source) const {
  const auto is_written = [this](const HarmonySource* one) { return one->is_written(*this); };
  return &source == (harmony && is_written(*harmony)
                         ? *harmony
                         : *std::find_if(harmony_sources().rbegin(), harmony_sources().rend(), is_written));
}

void describe(const HarmonySource* source, Declaration& key) {
  key.set(Declaration::Kind::choice, std::string(source != nullptr ? source->name : ""));
  for (const HarmonySource* one : harmony_sources()) key.choices.push_back(one->name);
}

void read(const Field& field, const HarmonySource*& source) {
  Declaration key;
  describe(source = &network_source, key);
  source = harmony_sources()[field.parse(
      [&](std::string_view name) { return require_name("name", name, key.choices); })];
}

void read(const Field& field, Buckets& buckets) {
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

void describe(const Buckets& buckets, Declaration& key) {
  describe(buckets.day, key);
  std::ranges::copy(declarations_of(BucketKeys{}), std::back_inserter(key.keys));
  if (key.value != text_of(buckets.night)) key.value = text_of(BucketKeys{buckets.day, buckets.night});
}

void read(const Field& field, Cadence& cadence) {
  constexpr std::size_t most_chords = 4;
  if (same_name(field.node.text, "usual")) return cadence.chords.reset();
  read(field, cadence.chords.emplace());
  if (cadence.chords->steps.size() > most_chords)
    field.refuse(fmt::format("past the limit of {} chords", most_chords));
}

void describe(const Cadence& cadence, Declaration& key) {
  describe(cadence.chords.value_or(theory::Progression{}), key);
  if (!cadence.chords) key.value = "usual";
}

}  // namespace crosstown::composer
