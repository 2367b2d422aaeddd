#include "composer/arrangement.hpp"

#include <algorithm>

#include "composer/clip_keys.hpp"
#include "composer/midi_cue.hpp"

namespace crosstown::composer {

namespace {

/// Moves `from` of one section to `to` of another, or of the same.
void move_key(Node& tree, std::string_view section, std::string_view from, std::string_view target,
              std::string_view to) {
  Node* const holder = tree.find(section);
  std::optional<Node> moved =
      holder != nullptr && (section != target || from != to) ? holder->take(from) : std::nullopt;
  if (!moved) return;
  // A section has no text of its own, so it can keep the name that it was written under.
  if (moved->kind == Node::Kind::section) moved->text = from;
  const std::string name = fmt::format("{}.{}", target, to);
  const auto refuse_twin = [&](const Node& key, const Node* twin, const std::string& path) {
    if (twin != nullptr)
      fail_at(key.place, "the key {} is repeated; it is also at {}", in_quotes(path), twin->place.text());
  };
  const Node* other = tree.find_path(name);
  if (moved->kind == Node::Kind::value) refuse_twin(*moved, other, name);
  for (const Node& key : moved->children)
    refuse_twin(key, other != nullptr ? other->find(key.key) : nullptr, name + "." + key.key);
  merge(tree, nested_under(name, std::move(*moved)));
}

bool holds_follower(const Node& node) {
  return node.find("follow") != nullptr || std::ranges::any_of(node.children, holds_follower);
}

// Whatever is written over a follower ends it.
void note_followers_in(const Node& node, const std::string& path,
                       std::vector<Arrangement::Follower>& followers) {
  const bool is_whole =
      node.kind == Node::Kind::list || node.kind == Node::Kind::value || node.find("follow") != nullptr;
  std::erase_if(followers, [&](const Arrangement::Follower& follower) {
    return same_name(follower.path, path) ||
           (is_whole && same_name(follower.path.substr(0, path.size() + 1), path + "."));
  });
  if (is_whole && holds_follower(node)) followers.push_back({path, nested_under(path, node)});
  if (is_whole) return;
  for (const Node& child : node.children) note_followers_in(child, path + "." + child.key, followers);
}

}  // namespace

void Arrangement::add_built_in_layers(const Node& tree, NameList taken_over, Mistakes& mistakes) {
  for (const BuiltInLayer& row : built_in_layers()) {
    const std::string& name = find_name(row.alias, taken_over) ? row.alias : row.name;
    const std::string path = fmt::format("music.{}.generator", row.alias);
    const auto add = [&](std::string_view generator) { music.layers.add(name, generator, &row); };
    if (const Node* chosen = tree.find_path(path)) mistakes.attempt([&] { Field{*chosen, path}.parse(add); });
    if (music.layers.find(name) == nullptr) add(row.alias);
    mix.add(music.layers.named(name).row);
  }
}

std::vector<std::string> Arrangement::reserved_names() {
  std::vector<std::string> names{"mix",     "effects",  "harmony", "tempo", "meter",
                                 "section", "scenario", "beat",    "bar"};
  for (const Declaration& key : declarations_of(score::MixSettings{})) names.push_back(key.key);
  return names;
}

void Arrangement::add_own_layers(const Field& layers) {
  constexpr std::size_t most_layers = 64;
  const std::vector<std::string> taken = reserved_names();

  layers.for_each_row(most_layers, "layers", [&](const Field& layer) {
    if (find_name(layer.node.key, std::vector<std::string_view>(taken.begin(), taken.end())))
      layer.refuse("that name has another meaning, so it cannot name a layer");
    const std::string name = layer.new_name();
    // Its other keys would all seem wrong too.
    for (const Node& key : layer.node.children) {
      constexpr auto meant = name_array("generator");
      if (layer.node.find("generator") == nullptr && near_name(key.key, meant))
        Field{key, layer.path}.refuse(unknown_name("key", key.key, meant));
    }
    const auto add = [&](std::string_view generator) { music.layers.add(name, generator); };
    if (layer.node.find("generator") != nullptr) layer.at("generator").parse(add);
    else add("notes");
    mix.add(music.layers.named(name).row);
  });
}

void Arrangement::take(const Node& tree, const ScoreScope& scope) {
  read(Field{tree, "", &scope}, *this);
  note_followers(tree);
}

void Arrangement::note_followers(const Node& tree) {
  for (const char* const part : {"music", "layers", "mix"}) {
    if (const Node* keys = tree.find(part)) note_followers_in(*keys, part, followers);
  }
}

void Arrangement::follow(const ScoreScope& scope) {
  for (const Follower& follower : followers) read(Field{follower.tree, "", &scope}, *this);
}

void Arrangement::check(const Node& tree, std::vector<Meter> meters, Mistakes& mistakes) const {
  if (const Node* source = tree.find_path("music.harmony");
      source != nullptr && music.harmony && !(*music.harmony)->is_written(music))
    mistakes.add(Error(fmt::format("there is no music.{} to take the chords from", (*music.harmony)->name),
                       (*music.harmony)->name)
                     .at(source->place, "music.harmony"));
  if (const Node* bars = tree.find_path("music.cue_bars"); bars != nullptr && music.cue_bars)
    mistakes.attempt([&] {
      Field{*bars, "music.cue_bars"}.blame([&] { check_cue_bars(music.cue.get(), *music.cue_bars); });
    });
  meters.insert(meters.begin(), music.meter);
  for (const SharedPhrase& phrase : music.phrases.phrases) {
    if (tree.find_path(phrase->path) != nullptr) mistakes.attempt([&] { check_bar_lines(*phrase, meters); });
  }
  for (const LayerSettings& layer : music.layers) {
    const LayerTraits traits = layer.traits();
    for (const NameInUse& phrase : traits.is_enabled ? traits.phrases : std::span<const NameInUse>())
      mistakes.attempt([&] { check_articulations(*phrase.in(music.phrases), traits.sound); });
    if (traits.touch == nullptr || !traits.touch->articulation) continue;
    const std::string path =
        layer.row->is_built_in() ? "music." + layer.row->alias : "layers." + layer.row->name;
    if (const Node* keys = tree.find_path(path))
      mistakes.attempt([&] {
        Field{*keys, path}.blame([&] { check_articulation(*traits.touch->articulation, traits.sound); });
      });
  }
}

// A cue has a tempo of its own in each bar.
void Arrangement::check_clips(const std::string& section, Mistakes& mistakes) const {
  for (const LayerSettings& layer : music.layers) {
    const auto* const keys = layer.own.as<ClipSettings>();
    if (keys == nullptr || !keys->enabled || music.cue_bars) continue;
    for (const WrittenClip& clip : keys->clip)
      mistakes.attempt([&] { clip.require_fit(music.tempo, music.meter, section); });
  }
}

std::vector<std::string_view> spread_recorded_layers(Node& tree) {
  std::vector<Node*> holders{&tree};
  if (Node* const sections = tree.find("sections")) {
    for (Node& section : sections->children) holders.push_back(&section);
  }
  std::vector<std::string_view> names;
  for (const BuiltInLayer& layer : built_in_layers()) {
    const std::string path = "music." + layer.alias;
    const auto first = std::ranges::find_if(holders, [&](const Node* holder) {
      return holder->find_path(path + ".clip") != nullptr || holder->find_path(path + ".track") != nullptr;
    });
    if (first == holders.end()) continue;
    names.emplace_back(same_name((*first)->find_path(path)->text, layer.name) ? layer.name : layer.alias);
    for (Node* holder : holders) move_key(*holder, "music", layer.alias, "layers", names.back());
  }
  return names;
}

void gather_layer_keys(Node& tree) {
  move_key(tree, "music", "metre", "music", "meter");
  for (const BuiltInLayer& layer : built_in_layers()) {
    move_key(tree, "music", layer.name, "music", layer.alias);
    move_key(tree, "layers", layer.name, "music", layer.alias);
    move_key(tree, "layers", layer.alias, "music", layer.alias);
    move_key(tree, "mix", layer.alias, "mix", layer.name);
  }
  Node* const sections = tree.find("sections");
  if (sections == nullptr) return;
  for (Node& section : sections->children) gather_layer_keys(section);
}

}  // namespace crosstown::composer
