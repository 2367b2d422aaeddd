#include "bindings/godot/native/importing.hpp"

#include <filesystem>
#include <fstream>

#include "conductor/conductor.hpp"
#include "crosstown/engine.hpp"
#include "scenario/packing.hpp"

namespace crosstown::godot {

namespace {

namespace fs = std::filesystem;

void write_pack(const std::string& source, const fs::path& path, const Assets& assets) {
  const std::string bytes = fs::path(source).extension() == pack_extension
                                ? assets.read_whole(source)
                                : bytes_of(scenario::pack_of(source, {}, ignore_warning, assets));
  std::ofstream file(path, std::ios::binary);
  if (!file.write(bytes.data(), std::ssize(bytes)).flush()) fail_to("write " + in_quotes(path.string()));
}

/// The built-in ones follow a city until something sets them, and a player would set them all.
Variant own_parameters(const ScoreInfo& score) {
  Variant parameters = Variant::empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (const ParameterInfo& one : score.parameters) {
    if (one.is_built_in) continue;
    parameters.call("append", Variant::dictionary("name", one.name, "low", one.low, "high", one.high, "start",
                                                  one.start));
  }
  return parameters;
}

/// Opening an engine also runs the script's opening, and builds the sounds.
Variant outline_of(const std::string& source, const Warn& warn) {
  const ScoreInfo score = Engine(source, {.warn = warn, .has_thread = false}).score();
  return Variant::dictionary("parameters", own_parameters(score), "sections", score.sections, "signals",
                             score.signals, "layers", score.layers, "buses", score.buses);
}

}  // namespace

Variant import_score(const std::string& source, const std::string& pack) {
  conductor::add_extensions();
  const Assets assets = Assets().with_new_record();
  std::string errors;
  std::string warnings;
  Variant outline;
  try {
    write_pack(source, pack, assets);
    outline = outline_of(source, [&](const std::string& warning) { warnings += warning + "\n"; });
  } catch (const std::exception& fault) {
    errors = fault.what();
  }
  std::vector<std::string> files;
  for (const auto& file : assets.recorded()) files.push_back(fs::absolute(file.first).generic_string());
  // A message may name a file by its path from here.
  const std::string here = fs::current_path().generic_string();
  return Variant::dictionary("outline", outline, "files", files, "errors", errors, "warnings", warnings,
                             "here", here);
}

}  // namespace crosstown::godot
