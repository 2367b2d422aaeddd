// For readers that take a path.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

/// Each process has its own folder, in which an SFZ file finds nothing but itself.
inline std::filesystem::path on_disk(const std::string& input) {
  const auto folder = std::filesystem::temp_directory_path() / ("crosstown-fuzz-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "input", std::ios::binary) << input;
  return folder / "input";
}
