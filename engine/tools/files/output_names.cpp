#include "files/output_names.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "core/error.hpp"
#include "files/audio_file.hpp"
#include "files/inputs.hpp"

namespace crosstown::tools {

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

namespace {

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool changes_its_target(const OutputFile& file) {
  if (file.draft().empty() || !is_file(file.target())) return false;
  if (fs::file_size(file.draft()) != fs::file_size(file.target())) return true;
  std::ifstream now(file.draft(), std::ios::binary);
  std::ifstream was(file.target(), std::ios::binary);
  return !std::equal(std::istreambuf_iterator(now), {}, std::istreambuf_iterator(was), {});
}

std::vector<std::string> file_names(std::span<const fs::path> paths) {
  return mapped(paths, [](const fs::path& path) { return path.filename().string(); });
}

/// A page that is opened from disk may not read the files beside it, so it has to be told.
void mark_if_page(const fs::path& path, std::span<const fs::path> replaced, const Warn& warn) {
  if (path.extension() != ".html") return;
  try {
    std::string page = Assets().read_start(path, fs::file_size(path));
    if (!report::mark_out_of_date(page, file_names(replaced))) return;
    OutputFile file(path);
    file.write(page);
    file.commit();
  } catch (const Error& fault) {
    warn(fault.what());
  }
}

}  // namespace

void commit_among(std::span<OutputFile* const> files, std::span<const fs::path> family, const Warn& warn) {
  std::vector<fs::path> left;
  for (const fs::path& name : family) {
    if (is_file(name) && std::ranges::count(files, name, &OutputFile::name) == 0 && !name_as_input(name))
      left.push_back(name);
  }
  std::vector<fs::path> replaced;
  for (const OutputFile* file : files) {
    if (!left.empty() && std::ranges::count(family, file->name()) > 0 && changes_its_target(*file))
      replaced.push_back(file->name());
  }
  OutputFile::commit(files);
  if (replaced.empty()) return;
  for (const fs::path& name : left) mark_if_page(name, replaced, warn);
  warn(printable(fmt::format("left from an earlier run, and may not match the new files: {}",
                             fmt::join(file_names(left), ", "))));
}

report::Link page_link_to(const OutputFile& file) {
  report::Link link{file.name().filename().string()};
  std::ifstream bytes(file.draft(), std::ios::binary);
  if (bytes) link.take_print(bytes, fs::file_size(file.draft()));
  return link;
}

}  // namespace crosstown::tools
