#include "batch/form_measures.hpp"

#include <algorithm>
#include <utility>

#include "city/music/annotations.hpp"

namespace crosstown::batch {

void FormMeasures::play(const score::Cue& cue) {
  while (cue.beat >= passage_end_) end_passage();
  match(
      cue.what,
      [&](const score::SectionChange& change) {
        if (change.cause != score::SectionCause::start) ++section_changes_;
      },
      [&](const score::Note& note) {
        if (note.layer->bearing.is_counted && score::annotation_of<city::Honk>(note) == nullptr)
          playing_.insert(note.layer->name);
      });
}

void FormMeasures::end_passage() {
  if (played_) {
    const auto stayed =
        std::ranges::count_if(playing_, [&](const std::string& name) { return played_->contains(name); });
    const auto either = std::ssize(playing_) + std::ssize(*played_) - stayed;
    turnover_.add(either > 0 ? static_cast<double>(either - stayed) / static_cast<double>(either) : 0);
  }
  played_ = std::exchange(playing_, {});
  passage_end_ += passage_length;
}

void FormMeasures::fill(Measures& measures) const {
  measures[Measure::section_changes] = section_changes_;
  measures[Measure::layer_turnover] = turnover_.value();
}

}  // namespace crosstown::batch
