// How a script steers the music. Each call is checked at once, and lands on the grid that it names.
#include "composer/layers/layers.hpp"
#include "loadout/api.hpp"

namespace crosstown::loadout {
namespace {

using composer::Phase;
using scenario::Field;
using scenario::Node;

/// A script can fill the agenda only as fast as its budget allows.
constexpr int steps_per_call = 10'000;

/// A grid: "now", "beat", "bar", or a number of beats.
struct Landing {
  BeatTicks grid;
};

void read(const Field& field, Landing& landing) {
  static constexpr auto names = name_array("now", "beat", "bar");
  if (field.node.text.find_first_of("0123456789") != std::string::npos)
    return read(field, landing.grid, composer::any_pulse);
  const std::size_t index =
      field.parse([](std::string_view name) { return require_name("grid", name, names); });
  landing.grid = std::array{BeatTicks{1}, one_beat, one_bar}[index];
}

struct ChangeKeys {
  Landing at{one_bar};
  std::optional<int> common_tones;
  bool key = false;

  void keys(auto& take) {
    take("at", at);
    take("common_tones", common_tones, Range{1, 12});
    take("key", key);
  }
};

struct TransposeKeys {
  Landing at{one_bar};
  std::optional<theory::Semitones> by;

  void keys(auto& key) {
    key("at", at);
    key("by", by, Range{-11, 11});
  }
};

struct GrooveKeys {
  std::optional<int> group;
  std::vector<theory::Rhythm> rhythm;

  void keys(auto& key) {
    key("group", group, Range{0, limits::groups - 1});
    key("rhythm", rhythm);
  }
};

struct BassKeys {
  Landing at{one_beat};
  BeatTicks after;
  std::optional<composer::WrittenPitch> note;
  bool reverse = false;

  void keys(auto& key) {
    key("at", at);
    key("after", after, Range{0, 64});
    key("note", note);
    key("reverse", reverse);
  }
};

struct NoteKeys : BassKeys {
  score::Sound sound = score::Sound::felt_mallet;
  BeatTicks length = one_beat;
  double gain = 0.25;
  double pan = 0;

  void keys(auto& key) {
    BassKeys::keys(key);
    key("sound", sound);
    key("length", length, composer::any_pulse);
    key("gain", gain, Range{0, 1});
    key("pan", pan, Range{-1, 1});
  }
};

struct BendKeys {
  Landing at{{1}};
  double cents = -50;
  Micros length = one_second;

  void keys(auto& key) {
    key("at", at);
    key("cents", cents, Range{-200, 200});
    key("length", length, Range{0.05, 30});
  }
};

class Steering {
 public:
  explicit Steering(const Context& context) : context_(context), stage_(context.controls.stage) {}

  /// `section` is the key under `music` that the call's table belongs to, or empty for `music` itself.
  void set(const Call& call, const std::string& section) const {
    Node tree = node_at(call.sandbox, call.lua, 2);
    Landing landing{{1}};
    if (tree.find("at") != nullptr) read(Field{tree, call.name}.at("at"), landing);
    std::erase_if(tree.children, [](const Node& child) { return child.key == "at"; });
    tree.key = section;
    if (!section.empty()) tree = {.kind = Node::Kind::section, .children = {tree}, .place = tree.place};
    refuse_fixed_keys({tree, "music"});
    composer::Settings trial = stage_.settings;
    read(Field{tree, "music"}, trial);
    if (landing.grid == BeatTicks{1}) {
      stage_.settings = std::move(trial);
      return context_.controls.effects.refresh();
    }
    land(landing, Phase::harmony, [steering = *this, tree] {
      read(Field{tree, "music"}, steering.stage_.settings);
      steering.context_.controls.effects.refresh();
    });
  }

  void change(const ChangeKeys& keys) const {
    land(keys.at, Phase::harmony,
         [&progression = network(), keys] { progression.force(keys.common_tones, keys.key); });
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
    land({one_bar}, Phase::rhythm, [&groove = *context_.controls.groove, keys] {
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
    play(keys, [&stage = stage_, keys](BeatTicks grid) {
      const bool is_pitched = has_pitch(keys.sound);
      score::Note note{.layer = is_pitched ? score::Layer::pulse : score::Layer::drum,
                       .sound = keys.sound,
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
      stage.performer.play(note);
    });
  }

  void bend(const BendKeys& keys) const {
    land(keys.at, Phase::notes, [&stage = stage_, keys] {
      stage.performer.announce(score::Bend{keys.cents, stage.frames(keys.length)});
    });
  }

 private:
  static void refuse_fixed_keys(const Field& music) {
    music.require_section();
    const auto refuse = [&](std::string_view section, std::string_view key) {
      const Node* holder = section.empty() ? &music.node : music.node.find(section);
      if (holder == nullptr || holder->find(key) == nullptr) return;
      (section.empty() ? music : music.at(section))
          .at(key)
          .refuse("it is fixed for the whole piece, so set it in the scenario");
    };
    for (const char* key : {"tempo", "key", "metro"}) refuse("", key);
    refuse("bass", "every");
    refuse("horns", "grid");
    refuse("trains", "grid");
  }

  composer::Progression& network() const {
    if (context_.controls.progression == nullptr)
      fail("the metro style has its notes and pulses written out, so a script cannot move them");
    return *context_.controls.progression;
  }

  void land(Landing landing, Phase phase, composer::Agenda::Task task) const {
    stage_.agenda.at(stage_.agenda.next_on(landing.grid), std::move(task), phase);
  }

  void play(const BassKeys& keys, const std::function<void(BeatTicks)>& sound) const {
    const BeatTicks grid = theory::Rhythm({keys.at.grid}, keys.after).grid();
    stage_.agenda.at(stage_.agenda.next_on(keys.at.grid) + keys.after, [sound, grid] { sound(grid); });
  }

  const Context& context_;
  composer::Stage& stage_;
};

}  // namespace

void define_music(Object& music, const Context& context) {
  const composer::Harmony* harmony = &context.controls.stage.harmony;
  music.property("window", [=] { return harmony->window(); });
  music.property("root", [=] { return harmony->low_root(); });
  music.property("scale", [=] { return harmony->scale().name(); });

  const auto steer = [&](const std::string& name, auto action) {
    music.method(name, [&context, action](const Call& call) {
      if (!context.may_steer) fail("on_note can change its note, but cannot steer the music");
      call.sandbox.charge(call.lua, steps_per_call);
      action(Steering(context), call);
      return 0;
    });
  };
  const auto with_keys = [&]<class Keys>(const std::string& name,
                                         void (Steering::*action)(const Keys&) const) {
    steer(name, [action](const Steering& steering, const Call& call) {
      (steering.*action)(call.argument(1, Keys{}));
    });
  };
  with_keys("change", &Steering::change);
  with_keys("transpose", &Steering::transpose);
  with_keys("groove", &Steering::groove);
  with_keys("bass", &Steering::bass);
  with_keys("note", &Steering::note);
  with_keys("bend", &Steering::bend);
  steer("set", [](const Steering& steering, const Call& call) { steering.set(call, ""); });
  for (const char* section : {"qualities", "rhythms", "drums", "pulses", "horns", "effects"})
    steer(section, [section](const Steering& steering, const Call& call) { steering.set(call, section); });
}

}  // namespace crosstown::loadout
