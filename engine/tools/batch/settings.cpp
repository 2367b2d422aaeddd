#include "batch/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace crosstown::batch {

namespace {

Setting setting_of(const Declaration& key, const Node* written) {
  constexpr std::size_t longest_default = 60;
  Setting setting{checksum(key.value), key.value.size() > longest_default ? "the default" : key.value};
  if (written != nullptr) setting.text = as_written(*written);
  if (setting.text.empty() || setting.text == "{}" || setting.text == "[]") setting.text = "none";
  if (written == nullptr) return setting;
  // The value of a number that follows a parameter is only the one that it starts with.
  if (written->find("follow") != nullptr) setting.value_hash = checksum(setting.text);
  if (key.kind == Declaration::Kind::table && written->kind == Node::Kind::section)
    setting.names = fmt::to_string(fmt::join(mapped(written->children, &Node::key), ", "));
  return setting;
}

Setting roster_of(const Declaration& table) {
  const auto names = mapped(table.keys, &Declaration::key);
  return {checksum(fmt::to_string(fmt::join(std::set(names.begin(), names.end()), ","))),
          names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))};
}

SettingGroup group_of(const std::string& key) {
  const std::string top = key.substr(0, key.find('.'));
  const auto depth = std::ranges::count(key, '.');
  if (find_name(top, name_array("mix", "buses", "snapshots"))) return SettingGroup::mix;
  if (top == "music") return depth == 1 ? SettingGroup::piece : SettingGroup::layers;
  if (find_name(top, name_array("layers", "sounds")))
    return depth == 0 ? SettingGroup::piece : SettingGroup::layers;
  return find_name(top, name_array("cue", "parameters", "sections", "transitions", "signals", "script"))
             ? SettingGroup::piece
             : SettingGroup::game;
}

/// An item is null for a scenario that has no such key.
Difference difference_of(const std::string& key, const std::vector<const Setting*>& values) {
  Difference difference{key, group_of(key)};
  bool do_names_tell = true;
  for (const Setting* const& value : values) {
    std::optional<std::size_t>& twin = difference.twins.emplace_back();
    for (std::size_t other = values.size(); value != nullptr && other-- > 0;) {
      if (values[other] == nullptr) continue;
      const bool is_same = values[other]->value_hash == value->value_hash;
      if (is_same) twin = other;
      if (!is_same && &values[other] < &value) ++difference.pairs_told_apart;
      do_names_tell &= is_same || values[other]->names != value->names;
      difference.place = values[other]->place;
    }
  }
  difference.texts = mapped(values, [&](const Setting* value) -> std::optional<std::string> {
    if (value == nullptr) return std::nullopt;
    return do_names_tell && !value->names.empty() ? value->names : value->text;
  });
  return difference;
}

}  // namespace

std::string as_written(const Node& node) {
  if (node.kind == Node::Kind::value || node.kind == Node::Kind::empty) return node.text;
  const bool is_list = node.kind == Node::Kind::list;
  const auto items = mapped(node.children, [&](const Node& child) {
    return (is_list ? "" : child.key + ": ") + as_written(child);
  });
  return is_list ? fmt::format("[{}]", fmt::join(items, ", "))
                 : fmt::format("{{{}}}", fmt::join(items, ", "));
}

Settings settings_of(const scenario::Scenario& scenario) {
  const std::vector<Declaration> declared = declarations_of(scenario);
  Settings settings;
  const auto add = [&](const std::string& name, Setting setting) {
    setting.place = settings.size();
    settings[name] = std::move(setting);
  };
  // The music's keys go first, so that of two that tell as much, the tempo comes before the script.
  for (const bool is_music : {true, false}) {
    for (const Declaration& top : declared) {
      if ((top.key == "music") != is_music ||
          find_name(top.key, name_array("name", "description", "base", "seed")))
        continue;
      if (top.key == "layers" || top.key == "sounds") add(top.key, roster_of(top));
      for_each_setting({top}, [&](const std::string& name, const Declaration& key) {
        add(name, setting_of(key, scenario.written.find_path(name)));
      });
    }
  }
  // F# and Gb sound alike.
  if (const auto& key = scenario.music.key)
    settings["music.key"].value_hash =
        checksum(fmt::format("{} {}", key->tonic.pitch_class().number(),
                             key->named != nullptr ? key->named->name : text_of(key->mode)));
  return settings;
}

std::vector<Difference> differences_of(std::span<const Settings* const> scenarios) {
  std::map<std::string, std::vector<const Setting*>> values;
  for (std::size_t index = 0; index < scenarios.size(); ++index) {
    for (const auto& [key, setting] : *scenarios[index])
      values.try_emplace(key, scenarios.size()).first->second[index] = &setting;
  }
  std::vector<Difference> differences =
      mapped(values, [](const auto& row) { return difference_of(row.first, row.second); });
  std::erase_if(differences, [](const Difference& one) { return one.pairs_told_apart == 0; });
  std::ranges::stable_sort(differences, {}, [](const Difference& one) {
    return std::tuple(one.group, -one.pairs_told_apart, one.place);
  });
  return differences;
}

}  // namespace crosstown::batch
