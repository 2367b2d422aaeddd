#include "import/cue.hpp"

#include "composer/cue_keys.hpp"
#include "core/numbers.hpp"
#include "files/inputs.hpp"
#include "files/output_file.hpp"
#include "midi/song.hpp"
#include "scenario/scenario.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::tools {

namespace {

namespace fs = std::filesystem;
using scenario::one_line;
using scenario::scalar_text;

/// A file that lies far off, as a system's SoundFont does, keeps the whole path that it was given by.
std::string path_from(const fs::path& folder, const fs::path& file) {
  const fs::path near =
      fs::proximate(fs::absolute(file).parent_path(), fs::absolute(folder / ".")) / file.filename();
  return (file.is_absolute() && *near.begin() == ".." ? file : near.lexically_normal()).generic_string();
}

std::string opening_of(const CueImport& request) {
  const fs::path folder = request.output.parent_path();
  const std::string song = scalar_text(path_from(folder, request.song));
  return fmt::format(
      "# The notes, the tempo and the metre stay in the MIDI file, which is read each time that this is.\n"
      "# A track or a marker that you add there plays at once, even if it is not listed here.\n"
      "name: {}\ncue: {}\n",
      scalar_text(request.song.stem().string()),
      request.soundfont ? fmt::format("{{file: {}, soundfont: {}}}", song,
                                      scalar_text(path_from(folder, *request.soundfont)))
                        : song);
}

// A preset is left to the file, so that it follows the next export.
std::string layers_of(const Node& keys) {
  std::string text = "layers:\n";
  for (Node layer : keys.find("layers")->children) {
    const Node* const sound = layer.find("sound");
    const Node* const preset = sound != nullptr ? keys.find_path("sounds." + sound->text) : nullptr;
    const std::string remark = preset != nullptr
                                   ? fmt::format("  # bank {}, program {}", preset->find("bank")->text,
                                                 preset->find("program")->text)
                                   : "";
    if (preset != nullptr) layer.take("sound");
    text += fmt::format("  {}: {}{}\n", layer.key, one_line(layer), remark);
  }
  return text;
}

std::string sections_of(const Node& keys) {
  std::string text =
      "# Each plays to the next marker, and leads there unless you give it a `next`.\nsections:\n";
  for (const Node& section : keys.find("sections")->children)
    text += fmt::format("  {}: {{}}\n", section.key);
  return text;
}

}  // namespace

std::string import_cue(const CueImport& request, const Warn& warn) {
  if (std::error_code ignored; fs::is_regular_file(request.output, ignored))
    fail("{} already exists, and is left as it is; a new export of its cue needs no new import",
         in_quotes(request.output.string()));
  const Assets assets = inputs();
  if (midi::load_song(assets, request.song, ignore_warning).notes.empty())
    fail("{} has no notes", in_quotes(request.song.string()));
  OutputFile file(request.output);
  std::string text = opening_of(request);
  Node tree = scenario::parse_yaml(text, request.output.string());
  composer::ScoreFiles files;
  const composer::ScoreScope scope{{{{.warn = warn, .assets = &assets}}}, nullptr, &files};
  std::shared_ptr<const composer::MidiCue> cue;
  const Node keys = composer::keys_of_cue(Field{tree, "", &scope}, cue);
  text += layers_of(keys) + sections_of(keys);
  scenario::from_tree(assets, scenario::parse_yaml(text, request.output.string()));
  file.write(text);
  file.commit();
  const auto count = [](std::size_t number, std::string_view thing) {
    return fmt::format("{} {}{}", number, thing, number == 1 ? "" : "s");
  };
  return fmt::format("{} of music in {}, with {} and {}", clock_text(cue->length()),
                     count(cue->bars().size(), "bar"), count(cue->passages().size(), "section"),
                     count(cue->parts().size(), "layer"));
}

}  // namespace crosstown::tools
