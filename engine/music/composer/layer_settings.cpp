#include "composer/layer_settings.hpp"

#include "composer/generator.hpp"

namespace crosstown::composer {

std::vector<LayerSettings>& all_generators() {
  static std::vector<LayerSettings> all{
#define GENERATOR(name) generators::name(),
#include "composer/generators/list.inc"
#undef GENERATOR
  };
  return all;
}

void LayerTable::add(const std::string& name, std::string_view generator, const std::string& alias) {
  if (const auto built_in = find_name(generator, names_in(built_in_layers())))
    generator = built_in_layers()[*built_in].alias;
  std::vector<std::string_view> names;
  for (const LayerSettings& one : all_generators()) names.push_back(one.row->generator);
  LayerSettings& layer = layers_.emplace_back(all_generators()[require_name("generator", generator, names)]);
  layer.row = std::make_shared<score::Layer>(*layer.row);
  layer.row->name = name;
  layer.row->alias = alias;
  layer.row->index = static_cast<int>(layers_.size()) - 1;
}

score::Layers LayerTable::rows() const {
  score::Layers rows;
  for (const LayerSettings& layer : layers_) rows.push_back(layer.row);
  return rows;
}

const LayerSettings* LayerTable::find(std::string_view name) const {
  const auto found = std::ranges::find_if(layers_, [&](const LayerSettings& layer) {
    return same_name(name, layer.row->name) ||
           (layer.row->is_built_in() && same_name(name, layer.row->alias));
  });
  return found != layers_.end() ? &*found : nullptr;
}

const LayerSettings& LayerTable::named(std::string_view name) const {
  if (const LayerSettings* layer = find(name)) return *layer;
  std::vector<std::string_view> names;
  for (const LayerSettings& layer : layers_) names.emplace_back(layer.row->name);
  throw Error(unknown_name("layer", name, names), name);
}

}  // namespace crosstown::composer
