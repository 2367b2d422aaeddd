#include "pipeline/output_names.hpp"

#include "core/error.hpp"
#include "pipeline/output_file.hpp"

namespace crosstown::pipeline {

namespace fs = std::filesystem;

std::string default_stem(const scenario::Scenario& scenario) {
  return fmt::format("{}-{}", scenario.file_stem, scenario.seed);
}

OutputNames output_names(const std::optional<fs::path>& chosen, const std::string& stem) {
  fs::path audio = chosen.value_or("");
  std::error_code ignored;
  if (audio == standard_stream) fail("audio cannot go to standard output; name a .wav file");
  if (!audio.has_filename() || (!audio.has_extension() && fs::is_directory(audio, ignored)))
    audio /= stem + ".wav";
  if (!audio.has_extension()) audio += ".wav";
  if (!same_name(audio.extension().string(), ".wav")) {
    fail("cannot write audio as {}; name a .wav file", in_quotes(audio.extension().string()));
  }
  return {audio, fs::path(audio).replace_extension(".mid"),
          fs::path(audio).replace_extension(".timing.jsonl")};
}

}  // namespace crosstown::pipeline
