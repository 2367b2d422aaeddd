#include "core/declaration.hpp"
#include "core/text_formats.hpp"

#include <fmt/format.h>

namespace crosstown {

using Kind = Declaration::Kind;

Declaration& Declaration::at(std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(keys.size());
  for (const Declaration& inner : keys) names.emplace_back(inner.key);
  return keys[require_name("key", name, names)];
}

void Declaration::set(Kind its_kind, std::string its_value, std::string_view its_unit) {
  kind = its_kind;
  value = std::move(its_value);
  if (!its_unit.empty()) unit = its_unit;
}

void describe(bool flag, Declaration& key) { key.set(Kind::flag, fmt::to_string(flag)); }
void describe(const std::string& text, Declaration& key) { key.set(Kind::text, text); }
void describe(Seed seed, Declaration& key) { key.set(Kind::whole, fmt::to_string(seed)); }
void describe(int whole, Declaration& key) { key.set(Kind::whole, fmt::to_string(whole)); }
void describe(double number, Declaration& key) { key.set(Kind::number, fmt::to_string(number)); }
void describe(Tempo tempo, Declaration& key) {
  key.set(Kind::number, text_of(tempo.bpm()), "beats a minute");
}
void describe(Micros time, Declaration& key) { key.set(Kind::number, text_of(in_seconds(time)), "seconds"); }
void describe(Share part, Declaration& key) { key.set(Kind::number, text_of(as_fraction(part)), "share"); }
void describe(BeatTicks time, Declaration& key) { key.set(Kind::number, text_of(in_beats(time)), "beats"); }

void describe(SimTicks time, Declaration& key) {
  key.set(Kind::number, text_of(ratio(time, one_game_second)), "game seconds");
}

void describe(Interval interval, Declaration& key) {
  key.set(Kind::text, fmt::format("{}..{}", interval.low, interval.high));
}

void describe(const NameInUse& use, Declaration& key) { describe(use.name, key); }

void describe(const Node& tree, Declaration& key) {
  std::vector<Declaration> children;
  for (const Node& child : tree.children)
    describe(child, children.emplace_back(Declaration{.key = child.key}));
  key.value = tree.kind == Node::Kind::value
                  ? json_text(tree.text)
                  : flow_text(children, tree.kind == Node::Kind::list ? "[]" : "{}");
}

std::string flow_text(const std::vector<Declaration>& values, std::string_view brackets) {
  std::string text;
  for (const Declaration& item : values)
    text +=
        fmt::format("{}{}{}{}", text.empty() ? "" : ", ", item.key, item.key.empty() ? "" : ": ", item.value);
  return brackets.front() + text + brackets.back();
}

Declaration any_short_row(std::string_view help, std::vector<Declaration> keys) {
  return {.key = "NAME", .help = help, .keys = std::move(keys)};
}

void for_each_setting(const std::vector<Declaration>& keys,
                      const std::function<void(const std::string&, const Declaration&)>& visit,
                      const std::string& prefix) {
  for (const Declaration& key : keys) {
    const bool is_plain_section = key.kind == Kind::section && !key.is_list && !key.is_optional;
    if (is_plain_section) for_each_setting(key.keys, visit, prefix + key.key + ".");
    else visit(prefix + key.key, key);
  }
}

}  // namespace crosstown
