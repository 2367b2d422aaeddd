#include "composer/settings.hpp"

namespace crosstown::composer {
namespace {

struct ArcKeys {
  Range range;
  std::optional<double> from;
  std::optional<double> to;

  void keys(auto& key) {
    key("from", from, "The value as the game begins.", range);
    key("to", to, "The value after music.arc_weeks.", range);
  }
};

struct BucketKeys {
  std::vector<theory::Quality> day;
  std::vector<theory::Quality> night;

  void keys(auto& key) {
    key("day", day, "The qualities to draw from by day.");
    key("night", night, "The qualities to draw from at night.");
  }
};

}  // namespace

void read(const Field& field, Arc& arc, Range range) {
  if (field.node.kind != Node::Kind::section || field.node.find("follow") != nullptr) {
    read(field, arc.from, range);
    arc.to = arc.from;
    return;
  }
  ArcKeys keys{range};
  read(field, keys);
  if (!keys.from || !keys.to) field.refuse("expected one number, or {from: A, to: B}");
  arc = {*keys.from, *keys.to};
}

void describe(Arc arc, Declaration& key) {
  key.keys = declarations_of(ArcKeys{key.range.value_or(Range{}), arc.from, arc.to});
  key.set(Declaration::Kind::number, arc.from == arc.to ? text_of(arc.from) : flow_text(key.keys, "{}"));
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
