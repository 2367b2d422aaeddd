// Drum patterns, as a string of steps for each sound, with a fill before the section changes.
#include "composer/generators/accompanist.hpp"
#include "composer/scope.hpp"

namespace crosstown::composer {

namespace {

struct Drum {
  std::string name;
  std::optional<Sound> own_sound;
  /// Its own, or a piece of the layer's kit, or the sound that it is named after.
  Sound sound = nullptr;
  theory::Steps steps;
  std::optional<double> velocity;
  std::optional<double> pan;
  double tune = 0;
  std::optional<WrittenPitch> note;

  void keys(auto& key) {
    key("steps", steps, "When it is struck.");
    key("sound", own_sound, "Its sound, if the piece is not named after one.");
    key("velocity", velocity, "How hard it is struck, in place of the layer's velocity.",
        Range{1, 127, "MIDI velocity"});
    key("pan", pan, "Its place, in place of the layer's.", Range{-1, 1, "side"});
    key("tune", tune, "How far to tune it.", Range{-2400, 2400, "cents"});
    key("note", note, "Its pitch, for a sound that has one, such as a gong.");
  }

  /// Only what is needed to strike it.
  void keep(State& state) {
    state("name sound velocity pan tune note", name, sound, velocity, pan, tune, note);
  }
};

struct Pattern {
  std::vector<Drum> pieces;

  const Drum* find(std::string_view name) const {
    const auto index = find_name(name, names_in(pieces));
    return index ? &pieces[*index] : nullptr;
  }
};

// A section changes the pieces that it names, and leaves the rest.
void read(const Field& field, Pattern& pattern) {
  constexpr std::size_t most_pieces = 64;
  if (same_name(field.node.text, "none")) return pattern.pieces.clear();
  field.require_section();
  for (const Node& child : field.node.children) {
    if (pattern.find(child.key) == nullptr) pattern.pieces.push_back({child.key});
    if (pattern.pieces.size() > most_pieces)
      field.refuse(fmt::format("past the limit of {} pieces", most_pieces));
    Drum& piece = pattern.pieces[*find_name(child.key, names_in(pattern.pieces))];
    if (child.kind == Node::Kind::section) read(field.child(child), piece);
    else read(field.child(child), piece.steps);
    piece.name = child.key;
  }
}

void describe(const Pattern& pattern, Declaration& key) {
  key.rows = {any_short_row("A piece of the kit. One value stands for its steps.", declarations_of(Drum{}))};
  key.is_optional = true;
  for (const Drum& piece : pattern.pieces)
    describe(piece, key.keys.emplace_back(Declaration{.key = piece.name, .help = "A piece of the kit."}));
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
}

struct KitSettings : Touch {
  Pattern pattern;
  Pattern fill;
  BeatTicks step = one_beat / 4;
  Share density = percent(50);
  bool fills = true;
  std::optional<int> fill_every;

  KitSettings() {
    velocity = 84;
    usual_release = seconds(0.2);
    attack = {};
  }

  void keys(auto& key) {
    Touch::keys(key);
    key("pattern", pattern, "The steps of each piece, such as {boom: x...x..., hat: ..x.}.");
    key("fill", fill, "The steps that end a bar in place of the pattern's, for the pieces that it names.");
    key("step", step, "The length of a step.", any_step);
    key("density", density, "A step written as a digit plays when this is at least so many tenths.",
        any_share);
    key("fills", fills,
        "Whether it plays a fill before the section changes. With no fill written, it rolls its second "
        "piece.");
    key("fill_every", fill_every, "How often it plays a fill within a section.", Range{1, 256, "bars"});
  }

  /// A piece of the fill is its namesake in the pattern, but for what it says itself.
  void complete(const Field& field) {
    for (Pattern* const part : {&pattern, &fill}) {
      for (Drum& piece : part->pieces) take_sound(piece, field);
    }
  }

  void take_sound(Drum& piece, const Field& field) const {
    if (const Drum* usual = pattern.find(piece.name); usual != nullptr && usual != &piece) {
      piece.sound = piece.own_sound.value_or(usual->sound);
      if (!piece.velocity) piece.velocity = usual->velocity;
      if (!piece.pan) piece.pan = usual->pan;
      if (!piece.note) piece.note = usual->note;
      if (piece.tune == 0) piece.tune = usual->tune;
      return;
    }
    const instruments::Instruments& sounds = *scope_of(field).sounds;
    piece.sound = piece.own_sound.value_or(sounds.piece_of(sound, piece.name));
    if (piece.sound == nullptr && piece.note && sounds.in_place_of(sound)->is_library) piece.sound = sound;
    if (piece.sound != nullptr) return;
    const Node* const named = field.node.find_path("pattern." + piece.name);
    read(Field{Node{.kind = Node::Kind::value,
                    .text = piece.name,
                    .place = (named != nullptr ? *named : field.node).place},
               field.path, field.scope},
         piece.sound);
  }
};

class Kit final : public Generator<KitSettings> {
 public:
  static constexpr Share joins_at = percent(40);

  explicit Kit(const LayerContext& context) : Generator(context), player_(context) {
    clock_.plan_every_bar([this] { schedule_bar(); });
  }

  void on_settings(score::MixMove /*move*/) override { player_.let_go_if_disabled(settings_); }

  void on_cadence(const ClosingChord& chord) override {
    if (settings_.enabled && chord.is_last && !settings_.pattern.pieces.empty() &&
        !settings_.pattern.pieces.front().steps.is_empty())
      strike(settings_.pattern.pieces.front(), 1);
  }

  void keep(State& state) override { state("player is_filling", player_, is_filling_); }

 private:
  using Hit = theory::Steps::Hit;

  // Whether to fill is decided as late as it can be, since a game may call for a section at any time.
  void schedule_bar() {
    is_filling_ = false;
    if (!settings_.enabled) return;
    const Bar bar = clock_.bar();
    const Pattern fill = settings_.fill.pieces.empty() ? usual_fill(bar.meter) : settings_.fill;
    for (const Drum& piece : settings_.pattern.pieces) {
      const Drum* const other = fill.find(piece.name);
      const BeatTicks fill_from = bar.meter.length() - (other != nullptr ? length_of(*other) : BeatTicks{});
      for (const Hit& hit : piece.steps.hits_in(bar.meter, form_.place().bar_in_section, settings_.step))
        schedule(piece, hit, hit.place >= fill_from ? std::optional(false) : std::nullopt, 1);
    }
    BeatTicks longest;
    for (const Drum& piece : fill.pieces) {
      longest = std::max(longest, std::min(length_of(piece), bar.meter.length()));
      for (const Hit& hit : piece.steps.hits_ending(bar.meter, settings_.step))
        schedule(piece, hit, true,
                 maths::blend(1.08, 0.85, ratio(bar.meter.length() - hit.place, length_of(piece))));
    }
    if (longest > BeatTicks{}) clock_.at(bar.end() - longest, decide_on_fill_(), Phase::rhythm);
  }

  BeatTicks length_of(const Drum& piece) const { return settings_.step * std::ssize(piece.steps.letters()); }

  Pattern usual_fill(const Meter& meter) const {
    std::vector<Drum> playing = settings_.pattern.pieces;
    std::erase_if(playing, [](const Drum& piece) { return piece.steps.is_empty() || piece.note; });
    if (playing.empty()) return {};
    const std::vector<BeatTicks> pulses = meter.pulses();
    Drum piece = playing[std::min<std::size_t>(1, playing.size() - 1)];
    piece.steps = theory::Steps(std::string(
        std::clamp<std::int64_t>((meter.length() - pulses.end()[-2]) / settings_.step, 2, 12), 'x'));
    return {{piece}};
  }

  bool wants_fill() const {
    const bool is_due =
        settings_.fill_every && (form_.place().bar_in_section + 1) % *settings_.fill_every == 0;
    return is_due || (settings_.fills && form_.is_last_bar_of_section());
  }

  /// With `in_fill`, the hit plays only if there is a fill, or only if there is none.
  void schedule(const Drum& piece, const Hit& hit, std::optional<bool> in_fill, double swell) {
    at(clock_.now() + hit.place, settings_.step, take_step_(piece, hit, in_fill, swell));
  }

  void take_step(const Drum& piece, const Hit& hit, std::optional<bool> in_fill, double swell) {
    Rng coin(seed_, piece.name, clock_.unswung_now().count);
    if (in_fill.value_or(is_filling_) == is_filling_ && hit.plays(form_.by_tension(settings_.density), coin))
      strike(piece, swell * hit.stress() * maths::blend(0.88, 1.03, clock_.weight()));
  }

  // A drum rings for as long as its sound lasts, and a sound that would go on for ever gets one step.
  void strike(const Drum& piece, double stress) {
    if (!settings_.enabled) return;
    Touch touch = static_cast<const Touch&>(settings_);
    touch.sound = piece.sound;
    touch.pan = piece.pan.value_or(touch.pan);
    const Sound sound = voices_.in_place_of(piece.sound);
    const bool is_own = sound->recipe == nullptr || piece.note;
    const BeatTicks length = sound->sustains ? settings_.step : clock_.ticks(seconds(is_own ? 4 : 0.6));
    score::Note note = player_.note_for(
        touch, {piece.note ? std::optional(piece.note->pitch + harmony_.shift()) : std::nullopt, length,
                stress, piece.velocity});
    note.cents = piece.tune;
    note.is_written = note.pitch.has_value();
    player_.play(note);
  }

  NotePlayer player_;
  bool is_filling_ = false;
  Action<> decide_on_fill_{clock_, "decide on fill", [this] { is_filling_ = wants_fill(); }};
  Action<Drum, Hit, std::optional<bool>, double> take_step_{clock_, "step", this, &Kit::take_step};
};

}  // namespace

LayerSettings generators::kit() {
  return LayerSettings::of<Kit>("Plays drum patterns, with a fill before the section changes.",
                                {.generator = "kit",
                                 .voices = {.priority = 4},
                                 .reverb = percent(10),
                                 .bearing = {.sets_groove = true},
                                 .look = {.height = 40, .reason = "a step of the drum pattern"}});
}

}  // namespace crosstown::composer
