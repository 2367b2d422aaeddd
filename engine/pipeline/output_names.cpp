#include "pipeline/output_names.hpp"

#include "core/error.hpp"
#include "pipeline/audio_file.hpp"

namespace crosstown::pipeline {

namespace fs = std::filesystem;

std::vector<fs::path> OutputNames::family(std::initializer_list<const char*> extensions) const {
  if (audio == standard_stream) return {};
  std::vector<fs::path> names{audio, with_extension(".html")};
  for (const std::string_view kind : enum_names<Container>) {
    if (with_extension(kind) != audio) names.push_back(with_extension(kind));
  }
  for (const char* extension : extensions) names.push_back(with_extension(extension));
  return names;
}

std::string default_stem(const scenario::Scenario& scenario) {
  return fmt::format("{}-{}", scenario.file_stem, scenario.seed);
}

OutputNames output_names(const std::optional<fs::path>& chosen, const std::string& stem) {
  fs::path audio = chosen.value_or("");
  std::error_code ignored;
  if (audio == standard_stream) return {audio};
  if (!audio.has_filename() || (!audio.has_extension() && fs::is_directory(audio, ignored)))
    audio /= stem + ".wav";
  if (!audio.has_extension()) audio += ".wav";
  container_of(audio);
  return {audio, fs::path(audio).replace_extension(".mid"),
          fs::path(audio).replace_extension(".timing.jsonl")};
}

}  // namespace crosstown::pipeline
