#include "composer/entries.hpp"

#include "composer/performance.hpp"

namespace crosstown::composer {

namespace {

class Entries final : public Part {
 public:
  explicit Entries(Performance& performance) : performance_(performance) {
    for (const LayerSettings& layer : performance_.settings().layers)
      was_enabled_.push_back(layer.traits().is_enabled);
    performance_.clock.plan_every_bar([this] { begin_bar(); }, Phase::rhythm);
  }

  // A layer with a touch lets go of its own notes, each by its own release.
  void on_settings(score::MixMove /*move*/) override {
    for (const LayerSettings& layer : performance_.settings().layers) {
      const LayerTraits traits = layer.traits();
      if (was_enabled_[layer.row->index] && !traits.is_enabled && traits.touch == nullptr)
        performance_.voices.stop(*layer.row);
      was_enabled_[layer.row->index] = traits.is_enabled;
    }
  }

  void keep(State& state) override {
    state.field("entries", entries_);
    state.field("was_enabled", [this](State& layers) {
      for (const LayerSettings& layer : performance_.settings().layers) {
        bool was_enabled = was_enabled_[layer.row->index];
        layers.field(layer.row->name, was_enabled);
        was_enabled_[layer.row->index] = was_enabled;
      }
    });
  }

 private:
  void begin_bar() {
    const FormPlace& place = performance_.form().place();
    const bool is_new_section =
        std::exchange(entries_, place.entries) != place.entries || place.is_carried_over;
    if (!is_new_section && place.bar_in_section % performance_.settings().phrase_bars != 0) return;
    for (const LayerSettings& layer : performance_.settings().layers) {
      const bool is_off =
          !place.section.empty() && !layer.traits().is_enabled && layer.traits().touch == nullptr;
      performance_.voices.set_resting(
          *layer.row, is_off || performance_.form().rests_in(*layer.row, performance_.form().this_bar()));
    }
  }

  Performance& performance_;
  std::int64_t entries_ = 0;
  /// By layer.
  std::vector<bool> was_enabled_;
};

}  // namespace

std::unique_ptr<Part> make_entries(Performance& performance) {
  return std::make_unique<Entries>(performance);
}

}  // namespace crosstown::composer
