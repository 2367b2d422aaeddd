#include "composer/cue_keys.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "composer/arrangement.hpp"
#include "composer/composition.hpp"
#include "composer/extension.hpp"
#include "instruments/general_midi.hpp"
#include "instruments/soundfont.hpp"

namespace crosstown::composer {

namespace {

/// Makes names for layers or sections of whatever a DAW has called them.
class RowNames {
 public:
  RowNames(std::vector<std::string> reserved, std::string_view kind)
      : reserved_(std::move(reserved)), kind_(kind) {}

  void take(const std::string& name) { taken_.push_back(name); }

  std::string make(std::string text) {
    constexpr std::size_t longest = 40;
    constexpr std::string_view unread = "\uFFFD";
    if (text.find(unread) != std::string::npos) text.clear();
    std::string name;
    for (const unsigned char letter : text) {
      if (name.size() >= longest && (letter & 0xC0) != 0x80) break;
      if (letter > 127 || std::isalnum(letter) != 0)
        name += static_cast<char>(letter > 127 ? letter : std::tolower(letter));
      else if (!name.empty() && name.back() != '_') name += '_';
    }
    if (name.ends_with('_')) name.pop_back();
    if (name.empty()) name = kind_;
    if (is_among(name, reserved_) || name == "none" || name == "null")
      name = fmt::format("{}_{}", name, kind_);
    std::string numbered = name;
    for (int number = 2; is_among(numbered, taken_); ++number) numbered = fmt::format("{}_{}", name, number);
    return taken_.emplace_back(numbered);
  }

 private:
  static bool is_among(const std::string& name, const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& other) { return same_name(name, other); });
  }

  std::vector<std::string> reserved_;
  std::vector<std::string> taken_;
  std::string_view kind_;
};

class CueKeyWriter {
 public:
  CueKeyWriter(const Field& scenario, const MidiCue& cue) : scenario_(scenario), cue_(cue) {
    const Node* const font = scenario.node.find_path("cue.soundfont");
    if (font == nullptr || same_name(font->text, "none")) return;
    const Field field = scenario.at("cue").at("soundfont");
    field.parse([&](const std::string& name) {
      return &font_.emplace(*scenario.scope->assets, field.path_to(name));
    });
    font_name_ = font;
  }

  Node write() {
    set("city", "false");
    set("music.tempo", cue_.usual_tempo().bpm());
    set("music.progression", "N.C.");
    set("music.cadence", "none");
    set("mix.gain", level_decibels());
    if (cue_.length() > one_minute * 59) set("duration", "24h");
    write_sections();
    write_layers();
    return std::move(keys_);
  }

 private:
  void set(const std::string& key, const auto& value) {
    merge(keys_,
          nested_under(key, {.kind = Node::Kind::value, .text = fmt::to_string(value), .place = place_}));
  }

  // The loudest ten seconds are brought to about the level of the built-in scores, whatever the file's
  // scoring.
  int level_decibels() const {
    constexpr double usual_power = 0.25;
    const BeatTicks window = beats(cue_.usual_tempo().bpm() / 6);
    std::map<std::int64_t, double> energies;
    for (const MidiCue::Part& part : cue_.parts()) {
      for (const MidiCue::Note& note : part.notes) {
        const double fader = part.controls->value_at(theory::controller::volume, note.start) /
                             theory::usual_value(theory::controller::volume);
        const double gain = score::gain_for(note.velocity) * fader * fader;
        energies[note.start / window] +=
            gain * gain * (part.patch.is_drum_kit() ? 0.05 : std::clamp(in_seconds(note.ringing), 0.3, 2.0));
      }
    }
    double most = 1e-3;
    for (const auto& entry : energies) most = std::max(most, entry.second / 10);
    return static_cast<int>(
        std::clamp<std::int64_t>(nearest_whole(maths::gain_to_decibels(usual_power / most) / 2), -24, 6));
  }

  void write_sections() {
    RowNames names({std::string(end_of_piece), "any"}, "marker");
    const std::vector<std::string> made = mapped(cue_.passages(), [&](const MidiCue::Passage& passage) {
      return names.make(passage.marker.empty() ? "start" : passage.marker);
    });
    for (std::size_t index = 0; index < made.size(); ++index) {
      const MidiCue::Passage& passage = cue_.passages()[index];
      const std::string section = "sections." + made[index];
      set(section + ".bars", passage.last - passage.first + 1);
      set(section + ".next", index + 1 < made.size() ? made[index + 1] : std::string(end_of_piece));
      set(section + ".music.cue_bars", fmt::format("{}..{}", passage.first, passage.last));
    }
  }

  // A part that one of the scenario's own layers names is played by that layer, whatever it is called.
  void write_layers() {
    std::vector<std::string> reserved = Arrangement::reserved_names();
    for (const BuiltInLayer& layer : built_in_layers())
      reserved.insert(reserved.end(), {layer.name, layer.alias});
    RowNames names(reserved, "track");
    std::set<const MidiCue::Part*> claimed;
    const Node* const own = scenario_.node.find("layers");
    for (const Node& layer : own != nullptr ? std::span(own->children) : std::span<const Node>()) {
      if (layer.find("track") == nullptr) continue;
      names.take(layer.key);
      const std::vector<const MidiCue::Part*> parts = parts_named_by(scenario_.at("layers").child(layer));
      if (!parts.empty()) write_sound(layer.key, *parts.front(), layer.find("sound") != nullptr);
      claimed.insert(parts.begin(), parts.end());
    }
    for (const MidiCue::Part& part : cue_.parts()) {
      if (claimed.contains(&part)) continue;
      const std::string name = names.make(part.track_name);
      write_track(name, part);
      write_sound(name, part, scenario_.node.find_path("layers." + name + ".sound") != nullptr);
    }
  }

  std::vector<const MidiCue::Part*> parts_named_by(const Field& layer) const {
    std::string track;
    std::optional<int> channel;
    read(layer.at("track"), track);
    if (layer.node.find("channel") != nullptr) read(layer.at("channel"), channel, Range{1, 16});
    std::vector<const MidiCue::Part*> parts = cue_.parts_of(track, channel);
    if (parts.empty())
      scenario_.scope->warn(layer.node.place.before(
          fmt::format("the cue has no notes in a track {}{}, so the layer {} is silent", in_quotes(track),
                      channel ? fmt::format(" on channel {}", *channel) : "", layer.node.key)));
    return parts;
  }

  // It says no more than it must, so that it still holds when the DAW moves a track or its channel.
  void write_track(const std::string& layer, const MidiCue::Part& part) {
    const std::string number = std::to_string(part.track + 1);
    const bool is_named =
        !part.track_name.empty() && cue_.parts_of(part.track_name, part.channel).size() == 1;
    const std::string track = is_named ? part.track_name : number;
    set("layers." + layer + ".track", track);
    if (cue_.parts_of(track, {}).size() > 1) set("layers." + layer + ".channel", part.channel);
  }

  void write_sound(const std::string& layer, const MidiCue::Part& part, bool has_own_sound) {
    const std::string keys = "layers." + layer;
    if (has_own_sound) return;
    if (const auto preset = font_ ? font_->nearest(part.patch.bank, part.patch.program) : std::nullopt) {
      const std::string sound = fmt::format("bank_{}_program_{}", preset->first, preset->second);
      merge(keys_, nested_under("sounds." + sound + ".soundfont", *font_name_));
      set("sounds." + sound + ".bank", preset->first);
      set("sounds." + sound + ".program", preset->second);
      set(keys + ".sound", sound);
    } else if (part.patch.is_drum_kit()) {
      set(keys + ".drums", "true");
    } else {
      const Sound sound = instruments::stand_in_for_program(part.patch.program);
      set(keys + ".sound", sound->is_pitched ? sound->name : Touch{}.sound->name);
    }
  }

  const Field& scenario_;
  const MidiCue& cue_;
  Place place_ = scenario_.node.find("cue")->place;
  std::optional<instruments::SoundFont> font_;
  const Node* font_name_ = nullptr;
  Node keys_{.kind = Node::Kind::section};
};

}  // namespace

Node keys_of_cue(const Field& scenario, std::shared_ptr<const MidiCue>& cue) {
  const Field field = scenario.at("cue");
  CueKeys keys;
  read(field, keys);
  if (!keys.file && field.node.kind == Node::Kind::section) field.refuse("a cue needs a \"file\"");
  if (!keys.file) return {};
  const Field file = field.node.kind == Node::Kind::section ? field.at("file") : field;
  const midi::Song& song = song_named(file);
  const auto warn = [&](const std::string& message) { scenario.scope->warn(*keys.file + ": " + message); };
  cue = file.blame([&] { return std::make_shared<const MidiCue>(song, warn); });
  return CueKeyWriter(scenario, *cue).write();
}

}  // namespace crosstown::composer
