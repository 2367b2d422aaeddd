#include "composer/arrangement.hpp"

#include <algorithm>

#include "composer/clip_keys.hpp"
#include "composer/midi_cue.hpp"

namespace crosstown::composer {

namespace {

/// Puts a key that has been taken out under a dotted name, unless that would overwrite something.
void put_key(Node& tree, const std::string& name, Node moved) {
  const auto refuse_twin = [&](const Node& key, const Node* twin, const std::string& path) {
    if (twin != nullptr)
      fail_at(key.place, "the key {} is repeated; it is also at {}", in_quotes(path), twin->place.text());
  };
  const Node* other = tree.find_path(name);
  if (moved.kind == Node::Kind::value) refuse_twin(moved, other, name);
  for (const Node& key : moved.children)
    refuse_twin(key, other != nullptr ? other->find(key.key) : nullptr, name + "." + key.key);
  merge(tree, nested_under(name, std::move(moved)));
}

/// Moves `from` of one section to `to` of another, or of the same.
void move_key(Node& tree, std::string_view section, std::string_view from, std::string_view target,
              std::string_view to) {
  Node* const holder = tree.find(section);
  std::optional<Node> moved =
      holder != nullptr && (section != target || from != to) ? holder->take(from) : std::nullopt;
  if (!moved) return;
  // A section has no text of its own, so it can keep the name that it was written under.
  if (moved->kind == Node::Kind::section) moved->text = from;
  put_key(tree, fmt::format("{}.{}", target, to), std::move(*moved));
}

/// A key that no strip has stays behind, where its error will make sense.
void move_bus_keys_to_mix(Node& tree) {
  Node* const buses = tree.find("buses");
  if (buses == nullptr || buses->kind != Node::Kind::section) return;
  const std::vector<Declaration> strip_keys = declarations_of(score::StripSettings{});
  std::vector<Node> strips;
  for (Node& bus : buses->children) {
    Node strip{.kind = Node::Kind::section, .key = bus.key, .place = bus.place};
    for (const Declaration& key : strip_keys) {
      if (std::optional<Node> moved = bus.take(key.key)) strip.children.push_back(std::move(*moved));
    }
    if (!strip.children.empty()) strips.push_back(std::move(strip));
  }
  for (const Node& strip : strips) put_key(tree, "mix." + strip.key, strip);
}

void check_lead(const NameInUse& lead, const LayerTable& layers) {
  const LayerSettings& layer = *at_place(lead.place, [&] { return &layers.named(lead.name); });
  if (!layer.traits().plays_phrases)
    fail_at(lead.place,
            "the layer {} cannot take the lead, since its generator is {} and not melody or notes",
            in_quotes(lead.name), layer.row->generator);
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
  Declarer room;
  score::MixSettings().room_keys(room);
  for (const Declaration& key : room.keys) names.push_back(key.key);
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

void Arrangement::add_own_buses(const Field& buses) {
  std::vector<std::string> taken = reserved_names();
  for (const Declaration& key : declarations_of(score::MixSettings{})) taken.push_back(key.key);
  add_buses(buses, std::vector<std::string_view>(taken.begin(), taken.end()), mix);
}

void Arrangement::take(const Node& tree, const ScoreScope& scope) {
  read(Field{tree, "", &scope}, *this);
  note_followers(tree);
}

void Arrangement::note_followers(const Node& tree) {
  for (const char* const part : {"music", "layers", "mix", "snapshots"}) {
    if (const Node* keys = tree.find(part)) note_followers_in(*keys, part, followers);
  }
}

void Arrangement::follow(const ScoreScope& scope) {
  for (const Follower& follower : followers) read(Field{follower.tree, "", &scope}, *this);
}

static void check_layers_articulations(const Settings& music, const Node& tree, Mistakes& mistakes) {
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
  for (const NameInUse& lead : music.long_form.leads)
    mistakes.attempt([&] { check_lead(lead, music.layers); });
  for (const SharedPhrase& phrase : music.phrases.phrases) {
    if (tree.find_path(phrase->path) != nullptr) mistakes.attempt([&] { check_bar_lines(*phrase, meters); });
  }
  check_layers_articulations(music, tree, mistakes);
}

void Arrangement::check_mix(const ScoreScope& scope, Mistakes& mistakes) const {
  mistakes.attempt([&] { check_wiring(snapshots.over(mix, scope), *scope.parameters); });
  for (const score::StripSettings& strip : mix.strips) {
    if (strip.mix_key.empty() && music.layers.at(*strip.layer).traits().is_enabled)
      mistakes.add(Error(fmt::format("the built-in layer {} plays here, so a bus cannot be called {}",
                                     strip.name, mix.find(strip.name)->name))
                       .at(mix.find(strip.name)->place));
  }
}

score::MixSettings Arrangement::mix_in_force(const ScoreScope& scope, const ParameterValues& values) const {
  score::MixSettings blended = snapshots.over(mix, scope);
  connect_listeners(blended, *scope.parameters, values);
  return blended;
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
  move_bus_keys_to_mix(tree);
  for (const BuiltInLayer& layer : built_in_layers()) {
    move_key(tree, "music", layer.name, "music", layer.alias);
    move_key(tree, "layers", layer.name, "music", layer.alias);
    move_key(tree, "layers", layer.alias, "music", layer.alias);
    move_key(tree, "mix", layer.alias, "mix", layer.name);
  }
  for (const char* const part : {"sections", "snapshots"}) {
    if (Node* const rows = tree.find(part)) std::ranges::for_each(rows->children, gather_layer_keys);
  }
}

}  // namespace crosstown::composer
