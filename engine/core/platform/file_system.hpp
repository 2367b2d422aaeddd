// The file calls that differ between Windows and other systems. One that fails leaves its reason in `errno`.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace crosstown::platform {

/// The same for every name and link of one file: its volume, and its number there.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

/// Empty for a pipe or device, in which nothing can be lost. "/dev/stdin" and "/dev/stdout" work everywhere.
std::optional<FileIdentity> identity_of(const std::filesystem::path& path);
bool has_other_hard_links(const std::filesystem::path& path);
bool may_write(const std::filesystem::path& path);
bool means_no_room(int fault);

/// Binary, and it does not stop others from renaming or removing the file.
std::ifstream open_input(const std::filesystem::path& path);
/// For a C library. Negative on failure.
int open_descriptor(const std::filesystem::path& path);

enum class Opening { only_if_new, from_the_start, at_the_end };
/// Binary. Null on failure.
std::FILE* open_output(const std::filesystem::path& path, Opening opening);
/// A stream of its own, which may be closed.
std::FILE* open_standard_output();

/// It goes when it is closed, however the run ends.
std::FILE* open_temporary();
/// A name by which `open_input` reads a temporary file anew.
std::string path_of_temporary(std::FILE* file);

/// In one step, so that `to` is always one file or the other.
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// Keeps the file's identity. The room is claimed first, so that a full disk leaves the earlier text whole.
bool overwrite_file(const std::filesystem::path& path, std::string_view bytes);
bool remove_file(const std::filesystem::path& path);

}  // namespace crosstown::platform
