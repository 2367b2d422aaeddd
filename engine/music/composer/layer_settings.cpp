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

void LayerTable::add(const std::string& name, std::string_view generator, const BuiltInLayer* in_place_of) {
  if (const auto built_in = find_name(generator, names_in(built_in_layers())))
    generator = built_in_layers()[*built_in].alias;
  const auto names = mapped(all_generators(), [](const LayerSettings& one) { return one.row->generator; });
  LayerSettings& layer = layers_.emplace_back(all_generators()[require_name("generator", generator, names)]);
  layer.row = std::make_shared<score::Layer>(*layer.row);
  layer.row->name = name;
  if (in_place_of != nullptr) {
    layer.row->alias = in_place_of->alias;
    layer.row->built_in_name = in_place_of->name;
  }
  layer.row->index = static_cast<int>(layers_.size()) - 1;
}

score::Layers LayerTable::rows() const {
  return mapped(layers_, [](const LayerSettings& layer) -> score::Layers::value_type { return layer.row; });
}

const LayerSettings* LayerTable::find(std::string_view name) const {
  const auto found = std::ranges::find_if(layers_, [&](const LayerSettings& layer) {
    return same_name(name, layer.row->name) ||
           (layer.row->is_built_in() &&
            (same_name(name, layer.row->alias) || same_name(name, layer.row->built_in_name)));
  });
  return found != layers_.end() ? &*found : nullptr;
}

const LayerSettings& LayerTable::named(std::string_view name) const {
  if (const LayerSettings* layer = find(name)) return *layer;
  const auto names = mapped(layers_, [](const auto& layer) { return std::string_view(layer.row->name); });
  throw Error(unknown_name("layer", name, names), name);
}

}  // namespace crosstown::composer
