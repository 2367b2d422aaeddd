#include "composer/composition.hpp"

#include "composer/cue_keys.hpp"
#include "composer/extension.hpp"
#include "composer/implied_layers.hpp"

namespace crosstown::composer {

namespace {

constexpr Range any_weight{0.001, 1000};
constexpr auto overlay_keys = name_array("music", "layers", "mix", "buses", "snapshots");

template <class Row>
void read_rows(const Field& field, Named<Row>& rows, auto complete) {
  constexpr std::size_t most_rows = 256;
  field.for_each_row(most_rows, "names", [&](const Field& keys) {
    Row& row = rows.emplace_back(Row{keys.new_name()});
    read(keys, row);
    complete(keys, row);
  });
}

void check_signal(const Signal& signal, const Composition& composition) {
  if (signal.section) signal.section->among("section", names_in(composition.sections));
  if (signal.layer)
    at_place(signal.layer->place, [&] { return &composition.music.layers.named(signal.layer->name); });
  for (const NameInUse& phrase : signal.phrase)
    check_articulations(*phrase.in(composition.music.phrases),
                        composition.music.layers.named(signal.layer->name).traits().sound);
}

// "any" stands for every section, unless one is called that.
void check_transition(Transition& transition, const Named<Section>& sections) {
  for (std::vector<NameInUse>* names : {&transition.from, &transition.to}) {
    if (find_name("any", names_in(*names)) && !sections.find("any")) names->clear();
    for (const NameInUse& name : *names) name.among("section", names_in(sections));
  }
  if (transition.via && !sections[transition.via->among("section", names_in(sections))].bars)
    fail_at(transition.via->place, "the section {} needs \"bars\", to say how long it plays in between",
            in_quotes(transition.via->name));
}

void note_pace_and_clips(Section& section, const Settings& music) {
  section.tempo = music.tempo;
  section.meter = music.meter;
  for (const LayerSettings& layer : music.layers) {
    const auto* const keys = layer.own.as<ClipSettings>();
    if (keys != nullptr && keys->enabled && !keys->clip.empty()) section.clips[layer.row->index] = keys->clip;
  }
}

}  // namespace

bool Section::shares_a_clip_with(const Section& other) const {
  return std::ranges::any_of(clips, [&](const auto& own) {
    return other.clips.contains(own.first) && other.clips.at(own.first) == own.second;
  });
}

void read(const Field& field, Choices& choices) {
  choices = {};
  if (same_name(field.node.text, "none")) return;
  if (field.node.kind != Node::Kind::section) {
    for (const Field& item : field.items()) read(item, choices.weights.emplace_back(NameInUse{}, 1).first);
    return;
  }
  for (const Node& child : field.node.children)
    read(Field{child, field.path + "." + child.key},
         choices.weights.emplace_back(NameInUse{child.key, child.place}, 1).second, any_weight);
}

void describe(const Choices& choices, Declaration& key) {
  std::vector<Declaration> weights;
  for (const auto& [section, weight] : choices.weights)
    describe(weight, weights.emplace_back(Declaration{.key = section.name}));
  key.is_list = key.is_optional = true;
  key.rows = {any_row("How likely this section is to come next, against the others.", 1.0)};
  key.rows.front().range = any_weight;
  key.value = weights.empty() ? "none" : flow_text(weights, "{}");
}

void read(const Field& field, Named<Section>& sections) {
  read_rows(field, sections, [&](const Field& keys, Section& section) {
    section.place = keys.node.place;
    if (same_name(section.name, end_of_piece))
      keys.refuse("\"next: end\" ends the piece, so no section can have that name");
    if (!section.next.weights.empty() && !section.bars)
      keys.at("next").refuse("it needs \"bars\", to say when");
    if (!section.until.is_empty() && section.when.is_empty())
      keys.at("until").refuse("it needs \"when\", to say how the section begins");
    section.overlay.kind = Node::Kind::section;
    if (keys.node.find("like") != nullptr) {
      NameInUse like;
      read(keys.at("like"), like);
      section.overlay = sections[like.among("earlier section", names_in(sections))].overlay;
    }
    for (const std::string_view part : overlay_keys) {
      if (const Node* node = keys.node.find(part)) merge(section.overlay, nested_under(part, *node));
    }
  });
}

void read(const Field& field, Named<Signal>& signals) {
  read_rows(field, signals, [](const Field& keys, const Signal& signal) {
    if (signal.clip.empty() && signal.layer.has_value() == signal.phrase.empty())
      keys.refuse(R"(a "phrase" and a "layer" go together)");
    if (!signal.clip.empty() && !signal.phrase.empty())
      keys.refuse(R"(give a "phrase" or a "clip", not both)");
  });
}

void describe(const Named<Section>& sections, Declaration& key) {
  key.rows = {any_row("A section of the piece, which says only what it changes.", Section{})};
  for (const Section& section : sections) {
    Declaration& row = key.keys.emplace_back(Declaration{.key = section.name, .help = "A section."});
    row.keys = declarations_of(section);
    for (Declaration& part : row.keys) {
      if (const Node* node = section.overlay.find(part.key)) part.value = text_of(*node);
    }
    std::erase_if(row.keys, [](const Declaration& part) { return part.value.empty(); });
    row.set(Declaration::Kind::section, flow_text(row.keys, "{}"));
  }
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
}

void describe(const Named<Signal>& signals, Declaration& key) {
  key.rows = {any_row("What the music does when a signal of this name comes.", Signal{})};
  for (const Signal& signal : signals)
    describe(signal, key.keys.emplace_back(Declaration{.key = signal.name, .help = "A signal."}));
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
}

ScoreScope Composition::scope(const ParameterValues& values, bool is_playing) const {
  const auto follow = [this, &values](const Field& field, Range range) {
    if (!find_name(field.path.substr(0, field.path.find('.')), overlay_keys))
      field.refuse("only a number under music, layers, mix, buses or snapshots can follow a parameter");
    return followed_value(field, range, parameters, values);
  };
  return {
      {{{is_playing, follow, ignore_warning, &assets}, &sounds}, &files->impulses}, &parameters, files.get()};
}

void Composition::prepare(Node& tree, const Warn& warn, Mistakes& mistakes) {
  const std::vector<std::string_view> taken_over = spread_recorded_layers(tree);
  if (tree.find("cue") != nullptr) {
    const ScoreScope files_only{{{{.warn = warn, .assets = &assets}}}, nullptr, files.get()};
    Node base = keys_of_cue(Field{tree, "", &files_only}, music.cue);
    merge(base, std::move(tree));
    tree = std::move(base);
  }
  declare_implied_layers(tree);
  gather_layer_keys(tree);
  for (const Extension* extension : extensions()) {
    Node base = extension->base_for(tree);
    gather_layer_keys(base);
    merge(base, std::move(tree));
    tree = std::move(base);
  }
  add_built_in_layers(tree, taken_over, mistakes);
  const Field field{tree};
  if (tree.find("parameters") != nullptr) mistakes.attempt([&] { read(field.at("parameters"), parameters); });

  if (tree.find("layers") != nullptr) mistakes.attempt([&] { add_own_layers(field.at("layers")); });
  if (tree.find("buses") != nullptr) mistakes.attempt([&] { add_own_buses(field.at("buses")); });
}

Arrangement Composition::arrangement_in(const Section& section) const {
  const ParameterValues values(parameters);
  Arrangement arrangement = static_cast<const Arrangement&>(*this);
  arrangement.take(section.overlay, scope(values, true));
  return arrangement;
}

void Composition::finish(const Node& tree, const Warn& warn, Mistakes& mistakes) {
  const ParameterValues values(parameters);
  ScoreScope playing = scope(values, true);
  playing.warn = warn;
  note_followers(tree);
  mistakes.attempt([&] { follow(playing); });

  std::vector<Arrangement> arrangements(sections.size(), *this);
  std::vector<Meter> meters{music.meter};
  std::vector<std::string_view> names = names_in(sections);
  names.push_back(end_of_piece);
  for (std::size_t index = 0; index < sections.size(); ++index) {
    mistakes.attempt([&] { arrangements[index].take(sections[index].overlay, playing); });
    meters.push_back(arrangements[index].music.meter);
    for (const auto& choice : sections[index].next.weights)
      mistakes.attempt([&] { choice.first.among("section", names); });
  }
  check(tree, meters, mistakes);
  check_mix(playing, mistakes);
  if (sections.empty()) check_clips("", mistakes);
  for (std::size_t index = 0; index < sections.size(); ++index) {
    arrangements[index].check(sections[index].overlay, meters, mistakes);
    arrangements[index].check_mix(playing, mistakes);
    arrangements[index].check_clips(sections[index].name, mistakes);
    note_pace_and_clips(sections[index], arrangements[index].music);
  }
  connect_listeners(mix, parameters, values);
  impulses = files->impulses;
  for (Transition& transition : transitions)
    mistakes.attempt([&] { check_transition(transition, sections); });
  for (const Signal& signal : signals) mistakes.attempt([&] { check_signal(signal, *this); });
  for (const Extension* extension : extensions()) mistakes.attempt([&] { extension->finish(*this, tree); });
}

}  // namespace crosstown::composer
