// A temporary folder in which to run the program as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace crosstown {

std::string read_file(const std::filesystem::path& path);

class Folder {
 public:
  struct Run {
    int status;
    std::string output;
    std::string errors;
  };

  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::string path(const std::string& name) const { return root_ / "work" / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const { return read_file(path(name)); }
  /// Hidden files too, in order.
  std::vector<std::string> files() const;

  /// Runs a bash script here, with `crosstown` on the path.
  Run run(const std::string& script) const;

 private:
  std::filesystem::path root_;
};

}  // namespace crosstown
