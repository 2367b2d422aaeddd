#include "composer/playing_keys.hpp"

#include "composer/scope.hpp"

namespace crosstown::composer {

namespace {

constexpr Range any_bend{-2400, 2400, "its own"};
constexpr Range any_offset{-100, 100, "cents"};

struct ScalaKeys {
  std::optional<std::string> scl;
  std::optional<std::string> kbm;
  std::optional<theory::PitchClass> root;

  void keys(auto& key) {
    key("scl", scl, "A Scala file, by its path from the scenario.");
    key("kbm", kbm, "A Scala keyboard map, which lays it on the keys and gives its pitch.");
    key("root", root,
        "The note on which it begins, if it has no map. With none, that is C for twelve notes, and the tonic "
        "for fewer.");
  }
};

/// `parse` takes the text and the name of the file that a field names.
auto parse_scala_file(const Field& file, const auto& parse) {
  constexpr std::size_t most_bytes = 1 << 20;
  const ScoreScope& scope = scope_of(file);
  return file.parse([&](const std::string& name) {
    const std::filesystem::path path = file.path_to(name);
    if (!scope.files->tunings.contains(path)) {
      std::string text = scope.assets->read_start(path, most_bytes + 1);
      if (text.size() > most_bytes) fail_at({path.string()}, "the file is past the limit of 1 MiB");
      scope.files->tunings.emplace(path, std::move(text));
    }
    return parse(scope.files->tunings.at(path), path.string());
  });
}

WrittenTuning tuning_from_scala(const Field& field) {
  const bool has_keys = field.node.kind == Node::Kind::section;
  ScalaKeys keys;
  if (has_keys) read(field, keys);
  else read(field, keys.scl);
  if (!keys.scl) field.refuse(R"(expected twelve offsets, or a Scala file under "scl")");
  if (keys.kbm && keys.root) field.refuse(R"(a "kbm" says where the scale begins, so leave out "root")");
  const Field file = has_keys ? field.at("scl") : field;
  const theory::ScalaScale scale = parse_scala_file(file, theory::parse_scala_scale);
  const auto map = [&](std::string_view text, const std::string& name) {
    return theory::Tuning(theory::parse_keyboard_map(text, name, scale));
  };
  return {std::make_shared<const theory::Tuning>(
              keys.kbm ? parse_scala_file(field.at("kbm"), map)
                       : file.blame([&] { return theory::Tuning(scale, keys.root); })),
          text_of(keys)};
}

WrittenTuning tuning_from_offsets(const Field& field) {
  std::vector<double> cents(theory::octave);
  if (field.node.kind == Node::Kind::list) read(field, cents, any_offset);
  if (cents.size() != theory::octave)
    field.refuse(
        fmt::format("expected twelve offsets, one for each note from C up to B, not {}", cents.size()));
  theory::KeyOffsets offsets;
  for (std::size_t key = 0; key < offsets.size(); ++key) offsets[key] = cents[key % cents.size()];
  return {std::make_shared<const theory::Tuning>(offsets), text_of(cents)};
}

}  // namespace

void read(const Field& field, Controls& controls) {
  if (same_name(field.node.text, "none")) return controls.values.clear();
  field.for_each_row(theory::controller::count, "controllers", [&](const Field& row) {
    const theory::Controller which = row.blame([&] { return theory::parse_controller(row.node.key); });
    std::optional<double> value;
    read(row, value, which == theory::controller::bend ? any_bend : Range{0, theory::fully_on});
    if (value) controls.values[which] = *value;
    else controls.values.erase(which);
  });
}

void describe(const Controls& controls, Declaration& key) {
  Declaration row =
      any_row("cc0 to cc127 or pressure, from 0 to 127, or bend, in cents.", std::optional<double>());
  row.range = any_bend;
  row.unit = any_bend.unit;
  key.rows = {row};
  for (const auto& [which, value] : controls.values) {
    row.key = theory::controller_name(which);
    row.value = text_of(value);
    key.keys.push_back(row);
  }
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
  key.is_optional = true;
}

void read(const Field& field, Humanise& humanise) {
  if (field.node.kind == Node::Kind::section && field.node.find("follow") == nullptr)
    read_keys(field, humanise);
  else read(field, humanise.velocity, Humanise::any_stray);
}

void describe(const Humanise& humanise, Declaration& key) {
  key.keys = declarations_of(humanise);
  key.set(Declaration::Kind::other,
          humanise.timing > Micros{} ? flow_text(key.keys, "{}") : text_of(humanise.velocity));
  std::ranges::copy(follow_declaration().keys, std::back_inserter(key.keys));
}

void read(const Field& field, WrittenTuning& tuning) {
  if (same_name(field.node.text, "none")) tuning = {};
  else if (field.node.kind == Node::Kind::list || same_name(field.node.text, "equal"))
    tuning = tuning_from_offsets(field);
  else tuning = tuning_from_scala(field);
}

void describe(const WrittenTuning& tuning, Declaration& key) {
  key.keys = declarations_of(ScalaKeys{});
  key.set(Declaration::Kind::other, tuning.text);
  key.is_list = key.is_optional = true;
}

}  // namespace crosstown::composer
