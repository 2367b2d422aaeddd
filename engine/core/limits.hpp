// Input past these limits is refused at once, with a message that names the limit.
#pragma once

#include <cstddef>

#include "core/time.hpp"

namespace crosstown::limits {

inline constexpr Micros audio_length = one_hour * 24;
inline constexpr Micros tail = one_second * 10;
inline constexpr int map_side = 256;
inline constexpr int groups = 10;
inline constexpr int voices = 16'384;
/// Laps, tails and stingers that sound at once. The oldest gives way.
inline constexpr int clips_a_layer = 32;
/// About 11 minutes at 48 kHz.
inline constexpr int recording_frames = 1 << 25;
inline constexpr std::size_t yaml_bytes = std::size_t{1} << 20;
inline constexpr std::size_t lua_bytes = std::size_t{1} << 20;
inline constexpr std::size_t midi_bytes = std::size_t{16} << 20;
/// A file that is held in memory at once, as a pack is.
inline constexpr std::size_t whole_file_bytes = std::size_t{2} << 30;
inline constexpr std::size_t sfz_regions = 200'000;
inline constexpr int song_bars = 1'000'000;
inline constexpr Micros report_length = one_hour * 2;
inline constexpr int report_weeks = 48;
inline constexpr int lint_scales = 1024;
inline constexpr std::size_t batch_runs = 1'000'000;
inline constexpr std::size_t batch_scenarios = 256;
inline constexpr int yaml_depth = 64;
inline constexpr std::size_t log_line_bytes = std::size_t{64} << 10;

}  // namespace crosstown::limits
