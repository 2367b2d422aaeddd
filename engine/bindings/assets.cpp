#include "bindings/assets.hpp"

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/names.hpp"
#include "scenario/built_in.hpp"

namespace crosstown::bindings {

namespace {

namespace fs = std::filesystem;

bool is_built_in(const std::string& name) {
  return find_name(name, names_in(scenario::built_ins())).has_value();
}

/// Text that began as a built-in's may still name that one's script or log.
std::optional<std::string> built_in_script(const std::string& name) {
  try {
    return std::string(scenario::built_in_file(name));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Mounted mount_assets(const std::string& name, const std::string& bytes, const Archive::Reader& read) {
  if (is_a_pack(bytes)) return mount_pack("pack", bytes);
  if (bytes.empty() && (!read || is_built_in(name))) return {nullptr, name};
  const std::string own = fs::path(name).lexically_normal().relative_path().generic_string();
  const auto archive = Archive::mount(
      "files",
      [=](const std::string& path) -> std::optional<std::string> {
        if (path == own && !bytes.empty()) return bytes;
        if (read) return read(path);
        return built_in_script(path);
      },
      read ? Archive::Contents::may_change : Archive::Contents::fixed);
  return {archive, archive->root() / own};
}

Mounted mount_edit(const fs::path& path, std::string text) {
  const std::string own = path.stem().string() + (path.extension() == ".json" ? ".json" : ".yaml");
  const fs::path folder = path.parent_path();
  const bool was_built_in = is_built_in(path.string());
  const auto archive = Archive::mount(
      "edit",
      [=, text = std::move(text)](const std::string& name) -> std::optional<std::string> {
        if (name == own) return text;
        if (was_built_in) return built_in_script(name);
        if (!size_of_asset(folder / name)) return std::nullopt;
        return read_whole(folder / name);
      },
      Archive::Contents::fixed);
  return {archive, archive->root() / own};
}

}  // namespace crosstown::bindings
