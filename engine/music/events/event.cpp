#include "events/event.hpp"

#include "events/live_events.hpp"

namespace crosstown::events {

namespace {

std::map<int, const EventKind*>& known_kinds() {
  const auto kind = [](const Payload& example) { return &example.kind(); };
  static std::map<int, const EventKind*> all{
      {11, kind(End{})},          {27, kind(Parameter{})},       {28, kind(Signal{})},
      {29, kind(Setting{})},      {30, kind(SectionCall{})},     {32, kind(ScenarioCall{})},
      {33, kind(Pause{})},        {34, kind(TransitionTrial{})}, {35, kind(BarLoop{})},
      {60, kind(LiveProgress{})}, {61, kind(LiveStandstill{})},  {62, kind(LiveSound{})},
      {63, kind(LiveAnswer{})}};
  return all;
}

}  // namespace

const std::map<int, const EventKind*>& event_kinds() { return known_kinds(); }

void add_event_kind(int number, const Payload& example) {
  for (const auto& [taken, kind] : known_kinds()) {
    if (taken == number || same_name(kind->type, example.kind().type))
      fail("the event {} has the name or the number of {}", in_quotes(example.kind().type),
           in_quotes(kind->type));
  }
  known_kinds()[number] = &example.kind();
}

std::vector<EventField> EventKind::fields() const {
  struct Lister final : FieldVisitor {
    void visit(const EventField& field, Value /*value*/) override {
      if (!field.key.empty()) listed.push_back(field);
    }
    std::vector<EventField> listed;
  } lister;
  visit(nullptr, lister);
  return lister.listed;
}

}  // namespace crosstown::events
