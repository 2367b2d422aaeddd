#include "core/pack.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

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

void append_text(std::string& bytes, const std::string& text) {
  append_number(bytes, std::ssize(text));
  bytes += text;
}

std::string take_text(ByteReader& reader) {
  return std::string(reader.take(static_cast<std::size_t>(reader.little_endian(pack_number_bytes))));
}

[[noreturn]] void refuse_damaged_pack() { fail("the pack is damaged or cut short"); }

void require_pack_size(std::int64_t bytes) {
  if (std::cmp_greater(bytes, limits::whole_file_bytes)) fail("the pack is past the limit of 2 GiB");
}

constexpr std::int64_t pack_header_bytes = pack_mark.size() + pack_number_bytes;

/// The blocks that follow the header, each without the checksum that ends it. A block is checked as it is
/// read, so a long recording need not be read through before it plays.
class CheckedBlocks final : public ByteSource {
 public:
  explicit CheckedBlocks(SharedSource file) : file_(std::move(file)) {}

  static std::string checksum_of(std::string_view block, std::int64_t index) {
    std::string bytes;
    append_number(bytes, static_cast<std::int64_t>(checksum(block, index) >> 32));
    return bytes;
  }

  std::int64_t size() const override {
    const std::int64_t bytes = file_->size() - pack_header_bytes;
    return std::max<std::int64_t>(0, bytes - (bytes + stride - 1) / stride * pack_number_bytes);
  }

  void read(std::int64_t from, std::span<char> bytes) const override {
    for (std::int64_t index = from / block_bytes; !bytes.empty(); from = ++index * block_bytes) {
      const std::string stored = file_->bytes_at(pack_header_bytes + index * stride, stride);
      const std::string_view block(stored.data(), stored.size() - pack_number_bytes);
      if (!stored.ends_with(checksum_of(block, index))) refuse_damaged_pack();
      bytes = bytes.subspan(block.copy(bytes.data(), bytes.size(), from % block_bytes));
    }
  }

 private:
  static constexpr std::int64_t stride = block_bytes + pack_number_bytes;

  SharedSource file_;
};

struct PackIndex {
  std::string scenario;
  std::map<std::string, SharedSource> files;
};

// It has the scenario's name, and each file's name and size. The files follow it in that order.
PackIndex index_of_pack(const SharedSource& file) {
  const SharedSource body = std::make_shared<CheckedBlocks>(file);
  if (body->size() < pack_number_bytes) refuse_damaged_pack();
  const std::string opening = body->bytes_at(0, pack_number_bytes);
  const std::int64_t list_bytes = ByteReader(opening).little_endian(pack_number_bytes);
  std::int64_t next = pack_number_bytes + list_bytes;
  if (next > body->size()) refuse_damaged_pack();
  const std::string list = body->bytes_at(pack_number_bytes, list_bytes);
  ByteReader reader(list);
  PackIndex index{take_text(reader)};
  while (!reader.rest().empty()) {
    SharedSource& entry = index.files[take_text(reader)];
    const std::int64_t size = reader.little_endian(pack_number_bytes);
    entry = part_of(body, std::exchange(next, next + size), size);
  }
  if (next != body->size()) refuse_damaged_pack();
  return index;
}

// Version 1 has each file after its name, and one checksum of the whole at its end.
PackIndex index_of_first_version(const ByteSource& file) {
  const std::string bytes = file.bytes_at(0, file.size());
  const std::string_view body(bytes.data(), bytes.size() - pack_number_bytes);
  if (static_cast<std::int64_t>(stored_checksum(body, 1) >> 32) !=
      ByteReader(std::string_view(bytes).substr(body.size())).little_endian(pack_number_bytes))
    refuse_damaged_pack();
  ByteReader reader(body);
  reader.take(pack_header_bytes);
  PackIndex index{take_text(reader)};
  while (!reader.rest().empty()) {
    SharedSource& entry = index.files[take_text(reader)];
    entry = source_of(take_text(reader));
  }
  return index;
}

PackIndex unpacked(const SharedSource& file) {
  require_pack_size(file->size());
  const std::string header = file->bytes_at(0, pack_header_bytes);
  if (!is_a_pack(header)) fail("this is not a file from crosstown pack");
  if (std::ssize(header) < pack_header_bytes) refuse_damaged_pack();
  const std::int64_t version =
      ByteReader(std::string_view(header).substr(pack_mark.size())).little_endian(pack_number_bytes);
  if (version > pack_version)
    fail("the pack has version {}, and this Crosstown reads up to {}", version, pack_version);
  return version == pack_version ? index_of_pack(file) : index_of_first_version(*file);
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
  std::string list;
  append_text(list, pack.scenario);
  for (const auto& file : pack.files) {
    append_text(list, file.first);
    append_number(list, std::ssize(file.second));
  }
  std::string bytes(pack_mark);
  append_number(bytes, pack_version);
  std::string block;
  std::int64_t blocks = 0;
  const auto end_block = [&] {
    bytes += block + CheckedBlocks::checksum_of(block, blocks++);
    block.clear();
  };
  const auto append = [&](std::string_view rest) {
    while (!rest.empty()) {
      if (std::ssize(block) == ByteSource::block_bytes) end_block();
      const std::string_view part = rest.substr(0, ByteSource::block_bytes - block.size());
      block += part;
      rest.remove_prefix(part.size());
    }
  };
  append_number(block, std::ssize(list));
  append(list);
  for (const auto& file : pack.files) append(file.second);
  end_block();
  require_pack_size(std::ssize(bytes));
  return bytes;
}

bool is_a_pack(std::string_view bytes) { return bytes.starts_with(pack_mark); }

// An SFZ file may name a sample in another case than the disk had.
Mounted mount_pack(const Assets& assets, const std::filesystem::path& root, const SharedSource& file) {
  const auto pack = std::make_shared<const PackIndex>(unpacked(file));
  const auto read = [pack](const std::string& path) -> SharedSource {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    const auto is_alike = [&](const auto& entry) {
      return std::ranges::equal(entry.first, path, {}, lower, lower);
    };
    const auto found =
        pack->files.contains(path) ? pack->files.find(path) : std::ranges::find_if(pack->files, is_alike);
    return found != pack->files.end() ? found->second : nullptr;
  };
  return {assets.mounted(root, read), root / pack->scenario};
}

}  // namespace crosstown
