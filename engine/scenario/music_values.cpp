#include "scenario/music_values.hpp"

namespace crosstown::scenario {
namespace {

struct ArcKeys {
  Range range;
  std::optional<double> from;
  std::optional<double> to;

  void keys(auto& key) {
    key("from", from, range);
    key("to", to, range);
  }
};

}  // namespace

void read(const Field& field, theory::PitchClass& tone) { tone = field.parse(theory::parse_pitch_class); }
void read(const Field& field, composer::WrittenPitch& note) { note.pitch = field.parse(theory::parse_pitch); }

void read(const Field& field, composer::Arc& arc, Range range) {
  if (field.node.kind != Node::Kind::section) {
    read(field, arc.from, range);
    arc.to = arc.from;
    return;
  }
  ArcKeys keys{range};
  read(field, keys);
  if (!keys.from || !keys.to) field.refuse("expected one number, or {from: A, to: B}");
  arc = {*keys.from, *keys.to};
}

}  // namespace crosstown::scenario
