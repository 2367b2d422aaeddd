#include "core/archive.hpp"

#include <algorithm>
#include <cctype>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/random.hpp"

namespace crosstown {

namespace {

struct Mounts {
  std::mutex mutex;
  std::map<std::string, std::weak_ptr<Archive>> by_root;
  std::int64_t count = 0;
};

Mounts& mounts() {
  static Mounts all;
  return all;
}

constexpr std::string_view pack_mark = "crosstown-pack\n";
constexpr int pack_version = 1;
constexpr int pack_number_bytes = 4;

std::int64_t pack_checksum(std::string_view bytes) {
  return static_cast<std::int64_t>(Rng(0, bytes).next() >> 32);
}

void append_number(std::string& bytes, std::int64_t number) {
  for (int index = 0; index < pack_number_bytes; ++index) bytes += static_cast<char>(number >> 8 * index);
}

Pack unpacked(std::string_view bytes) {
  if (!is_a_pack(bytes)) fail("this is not a file from crosstown pack");
  const std::string_view body = bytes.substr(0, bytes.size() - pack_number_bytes);
  if (pack_checksum(body) != ByteReader(bytes.substr(body.size())).little_endian(pack_number_bytes))
    fail("the pack is damaged or cut short");
  ByteReader reader(body);
  reader.take(pack_mark.size());
  if (const std::int64_t version = reader.little_endian(pack_number_bytes); version > pack_version)
    fail("the pack has version {}, and this Crosstown reads up to {}", version, pack_version);
  const auto text = [&] {
    return std::string(reader.take(static_cast<std::size_t>(reader.little_endian(pack_number_bytes))));
  };
  Pack pack{text()};
  while (!reader.rest().empty()) {
    std::string name = text();
    pack.files[std::move(name)] = text();
  }
  return pack;
}

}  // namespace

std::shared_ptr<Archive> Archive::mount(std::string_view label, Reader reader, Contents contents) {
  const std::scoped_lock lock(mounts().mutex);
  std::erase_if(mounts().by_root, [](const auto& entry) { return entry.second.expired(); });
  const std::string root = fmt::format("<{} {}>", label, ++mounts().count);
  auto archive = std::make_shared<Archive>(root, std::move(reader), contents);
  mounts().by_root[root] = archive;
  return archive;
}

std::shared_ptr<Archive> Archive::holding(const std::filesystem::path& path) {
  const std::scoped_lock lock(mounts().mutex);
  const auto found = path.empty() ? mounts().by_root.end() : mounts().by_root.find(path.begin()->string());
  return found != mounts().by_root.end() ? found->second.lock() : nullptr;
}

std::string Archive::name_of(const std::filesystem::path& path) const {
  const std::string whole = path.generic_string();
  return std::filesystem::path(whole.substr(std::min(whole.size(), root_.size() + 1)))
      .lexically_normal()
      .generic_string();
}

Archive::Bytes Archive::bytes_of(const std::filesystem::path& path) {
  const std::string name = name_of(path);
  const std::scoped_lock lock(mutex_);
  if (const auto found = kept_.find(name); found != kept_.end()) return found->second;
  std::optional<std::string> bytes = reader_(name);
  return bytes ? kept_[name] = std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
}

void Archive::read_again(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  const auto kept = kept_.find(name_of(path));
  if (contents_ == Contents::fixed || kept == kept_.end()) return;
  std::optional<std::string> bytes = reader_(kept->first);
  if (bytes == *kept->second) return;
  ++versions_[kept->first];
  if (!bytes) return void(kept_.erase(kept));
  kept->second = std::make_shared<const std::string>(std::move(*bytes));
}

std::uintmax_t Archive::version_of(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  const auto found = versions_.find(name_of(path));
  return found != versions_.end() ? found->second : 0;
}

std::filesystem::path pack_in(const std::filesystem::path& path) {
  std::filesystem::path start;
  for (const std::filesystem::path& part : path) {
    start /= part;
    std::error_code ignored;
    if (part.extension() == pack_extension && !std::filesystem::is_directory(start, ignored)) return start;
  }
  return {};
}

std::string bytes_of(const Pack& pack) {
  std::string bytes(pack_mark);
  const auto append = [&](const std::string& text) {
    append_number(bytes, std::ssize(text));
    bytes += text;
  };
  append_number(bytes, pack_version);
  append(pack.scenario);
  for (const auto& file : pack.files) {
    append(file.first);
    append(file.second);
  }
  append_number(bytes, pack_checksum(bytes));
  if (bytes.size() > limits::whole_file_bytes) fail("the pack is past the limit of 2 GiB");
  return bytes;
}

bool is_a_pack(std::string_view bytes) { return bytes.starts_with(pack_mark); }

// An SFZ file may name a sample in another case than the disk had.
Mounted mount_pack(std::string_view label, std::string_view bytes) {
  const auto pack = std::make_shared<const Pack>(unpacked(bytes));
  const auto archive = Archive::mount(
      label,
      [pack](const std::string& path) -> std::optional<std::string> {
        const auto lower = [](unsigned char letter) { return std::tolower(letter); };
        auto found = pack->files.find(path);
        if (found == pack->files.end())
          found = std::ranges::find_if(pack->files, [&](const auto& file) {
            return std::ranges::equal(file.first, path, {}, lower, lower);
          });
        return found != pack->files.end() ? std::optional(found->second) : std::nullopt;
      },
      Archive::Contents::fixed);
  return {archive, archive->root() / pack->scenario};
}

}  // namespace crosstown
