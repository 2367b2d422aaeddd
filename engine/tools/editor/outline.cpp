#include "editor/outline.hpp"

#include <fmt/format.h>

#include "scenario/built_in.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::editor {

namespace {

void let_numbers_follow(Declaration& key) {
  key.can_follow =
      key.range && (key.kind == Declaration::Kind::number || key.kind == Declaration::Kind::whole);
  if (key.can_follow) return;
  for (Declaration& inner : key.keys) let_numbers_follow(inner);
  for (Declaration& row : key.rows) let_numbers_follow(row);
}

/// A layer of one's own has the keys of whichever generator it names.
void add_generators(Declaration& layers) {
  for (const composer::LayerSettings& generator : composer::all_generators()) {
    Declaration row = any_row(generator.help, generator);
    Declaration& choice = row.at("generator");
    choice.kind = Declaration::Kind::choice;
    choice.choices = {generator.row->generator};
    choice.value.clear();
    layers.rows.push_back(std::move(row));
  }
}

/// The names that gather_layer_keys takes.
void add_aliases(Declaration& top, const composer::LayerTable& built_in) {
  top.at("music").at("meter").aliases = {"metre"};
  for (const composer::LayerSettings& settings : built_in) {
    const score::Layer* const layer = settings.row.get();
    Declaration& keys = top.at("music").at(layer->generator);
    keys.help = settings.help;
    keys.at("generator").choices =
        mapped(composer::all_generators(), [](const auto& one) { return one.row->generator; });
    if (layer->name != layer->generator) {
      keys.aliases = {layer->name};
      top.at("mix").at(layer->name).aliases = {std::string(layer->generator)};
    }
    top.at("layers").keys.push_back(keys);
    for (Declaration& row : top.at("layers").rows) {
      std::vector<std::string_view>& names = row.at("generator").choices;
      if (names.front() == layer->generator && !keys.aliases.empty())
        names.emplace_back(composer::built_in_layers()[layer->index].name);
    }
  }
}

std::string range_in_words(const Declaration& key) {
  constexpr double boundless = 1e9;
  const bool has_range = key.range && key.range->high < boundless;
  const std::string range =
      has_range ? fmt::format(" from {:.10g} to {:.10g}", key.range->low, key.range->high) : "";
  const bool has_unit = !key.unit.empty() &&
                        !find_name(key.unit, name_array("its own", "the key's", "from 0", "from 1", "share"));
  return has_unit ? fmt::format("{} ({})", range, key.unit) : range;
}

std::string one_value_in_words(const Declaration& key) {
  using Kind = Declaration::Kind;
  if (!key.rows.empty() && key.kind != Kind::other) return "Names of your own";
  switch (key.kind) {
    case Kind::flag: return "`true` or `false`";
    case Kind::whole: return "A whole number" + range_in_words(key);
    case Kind::number: return "A number" + range_in_words(key);
    case Kind::choice: return fmt::format("`{}`", fmt::join(key.choices, "`, `"));
    case Kind::section: return "Keys";
    default: break;
  }
  if (key.range) return "A range" + range_in_words(key);
  return std::string(key.choices.empty() ? "Text" : "A name") + (key.keys.empty() ? "" : " or keys");
}

}  // namespace

Declaration scenario_outline() {
  Declaration top{.help = "A Crosstown scenario."};
  const scenario::Scenario plain = scenario::from_tree({}, {});
  describe(plain, top);
  top.at("base").choices = names_in(scenario::built_ins());
  for (Declaration& parameter : top.at("parameters").keys)
    parameter.kind = top.at("parameters").rows.front().kind;
  add_generators(top.at("layers"));
  top.at("mix").rows = {
      any_row("The level and sends of a layer of your own, or of a bus.", score::StripSettings{})};
  // These come from the layer's generator.
  for (const char* send : {"reverb", "echo"}) top.at("mix").rows.front().at(send).value = "the generator's";
  add_aliases(top, plain.music.layers);
  Declaration& sound = top.at("sounds").rows.front();
  let_numbers_follow(sound.at("recipe"));
  let_numbers_follow(sound.at("pieces").rows.front().at("recipe"));
  const auto repeat_under = [&](const char* table, const char* part) {
    let_numbers_follow(top.at(part));
    Declaration& overlay = top.at(table).rows.front().at(part);
    const std::string_view help = overlay.help;
    overlay = top.at(part);
    overlay.help = help;
  };
  for (const char* part : {"mix", "buses"}) repeat_under("snapshots", part);
  for (const char* part : {"music", "layers", "mix", "buses", "snapshots"}) repeat_under("sections", part);
  return top;
}

std::string values_in_words(const Declaration& key) {
  return fmt::format("{}{}{}", one_value_in_words(key),
                     key.is_list_of_lists ? ", in a list of lists"
                     : key.is_list        ? ", or a list"
                                          : "",
                     key.is_optional ? ", or `none`" : "");
}

std::string default_of(const Declaration& key) {
  const bool is_group = key.kind != Declaration::Kind::number && (!key.keys.empty() || !key.rows.empty());
  return (is_group && key.value.starts_with('{')) || key.value == "[]" ? "" : key.value;
}

}  // namespace crosstown::editor
