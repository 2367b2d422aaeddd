// Turns an opcode into terms, in whichever way it is spelt. docs/composing/sfz.md lists those that are
// followed.
#pragma once

#include "core/names.hpp"
#include "instruments/sfz_terms.hpp"

namespace crosstown::instruments::sfz {

/// Without underscores, which is also how the old spellings went, and without leading zeros.
std::string plain_name(std::string_view opcode);

/// Such as "locc" and 64. The number is empty if the name does not end with one.
std::pair<std::string_view, std::optional<int>> split_number(std::string_view name);

/// Players take the number that a value begins with, and real libraries rely on that.
double leading_number(std::string_view text);

/// Empty for one that is not followed. `key_shift` moves each key that it names. Throws an Error if the value
/// cannot be read.
Terms terms_of(const std::string& name, std::string_view value, int key_shift);

/// Whether one that is not followed would have kept its region from playing some notes.
bool is_a_condition(std::string_view name);

// The words that some opcodes take, whose terms are their places in these lists.
inline constexpr auto loop_modes = name_array("no_loop", "one_shot", "loop_continuous", "loop_sustain");
inline constexpr auto triggers = name_array("attack", "first", "legato", "release", "release_key");
inline constexpr auto off_modes = name_array("fast", "normal", "time");
inline constexpr auto filter_types =
    name_array("lpf_2p", "lpf_1p", "lpf_4p", "lpf_6p", "lpf_2p_sv", "hpf_2p", "hpf_1p", "hpf_4p", "hpf_6p",
               "hpf_2p_sv", "bpf_2p", "bpf_1p", "bpf_2p_sv", "brf_2p", "brf_1p", "brf_2p_sv", "apf_1p",
               "pkf_2p", "peq", "lsh", "hsh");

}  // namespace crosstown::instruments::sfz
