#include "support/folder.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/error.hpp"

namespace crosstown {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("cannot read {}", path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Folder::Folder() {
  std::string pattern = fs::temp_directory_path() / "crosstown-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) fail("cannot make a folder: {}", system_reason());
  root_ = pattern;
  fs::create_directory(root_ / "work");
  fs::create_symlink(CROSSTOWN_PROGRAM, root_ / "crosstown");
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& text) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << text;
  return path(name);
}

std::vector<std::string> Folder::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path(""))) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

Folder::Run Folder::run(const std::string& script) const {
  write("../script", script);
  const int status = std::system(
      fmt::format("cd '{0}/work' && PATH='{0}':$PATH bash ../script </dev/null >../output 2>../errors",
                  root_.string())
          .c_str());
  return {WEXITSTATUS(status), read("../output"), read("../errors")};
}

}  // namespace crosstown
