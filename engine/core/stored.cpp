// A value begins with one number, whose low three bits give its kind. The rest is the value itself, a list's
// length, or which text it is. A text is spelt out only the first time, and a record's names are one text.
#include "core/stored.hpp"

#include <algorithm>
#include <map>

#include "core/bytes.hpp"

namespace crosstown {

namespace {

using StoredKind = Stored::Kind;

constexpr int kind_bits = 3;
/// For a whole number that leaves no room for the kind.
constexpr auto wide_whole = static_cast<StoredKind>(7);

class TreeWriter {
 public:
  void write(const Stored& value) {
    switch (value.kind) {
      case StoredKind::none: return begin(StoredKind::none, 0);
      case StoredKind::whole:
        if (zigzag(value.bits) >> (64 - kind_bits) == 0) return begin(StoredKind::whole, zigzag(value.bits));
        return write_bits(wide_whole, value.bits);
      case StoredKind::number: return write_bits(StoredKind::number, value.bits);
      case StoredKind::text: return write_text(StoredKind::text, value.text);
      case StoredKind::list: begin(StoredKind::list, value.items.size()); break;
      case StoredKind::record: write_text(StoredKind::record, names_of(value));
    }
    for (const Stored& item : value.items) write(item);
  }

  std::string bytes;

 private:
  static std::string names_of(const Stored& record) {
    std::string names;
    for (const Stored& item : record.items) (names += item.name) += '\n';
    return names;
  }

  void begin(StoredKind kind, std::uint64_t rest) {
    put_varint(bytes, rest << kind_bits | static_cast<unsigned>(kind));
  }

  void write_bits(StoredKind kind, std::int64_t bits) {
    begin(kind, 0);
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(bits >> shift);
  }

  void write_text(StoredKind kind, const std::string& text) {
    const auto [known, is_new] = texts_.try_emplace(text, texts_.size());
    begin(kind, known->second);
    if (is_new) put_varint(bytes, text.size());
    if (is_new) bytes += text;
  }

  std::map<std::string, std::size_t> texts_;
};

class TreeReader {
 public:
  explicit TreeReader(std::string_view bytes) : bytes_(bytes) {}

  void read(Stored& value, int depth) {
    constexpr int deepest = 200;
    if (depth > deepest) fail("it has over {} levels", deepest);
    spend(sizeof(Stored));
    const std::uint64_t head = bytes_.varint();
    const std::uint64_t rest = head >> kind_bits;
    const auto kind = static_cast<StoredKind>(head % (1U << kind_bits));
    value.kind = kind == wide_whole ? StoredKind::whole : kind;
    if (kind == StoredKind::whole) value.bits = unzigzag(rest);
    if (kind == StoredKind::number || kind == wide_whole) value.bits = bytes_.little_endian(8);
    if (kind == StoredKind::text) value.text = text(rest);
    for (std::uint64_t left = kind == StoredKind::list ? rest : 0; left > 0; --left)
      read(value.items.emplace_back(), depth + 1);
    for (std::string_view names = kind == StoredKind::record ? text(rest) : ""; !names.empty();) {
      Stored& item = value.items.emplace_back();
      item.name = names.substr(0, names.find('\n'));
      names.remove_prefix(std::min(names.size(), item.name.size() + 1));
      read(item, depth + 1);
    }
  }

 private:
  // A text can be named any number of times, so a few bytes could otherwise fill the memory.
  void spend(std::size_t bytes) {
    constexpr std::int64_t most_bytes = 1 << 29;
    if ((spent_ += static_cast<std::int64_t>(bytes)) > most_bytes)
      fail("it is past the limit of 512 MiB when unpacked");
  }

  std::string_view text(std::uint64_t index) {
    if (index > texts_.size()) fail("it names a text that it does not have");
    if (index == texts_.size()) texts_.push_back(bytes_.take(static_cast<std::size_t>(bytes_.varint())));
    spend(texts_[index].size());
    return texts_[index];
  }

  ByteReader bytes_;
  std::vector<std::string_view> texts_;
  std::int64_t spent_ = 0;
};

}  // namespace

Stored* Stored::find(std::string_view wanted) {
  const auto found = std::ranges::find(items, wanted, &Stored::name);
  return found != items.end() ? &*found : nullptr;
}

std::string bytes_of(const Stored& tree) {
  TreeWriter writer;
  writer.write(tree);
  return std::move(writer.bytes);
}

Stored stored_in(std::string_view bytes) {
  Stored tree;
  TreeReader(bytes).read(tree, 0);
  return tree;
}

}  // namespace crosstown
