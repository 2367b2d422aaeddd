#include "core/pack.hpp"

#include <algorithm>
#include <cctype>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace crosstown {

namespace {

constexpr std::string_view pack_mark = "crosstown-pack\n";
constexpr int pack_version = 2;
constexpr int pack_number_bytes = 4;

void append_number(std::string& bytes, std::int64_t number) {
  for (int index = 0; index < pack_number_bytes; ++index) bytes += static_cast<char>(number >> 8 * index);
}

Pack unpacked(std::string_view bytes) {
  if (!is_a_pack(bytes)) fail("this is not a file from crosstown pack");
  const std::string_view body = bytes.substr(0, bytes.size() - pack_number_bytes);
  ByteReader reader(body.substr(std::min(body.size(), pack_mark.size())));
  const std::int64_t version =
      reader.rest().size() < pack_number_bytes ? 0 : reader.little_endian(pack_number_bytes);
  if (static_cast<std::int64_t>(stored_checksum(body, version) >> 32) !=
      ByteReader(bytes.substr(body.size())).little_endian(pack_number_bytes))
    fail("the pack is damaged or cut short");
  if (version > pack_version)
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
  append_number(bytes, static_cast<std::int64_t>(checksum(bytes) >> 32));
  if (bytes.size() > limits::whole_file_bytes) fail("the pack is past the limit of 2 GiB");
  return bytes;
}

bool is_a_pack(std::string_view bytes) { return bytes.starts_with(pack_mark); }

// An SFZ file may name a sample in another case than the disk had.
Mounted mount_pack(const Assets& assets, const std::filesystem::path& root, std::string_view bytes) {
  const auto pack = std::make_shared<const Pack>(unpacked(bytes));
  const auto read = [pack](const std::string& path) -> std::optional<std::string> {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    const auto is_alike = [&](const auto& file) {
      return std::ranges::equal(file.first, path, {}, lower, lower);
    };
    const auto found =
        pack->files.contains(path) ? pack->files.find(path) : std::ranges::find_if(pack->files, is_alike);
    return found != pack->files.end() ? std::optional(found->second) : std::nullopt;
  };
  return {assets.mounted(root, read), root / pack->scenario};
}

}  // namespace crosstown
