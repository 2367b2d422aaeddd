#include "radar/tracks_file.hpp"

#include "core/assets.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/settings.hpp"
#include "scenario/yaml.hpp"
#include "theory/pitch.hpp"

namespace crosstown::radar {

namespace {

using Spans = std::vector<Selection::Span>;

bool begins_as_number(std::string_view text) { return text.find_first_of("0123456789+-.") == 0; }

/// One value, or two joined by ".." or "-".
Spans span_in(std::string_view text, const std::function<int(std::string_view)>& parse) {
  const std::size_t dots = text.find("..");
  const std::size_t joint = dots != std::string_view::npos ? dots : text.find('-', 1);
  if (joint == std::string_view::npos) return {{parse(text), parse(text)}};
  const int low = parse(trimmed(text.substr(0, joint)));
  const int high = parse(trimmed(text.substr(joint + (joint == dots ? 2 : 1))));
  if (low > high) fail("{} runs backwards; put the lower end first", in_quotes(text));
  return {{low, high}};
}

auto wholes_between(int low, int high) {
  return [=](std::string_view text) {
    return span_in(text, [=](std::string_view end) { return parse_whole(end, low, high); });
  };
}

Spans pitches_in(std::string_view text) {
  return span_in(text, [](std::string_view end) {
    return begins_as_number(end) ? parse_whole(end, 0, 127) : theory::parse_pitch(end);
  });
}

Spans midi_tracks_in(std::string_view text, const midi::Song& song) {
  const std::vector<std::string_view> names(song.track_names.begin(), song.track_names.end());
  const int count = static_cast<int>(names.size());
  if (text.find_first_not_of("0123456789.- ") == std::string_view::npos)
    return wholes_between(1, count)(text);
  require_name("MIDI track", text, names);
  Spans spans;
  for (int number = 1; number <= count; ++number) {
    if (same_name(names[number - 1], text)) spans.push_back({number, number});
  }
  return spans;
}

/// A key whose value is a list of spans.
struct SelectionKey {
  Selection& selection;
  std::function<Spans(std::string_view)> parse;
};

void read(const Field& field, SelectionKey& key) {
  Spans& spans = key.selection.spans;
  for (const Field& item : field.items()) {
    for (const auto span : item.parse(key.parse)) spans.push_back(span);
    if (spans.size() > Selection::most_spans)
      item.refuse(fmt::format("past the limit of {} items", Selection::most_spans));
  }
}

Payload payload_in(std::string_view text) {
  using Kind = Payload::Kind;
  if (same_name(text, "velocity")) return {Kind::velocity};
  if (same_name(text, "pitch")) return {Kind::pitch};
  if (same_name(text, explosion_label)) text = explosion_label;
  if (text.empty()) fail("expected a number, velocity, pitch or a label");
  if (!begins_as_number(text)) return {.kind = Kind::label, .label = std::string(text)};
  return {Kind::number, parse_percent(text)};
}

Track track_in(const Field& field, const midi::Song& song, const Warn& warn) {
  Track track{field.node.key};
  SelectionKey midi_tracks{track.midi_tracks,
                           [&](std::string_view text) { return midi_tracks_in(text, song); }};
  SelectionKey channels{track.channels, wholes_between(1, 16)};
  SelectionKey pitches{track.pitches, pitches_in};
  SelectionKey velocities{track.velocities, wholes_between(0, 127)};
  std::string payload;
  SectionReader key(field);
  key("track", midi_tracks, "The MIDI tracks to take notes from, by name or number.");
  key("channel", channels, "The channels to take notes from.");
  key("pitch", pitches, "The pitches to take.");
  key("velocity", velocities, "The velocities to take.");
  key("payload", payload, "A chance of an enemy, velocity, pitch, or a label.");
  key.finish();
  if (field.node.find("payload") == nullptr) return track;
  track.payload = field.at("payload").parse(payload_in);
  const auto meant = near_name(payload, name_array("velocity", "pitch"));
  if (meant && track.payload.kind == Payload::Kind::label)
    warn(fmt::format("{}: {} is taken as a label; did you mean \"{}\"?", field.node.place.text(),
                     in_quotes(payload), *meant));
  return track;
}

Node keys_in_file(const Assets& assets, const std::string& path) {
  Node tree = scenario::parse_yaml(assets.read_start(path, limits::yaml_bytes + 1), path);
  Field{tree}.require_section();
  for (const Node& child : tree.children) {
    if (child.key != "tracks" && child.key != "look")
      fail_at(child.place, "{}", unknown_name("key", child.key, name_array("tracks", "look")));
  }
  const Node* const tracks = tree.find("tracks");
  if (tracks != nullptr ? tracks->children.empty() : tree.children.empty())
    fail("{}: there is nothing under \"tracks\"", path);
  return tree;
}

}  // namespace

Look load_look(const Assets& assets, const std::optional<std::string>& file) {
  Look look;
  const Node tree = file ? keys_in_file(assets, *file) : Node{};
  if (tree.find("look") != nullptr) read(Field{tree}.at("look"), look);
  return look;
}

std::vector<Track> load_tracks(const Assets& assets, const std::optional<std::string>& file,
                               std::span<const std::string> assignments, const midi::Song& song,
                               const Warn& warn) {
  Node tree = file ? keys_in_file(assets, *file).take("tracks").value_or(Node{}) : Node{};
  if (tree.children.empty() && assignments.empty()) return {Track{}};
  for (const std::string& assignment : assignments)
    merge(tree, scenario::parse_assignment(assignment, {"--track", "kick.pitch=36"}));
  const Field all{tree, "tracks"};
  all.require_section();
  if (tree.children.size() > most_tracks) fail("past the limit of {} tracks", most_tracks);
  return mapped(tree.children, [&](const Node& child) { return track_in(all.child(child), song, warn); });
}

}  // namespace crosstown::radar
