// Reads the values of music: notes, qualities, rhythms and arcs.
#pragma once

#include "composer/settings.hpp"
#include "scenario/reader.hpp"

namespace crosstown::scenario {

/// The most that a list of qualities or rhythms may come to.
inline constexpr std::size_t most_choices = 1024;

void read(const Field& field, theory::PitchClass& tone);
void read(const Field& field, composer::WrittenPitch& note);
void read(const Field& field, composer::Arc& arc, Range range);
void read(const Field& field, std::vector<theory::Quality>& qualities);
void read(const Field& field, composer::Buckets& buckets);
void read(const Field& field, theory::Gate& gate);
void read(const Field& field, std::vector<theory::Rhythm>& rhythms);

/// Reads a list in which each item may stand for several values.
template <class Value>
std::vector<Value> gather(const Field& field, std::vector<Value> (*values_in)(const Field&)) {
  std::vector<Value> all;
  for (const Field& item : field.items()) {
    for (Value& value : values_in(item)) all.push_back(std::move(value));
    if (all.size() > most_choices) item.refuse(fmt::format("past the limit of {} choices", most_choices));
  }
  return all;
}

}  // namespace crosstown::scenario
