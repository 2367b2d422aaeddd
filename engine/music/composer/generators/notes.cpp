// A layer that plays only what it is given. It is what a new layer has, unless it names another generator.
#include "composer/generator.hpp"

namespace crosstown::composer {
namespace {

struct NoteSettings {
  Sound sound = &sounds::felt_mallet;

  void keys(auto& key) { key("sound", sound, "The sound of a note that names none."); }
};

struct Notes final : Generator<NoteSettings> {
  explicit Notes(const Seat& seat) : Generator(seat) {}
};

}  // namespace

LayerSettings generators::notes() {
  return LayerSettings::of<Notes>({.generator = "notes",
                                   .voices = {.priority = 6},
                                   .reverb = percent(25),
                                   .echo = percent(30),
                                   .midi_channel = 6,
                                   .bearing = {.sets_register = true, .sets_groove = true},
                                   .look = {.height = 40}});
}

}  // namespace crosstown::composer
