#include "composer/implied_layers.hpp"

#include <span>

#include "core/names.hpp"

namespace crosstown::composer {

namespace {

/// The keys under one of a section's, if it has that.
std::span<Node> rows_under(Node& holder, std::string_view key) {
  Node* const found = holder.find(key);
  return found != nullptr && found->kind == Node::Kind::section ? std::span(found->children)
                                                                : std::span<Node>();
}

void set_key(Node& holder, const char* key, const std::string& text) {
  if (holder.kind == Node::Kind::empty) holder.kind = Node::Kind::section;
  holder.take(key);
  holder.children.push_back({.kind = Node::Kind::value, .key = key, .text = text, .place = holder.place});
}

/// The generator that a layer's keys show it to need, if they show any.
const char* generator_shown_by(const Node& layer) {
  if (layer.find("clip") != nullptr) return "clip";
  return layer.find("track") != nullptr ? "track" : nullptr;
}

bool has_clip_from_like(const Node& section, const Node& sections, const std::string& layer) {
  const Node* const like = section.find("like");
  const Node* const earlier = like != nullptr ? sections.find(like->text) : nullptr;
  return earlier != nullptr && earlier < &section &&
         (earlier->find_path("layers." + layer + ".clip") != nullptr ||
          has_clip_from_like(*earlier, sections, layer));
}

// A name with no generator, sound or clip is more likely a slip than a new layer.
void declare_layer(Node& layer, Node& declared, bool inherits_clip) {
  if (declared.find(layer.key) == nullptr) {
    if (layer.find("generator") == nullptr && layer.find("sound") == nullptr &&
        generator_shown_by(layer) == nullptr)
      return;
    set_key(declared.children.emplace_back(layer), "enabled", "false");
  }
  const Node& first = *declared.find(layer.key);
  const Node* const again = layer.find("generator");
  if (first.find("generator") != nullptr && again != nullptr &&
      same_name(first.find("generator")->text, again->text))
    layer.take("generator");
  if (layer.find("enabled") == nullptr) set_key(layer, "enabled", "true");
  if (first.find("clip") != nullptr && layer.find("clip") == nullptr && !inherits_clip)
    layer.children.push_back(*first.find("clip"));
}

/// A layer that a section brings in is declared at the top, where it rests. Each section that names it wakes
/// it. Its clip stays in those sections, so that it starts with them.
void declare_layers_of_sections(Node& tree) {
  Node declared{.kind = Node::Kind::section};
  for (Node& section : rows_under(tree, "sections")) {
    for (Node& layer : rows_under(section, "layers")) {
      if (layer.kind == Node::Kind::empty) layer.kind = Node::Kind::section;
      if (tree.find_path("layers." + layer.key) == nullptr && layer.kind == Node::Kind::section)
        declare_layer(layer, declared, has_clip_from_like(section, *tree.find("sections"), layer.key));
    }
  }
  for (Node& layer : declared.children) layer.take("clip");
  if (!declared.children.empty()) merge(tree, nested_under("layers", std::move(declared)));
}

/// Unless it is plainly a layer of notes.
void give_generator(Node& tree, const std::string& name, const char* generator) {
  Node* const layer = tree.find("layers") != nullptr ? tree.find("layers")->find(name) : nullptr;
  if (layer == nullptr || generator == nullptr || layer->find("generator") != nullptr) return;
  const bool plays_notes =
      layer->find("phrases") != nullptr || (layer->find("sound") != nullptr && same_name(generator, "clip"));
  if (!plays_notes && (layer->kind == Node::Kind::section || layer->kind == Node::Kind::empty))
    set_key(*layer, "generator", generator);
}

}  // namespace

void declare_implied_layers(Node& tree) {
  const std::string stingers = "stingers";
  std::optional<Place> first_stinger;
  for (Node& signal : rows_under(tree, "signals")) {
    const Node* const layer = signal.find("layer");
    if (signal.find("clip") == nullptr || signal.find("phrase") != nullptr ||
        (layer != nullptr && !same_name(layer->text, stingers)))
      continue;
    set_key(signal, "layer", stingers);
    first_stinger = first_stinger.value_or(signal.place);
  }
  if (first_stinger && tree.find_path("layers." + stingers) == nullptr)
    merge(tree, nested_under("layers." + stingers, {.kind = Node::Kind::section, .place = *first_stinger}));
  declare_layers_of_sections(tree);
  for (const Node& layer : rows_under(tree, "layers"))
    give_generator(tree, layer.key, generator_shown_by(layer));
  for (Node& section : rows_under(tree, "sections")) {
    for (const Node& layer : rows_under(section, "layers"))
      give_generator(tree, layer.key, generator_shown_by(layer));
  }
  for (Node& signal : rows_under(tree, "signals")) {
    if (signal.find("clip") != nullptr && signal.find("layer") != nullptr)
      give_generator(tree, signal.find("layer")->text, "clip");
  }
}

}  // namespace crosstown::composer
