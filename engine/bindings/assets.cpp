#include "bindings/assets.hpp"

#include "core/error.hpp"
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

Mounted mount_assets(const std::string& name, const std::string& bytes, const Assets::Reader& read) {
  Mounted file{Assets(), name};
  if (read || (!bytes.empty() && !is_a_pack(bytes))) {
    file = {file.assets.mounted("", read ? read : built_in_script,
                                read ? Assets::Contents::may_change : Assets::Contents::fixed),
            file.path.lexically_normal().relative_path()};
  }
  if (bytes.empty()) return file;
  if (is_a_pack(bytes)) return mount_pack(file.assets, file.path.replace_extension(pack_extension), bytes);
  // A bare name would be taken for a built-in's.
  if (!file.path.has_extension()) file.path += ".yaml";
  return {file.assets.with_file(file.path, bytes), file.path};
}

Mounted mount_edit(const Assets& assets, const fs::path& path, const std::string& text) {
  return is_built_in(path.string()) ? mount_assets(path.string(), text, {})
                                    : Mounted{assets.with_file(path, text), path};
}

}  // namespace crosstown::bindings
