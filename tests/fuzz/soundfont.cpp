#include "instruments/soundfont.hpp"

#include "on_disk.hpp"
#include "runtime/renderer.hpp"
#include "target.hpp"

void read_input(const std::string& input) {
  using namespace crosstown;
  const instruments::Instrument preset =
      instruments::SoundFont(Assets(), on_disk(input)).instrument(0, 0, "preset");
  const auto layer = std::make_shared<const score::Layer>();
  runtime::Renderer renderer({.mix = score::MixSettings::of({layer})});
  renderer.play(
      {{}, {}, score::Note{.layer = layer.get(), .sound = &preset, .length = Frames{256}, .pitch = 69}});
  renderer.render({512});
}
