#include "pipeline/golden_folder.hpp"

#include <deque>

#include "analysis/golden_text.hpp"
#include "core/files.hpp"
#include "pipeline/audio_reader.hpp"

namespace crosstown::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_golden = std::size_t{1} << 30;

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code fault;
  std::vector<fs::path> entries{fs::directory_iterator(folder, fault), {}};
  if (fault) fail("cannot read the folder {}: {}", in_quotes(folder.string()), fault.message());
  std::ranges::sort(entries);
  return entries;
}

}  // namespace

fs::path GoldenFolder::file_for(analysis::Aspect aspect) const {
  return path_ / fmt::format("{}.txt", name_of(aspect));
}

std::vector<std::string> GoldenFolder::missing(bool wants_clip) const {
  std::vector<std::string> names;
  for (const analysis::Aspect aspect : analysis::all_aspects) {
    if (!fs::exists(file_for(aspect))) names.push_back(file_for(aspect).filename());
  }
  if (wants_clip && !fs::exists(clip_file())) names.push_back(clip_file().filename());
  return names;
}

std::vector<fs::path> GoldenFolder::strays(bool wants_clip) const {
  const bool has_case = fs::exists(case_file());
  std::vector<fs::path> files = entries_of(path_);
  std::erase_if(files, [&](const fs::path& file) {
    if (file == clip_file()) return wants_clip;
    const bool is_wanted =
        has_case && std::ranges::any_of(analysis::all_aspects,
                                        [&](analysis::Aspect aspect) { return file == file_for(aspect); });
    return is_wanted || !fs::is_regular_file(file) ||
           read_start_of(file, analysis::golden_mark.size()) != analysis::golden_mark;
  });
  return files;
}

analysis::Account GoldenFolder::read_account() const {
  analysis::Account account;
  for (const analysis::Aspect aspect : analysis::all_aspects) {
    const fs::path file = file_for(aspect);
    if (fs::exists(file))
      account.aspects[aspect] = analysis::parse_golden(read_start_of(file, largest_golden), file.string());
  }
  return account;
}

std::vector<float> GoldenFolder::read_clip() const {
  if (!fs::exists(clip_file())) return {};
  const std::vector<double> samples = AudioReader(clip_file()).read(SampleRate{}.frames(one_minute));
  return {samples.begin(), samples.end()};
}

// FLAC's bytes depend on the machine, so a clip whose samples are the same is left alone.
void GoldenFolder::write(const CaseRun& run) const {
  std::deque<OutputFile> texts;
  std::vector<OutputFile*> files;
  for (const analysis::Aspect aspect : analysis::all_aspects) {
    const std::string text = golden_text(aspect, run.account.aspects[aspect]);
    if (fs::exists(file_for(aspect)) && read_start_of(file_for(aspect), largest_golden) == text) continue;
    files.push_back(&texts.emplace_back(file_for(aspect)));
    files.back()->write(text);
  }
  std::optional<AudioFile> clip;
  const auto is_kept = [&] {
    try {
      return read_clip() == run.clip;
    } catch (const Error&) {
      return false;
    }
  };
  if (!run.clip.empty() && !is_kept()) {
    clip.emplace(clip_file(), AudioShape{.format = SampleFormat::pcm16, .is_dithered = false});
    clip->write(run.clip);
    files.push_back(clip->finish());
  }
  OutputFile::commit(files);
  if (run.clip.empty()) fs::remove(clip_file());
}

std::vector<GoldenFolder> golden_folders(const fs::path& root) {
  if (fs::exists(root / "case.yaml")) return {GoldenFolder(fs::canonical(root))};
  std::vector<GoldenFolder> folders;
  for (const fs::path& entry : entries_of(root)) {
    const GoldenFolder folder(entry);
    if (fs::is_directory(entry) && (fs::exists(folder.case_file()) || !folder.strays(false).empty()))
      folders.push_back(folder);
  }
  return folders;
}

}  // namespace crosstown::pipeline
