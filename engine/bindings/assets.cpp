#include "bindings/assets.hpp"

#include <mutex>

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
SharedSource built_in_script(const std::string& name) {
  try {
    return source_of(std::string(scenario::built_in_file(name)));
  } catch (const Error&) {
    return nullptr;
  }
}

/// A game is promised that its reader gets one call at a time.
struct GuardedReader {
  PartReader reader;
  std::mutex mutex;
};

class GameFile final : public ByteSource {
 public:
  GameFile(std::shared_ptr<GuardedReader> game, std::string path, std::int64_t size)
      : game_(std::move(game)), path_(std::move(path)), size_(size) {}

  std::int64_t size() const override { return size_; }

  void read(std::int64_t from, std::span<char> bytes) const override {
    const std::scoped_lock lock(game_->mutex);
    if (!game_->reader.read(path_, from, bytes.data(), bytes.size()))
      fail("the game's reader has failed at byte {}", from);
  }

 private:
  std::shared_ptr<GuardedReader> game_;
  std::string path_;
  std::int64_t size_;
};

}  // namespace

Assets::Opener opener_for(const FileReader& read, const PartReader& read_part) {
  if (!read_part.size != !read_part.read) fail("read_part needs both of its calls");
  if (read_part.read) {
    const std::shared_ptr<GuardedReader> game(new GuardedReader{read_part});
    return [game](const std::string& path) -> SharedSource {
      const std::scoped_lock lock(game->mutex);
      const std::int64_t size = game->reader.size(path);
      return size < 0 ? nullptr : std::make_shared<GameFile>(game, path, size);
    };
  }
  if (!read) return {};
  return [read](const std::string& path) {
    std::optional<std::string> bytes = read(path);
    return bytes ? source_of(std::move(*bytes)) : nullptr;
  };
}

Mounted mount_assets(const std::string& name, const std::string& bytes, const Assets::Opener& open) {
  Mounted file{Assets(), name};
  if (open || (!bytes.empty() && !is_a_pack(bytes))) {
    file = {file.assets.mounted("", open ? open : built_in_script,
                                open ? Assets::Contents::may_change : Assets::Contents::fixed),
            file.path.lexically_normal().relative_path()};
  }
  if (bytes.empty()) return file;
  if (is_a_pack(bytes))
    return mount_pack(file.assets, file.path.replace_extension(pack_extension), source_of(bytes));
  // A bare name would be taken for a built-in's.
  if (!file.path.has_extension()) file.path += ".yaml";
  return {file.assets.with_file(file.path, bytes), file.path};
}

Mounted mount_edit(const Assets& assets, const fs::path& path, const std::string& text) {
  return is_built_in(path.string()) ? mount_assets(path.string(), text, {})
                                    : Mounted{assets.with_file(path, text), path};
}

}  // namespace crosstown::bindings
