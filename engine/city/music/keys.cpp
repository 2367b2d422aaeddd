#include "city/music/keys.hpp"

namespace crosstown::city {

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

}  // namespace

const composer::HarmonySource metro_source{
    "metro", [](const composer::Settings& settings) { return !MusicKeys::in(settings).metro.weeks.empty(); }};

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

}  // namespace crosstown::city
