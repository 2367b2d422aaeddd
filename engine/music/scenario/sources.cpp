#include "scenario/sources.hpp"

#include "composer/arrangement.hpp"
#include "core/limits.hpp"
#include "scenario/built_in.hpp"
#include "scenario/json.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::scenario {
namespace {

namespace fs = std::filesystem;

Node parse_keys(const std::string& text, const std::string& source) {
  Node tree = parse_yaml(text, source);
  if (tree.kind == Node::Kind::empty)
    fail("{}: the scenario is empty; it needs at least a line such as \"name: Harbour\"", source);
  Field{tree}.require_section();
  composer::gather_layer_keys(tree);
  return tree;
}

bool is_same(const Source& a, const Source& b) {
  std::error_code ignored;
  return a.is_built_in == b.is_built_in && (a.name == b.name || fs::equivalent(a.name, b.name, ignored));
}

}  // namespace

Source open_source(const Assets& assets, const std::string& name_or_path, const fs::path& folder,
                   const Warn& warn) {
  const std::vector<std::string_view> names = names_in(built_ins());
  if (const auto index = find_name(name_or_path, names)) {
    const std::string name(names[*index]);
    return {name, true, parse_keys(std::string(built_ins()[*index].text), name)};
  }
  const fs::path path = folder / name_or_path;
  const bool looks_like_name = name_or_path.find_first_of("./") == std::string::npos;
  if (looks_like_name && !assets.size_of(path)) {
    if (assets.size_of(path.string() + ".yaml"))
      fail("unknown scenario {0}; did you mean the file {1}?", in_quotes(name_or_path),
           in_quotes(name_or_path + ".yaml"));
    throw Error(unknown_name("scenario", name_or_path, names));
  }
  const std::string text = assets.read_start(path, limits::yaml_bytes + 1);
  if (!same_name(path.extension().string(), ".json"))
    return {path.string(), false, parse_keys(text, path.string())};
  Node tree = parse_json(text, path.string());
  Field{tree}.require_section();
  composer::gather_layer_keys(tree);
  for (const composer::Extension* extension : composer::extensions())
    tree = extension->convert(tree, warn).value_or(tree);
  return {path.string(), false, std::move(tree)};
}

Node with_bases(const Assets& assets, Source source, const Warn& warn) {
  constexpr std::size_t longest_chain = 32;
  std::vector<Source> chain;
  chain.push_back(std::move(source));
  while (const Node* base = chain.back().tree.find("base")) {
    const Field field{*base, "base"};
    const fs::path folder = fs::path(chain.back().name).parent_path();
    Source next =
        field.parse([&](const std::string& name) { return open_source(assets, name, folder, warn); });
    for (const Source& heir : chain) {
      if (is_same(heir, next)) field.refuse(fmt::format("{} inherits from itself", in_quotes(next.name)));
    }
    if (chain.size() > longest_chain)
      field.refuse(fmt::format("past the limit of {} bases in a row", longest_chain));
    chain.push_back(std::move(next));
  }
  Node tree;
  for (; !chain.empty(); chain.pop_back()) merge(tree, std::move(chain.back().tree));
  return tree;
}

void read(const Field& field, ScriptFile& script) {
  const std::string& holder = field.node.place.source;
  script = field.parse([&](const std::string& name) {
    const std::string bare =
        name.substr(name.starts_with(composer::built_in_prefix) ? composer::built_in_prefix.size() : 0);
    if (bare != name || find_name(holder, names_in(built_ins())))
      return ScriptFile{bare, std::string(built_in_file(bare))};
    const fs::path path = field.path_to(name);
    return ScriptFile{path.string(), field.scope->assets->read_start(path, limits::lua_bytes + 1)};
  });
  if (script.text.size() > limits::lua_bytes)
    field.refuse(
        fmt::format("the {} is past the limit of 1 MiB", field.path == "script" ? "script" : "file"));
}

}  // namespace crosstown::scenario
