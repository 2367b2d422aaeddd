#include "composer/form.hpp"

#include "composer/performance.hpp"

namespace crosstown::composer {

Form::Form(Performance& performance, const Form* before)
    : performance_(performance),
      settings_(performance.settings()),
      cursor_(performance_.keys.composition().sections, performance_.piece.seed,
              before != nullptr ? &before->cursor_ : nullptr) {
  performance_.clock.every_bar([this] { begin_bar(); }, Phase::form);
  performance_.clock.every(
      LiveSettings::parameter_step,
      [this] {
        performance_.keys.follow_parameters();
        look_ahead();
      },
      Phase::form);
  if (!place().section.empty())
    performance_.voices.announce(score::SectionChange{place().section, score::SectionCause::start});
}

BarView Form::this_bar() const { return {performance_.clock.bar().number, place(), settings_}; }

BarView Form::coming_bar() const {
  return {performance_.clock.bar().number + 1, next_.place, next_.section ? next_.section->music : settings_};
}

std::int64_t Form::bar_in_lap(const BarView& bar) const {
  if (!bar.settings.is_led_by(progression_source)) return 0;
  const theory::Progression& progression = bar.settings.progression;
  return Playhead(progression_).bar(bar.form, progression) % progression.bars_a_lap(bar.settings.meter);
}

FormCursor::Circumstances Form::circumstances() const {
  return {performance_.keys.parameters(), settings_.phrase_bars,
          performance_.clock.now() == performance_.clock.opened_at()};
}

// A hook may call from the very bar line, after this part has had its turn there.
void Form::call(std::size_t section, score::SectionCause cause) {
  cursor_.call(section, cause);
  if (performance_.clock.is_on_bar_line())
    performance_.clock.at(
        performance_.clock.now(), [this] { follow_cursor(cursor_.answer_call(circumstances())); },
        Phase::form);
  look_ahead();
}

void Form::give_way(bool gives_way) {
  gives_way_ = gives_way;
  look_ahead();
}

void Form::begin_bar() {
  performance_.keys.follow_parameters();
  follow_cursor(cursor_.begin_bar(circumstances()));
}

void Form::follow_cursor(std::optional<score::SectionCause> entry) {
  if (cursor_.has_ended()) return performance_.clock.stop();
  if (entry) {
    performance_.voices.announce(score::SectionChange{place().section, *entry});
    performance_.keys.take_section(cursor_.section());
    performance_.parts.tell(&Part::on_section);
  }
  look_ahead();
}

void Form::look_ahead(bool have_keys_changed) {
  FormCursor ahead = cursor_;
  const bool enters = ahead.begin_bar({performance_.keys.parameters(), settings_.phrase_bars}).has_value();
  const bool is_end = ahead.has_ended() || gives_way_;
  if (next_.place == ahead.place() && next_.is_end == is_end && !have_keys_changed) return;
  next_.place = ahead.place();
  next_.is_end = is_end;
  next_.section.reset();
  if (enters) next_.section = performance_.keys.arrangement_in(ahead.section());
  if (!is_closing_) performance_.parts.tell(&Part::on_next_bar);
}

// Each phrase has its own draw, so that a pickup can ask about the next.
bool Form::rests_in(const score::Layer& layer, const BarView& bar) const {
  const CommonKeys& common = bar.settings.layers.at(layer).common;
  if (!common.when.holds(performance_.keys.parameters())) return true;
  if (common.plays.is_empty() && common.chance == whole_share) return false;
  Rng rng(performance_.piece.seed, "entry " + layer.name,
          bar.number - bar.form.bar_in_section % bar.settings.phrase_bars);
  const std::string& letters = common.plays.letters();
  const std::int64_t phrase = bar.form.bar_in_section / bar.settings.phrase_bars;
  const char letter = letters.empty() ? 'x' : letters[phrase % std::ssize(letters)];
  return letter == '.' || !rng.chance(letter == '?' ? common.chance / 2 : common.chance);
}

namespace {

class Entries final : public Part {
 public:
  explicit Entries(Performance& performance) : performance_(performance) {
    for (const LayerSettings& layer : performance_.settings().layers)
      was_enabled_.push_back(layer.traits().is_enabled);
    performance_.clock.every_bar([this] { begin_bar(); }, Phase::rhythm);
  }

  // A layer with a touch lets go of its own notes, each by its own release.
  void on_settings(score::MixMove /*move*/) override {
    for (const LayerSettings& layer : performance_.settings().layers) {
      const LayerTraits traits = layer.traits();
      if (was_enabled_[layer.row->index] && !traits.is_enabled && traits.touch == nullptr)
        performance_.voices.stop(*layer.row);
      was_enabled_[layer.row->index] = traits.is_enabled;
    }
  }

 private:
  void begin_bar() {
    const FormPlace& place = performance_.form().place();
    const bool is_new_section =
        std::exchange(entries_, place.entries) != place.entries || place.is_carried_over;
    if (!is_new_section && place.bar_in_section % performance_.settings().phrase_bars != 0) return;
    for (const LayerSettings& layer : performance_.settings().layers) {
      const bool is_off =
          !place.section.empty() && !layer.traits().is_enabled && layer.traits().touch == nullptr;
      performance_.voices.set_resting(
          *layer.row, is_off || performance_.form().rests_in(*layer.row, performance_.form().this_bar()));
    }
  }

  Performance& performance_;
  std::int64_t entries_ = 0;
  /// By layer.
  std::vector<bool> was_enabled_;
};

}  // namespace

std::unique_ptr<Part> make_entries(Performance& performance) {
  return std::make_unique<Entries>(performance);
}

}  // namespace crosstown::composer
