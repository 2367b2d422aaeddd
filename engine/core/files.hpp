// Opens the files that a run reads, and remembers them, so that no output can take their place.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace crosstown {

/// Why a file is read. Only the program's own earlier output, such as a golden, is read to be replaced.
enum class Reading { as_input, to_replace };

/// Throws an Error with the reason.
std::ifstream open_to_read(const std::filesystem::path& path, Reading why = Reading::as_input);
/// Up to `most` bytes. One more than a limit is enough to refuse the file.
std::string read_start_of(const std::filesystem::path& path, std::size_t most,
                          Reading why = Reading::as_input);

/// For an input that is named now and opened later, or by other means. Any thread may call it.
void remember_input(const std::filesystem::path& path);
/// The name under which this file was read as an input, whatever name or link leads to it now.
std::optional<std::filesystem::path> name_as_input(const std::filesystem::path& path);

}  // namespace crosstown
