#include "composer/layer_settings.hpp"

#include "composer/generator.hpp"

namespace crosstown::composer {

LayerSettings& LayerSettings::operator=(const LayerSettings& other) {
  if (this == &other) return *this;
  row == other.row ? keys_->assign(*other.keys_) : void(keys_ = other.keys_->clone());
  row = other.row;
  manner = other.manner;
  return *this;
}

std::unique_ptr<Part> LayerSettings::make(Stage& stage) const { return keys_->make(stage, *this); }

std::vector<LayerSettings> all_generators() {
  return {
#define GENERATOR(name, help) generators::name(),
#include "composer/generators/list.inc"
#undef GENERATOR
  };
}

LayerTable::LayerTable() {
  for (const LayerSettings& layer : all_generators()) {
    layer.row->index = static_cast<int>(layers_.size());
    if (!layer.row->name.empty()) layers_.push_back(layer);
  }
}

void LayerTable::add(const std::string& name, std::string_view generator) {
  const std::vector<LayerSettings> all = all_generators();
  std::vector<std::string_view> names;
  for (const LayerSettings& one : all) {
    if (same_name(generator, one.row->name)) generator = one.row->generator;
    names.push_back(one.row->generator);
  }
  const LayerSettings& layer = all[require_name("generator", generator, names)];
  layer.row->name = name;
  layer.row->index = static_cast<int>(layers_.size());
  layer.row->is_built_in = false;
  layers_.push_back(layer);
}

score::Layers LayerTable::rows() const {
  score::Layers rows;
  for (const LayerSettings& layer : layers_) rows.push_back(layer.row);
  return rows;
}

const LayerSettings* LayerTable::find(std::string_view name) const {
  const auto found = std::ranges::find_if(layers_, [&](const LayerSettings& layer) {
    return same_name(name, layer.row->name) ||
           (layer.row->is_built_in && same_name(name, layer.row->generator));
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
