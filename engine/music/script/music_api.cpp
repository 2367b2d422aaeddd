// How a script steers the music. Each call is checked at once, and lands on the grid that it names.
#include "composer/network.hpp"
#include "composer/signals.hpp"
#include "script/api.hpp"

namespace crosstown::script {
namespace {

using composer::Landing;
using composer::landing_help;
using composer::Phase;

/// A script can fill the agenda only as fast as its budget allows.
constexpr int steps_per_call = 10'000;

constexpr Landing at_once{Landing::Kind::now};
constexpr Landing on_the_beat{Landing::Kind::beat};
constexpr Landing on_the_bar{Landing::Kind::bar};

struct ChangeKeys {
  Landing at = on_the_bar;
  std::optional<int> common_tones;
  bool key = false;

  void keys(auto& take) {
    take("at", at, landing_help);
    take("common_tones", common_tones,
         "How many tones the new chord must share. With none, it is the usual count.", Range{1, 12, "tones"});
    take("key", key, "Whether to search in a nearby key.");
  }
};

struct TransposeKeys {
  Landing at = on_the_bar;
  std::optional<theory::Semitones> by;

  void keys(auto& key) {
    key("at", at, landing_help);
    key("by", by, "How far to move. With none, it is a small step toward the middle of the keyboard.",
        Range{-11, 11, "semitones"});
  }
};

struct NoteKeys : TimedNote {
  std::optional<std::string> layer;
  std::optional<score::Sound> sound;
  BeatTicks length = one_beat;
  bool exact = false;
  double gain = 0.25;
  double pan = 0;

  void keys(auto& key) {
    TimedNote::keys(key);
    key("layer", layer, "The layer to play on. With none, it is pulse, or drum for a sound with no pitch.");
    key("sound", sound, "The sound. With none, it is the layer's own.");
    key("length", length, "How long it is held.", any_length);
    key("exact", exact, "Whether the pitch sounds as written, in or out of the scale.");
    key("gain", gain, "Its level.", Range{0, 1, "times"});
    key("pan", pan, "Its place, from left to right.", Range{-1, 1, "side"});
  }
};

struct BendKeys {
  Landing at = at_once;
  double cents = -50;
  Micros length = one_second;

  void keys(auto& key) {
    key("at", at, landing_help);
    key("cents", cents, "How far to bend.", Range{-200, 200, "cents"});
    key("length", length, "How long it takes to go there and back.", Range{0.05, 30});
  }
};

struct ChordKeys {
  Landing at = on_the_bar;
  std::optional<theory::ChordSymbol> chord;

  void keys(auto& key) {
    key("chord", chord, "A chord symbol or a Roman numeral.");
    key("at", at, landing_help);
  }
};

struct PlayKeys {
  Landing at = on_the_beat;
  std::optional<std::string> phrase;
  std::string layer = "pulse";
  BeatTicks after;
  std::optional<composer::Fit> fit;

  void keys(auto& key) {
    key("phrase", phrase, "The name of a phrase, or its notes.");
    key("layer", layer, "The layer to play on.");
    key("at", at, landing_help);
    key("after", after, "A further wait, past the grid.", Range{0, 64});
    key("fit", fit, "How far it gives way to the harmony. With none given, it is as written.");
  }
};

/// A call may give its main key first, as text, and the rest in a table after it.
template <class Keys>
Keys keys_after_text(const Call& call, std::string_view main_key) {
  const bool has_text = lua_type(call.lua, 2) == LUA_TSTRING;
  Node tree = node_at(call.sandbox, call.lua, has_text ? 3 : 2);
  if (has_text) merge(tree, nested_under(main_key, node_at(call.sandbox, call.lua, 2)));
  Keys keys;
  read(Field{tree, call.name, call.scope}, keys);
  if (tree.find(main_key) == nullptr) fail("{} needs a {}", call.name, main_key);
  return keys;
}

/// The keys of `music` itself may have `layers` among them.
Node as_in_a_scenario(Node keys, const std::string& path) {
  const std::optional<Node> layers = path == "music" ? keys.take("layers") : std::nullopt;
  Node tree = nested_under(path, std::move(keys));
  if (layers) tree.children.push_back(*layers);
  composer::gather_layer_keys(tree);
  return tree;
}

/// Keys that wait for their time.
struct Overlay {
  Node tree;

  void keep(State& state) {
    state.whole(tree);
    const auto& context = state.context<composer::ScoreContext>();
    if (state.loads() && context.is_patched)
      throw Missing("change that waited under", tree.children.empty() ? "music" : tree.children.front().key);
  }
};

/// What the calls do when their time comes.
class Steering final : public composer::Part {
  Performance& performance_;

 public:
  explicit Steering(Performance& performance) : performance_(performance) {}
  static const Steering& of(const Performance& performance) { return *performance.parts.find<Steering>(); }

  composer::Action<Overlay, Micros> set{performance_.clock, "set", [this](const Overlay& keys, Micros fade) {
                                          performance_.keys.set(keys.tree, fade);
                                        }};
  composer::Action<theory::ChordSymbol> chord{performance_.clock, "chord", this, &Steering::take_chord};
  composer::Action<ChangeKeys> change{performance_.clock, "change", [this](const ChangeKeys& keys) {
                                        performance_.parts.find<composer::NetworkHarmony>()->force(
                                            keys.common_tones, keys.key);
                                      }};
  composer::Action<TransposeKeys> transpose{
      performance_.clock, "transpose", [this](const TransposeKeys& keys) {
        if (performance_.settings().is_led_by(composer::network_source))
          performance_.publish(performance_.harmony.transpose("script", keys.by));
      }};
  composer::Action<NoteKeys, const score::Layer*, score::Sound, BeatTicks> note{performance_.clock, "note",
                                                                                this, &Steering::play};
  composer::Action<BendKeys> bend{
      performance_.clock, "bend", [this](const BendKeys& keys) {
        performance_.voices.announce(score::Bend{keys.cents, performance_.clock.frames(keys.length)});
      }};

 private:
  void take_chord(const theory::ChordSymbol& symbol) {
    const auto& written = performance_.settings().key;
    const theory::Key key = performance_.harmony.chord() || !written ? performance_.harmony.key()
                                                                     : theory::key_of(written, {symbol}, {});
    performance_.publish(performance_.harmony.take("script", symbol.in(key), key));
  }

  void play(const NoteKeys& keys, const score::Layer* row, score::Sound sound, BeatTicks grid) {
    const composer::Clock& clock = performance_.clock;
    const bool is_pitched = performance_.voices.in_place_of(sound)->is_pitched;
    score::Note played{.layer = row,
                       .sound = sound,
                       .length = clock.frames(keys.length),
                       .gain = keys.gain,
                       .pan = keys.pan,
                       .grid = grid};
    if (is_pitched)
      played.pitch = keys.note ? performance_.harmony.scale().nearest(keys.note->pitch)
                               : performance_.harmony.window().front();
    played.is_written = keys.exact && keys.note && is_pitched;
    if (played.is_written) played.pitch = keys.note->pitch;
    played.fade_in = clock.frames(seconds(0.003));
    played.fade_out = clock.frames(seconds(0.9));
    if (keys.reverse) composer::reverse(played);
    performance_.voices.play(played);
  }
};

void land(Performance& performance, Landing landing, Phase phase, composer::Task task) {
  performance.clock.at(landing.next(performance.clock), std::move(task), phase);
}

/// `path` is the key that the call's table belongs to.
void set_keys(Performance& performance, const Call& call, const std::string& path) {
  Node tree = node_at(call.sandbox, call.lua, 2);
  Micros fade = path == "mix" ? composer::Section{}.fade : composer::LiveSettings::usual_fade;
  Landing landing = at_once;
  if (const auto given = path == "mix" ? tree.take("fade") : std::nullopt)
    read(Field{*given, call.name + ".fade"}, fade, Range{0.02, 60});
  if (const auto given = tree.take("at")) read(Field{*given, call.name + ".at"}, landing);
  tree = as_in_a_scenario(std::move(tree), path);
  performance.keys.check(tree);
  if (landing.kind == Landing::Kind::now) return performance.keys.set(tree, fade);
  land(performance, landing, Phase::harmony, Steering::of(performance).set({tree}, fade));
}

void set_chord(Performance& performance, const Call& call) {
  const auto keys = keys_after_text<ChordKeys>(call, "chord");
  if (!keys.chord) fail("music:chord needs a chord");
  land(performance, keys.at, Phase::harmony, Steering::of(performance).chord(*keys.chord));
}

// Text that could be a name, and is not one, is more likely a slip than a phrase of one note.
void play_phrase(Performance& performance, const Call& call) {
  const auto keys = keys_after_text<PlayKeys>(call, "phrase");
  const Node text{.kind = Node::Kind::value, .text = keys.phrase.value_or("")};
  const composer::Settings& settings = performance.settings();
  const bool is_name = settings.phrases.find(text.text) ||
                       (text.text.size() > 3 && text.text.find_first_of(" :+") == std::string::npos);
  const composer::SharedPhrase phrase = is_name ? NameInUse{text.text}.in(settings.phrases)
                                                : composer::phrase_in(Field{text, call.name}, "script");
  if (!is_name) check_bar_lines(*phrase, {settings.meter});
  check_articulations(*phrase, settings.layers.named(keys.layer).traits().sound);
  call.sandbox.charge(call.lua, steps_per_call / 10 * std::ssize(phrase->notes));
  performance.parts.find<composer::Signals>()->play(phrase, settings.layers.named(keys.layer),
                                                    keys.at.next(performance.clock) + keys.after,
                                                    {keys.fit.value_or(composer::Fit::none), {}, false});
}

void call_section(Performance& performance, const Call& call) {
  const NameInUse name{call.argument(1, std::string())};
  performance.form().call(name.among("section", names_in(performance.keys.composition().sections)),
                          score::SectionCause::script,
                          {fmt::format("line {} of the script called for it", call.sandbox.place().line)});
}

void raise_signal(Performance& performance, const Call& call) {
  const NameInUse name{call.argument(1, std::string())};
  name.among("signal", names_in(performance.keys.composition().signals));
  performance.parts.find<composer::Signals>()->raise(name.name, {});
}

void require_network(const Performance& performance) {
  for (const composer::HarmonySource* source : composer::harmony_sources()) {
    if (source != &composer::network_source && source != &composer::progression_source &&
        performance.settings().is_led_by(*source))
      fail("the {} style has its notes and pulses written out, so a script cannot move them", source->name);
  }
}

void change_chord(Performance& performance, const ChangeKeys& keys) {
  require_network(performance);
  land(performance, keys.at, Phase::harmony, Steering::of(performance).change(keys));
}

void transpose(Performance& performance, const TransposeKeys& keys) {
  require_network(performance);
  land(performance, keys.at, Phase::harmony, Steering::of(performance).transpose(keys));
}

void play_note(Performance& performance, const NoteKeys& keys) {
  const composer::LayerTable& layers = performance.settings().layers;
  const score::Sound own = keys.layer ? layers.named(*keys.layer).traits().sound : nullptr;
  const score::Sound sound = keys.sound.value_or(own != nullptr ? own : &sounds::felt_mallet);
  const bool is_pitched = performance.voices.in_place_of(sound)->is_pitched;
  const score::Layer* row = layers.named(keys.layer.value_or(is_pitched ? "pulse" : "drum")).row.get();
  keys.land(performance.clock,
            Steering::of(performance).note(keys, row, sound, keys.grid(performance.clock)));
}

void bend(Performance& performance, const BendKeys& keys) {
  land(performance, keys.at, Phase::notes, Steering::of(performance).bend(keys));
}

Performance& steered(const Context& context, const Call& call) {
  if (!context.may_steer) fail("on_note can change its note, but cannot steer the music");
  call.sandbox.charge(call.lua, steps_per_call);
  return *context.performance;
}

}  // namespace

BeatTicks TimedNote::grid(const composer::Clock& clock) const {
  return theory::Rhythm({at.kind == Landing::Kind::bar ? clock.bar().meter.length() : at.grid}, after).grid();
}

void add_actions(Performance& performance) { performance.parts.add<Steering>(performance); }

void Api::steer(const std::string& signature, std::string_view help,
                const std::function<void(Performance&, const Call&)>& action, std::vector<Declaration> keys) {
  const auto method = [this, action](const Call& call) {
    action(steered(context, call), call);
    return 0;
  };
  music.method(signature, help, method, std::move(keys));
}

void Api::add_setter(const std::string& name) {
  steer(name + "(value: string|table)", "Sets the key of this name under music, as a scenario would.",
        [name](Performance& performance, const Call& call) { set_keys(performance, call, "music." + name); });
}

void define_music(Api& api) {
  api.steer("change", "Forces a search for a new chord.", change_chord);
  api.steer("transpose", "Moves the harmony to another key.", transpose);
  api.steer("note", "Plays one note.", play_note);
  api.steer("bend", "Bends the whole mix for a moment.", bend);
  api.steer("set(keys: table)",
            "Sets any keys under music that are not fixed, or with layers = {...} those of your own layers.",
            [](Performance& performance, const Call& call) { set_keys(performance, call, "music"); });
  api.steer("mix(keys: table)", "Sets any keys under mix. They get there in `fade` seconds.",
            [](Performance& performance, const Call& call) { set_keys(performance, call, "mix"); });
  api.steer("chord(chord: string|Keys, keys?: Keys)", "Sets the chord, until the harmony next moves.",
            set_chord, declarations_of(ChordKeys{}));
  api.steer("phrase(phrase: string|Keys, keys?: Keys)", "Plays a phrase once.", play_phrase,
            declarations_of(PlayKeys{}));
  api.steer("section(name: string)", "Goes to the section of this name, by its transition.", call_section,
            {});
  api.steer("signal(name: string)", "Does what the scenario has under signals for this name.", raise_signal,
            {});
  api.music.method("parameter(name: string, value?: number): number",
                   "Gives the value of the parameter of this name, or with a value after the name, sets it.",
                   [&context = api.context](const Call& call) {
                     const composer::LiveSettings& keys = context.performance->keys;
                     const std::size_t index =
                         keys.composition().parameters.index_of(call.argument(1, std::string()));
                     if (lua_isnoneornil(call.lua, 3)) return call.answer(keys.parameters()[index]);
                     Performance& performance = steered(context, call);
                     performance.set_parameter(index, call.argument(2, 0.0, Range{-1e9, 1e9}));
                     return 0;
                   });
  api.add_setter("qualities");
  api.add_setter("effects");
}

}  // namespace crosstown::script
