#include "score/effect_keys.hpp"

#include "instruments/audio_reader.hpp"

namespace crosstown::score {

namespace {

using Needs = effects::EffectKind::Needs;

effects::Impulse impulse_in(const Assets& assets, const std::filesystem::path& path, const Warn& warn) {
  constexpr Micros longest = seconds(20);
  instruments::AudioReader reader(assets, path, warn);
  const Place place{"cannot use " + in_quotes(path.string()) + " as a room"};
  at_place(place, [&] { reader.require_playable(); });
  const Frames most = reader.rate().frames(longest);
  const std::vector<double> samples = reader.read(most + Frames{1});
  if (std::ssize(samples) > most.count * reader.channels()) fail_at(place, "it is past the limit of 20 s");
  if (std::ranges::all_of(samples, [](double sample) { return sample == 0; })) fail_at(place, "it is silent");
  effects::Impulse impulse{std::vector<std::vector<float>>(reader.channels()), reader.rate(),
                           assets.hash_of(path)};
  for (std::size_t index = 0; index < samples.size(); ++index)
    impulse.channels[index % impulse.channels.size()].push_back(static_cast<float>(samples[index]));
  return impulse;
}

// One value stands for the key that the effect cannot do without.
void read_insert(const Field& field, InsertSettings& insert) {
  const Needs needs = insert.kind->needs;
  if (needs == Needs::nothing) return read(field, insert);
  const std::string_view main_key = needs == Needs::impulse ? "file" : "by";
  const Node keys = field.node.kind == Node::Kind::value ? nested_under(main_key, field.node) : field.node;
  read(Field{keys, field.path, field.scope}, insert);
  if (keys.find(main_key) == nullptr || (insert.by.name.empty() && !insert.file.impulse))
    field.refuse(needs == Needs::impulse ? R"(it needs a "file", with the recording of a room)"
                                         : R"(it needs "by", to name a layer, a bus or a parameter)");
}

}  // namespace

void read(const Field& field, ImpulseFile& file) {
  const auto& scope = *static_cast<const MixScope*>(field.scope);
  file = field.parse([&](const std::string& name) {
    const std::filesystem::path path = field.path_to(name);
    if (!scope.impulses->contains(path))
      scope.impulses->emplace(
          path, std::make_shared<effects::Impulse>(impulse_in(*scope.assets, path, scope.warn)));
    return ImpulseFile{name, scope.impulses->at(path)};
  });
}

void describe(const ImpulseFile& file, Declaration& key) { crosstown::describe(file.name, key); }

void read(const Field& field, ChosenWord& word) {
  word.index = field.parse([&](std::string_view text) { return require_name("name", text, word.words); });
}

void describe(const ChosenWord& word, Declaration& key) {
  key.set(Declaration::Kind::choice, std::string(word.words[word.index]));
  key.choices.assign(word.words.begin(), word.words.end());
}

void read(const Field& field, Inserts& inserts) {
  constexpr std::size_t most_inserts = 16;
  const std::vector<std::string_view> names = mapped(effects::effect_kinds(), &effects::EffectKind::name);
  if (field.items().size() > most_inserts)
    field.refuse(fmt::format("past the limit of {} effects", most_inserts));
  for (const Field& item : field.items()) {
    if (item.node.kind != Node::Kind::section || item.node.children.size() != 1)
      item.refuse("expected one effect an item, such as [{low_pass: {hertz: 800}}]");
    const Node& keys = item.node.children.front();
    const std::size_t kind = item.blame([&] { return require_name("effect", keys.key, names); });
    read_insert(item.child(keys), inserts.emplace_back(InsertSettings{effects::effect_kinds()[kind]}));
  }
}

void describe(const InsertSettings& insert, Declaration& key) {
  key.set(Declaration::Kind::section, "");
  for (const effects::EffectKind* kind : effects::effect_kinds()) {
    Declaration& own = key.keys.emplace_back(Declaration{.key = std::string(kind->name), .help = kind->help});
    crosstown::describe(kind == insert.kind ? insert : InsertSettings{kind}, own);
    if (kind->needs != Needs::nothing) own.kind = Declaration::Kind::other;
    if (kind == insert.kind) key.value = flow_text({own}, "{}");
  }
}

}  // namespace crosstown::score
