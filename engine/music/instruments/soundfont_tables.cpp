#include "instruments/soundfont_tables.hpp"

#include "core/bytes.hpp"

namespace crosstown::instruments {

namespace {

/// The indices are of 16 bits, so real lists are a few megabytes at most.
constexpr std::int64_t most_table_bytes = std::int64_t{64} << 20;

std::string table_bytes(std::istream& file, std::int64_t offset, std::int64_t count) {
  std::string bytes(count, '\0');
  if (!file.seekg(offset).read(bytes.data(), count)) fail("byte {}: the file is cut off", offset);
  return bytes;
}

/// Calls `take` with a reader of each record.
void for_each_record(const BankTables& tables, const std::string& chunk, std::size_t size, const auto& take) {
  const auto found = tables.chunks.find(chunk);
  if (found == tables.chunks.end() || found->second.empty() || found->second.size() % size != 0)
    fail("its {} list is missing or damaged", chunk);
  for (ByteReader records(found->second); !records.rest().empty();) take(records.part(size));
}

int word(ByteReader& bytes) { return static_cast<int>(bytes.little_endian(2)); }

void read_headers(BankTables& tables) {
  for_each_record(tables, "phdr", 38, [&](ByteReader record) {
    const std::string_view name = record.take(20);
    tables.presets.push_back({std::string(name.substr(0, name.find('\0'))), word(record), word(record),
                              static_cast<std::size_t>(word(record))});
  });
  for_each_record(tables, "inst", 22, [&](ByteReader record) {
    record.take(20);
    tables.instruments.push_back(word(record));
  });
  for_each_record(tables, "shdr", 46, [&](ByteReader record) {
    record.take(20);
    SampleHeader header{record.little_endian(4),
                        record.little_endian(4),
                        record.little_endian(4),
                        record.little_endian(4),
                        record.little_endian(4),
                        record.byte(),
                        static_cast<std::int8_t>(record.byte())};
    record.take(2);
    header.type = word(record);
    tables.samples.push_back(header);
  });
}

void read_list(std::istream& file, std::int64_t start, std::int64_t end, BankTables& tables) {
  const bool holds_tables = table_bytes(file, start, 4) == "pdta";
  for (std::int64_t at = start + 4, count = 0; at + 8 <= end && count < 1024; ++count) {
    const std::string header = table_bytes(file, at, 8);
    const std::int64_t size = ByteReader(std::string_view(header).substr(4)).little_endian(4);
    if (at + 8 + size > end) fail("byte {}: a chunk runs past the end of its list", at);
    if (header.starts_with("smpl"))
      std::tie(tables.first_sample_byte, tables.sample_bytes) = std::pair(at + 8, size);
    if (holds_tables && end - start > most_table_bytes) fail("its tables are past the limit of 64 MiB");
    if (holds_tables) tables.chunks[header.substr(0, 4)] = table_bytes(file, at + 8, size);
    at += 8 + size + size % 2;
  }
}

}  // namespace

// An SF3 file may leave out the byte that should pad a list to an even length.
BankTables read_bank_tables(std::istream& file) {
  const std::int64_t file_size = file.seekg(0, std::ios::end).tellg();
  if (file_size < 12 || table_bytes(file, 0, 4) != "RIFF" || table_bytes(file, 8, 4) != "sfbk")
    fail("this is not a SoundFont, which begins with RIFF and sfbk");
  BankTables tables;
  for (std::int64_t at = 12, count = 0; at + 12 <= file_size && tables.chunks.empty() && count < 64;
       ++count) {
    if (at % 2 == 1 && table_bytes(file, at, 4) != "LIST") ++at;
    const std::string header = table_bytes(file, at, 8);
    const std::int64_t end = at + 8 + ByteReader(std::string_view(header).substr(4)).little_endian(4);
    if (end > file_size) fail("byte {}: the file is cut off, {} bytes short", file_size, end - file_size);
    if (header.starts_with("LIST")) read_list(file, at + 8, end, tables);
    at = end;
  }
  read_headers(tables);
  return tables;
}

// A first zone that names nothing is the global one.
std::vector<BankZone> BankTables::zones(char level, std::size_t first_bag, std::size_t end_bag) const {
  const auto records = [&](const char* list, std::size_t size, std::size_t first, std::size_t end) {
    const auto found = chunks.find(level + std::string(list));
    if (found == chunks.end() || first > end || end * size > found->second.size())
      fail("its {}{} list is missing or damaged", level, list);
    return ByteReader(std::string_view(found->second).substr(first * size, (end - first) * size));
  };
  const sf::Generator named = level == 'p' ? sf::instrument : sf::sample;
  if (first_bag > end_bag) fail("its {}bag list is out of order", level);
  std::vector<BankZone> all;
  BankZone global;
  for (std::size_t bag = first_bag; bag < end_bag; ++bag) {
    ByteReader ends = records("bag", 4, bag, bag + 2);
    const std::array<int, 4> index{word(ends), word(ends), word(ends), word(ends)};
    BankZone zone = global;
    for (ByteReader list = records("gen", 4, index[0], index[2]);
         !list.rest().empty() && !zone.generators[named];) {
      const std::array<int, 2> generator{word(list), word(list)};
      if (generator[0] < sf::generator_count)
        zone.generators[generator[0]] = static_cast<std::int16_t>(generator[1]);
    }
    for (ByteReader list = records("mod", 10, index[1], index[3]); !list.rest().empty();) {
      const std::array<int, 5> modulator{word(list), word(list), word(list), word(list), word(list)};
      zone.modulators[{modulator[0], modulator[1], modulator[3], modulator[4]}] =
          static_cast<std::int16_t>(modulator[2]);
      if (zone.modulators.size() > 256) fail("a zone is past the limit of 256 modulators");
    }
    if (zone.generators[named]) all.push_back(std::move(zone));
    else if (bag == first_bag) global = std::move(zone);
  }
  return all;
}

}  // namespace crosstown::instruments
