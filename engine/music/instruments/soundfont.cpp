#include "instruments/soundfont.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "instruments/soundfont_tables.hpp"

namespace crosstown::instruments {

namespace {

constexpr std::size_t most_bank_regions = 65'536;

auto find_preset(const BankTables& tables, int bank, int program) {
  return std::find_if(tables.presets.begin(), tables.presets.end() - 1, [&](const BankPreset& preset) {
    return preset.bank == bank && preset.program == program;
  });
}

/// Where the ranges of both levels overlap.
theory::PitchRange range_of(const BankZone& preset, const BankZone& zone, sf::Generator which) {
  theory::PitchRange range;
  for (const BankZone* level : {&preset, &zone}) {
    if (const auto ends = level->generators[which])
      range = {std::max(range.low, *ends & 0xFF), std::min(range.high, *ends >> 8 & 0xFF)};
  }
  return range;
}

// A compressed sample is found by bytes, and has its loop counted from its own start.
void place_sample(Region& region, const BankTables& tables, const BankZone& zone,
                  const SampleHeader& sample) {
  const auto offset = [&](sf::Generator fine, sf::Generator coarse) {
    return std::int64_t{zone.generators[fine].value_or(0)} +
           std::int64_t{32'768} * zone.generators[coarse].value_or(0);
  };
  const bool is_compressed = (sample.type & 0x10) != 0;
  const std::int64_t width = is_compressed ? 1 : 2;
  if (sample.start >= sample.end || sample.end * width > tables.sample_bytes + 1)
    fail("a sample lies outside its sample data");
  if (sample.end - sample.start > limits::recording_frames)
    fail("a sample is past the limit of {} frames", limits::recording_frames);
  if (sample.rate < 1 || sample.rate > 1'000'000) fail("a sample has a rate of {} Hz", sample.rate);
  region.in_bank = {tables.first_sample_byte + sample.start * width,
                    (sample.end - sample.start) * width,
                    {sample.rate},
                    is_compressed};
  const std::int64_t length = is_compressed ? limits::recording_frames : sample.end - sample.start;
  region.start = {std::clamp<std::int64_t>(offset(sf::start_offset, sf::start_coarse), 0, length - 1)};
  if (const std::int64_t cut = offset(sf::end_offset, sf::end_coarse); cut < 0 && !is_compressed)
    region.end = Frames{std::max(region.start.count + 1, length + cut)};

  const int mode = zone.generators[sf::sample_modes].value_or(0) & 3;
  const std::int64_t origin = is_compressed ? 0 : sample.start;
  const dsp::Loop loop{{std::max<std::int64_t>(0, sample.loop_start - origin +
                                                      offset(sf::loop_start_offset, sf::loop_start_coarse))},
                       {sample.loop_end - origin + offset(sf::loop_end_offset, sf::loop_end_coarse)}};
  const bool loops = mode % 2 == 1 && loop.end > loop.start + Frames{1};
  region.looping = loops ? (mode == 1 ? Looping::always : Looping::while_held) : Looping::never;
  if (loops) region.loop = loop;
}

void add_regions(const BankTables& tables, const BankZone& preset, const SoundFile& file,
                 Instrument& instrument) {
  const std::size_t index = *preset.generators[sf::instrument] & 0xFFFF;
  if (index + 1 >= tables.instruments.size()) fail("a preset names an instrument that is not there");
  for (const BankZone& zone : tables.zones('i', tables.instruments[index], tables.instruments[index + 1])) {
    const std::size_t sample = *zone.generators[sf::sample] & 0xFFFF;
    if (sample >= tables.samples.size()) fail("an instrument names a sample that is not there");
    const SampleHeader& header = tables.samples[sample];
    const theory::PitchRange velocities = range_of(preset, zone, sf::velocity_range);
    const std::int64_t group = zone.generators[sf::exclusive_class].value_or(0);
    Region region{file,
                  range_of(preset, zone, sf::key_range),
                  {static_cast<double>(velocities.low), static_cast<double>(velocities.high)}};
    const bool is_in_rom = (header.type & 0x8000) != 0;
    if (region.keys.low > region.keys.high || velocities.low > velocities.high || is_in_rom ||
        header.start == header.end)
      continue;
    place_sample(region, tables, zone, header);
    region.choke = {group, group};
    region.articulate = articulator_of(preset, zone, header, instrument.playing);
    for (const auto& generator : zone.generators)
      instrument.fingerprint = scrambled(instrument.fingerprint + generator.value_or(1) + header.end);
    instrument.regions.push_back(std::move(region));
  }
}

}  // namespace

SoundFont::SoundFont(const Assets& assets, const std::filesystem::path& path)
    : file_{.assets = assets, .path = path, .root = 60, .normalise = false},
      tables_(at_place({"cannot play " + in_quotes(path.string())}, [&] {
        return std::make_shared<const BankTables>(read_bank_tables(*assets.open(path)));
      })) {}

bool SoundFont::has(int bank, int program) const {
  return find_preset(*tables_, bank, program) != tables_->presets.end() - 1;
}

std::optional<std::pair<int, int>> SoundFont::nearest(int bank, int program) const {
  const int first_bank = bank == drum_bank ? drum_bank : 0;
  for (const auto& preset : {std::pair(bank, program), {first_bank, program}, {first_bank, 0}}) {
    if (has(preset.first, preset.second)) return preset;
  }
  return std::nullopt;
}

Instrument SoundFont::instrument(int bank, int program, std::string name) const {
  if (!has(bank, program)) {
    std::set<int> banks;
    std::set<int> programs;
    for (const BankPreset& preset : std::span(tables_->presets).first(tables_->presets.size() - 1)) {
      banks.insert(preset.bank);
      if (preset.bank == bank) programs.insert(preset.program);
    }
    fail("{} has no program {} in bank {}; {} are {}", in_quotes(file_.path.string()), program, bank,
         programs.empty() ? "its banks" : "the programs there",
         fmt::join(programs.empty() ? banks : programs, ", "));
  }
  const auto preset = find_preset(*tables_, bank, program);
  Instrument made{
      .name = std::move(name), .is_pitched = bank != drum_bank, .program = program, .is_library = true};
  made.playing.has_sends = true;
  at_place({"cannot play " + in_quotes(file_.path.string())}, [&] {
    std::size_t zones = 0;
    for (const BankZone& zone : tables_->zones('p', preset->first_bag, preset[1].first_bag)) {
      add_regions(*tables_, zone, file_, made);
      if (made.regions.size() > most_bank_regions || ++zones > 4096)
        fail("a preset is past the limit of {} zones", most_bank_regions);
    }
    if (made.regions.empty()) fail("the preset {} has no samples", in_quotes(preset->name));
  });
  return made;
}

}  // namespace crosstown::instruments
