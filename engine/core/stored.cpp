// A value begins with one number, whose low three bits give its kind. The rest is the value itself, a list's
// length, or which text it is. A text is spelt out only the first time, and a record's names are one text.
// A bit then comes for each of its values, which is left out if the last record with those names had it too.
#include "core/stored.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/bytes.hpp"

namespace crosstown {

namespace {

using StoredKind = Stored::Kind;

constexpr int kind_bits = 3;
/// For a whole number that leaves no room for the kind.
constexpr auto wide_whole = static_cast<StoredKind>(7);

/// What a later record may repeat of one. A list or a record within it is kept as nothing.
std::vector<Stored> plain_values_of(const Stored& record) {
  std::vector<Stored> values;
  values.reserve(record.items.size());
  for (const Stored& item : record.items) values.push_back(item.kind < StoredKind::list ? item : Stored{});
  return values;
}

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
      case StoredKind::record: return write_record(value);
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

  void write_record(const Stored& record) {
    const std::string names = names_of(record);
    write_text(StoredKind::record, names);
    const std::vector<Stored> last = std::exchange(last_records_[names], {});
    const std::size_t marks = bytes.size();
    bytes.append((record.items.size() + 7) / 8, '\0');
    for (std::size_t index = 0; index < record.items.size(); ++index) {
      const Stored& item = record.items[index];
      const bool repeats =
          index < last.size() && std::tie(item.kind, item.bits, item.text) ==
                                     std::tie(last[index].kind, last[index].bits, last[index].text);
      if (repeats) bytes[marks + index / 8] = static_cast<char>(bytes[marks + index / 8] | 1 << index % 8);
      else write(item);
    }
    last_records_[names] = plain_values_of(record);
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
  std::map<std::string, std::vector<Stored>> last_records_;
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
    if (kind == StoredKind::record) read_record(value, rest, depth);
  }

 private:
  void read_record(Stored& record, std::uint64_t text_index, int depth) {
    std::string_view names = text(text_index);
    if (!names.empty() && !names.ends_with('\n')) fail("the names of a record are cut off");
    const std::string_view marks =
        bytes_.take(static_cast<std::size_t>(std::ranges::count(names, '\n') + 7) / 8);
    const std::vector<Stored> last = std::exchange(last_records_[text_index], {});
    for (std::size_t index = 0; !names.empty(); ++index) {
      const bool repeats = (marks[index / 8] >> index % 8 & 1) != 0;
      if (repeats && index >= last.size()) fail("it repeats a value that it has not had");
      Stored& item = record.items.emplace_back(repeats ? last[index] : Stored{});
      item.name = names.substr(0, names.find('\n'));
      names.remove_prefix(item.name.size() + 1);
      if (repeats) spend(sizeof(Stored) + item.text.size());
      else read(item, depth + 1);
    }
    last_records_[text_index] = plain_values_of(record);
  }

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
  std::map<std::uint64_t, std::vector<Stored>> last_records_;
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
