#include "composer/transition.hpp"

#include <algorithm>

namespace crosstown::composer {

bool Transition::fits(const std::string& leaving, const std::string& entering, bool leaves_a_via) const {
  const auto has = [](const std::vector<NameInUse>& names, const std::string& name) {
    return find_name(name, names_in(names)).has_value();
  };
  const bool is_between_others = leaving != entering && !(via && same_name(via->name, entering));
  return (has(from, leaving) || (from.empty() && is_between_others && !leaves_a_via)) &&
         (has(to, entering) || (to.empty() && is_between_others));
}

const Transition& Transitions::between(const std::string& leaving, const std::string& entering,
                                       bool leaves_a_via) const {
  static const Transition plain;
  const auto found = std::find_if(
      rbegin(), rend(), [&](const Transition& one) { return one.fits(leaving, entering, leaves_a_via); });
  return found != rend() ? *found : plain;
}

void read(const Field& field, Transitions& transitions) {
  constexpr std::size_t most_transitions = 1024;
  transitions.clear();
  if (same_name(field.node.text, "none")) return;
  if (field.node.children.size() > most_transitions)
    field.refuse(fmt::format("past the limit of {} transitions", most_transitions));
  Mistakes mistakes;
  for (const Node* item : field.node.items()) {
    Transition& transition = transitions.emplace_back(Transition{.place = item->place});
    mistakes.attempt([&] { read(Field{*item, field.path, field.scope}, transition); });
  }
  mistakes.throw_if_any();
}

void describe(const Transitions& transitions, Declaration& key) {
  describe(static_cast<const std::vector<Transition>&>(transitions), key);
  key.is_optional = true;
  if (transitions.empty()) key.value = "none";
}

}  // namespace crosstown::composer
