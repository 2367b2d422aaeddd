#include "goldens/golden_folder.hpp"

#include <deque>
#include <sstream>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/release.hpp"
#include "events/line_reader.hpp"
#include "files/inputs.hpp"
#include "instruments/audio_reader.hpp"

namespace crosstown::tools {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t golden_columns = 130;
constexpr std::size_t largest_golden = std::size_t{1} << 30;

void check_version(std::string_view line) {
  const std::size_t mark = line.find(golden_mark);
  if (mark == std::string_view::npos) fail("this is not a golden; run crosstown accept");
  line.remove_prefix(mark + golden_mark.size());
  const int version = parse_whole(line.substr(0, line.find(':')), 1, 1'000'000);
  if (version > golden_version)
    fail("the golden has version {}, and this Crosstown reads up to {}", version, golden_version);
}

void parse_row(std::string_view line, Rows& rows) {
  const std::size_t colon = line.find(": ");
  const std::size_t space = line.find(' ', 4);
  if (!(line.starts_with("bar ") || line.starts_with("day ")) || colon == std::string_view::npos ||
      space > colon)
    fail("expected a row such as \"bar 3 bass: C2\", not {}", in_quotes(line));
  std::vector<Item>& row = rows[{parse_whole(line.substr(4, space - 4), 0, 100'000'000),
                                 std::string(line.substr(space + 1, colon - space - 1))}];
  std::istringstream items{std::string(line.substr(colon + 1))};
  for (std::string item; std::getline(items, item, ',');) row.push_back({std::string(trimmed(item))});
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code fault;
  std::vector<fs::path> entries{fs::directory_iterator(folder, fault), {}};
  if (fault) fail("cannot read the folder {}: {}", in_quotes(folder.string()), fault.message());
  std::ranges::sort(entries);
  return entries;
}

/// A clip has it in a tag, and a merge conflict may have pushed it down a line.
bool has_golden_mark(const fs::path& file) {
  return fs::is_regular_file(file) && Assets().read_start(file, 256).find(golden_mark) != std::string::npos;
}

std::string set_aside(const fs::path& file) {
  fs::path kept = file;
  for (int number = 1; fs::exists(fs::symlink_status(kept)); ++number)
    kept.replace_filename(
        fmt::format("{}.kept-{}{}", file.stem().string(), number, file.extension().string()));
  fs::copy_file(file, kept);
  return fmt::format("{} lacked the mark of a golden, so it is kept as {}", file.filename().string(),
                     kept.filename().string());
}

}  // namespace

// A long row goes on under the same label, so that any line of a diff says where it is.
std::string golden_text(Aspect aspect, const Rows& rows) {
  std::string text = fmt::format("{}{}: {}", golden_mark, golden_version, name_of(aspect));
  for (const auto& [key, items] : rows) {
    std::size_t line_start = std::string::npos;
    for (const Item& item : items) {
      const bool fits =
          line_start != std::string::npos && text.size() - line_start + item.value.size() < golden_columns;
      if (!fits) line_start = text.size();
      text +=
          fits ? ", "
               : fmt::format("\n{} {} {}: ", aspect == Aspect::traffic ? "day" : "bar", key.slot, key.voice);
      text += item.value;
    }
  }
  return text + "\n";
}

Rows parse_golden(const std::string& text, const std::string& name) {
  std::istringstream input(text);
  events::LineReader lines(input, name);
  const std::string_view first = lines.next().value_or("");
  at_place(lines.place(), [&] { check_version(first); });
  Rows rows;
  while (const auto line = lines.next()) at_place(lines.place(), [&] { parse_row(trimmed(*line), rows); });
  return rows;
}

fs::path GoldenFolder::file_for(Aspect aspect) const {
  return path_ / fmt::format("{}.txt", name_of(aspect));
}

std::vector<std::string> GoldenFolder::missing(bool wants_clip) const {
  std::vector<std::string> names;
  for (const Aspect aspect : all_aspects) {
    if (!fs::exists(file_for(aspect))) names.push_back(file_for(aspect).filename().string());
  }
  if (wants_clip && !fs::exists(clip_file())) names.push_back(clip_file().filename().string());
  return names;
}

std::vector<fs::path> GoldenFolder::strays(bool wants_clip) const {
  const bool has_case = fs::exists(case_file());
  std::vector<fs::path> files = entries_of(path_);
  std::erase_if(files, [&](const fs::path& file) {
    if (file == clip_file()) return wants_clip || !has_golden_mark(file);
    const bool is_wanted =
        has_case && (file == release_file() || std::ranges::any_of(all_aspects, [&](Aspect aspect) {
                       return file == file_for(aspect);
                     }));
    return is_wanted || !fs::is_regular_file(file) ||
           assets_.read_start(file, golden_mark.size()) != golden_mark;
  });
  return files;
}

Account GoldenFolder::read_account() const {
  Account account;
  for (const Aspect aspect : all_aspects) {
    const fs::path file = file_for(aspect);
    if (fs::exists(file))
      account.aspects[aspect] = parse_golden(assets_.read_start(file, largest_golden), file.string());
  }
  return account;
}

std::optional<std::string> GoldenFolder::read_release() const {
  if (!has_golden_mark(release_file())) return std::nullopt;
  std::istringstream input(assets_.read_start(release_file(), 1024));
  events::LineReader lines(input, release_file().string());
  const std::string first(lines.next().value_or(""));
  at_place(lines.place(), [&] { check_version(first); });
  const std::string release(trimmed(lines.next().value_or("")));
  if (release.empty() || release.find_first_not_of("0123456789.") != std::string::npos)
    fail_at(lines.place(), "expected a release such as {}, not {}", this_release(), in_quotes(release));
  return release;
}

std::vector<float> GoldenFolder::read_clip() const {
  if (!fs::exists(clip_file())) return {};
  const std::vector<double> samples =
      instruments::AudioReader(assets_, clip_file()).read(SampleRate{}.frames(one_minute));
  return {samples.begin(), samples.end()};
}

// FLAC's bytes depend on the machine, so a clip whose samples are the same is left alone.
std::vector<std::string> GoldenFolder::write(const CaseRun& run) const {
  std::deque<OutputFile> texts;
  std::vector<OutputFile*> files;
  const auto renew = [&](const fs::path& file, const std::string& text) {
    if (fs::exists(file) && assets_.read_start(file, largest_golden) == text) return;
    files.push_back(&texts.emplace_back(file));
    files.back()->write(text);
  };
  for (const Aspect aspect : all_aspects)
    renew(file_for(aspect), golden_text(aspect, run.account.aspects[aspect]));
  renew(release_file(), fmt::format("{}{}: release\n{}\n", golden_mark, golden_version, this_release()));
  std::optional<AudioFile> clip;
  const auto is_kept = [&] {
    try {
      return read_clip() == run.clip;
    } catch (const Error&) {
      return false;
    }
  };
  if (!run.clip.empty() && !is_kept()) {
    clip.emplace(clip_file(), AudioShape{.format = SampleFormat::pcm16,
                                         .is_dithered = false,
                                         .comment = fmt::format("{}{}", golden_mark, golden_version)});
    clip->write(run.clip);
    files.push_back(clip->finish());
  }
  std::vector<std::string> remarks;
  for (const OutputFile* file : files) {
    if (fs::exists(file->name()) && !has_golden_mark(file->name()))
      remarks.push_back(set_aside(file->name()));
  }
  OutputFile::commit(files);
  if (run.clip.empty() && has_golden_mark(clip_file()) && !name_as_input(clip_file()))
    fs::remove(clip_file());
  return remarks;
}

std::vector<GoldenFolder> golden_folders(const fs::path& root, const Assets& assets) {
  if (fs::exists(root / "case.yaml")) return {GoldenFolder(fs::canonical(root), assets)};
  std::vector<GoldenFolder> folders;
  for (const fs::path& entry : entries_of(root)) {
    const GoldenFolder folder(entry, assets);
    if (fs::is_directory(entry) && (fs::exists(folder.case_file()) || !folder.strays(false).empty()))
      folders.push_back(folder);
  }
  return folders;
}

}  // namespace crosstown::tools
