#include "score/mix.hpp"

namespace crosstown::score {

void read(const Field& field, std::vector<InsertSettings>& inserts) {
  const std::vector<std::string_view> names = mapped(effects::effect_kinds(), &effects::EffectKind::name);
  if (field.items().size() > most_inserts)
    field.refuse(fmt::format("past the limit of {} effects", most_inserts));
  for (const Field& item : field.items()) {
    if (item.node.kind != Node::Kind::section || item.node.children.size() != 1)
      item.refuse("expected one effect an item, such as [{low_pass: {hertz: 800}}]");
    const Node& keys = item.node.children.front();
    const std::size_t kind = item.blame([&] { return require_name("effect", keys.key, names); });
    read(item.child(keys), inserts.emplace_back(InsertSettings{effects::effect_kinds()[kind]}));
  }
}

void describe(const InsertSettings& insert, Declaration& key) {
  key.set(Declaration::Kind::section, "");
  for (const effects::EffectKind* kind : effects::effect_kinds()) {
    Declaration& own = key.keys.emplace_back(Declaration{.key = std::string(kind->name), .help = kind->help});
    crosstown::describe(kind == insert.kind ? insert : InsertSettings{kind}, own);
    if (kind == insert.kind) key.value = flow_text({own}, "{}");
  }
}

const Layer& welcome(Layers& layers, const Layer& guest) {
  for (const auto& layer : layers) {
    if (same_name(layer->name, guest.name)) return *layer;
  }
  if (layers.size() == MixSettings::most_strips)
    fail("the scenarios of one piece are past the limit of {} layers in all", layers.size());
  auto row = std::make_shared<Layer>(guest);
  row->index = static_cast<int>(layers.size());
  row->voices.racks = 1;
  return *layers.emplace_back(std::move(row));
}

void MixSettings::welcome(const MixSettings& later) {
  Layers all = layers();
  for (const StripSettings& strip : later.strips) {
    if (score::welcome(all, *strip.layer).index == std::ssize(strips)) add(all.back());
  }
}

}  // namespace crosstown::score
