#include "composer/form.hpp"

#include <numeric>

namespace crosstown::composer {

using score::SectionCause;

Form::Form(Stage& stage, const Form* before)
    : stage_(stage), sections_(stage.composition.sections), rng_(stage.seed, "form") {
  stage.agenda.every_bar([this] { begin_bar(); }, Phase::form);
  stage.agenda.every(
      Stage::parameter_step, [this] { stage_.follow_parameters(); }, Phase::form);
  if (before != nullptr) go_on_from(*before);
  if (sections_.empty()) return;
  stage.form.section = sections_[visit().section].name;
  stage.form.is_last_bar = [this] {
    return (call_ && is_at(sections_[call_->section].at, 1)) || conditions_move(1) ||
           (is_over(1) && !sections_[visit().section].next.weights.empty());
  };
  stage.voices.announce(score::SectionChange{stage.form.section, SectionCause::start});
}

void Form::go_on_from(const Form& before) {
  const FormPlace& old = before.stage_.form;
  const auto playing = sections_.find(old.section);
  if (!playing && !sections_.empty()) return;
  if (playing && before.aside_) {
    main_ = {sections_.find(before.sections_[before.main_.section].name).value_or(0), before.main_.bar};
    held_by_ = sections_.find(before.sections_[*before.held_by_].name).value_or(*playing);
    count_before_aside_ = before.count_before_aside_;
    aside_ = Visit{};
  }
  visit() = {playing.value_or(0), old.bar_in_section + 1};
  is_playing_out_ = before.is_playing_out_ && playing && sections_[*playing].bars;
  stage_.form = {.bar_in_section = visit().bar,
                 .count = old.count + 1,
                 .is_aside = aside_.has_value(),
                 .is_carried_over = true};
}

// A hook may call from the very bar line, after this part has had its turn there.
void Form::call(std::size_t section, SectionCause cause) {
  call_ = {section, cause};
  if (stage_.agenda.is_on_bar_line())
    stage_.agenda.at(
        stage_.agenda.now(), [this] { answer_call(); }, Phase::form);
}

void Form::begin_bar() {
  FormPlace& place = stage_.form;
  if (stage_.agenda.now() > stage_.opened_at) {
    place.is_carried_over = false;
    ++place.count;
    place.bar_in_section = ++visit().bar;
  }
  entries_before_bar_ = place.entries;
  stage_.follow_parameters();
  if (sections_.empty() || answer_call()) return;
  const auto& next = sections_[visit().section].next.weights;
  const bool is_finale = is_playing_out_ && next.size() == 1 && !sections_.find(next[0].first.name);
  if (!is_finale && follow_conditions()) return;
  if (!is_over(0)) return;
  is_playing_out_ = false;
  go_on();
}

// Sections that call for each other as they begin must not hold the bar line for ever.
bool Form::answer_call() {
  constexpr int most_entries_a_bar = 4;
  if (!call_ || !is_at(sections_[call_->section].at, 0) ||
      stage_.form.entries >= entries_before_bar_ + most_entries_a_bar)
    return false;
  const Call call = *std::exchange(call_, {});
  main_ = {call.section};
  aside_.reset();
  held_by_.reset();
  overruled_ = wanted_by_conditions();
  enter(call.cause);
  return true;
}

bool Form::follow_conditions() {
  if (overruled_ != wanted_by_conditions() || is_over(0)) overruled_.reset();
  if (!conditions_move(0)) return false;
  held_by_ = wanted_by_conditions();
  if (held_by_) {
    if (!aside_) count_before_aside_ = stage_.form.count;
    aside_ = {*held_by_};
    enter(SectionCause::condition);
    return true;
  }
  aside_.reset();
  stage_.form.count = count_before_aside_;
  is_over(0) && !sections_[main_.section].next.weights.empty() ? go_on() : enter(SectionCause::resumed);
  return true;
}

void Form::go_on() {
  const auto& weights = sections_[visit().section].next.weights;
  if (weights.empty()) return;
  const auto add = [](double sum, const auto& choice) { return sum + choice.second; };
  double draw = rng_.uniform(0, std::accumulate(weights.begin(), weights.end(), 0.0, add));
  auto choice = weights.begin();
  while (choice + 1 != weights.end() && draw >= choice->second) draw -= choice++->second;

  const auto section = sections_.find(choice->first.name);
  has_ended_ = !section;
  if (has_ended_) return stage_.agenda.stop();
  visit() = {*section};
  enter(SectionCause::bars);
}

void Form::enter(SectionCause cause) {
  const Section& section = sections_[visit().section];
  FormPlace& place = stage_.form;
  is_playing_out_ = section.bars && (cause == SectionCause::event || cause == SectionCause::signal ||
                                     cause == SectionCause::script);
  place.section = section.name;
  place.bar_in_section = visit().bar;
  ++place.entries;
  place.has_returned =
      place.is_aside && !aside_ && (cause == SectionCause::resumed || cause == SectionCause::bars);
  place.is_aside = aside_.has_value();
  place.restarts = section.restart && cause != SectionCause::resumed;
  stage_.voices.announce(score::SectionChange{section.name, cause});
  stage_.take_section(section);
  for (const auto& listener : stage_.on_section) listener();
}

bool Form::is_over(int ahead) const {
  const std::optional<int>& bars = sections_[visit().section].bars;
  return bars && visit().bar + ahead > 0 && (visit().bar + ahead) % *bars == 0;
}

bool Form::is_at(Boundary boundary, int ahead) const {
  if (boundary == Boundary::bar || is_over(ahead)) return true;
  if (boundary == Boundary::section && sections_[visit().section].bars)
    return stage_.agenda.now() == stage_.opened_at && visit().bar == 0 && ahead == 0;
  return (visit().bar + ahead) % stage_.settings.phrase_bars == 0;
}

bool Form::conditions_move(int ahead) const {
  if (is_playing_out_ && !is_over(ahead)) return false;
  const std::optional<std::size_t> wanted = wanted_by_conditions();
  const bool is_there = wanted && !aside_ && wanted == main_.section;
  if (wanted == held_by_ || is_there || (wanted && wanted == overruled_)) return false;
  return is_at(sections_[wanted ? *wanted : *held_by_].at, ahead);
}

std::optional<std::size_t> Form::wanted_by_conditions() const {
  for (std::size_t index = sections_.size(); index-- > 0;) {
    if (!sections_[index].when.is_empty() && sections_[index].when.holds(stage_.parameters)) return index;
  }
  return std::nullopt;
}

// Each phrase has its own draw, so that a pickup can ask about the next.
bool rests_in(const Stage& stage, const score::Layer& layer, const Manner& manner, std::int64_t bar) {
  if (!manner.when.holds(stage.parameters)) return true;
  if (manner.plays.is_empty() && manner.chance == whole_share) return false;
  const std::int64_t phrase = bar / stage.settings.phrase_bars;
  Rng rng(stage.seed, "entry " + layer.name,
          stage.bar().number - stage.form.bar_in_section + phrase * stage.settings.phrase_bars);
  const std::string& letters = manner.plays.letters();
  const char letter = letters.empty() ? 'x' : letters[phrase % std::ssize(letters)];
  return letter == '.' || !rng.chance(letter == '?' ? manner.chance / 2 : manner.chance);
}

namespace {

class Entries final : public Part {
 public:
  explicit Entries(Stage& stage) : stage_(stage) {
    stage.agenda.every_bar([this] { begin_bar(); }, Phase::rhythm);
  }

 private:
  // A layer that its section disables is let go at once, and does not ring on for a whole long note.
  void begin_bar() {
    const FormPlace& place = stage_.form;
    const bool is_new_section =
        std::exchange(entries_, place.entries) != place.entries || place.is_carried_over;
    for (const LayerSettings& layer : stage_.settings.layers) {
      const bool is_off =
          !place.section.empty() && !layer.traits().is_enabled && layer.traits().touch == nullptr;
      if (is_new_section || place.bar_in_section % stage_.settings.phrase_bars == 0)
        stage_.voices.set_resting(*layer.row,
                                  is_off || rests_in(stage_, *layer.row, layer.manner, place.bar_in_section));
    }
  }

  Stage& stage_;
  std::int64_t entries_ = 0;
};

}  // namespace

std::unique_ptr<Part> make_entries(Stage& stage) { return std::make_unique<Entries>(stage); }

}  // namespace crosstown::composer
