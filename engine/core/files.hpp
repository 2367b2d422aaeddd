// Opens the files that a run reads, and remembers them, so that no output can take their place.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace crosstown {

/// Why a file is read. Only the program's own earlier output, such as a golden, is read to be replaced.
enum class Reading { as_input, to_replace };

/// Throws an Error with the reason.
std::ifstream open_to_read(const std::filesystem::path& path, Reading why = Reading::as_input);
/// The same for a file that may lie in an archive, as any that a scenario names may.
std::unique_ptr<std::istream> open_asset(const std::filesystem::path& path, Reading why = Reading::as_input);
/// Empty if there is no such file, on the disk or in an archive.
std::optional<std::uintmax_t> size_of_asset(const std::filesystem::path& path);

/// Up to `most` bytes. One more than a limit is enough to refuse the file.
std::string read_start_of(const std::filesystem::path& path, std::size_t most,
                          Reading why = Reading::as_input);
/// Refuses a file that is past `limits::whole_file_bytes`.
std::string read_whole(const std::filesystem::path& path, Reading why = Reading::as_input);

/// For an input that is named now and opened later, or by other means. Any thread may call it.
void remember_input(const std::filesystem::path& path);
/// The name under which this file was read as an input, whatever name or link leads to it now.
std::optional<std::filesystem::path> name_as_input(const std::filesystem::path& path);

/// What tells one version of a file from the next, however it was saved. All zero if it is missing, or
/// lies unchanged in an archive.
struct FileStamp {
  std::uintmax_t identity = 0;
  std::uintmax_t size = 0;
  std::filesystem::file_time_type written;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
FileStamp stamp_of(const std::filesystem::path& path);

using StampedFiles = std::map<std::filesystem::path, FileStamp>;

/// Whether any of them is no longer as it was. An archive's reader is asked for each again.
bool has_changed(const StampedFiles& files);

/// Runs `work`, and adds to `files` each input that it asks for on this thread, even one that is missing.
void note_inputs(StampedFiles& files, const std::function<void()>& work);

}  // namespace crosstown
