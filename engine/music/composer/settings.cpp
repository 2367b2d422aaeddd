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

/// Moves `from` of one section to `to` of another, or of the same.
void move_key(Node& tree, std::string_view section, std::string_view from, std::string_view target,
              std::string_view to) {
  Node* const holder = tree.find(section);
  Node* const found = holder != nullptr ? holder->find(from) : nullptr;
  if (found == nullptr || (section == target && from == to)) return;
  Node moved = std::move(*found);
  holder->children.erase(holder->children.begin() + (found - holder->children.data()));
  const std::string name = fmt::format("{}.{}", target, to);
  const Node* other = tree.find_path(name);
  for (const Node& key : moved.children) {
    if (const Node* twin = other != nullptr ? other->find(key.key) : nullptr)
      fail_at(key.place, "the key {} is repeated; it is also at {}", in_quotes(name + "." + key.key),
              twin->place.text());
  }
  merge(tree, nested_under(name, std::move(moved)));
}

}  // namespace

void read(const Field& field, Arc& arc, Range range) {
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
  if (key.value != text_of(buckets.night)) key.value = text_of(BucketKeys{buckets.day, buckets.night});
}

void Arrangement::add_own_layers(const Field& layers) {
  constexpr std::size_t most_layers = 64;
  // These name a stem, a row of a golden, or something to subscribe to.
  std::vector<std::string> taken{"mix", "effects", "harmony", "tempo", "meter", "section", "beat", "bar"};
  for (const Declaration& key : declarations_of(score::MixSettings{})) taken.push_back(key.key);
  layers.require_section();
  if (layers.node.children.size() > most_layers)
    layers.refuse(fmt::format("past the limit of {} layers", most_layers));
  for (const Node& child : layers.node.children) {
    const Field layer = layers.child(child);
    if (find_name(child.key, std::vector<std::string_view>(taken.begin(), taken.end())))
      layer.refuse("that name has another meaning, so it cannot name a layer");
    const std::string name = at_place(child.place, [&] { return row_name(child.key); });
    const auto add = [&](std::string_view generator) { music.layers.add(name, generator); };
    child.find("generator") != nullptr ? layer.at("generator").parse(add) : add("notes");
    mix.add(music.layers.named(name).row);
  }
}

void gather_layer_keys(Node& tree) {
  static const score::Layers built_in = LayerTable().rows();
  for (const auto& layer : built_in) {
    move_key(tree, "music", layer->name, "music", layer->generator);
    move_key(tree, "layers", layer->name, "music", layer->generator);
    move_key(tree, "layers", layer->generator, "music", layer->generator);
    move_key(tree, "mix", layer->generator, "mix", layer->name);
  }
}

}  // namespace crosstown::composer
