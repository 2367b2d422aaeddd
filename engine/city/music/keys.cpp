#include "city/music/keys.hpp"

#include <algorithm>
#include <span>

#include "theory/voicing.hpp"

namespace crosstown::city {

namespace {

constexpr std::size_t most_lines = 32;

struct ArcKeys {
  Range range;
  std::optional<double> from;
  std::optional<double> to;

  void keys(auto& key) {
    key("from", from, "The value as the game begins.", range);
    key("to", to, "The value after music.arc_weeks.", range);
  }
};

}  // namespace

const composer::HarmonySource metro_source{
    "metro", [](const composer::Settings& settings) { return !MusicKeys::in(settings).metro.weeks.empty(); }};

void read(const Field& field, Sequences& sequences) {
  const bool is_one_row = std::ranges::none_of(
      field.items(), [](const Field& item) { return item.node.kind == Node::Kind::list; });
  sequences.rows.clear();
  if (is_one_row) read(field, sequences.rows.emplace_back());
  else read(field, sequences.rows);
}

void read(const Field& field, WrittenChord& chord) {
  const std::vector<Field> notes = field.items();
  if (notes.size() > most_lines) field.refuse(fmt::format("past the limit of {} notes", most_lines));
  chord.bass = notes.front().parse([](std::string_view name) {
    const bool has_octave = name.find_first_of("0123456789") != std::string_view::npos;
    return has_octave ? theory::PitchClass(theory::parse_pitch(name)) : theory::parse_pitch_class(name);
  });
  chord.tones.clear();
  for (const Field& note : std::span(notes).subspan(1)) read(note, chord.tones.emplace_back());
  if (chord.tones.empty()) chord.tones.push_back({chord.bass.from(theory::lowest_voice)});
}

void read(const Field& field, MetroSettings& metro) {
  read_keys(field, metro);
  if (field.node.children.empty()) return;
  if (metro.weeks.empty()) field.refuse("the metro style needs \"weeks\"");
  for (std::size_t week = 0; week < metro.weeks.size(); ++week) {
    if (metro.weeks[week].sequences.rows.empty())
      field.at("weeks").items()[week].refuse("each week needs \"sequences\"");
  }
  if (metro.assignments.size() > most_lines)
    field.at("assignments").refuse(fmt::format("past the limit of {} lines", most_lines));
}

void describe(const Sequences& sequences, Declaration& key) { describe(sequences.rows, key); }

void describe(const WrittenChord& chord, Declaration& key) {
  describe(chord.tones, key);
  key.value = fmt::format("[{}, {}", text_of(chord.bass), text_of(chord.tones).substr(1));
}

void read(const Field& field, Arc& arc, Range range) {
  if (field.node.kind != Node::Kind::section || field.node.find("follow") != nullptr) {
    read(field, arc.from, range);
    arc.to = arc.from;
    return;
  }
  ArcKeys keys{range};
  read(field, keys);
  if (!keys.from || !keys.to) field.refuse("expected one number, or {from: A, to: B}");
  arc = {*keys.from, *keys.to};
}

void describe(Arc arc, Declaration& key) {
  key.keys = declarations_of(ArcKeys{key.range.value_or(Range{}), arc.from, arc.to});
  key.set(Declaration::Kind::number, arc.from == arc.to ? text_of(arc.from) : flow_text(key.keys, "{}"));
}

}  // namespace crosstown::city
