// How a script steers the music. Each call is checked at once, and lands on the grid that it names.
#include "composer/generator.hpp"
#include "script/api.hpp"

namespace crosstown::script {
namespace {

using composer::Phase;

/// A script can fill the agenda only as fast as its budget allows.
constexpr int steps_per_call = 10'000;

/// A grid: "now", "beat", "bar", or a number of beats.
struct Landing {
  /// Empty for the bar line.
  std::optional<BeatTicks> grid;

  BeatTicks next(const composer::Agenda& agenda) const {
    return grid ? agenda.next_on(*grid) : agenda.next_bar_line();
  }
};

constexpr Landing at_once{BeatTicks{1}};
constexpr Landing on_the_beat{one_beat};
constexpr Landing on_the_bar{};
constexpr std::string_view landing_help =
    R"(The grid to wait for: "now", "beat", "bar" or a number of beats.)";

void describe(Landing landing, Declaration& key) {
  key.value = landing.grid == at_once.grid ? "now" : (landing.grid ? text_of(*landing.grid) : "bar");
}

void read(const Field& field, Landing& landing) {
  static constexpr auto names = name_array("now", "beat", "bar");
  if (field.node.text.find_first_of("0123456789") != std::string::npos)
    return read(field, landing.grid, composer::any_pulse);
  const std::size_t index =
      field.parse([](std::string_view name) { return require_name("grid", name, names); });
  landing = std::array{at_once, on_the_beat, on_the_bar}[index];
}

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
  double gain = 0.25;
  double pan = 0;

  void keys(auto& key) {
    BassKeys::keys(key);
    key("layer", layer, "The layer to play on. With none, it is pulse, or drum for a sound with no pitch.");
    key("sound", sound, "The sound. With none, it is the layer's own.");
    key("length", length, "How long it is held.", composer::any_pulse);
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

class Steering {
 public:
  explicit Steering(const Context& context) : context_(context), stage_(context.stage()) {}

  /// `section` is the key under `music` that the call's table belongs to, or empty for `music` itself.
  void set(const Call& call, const std::string& section) const {
    Node tree = node_at(call.sandbox, call.lua, 2);
    Landing landing = at_once;
    if (tree.find("at") != nullptr) read(Field{tree, call.name}.at("at"), landing);
    std::erase_if(tree.children, [](const Node& child) { return child.key == "at"; });
    tree = as_in_a_scenario(std::move(tree), section);
    composer::Arrangement trial = stage_.arrangement;
    read(Field{tree, "", &stage_.scope}, trial);
    const auto apply = [steering = *this, tree] {
      read(Field{tree, "", &steering.stage_.scope}, steering.stage_.arrangement);
      steering.context_.controls->effects.refresh();
    };
    landing.grid == at_once.grid ? apply() : land(landing, Phase::harmony, apply);
  }

  void change(const ChangeKeys& keys) const {
    land(keys.at, Phase::harmony,
         [&harmony = network(), keys] { harmony.force(keys.common_tones, keys.key); });
  }

  void transpose(const TransposeKeys& keys) const {
    network();
    land(keys.at, Phase::harmony, [&stage = stage_, keys] {
      stage.publish(stage.harmony.transpose(score::HarmonyCause::script, keys.by));
    });
  }

  void groove(const GrooveKeys& keys) const {
    network();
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
        layer != nullptr && layer->sound() != nullptr ? layer->sound() : &sounds::felt_mallet;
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
  /// A call's keys are those under `music`, but for `layers`.
  static Node as_in_a_scenario(Node keys, const std::string& section) {
    std::optional<Node> layers;
    if (const Node* found = keys.find("layers"); found != nullptr && section.empty()) {
      layers = *found;
      keys.children.erase(keys.children.begin() + (found - keys.children.data()));
    }
    Node tree = nested_under(section.empty() ? "music" : "music." + section, std::move(keys));
    if (layers) tree.children.push_back(*layers);
    composer::gather_layer_keys(tree);
    return tree;
  }

  composer::NetworkHarmony& network() const {
    if (context_.controls->network == nullptr)
      fail("the metro style has its notes and pulses written out, so a script cannot move them");
    return *context_.controls->network;
  }

  void land(Landing landing, Phase phase, composer::Agenda::Task task) const {
    stage_.agenda.at(landing.next(stage_.agenda), std::move(task), phase);
  }

  void play(const BassKeys& keys, const std::function<void(BeatTicks)>& sound) const {
    const BeatTicks grid =
        theory::Rhythm({keys.at.grid.value_or(stage_.bar().meter.length())}, keys.after).grid();
    stage_.agenda.at(keys.at.next(stage_.agenda) + keys.after, [sound, grid] { sound(grid); });
  }

  const Context& context_;
  composer::Stage& stage_;
};

}  // namespace

void define_music(Object& music, const Context& context) {
  const auto harmony = [&]() -> const composer::Harmony& { return context.stage().harmony; };
  music.property("window", "The notes of the window, one for each colour group.",
                 [=] { return harmony().window(); });
  music.property("root", "The root of the chord, as a note in the bass.",
                 [=] { return harmony().low_root(); });
  music.property("scale", "The name of the scale.", [=] { return harmony().scale().name(); });

  const auto steer = [&](const std::string& name, std::string_view help, auto action,
                         std::vector<Declaration> keys = {}) {
    const auto method = [&context, action](const Call& call) {
      if (!context.may_steer) fail("on_note can change its note, but cannot steer the music");
      call.sandbox.charge(call.lua, steps_per_call);
      action(Steering(context), call);
      return 0;
    };
    music.method(name, help, method, std::move(keys));
  };
  const auto with_keys = [&]<class Keys>(const std::string& name, std::string_view help,
                                         void (Steering::*action)(const Keys&) const) {
    const auto act = [action](const Steering& steering, const Call& call) {
      (steering.*action)(call.argument(1, Keys{}));
    };
    steer(name, help, act, declarations_of(Keys{}));
  };
  with_keys("change", "Forces a search for a new chord.", &Steering::change);
  with_keys("transpose", "Moves the harmony to another key.", &Steering::transpose);
  with_keys("groove", "Gives colour groups a new rhythm, at the next bar line.", &Steering::groove);
  with_keys("bass", "Plays a note in the bass, in place of its last.", &Steering::bass);
  with_keys("note", "Plays one note.", &Steering::note);
  with_keys("bend", "Bends the whole mix for a moment.", &Steering::bend);
  steer("set",
        "Sets any keys under music that are not fixed, or with layers = {...} those of your own layers.",
        [](const Steering& steering, const Call& call) { steering.set(call, ""); });
  for (const char* section :
       {"qualities", "rhythms", "drums", "drum", "pulses", "pulse", "horns", "horn", "effects"})
    steer(section, "Sets this one key under music.",
          [section](const Steering& steering, const Call& call) { steering.set(call, section); });
}

}  // namespace crosstown::script
