#include "scenario/explore_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"

namespace crosstown::scenario {

std::string FaultName::text() const {
  return fmt::format("{}{}{}", name_of(kind), subjects.empty() ? "" : " ", fmt::join(subjects, " "));
}

bool FaultName::covers(const FaultName& other) const {
  const std::vector<std::string_view> theirs(other.subjects.begin(), other.subjects.end());
  return kind == other.kind && std::ranges::all_of(subjects, [&](const std::string& one) {
           return find_name(one, theirs).has_value();
         });
}

FaultName parse_fault_name(std::string_view text) {
  const std::vector<std::string_view> words = words_of(text);
  if (words.empty()) fail("expected the name of a finding, such as \"silence title\"");
  return {static_cast<Fault>(require_name("kind of finding", words.front(), enum_names<Fault>)),
          {words.begin() + 1, words.end()}};
}

void read(const Field& field, FaultName& name) { name = field.parse(parse_fault_name); }

void describe(const FaultName& name, Declaration& key) { crosstown::describe(name.text(), key); }

}  // namespace crosstown::scenario
