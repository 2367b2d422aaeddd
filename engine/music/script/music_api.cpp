// How a script steers the music. Each call is checked at once, and lands on the grid that it names.
#include "composer/generator.hpp"
#include "script/api.hpp"

namespace crosstown::script {
namespace {

using composer::Phase;

/// A script can fill the agenda only as fast as its budget allows.
constexpr int steps_per_call = 10'000;

using composer::Landing;
using composer::landing_help;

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

struct GrooveKeys {
  std::optional<int> group;
  std::vector<theory::Rhythm> rhythm;

  void keys(auto& key) {
    key("group", group, "The colour group. With none, it is all of them.",
        Range{0, limits::groups - 1, "from 0"});
    key("rhythm", rhythm, "The rhythm. With none, it is a fresh draw.");
  }
};

struct BassKeys {
  Landing at = on_the_beat;
  BeatTicks after;
  std::optional<theory::WrittenPitch> note;
  bool reverse = false;

  void keys(auto& key) {
    key("at", at, landing_help);
    key("after", after, "A further wait, past the grid.", Range{0, 64});
    key("note", note, "The pitch, which moves to the nearest in the scale.");
    key("reverse", reverse, "Whether it plays backwards.");
  }
};

struct NoteKeys : BassKeys {
  std::optional<std::string> layer;
  std::optional<score::Sound> sound;
  BeatTicks length = one_beat;
  bool exact = false;
  double gain = 0.25;
  double pan = 0;

  void keys(auto& key) {
    BassKeys::keys(key);
    key("layer", layer, "The layer to play on. With none, it is pulse, or drum for a sound with no pitch.");
    key("sound", sound, "The sound. With none, it is the layer's own.");
    key("length", length, "How long it is held.", composer::any_pulse);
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

class Steering {
 public:
  explicit Steering(const Context& context) : context_(context), stage_(context.stage()) {}

  /// `path` is the key that the call's table belongs to.
  void set(const Call& call, const std::string& path) const {
    set(call, node_at(call.sandbox, call.lua, 2), path, composer::Stage::usual_fade);
  }

  void mix(const Call& call) const {
    Node tree = node_at(call.sandbox, call.lua, 2);
    Micros fade = composer::Section{}.fade;
    if (const auto given = tree.take("fade")) read(Field{*given, call.name + ".fade"}, fade, Range{0.02, 60});
    set(call, std::move(tree), "mix", fade);
  }

  void chord(const Call& call) const {
    const auto keys = keys_after_text<ChordKeys>(call, "chord");
    if (!keys.chord) fail("music:chord needs a chord");
    land(keys.at, Phase::harmony, [&stage = stage_, symbol = *keys.chord] {
      const theory::Key key = stage.harmony.chord() || !stage.settings.key
                                  ? stage.harmony.key()
                                  : theory::key_of(stage.settings.key, {symbol}, {});
      stage.publish(stage.harmony.take(score::HarmonyCause::script, symbol.in(key), key));
    });
  }

  // Text that could be a name, and is not one, is more likely a slip than a phrase of one note.
  void phrase(const Call& call) const {
    const auto keys = keys_after_text<PlayKeys>(call, "phrase");
    const Node text{.kind = Node::Kind::value, .text = keys.phrase.value_or("")};
    const composer::PhraseBook& book = stage_.settings.phrases;
    const bool is_name =
        book.find(text.text) || (text.text.size() > 3 && text.text.find_first_of(" :+") == std::string::npos);
    const composer::SharedPhrase phrase = is_name ? composer::NameInUse{text.text}.in(book)
                                                  : composer::phrase_in(Field{text, call.name}, "script");
    if (!is_name) check_bar_lines(*phrase, {stage_.settings.meter});
    call.sandbox.charge(call.lua, steps_per_call / 10 * std::ssize(phrase->notes));
    context_.controls->signals.play(phrase, stage_.settings.layers.named(keys.layer),
                                    keys.at.next(stage_.agenda) + keys.after,
                                    {keys.fit.value_or(composer::Fit::none), {}, false});
  }

  void section(const Call& call) const {
    const composer::NameInUse name{call.argument(1, std::string())};
    context_.controls->form.call(name.among("section", names_in(stage_.composition.sections)),
                                 score::SectionCause::script);
  }

  void signal(const Call& call) const {
    const composer::NameInUse name{call.argument(1, std::string())};
    name.among("signal", names_in(stage_.composition.signals));
    context_.controls->signals.raise(name.name, {});
  }

  void change(const ChangeKeys& keys) const {
    require_network();
    land(keys.at, Phase::harmony,
         [&harmony = context_.controls->network, keys] { harmony.force(keys.common_tones, keys.key); });
  }

  void transpose(const TransposeKeys& keys) const {
    require_network();
    land(keys.at, Phase::harmony, [&stage = stage_, keys] {
      if (stage.settings.source() == composer::HarmonySource::network)
        stage.publish(stage.harmony.transpose(score::HarmonyCause::script, keys.by));
    });
  }

  void groove(const GrooveKeys& keys) const {
    if (context_.controls->groove == nullptr)
      fail("the metro style has its notes and pulses written out, so a script cannot move them");
    if (keys.group >= stage_.city.group_count()) fail("there is no group {}; they count from 0", *keys.group);
    land(on_the_bar, Phase::rhythm, [&groove = *context_.controls->groove, keys] {
      groove.force({keys.group.value_or(-1)}, keys.rhythm);
    });
  }

  void bass(const BassKeys& keys) const {
    play(keys, [&stage = stage_, keys](BeatTicks grid) {
      stage.play_bass(keys.note ? stage.harmony.scale().nearest(keys.note->pitch) : stage.harmony.low_root(),
                      keys.reverse, grid);
    });
  }

  void note(const NoteKeys& keys) const {
    const composer::LayerSettings* layer = keys.layer ? &stage_.settings.layers.named(*keys.layer) : nullptr;
    const score::Sound own =
        layer != nullptr && layer->traits().sound != nullptr ? layer->traits().sound : &sounds::felt_mallet;
    const score::Sound sound = keys.sound.value_or(own);
    const bool is_pitched = stage_.scope.sounds->in_place_of(sound)->is_pitched;
    const score::Layer* row =
        layer != nullptr ? layer->row.get() : stage_.layer(is_pitched ? "pulse" : "drum");
    play(keys, [&stage = stage_, keys, sound, is_pitched, row](BeatTicks grid) {
      score::Note note{.layer = row,
                       .sound = sound,
                       .length = stage.frames(keys.length),
                       .gain = keys.gain,
                       .pan = keys.pan,
                       .grid = grid};
      if (is_pitched)
        note.pitch =
            keys.note ? stage.harmony.scale().nearest(keys.note->pitch) : stage.harmony.window().front();
      note.is_written = keys.exact && keys.note && is_pitched;
      if (note.is_written) note.pitch = keys.note->pitch;
      note.fade_in = stage.frames(seconds(0.003));
      note.fade_out = stage.frames(seconds(0.9));
      if (keys.reverse) composer::reverse(note);
      stage.voices.play(note);
    });
  }

  void bend(const BendKeys& keys) const {
    land(keys.at, Phase::notes, [&stage = stage_, keys] {
      stage.voices.announce(score::Bend{keys.cents, stage.frames(keys.length)});
    });
  }

 private:
  void set(const Call& call, Node tree, const std::string& path, Micros fade) const {
    Landing landing = at_once;
    if (const auto given = tree.take("at")) read(Field{*given, call.name + ".at"}, landing);
    tree = as_in_a_scenario(std::move(tree), path);
    stage_.check(tree);
    const auto apply = [&stage = stage_, tree, fade] { stage.set(tree, fade); };
    landing.kind == Landing::Kind::now ? apply() : land(landing, Phase::harmony, apply);
  }

  /// The keys of `music` itself may have `layers` among them.
  static Node as_in_a_scenario(Node keys, const std::string& path) {
    const std::optional<Node> layers = path == "music" ? keys.take("layers") : std::nullopt;
    Node tree = nested_under(path, std::move(keys));
    if (layers) tree.children.push_back(*layers);
    composer::gather_layer_keys(tree);
    return tree;
  }

  void require_network() const {
    if (stage_.settings.source() == composer::HarmonySource::metro)
      fail("the metro style has its notes and pulses written out, so a script cannot move them");
  }

  void land(Landing landing, Phase phase, composer::Agenda::Task task) const {
    stage_.agenda.at(landing.next(stage_.agenda), std::move(task), phase);
  }

  void play(const BassKeys& keys, const std::function<void(BeatTicks)>& sound) const {
    const BeatTicks grid =
        theory::Rhythm({keys.at.kind == Landing::Kind::bar ? stage_.bar().meter.length() : keys.at.grid},
                       keys.after)
            .grid();
    stage_.agenda.at(keys.at.next(stage_.agenda) + keys.after, [sound, grid] { sound(grid); });
  }

  const Context& context_;
  composer::Stage& stage_;
};

}  // namespace

void define_music(Object& music, const Context& context) {
  const auto steer = [&](const std::string& signature, std::string_view help, auto action,
                         const std::vector<Declaration>& keys = {}) {
    const auto method = [&context, action](const Call& call) {
      if (!context.may_steer) fail("on_note can change its note, but cannot steer the music");
      call.sandbox.charge(call.lua, steps_per_call);
      action(Steering(context), call);
      return 0;
    };
    music.method(signature, help, method, keys);
  };
  const auto with_keys = [&]<class Keys>(const std::string& name, std::string_view help,
                                         void (Steering::*action)(const Keys&) const) {
    const auto act = [action](const Steering& steering, const Call& call) {
      (steering.*action)(call.argument(1, Keys{}));
    };
    steer(name + "(keys?: Keys)", help, act, declarations_of(Keys{}));
  };
  with_keys("change", "Forces a search for a new chord.", &Steering::change);
  with_keys("transpose", "Moves the harmony to another key.", &Steering::transpose);
  with_keys("groove", "Gives colour groups a new rhythm, at the next bar line.", &Steering::groove);
  with_keys("bass", "Plays a note in the bass, in place of its last.", &Steering::bass);
  with_keys("note", "Plays one note.", &Steering::note);
  with_keys("bend", "Bends the whole mix for a moment.", &Steering::bend);
  steer("set(keys: table)",
        "Sets any keys under music that are not fixed, or with layers = {...} those of your own layers.",
        [](const Steering& steering, const Call& call) { steering.set(call, "music"); });
  steer("mix(keys: table)", "Sets any keys under mix. They get there in `fade` seconds.",
        std::mem_fn(&Steering::mix));
  steer("chord(chord: string|Keys, keys?: Keys)", "Sets the chord, until the harmony next moves.",
        std::mem_fn(&Steering::chord), declarations_of(ChordKeys{}));
  steer("phrase(phrase: string|Keys, keys?: Keys)", "Plays a phrase once.", std::mem_fn(&Steering::phrase),
        declarations_of(PlayKeys{}));
  steer("section(name: string)", "Goes to the section of this name, on a bar line.",
        std::mem_fn(&Steering::section));
  steer("signal(name: string)", "Does what the scenario has under signals for this name.",
        std::mem_fn(&Steering::signal));
  music.method("parameter(name: string, value?: number): number",
               "Gives the value of the parameter of this name, or with a value after the name, sets it.",
               [&context](const Call& call) {
                 composer::Stage& stage = context.stage();
                 const std::size_t index =
                     stage.composition.parameters.index_of(call.argument(1, std::string()));
                 if (lua_isnoneornil(call.lua, 3)) return call.answer(stage.parameters[index]);
                 if (!context.may_steer) fail("on_note can change its note, but cannot steer the music");
                 call.sandbox.charge(call.lua, steps_per_call);
                 stage.set_parameter(index, call.argument(2, 0.0, Range{-1e9, 1e9}));
                 return 0;
               });
  for (const char* section :
       {"qualities", "rhythms", "drums", "drum", "pulses", "pulse", "horns", "horn", "effects"})
    steer(fmt::format("{}(value: string|table)", section),
          "Sets the key of this name under music, as a scenario would.",
          [section](const Steering& steering, const Call& call) {
            steering.set(call, fmt::format("music.{}", section));
          });
}

}  // namespace crosstown::script
