// One aspect as a text file that reads well in a pull request.
#pragma once

#include "analysis/account.hpp"

namespace crosstown::analysis {

inline constexpr std::string_view golden_mark = "# crosstown golden ";
inline constexpr int golden_version = 1;

std::string golden_text(Aspect aspect, const Rows& rows);
/// `name` is what errors call the text; they give the line too.
Rows parse_golden(const std::string& text, const std::string& name);

}  // namespace crosstown::analysis
