#include "composer/extension.hpp"

namespace crosstown::composer {

namespace {

std::vector<const Extension*> all_extensions;
std::vector<BuiltInLayer> all_built_in_layers;

}  // namespace

const std::vector<const Extension*>& extensions() { return all_extensions; }
const std::vector<BuiltInLayer>& built_in_layers() { return all_built_in_layers; }

void add_extension(const Extension& extension) {
  all_extensions.push_back(&extension);
  const Node layers = extension.base_for({}).take("layers").value_or(Node{});
  for (const Node& layer : layers.children)
    all_built_in_layers.push_back({layer.key, layer.find("generator")->text});
}

}  // namespace crosstown::composer
