#include "composer/form.hpp"

namespace crosstown::composer {

Form::Form(Stage& stage, const Form* before)
    : stage_(stage),
      cursor_(stage.composition.sections, stage.seed, before != nullptr ? &before->cursor_ : nullptr) {
  stage.form = cursor_.place();
  stage.agenda.every_bar([this] { begin_bar(); }, Phase::form);
  stage.agenda.every(
      Stage::parameter_step,
      [this] {
        stage_.follow_parameters();
        look_ahead();
      },
      Phase::form);
  stage.on_settings.emplace_back([this](score::MixMove move) { look_ahead(!move.is_passing); });
  if (!stage.form.section.empty())
    stage.voices.announce(score::SectionChange{stage.form.section, score::SectionCause::start});
}

FormCursor::Circumstances Form::circumstances() const {
  return {stage_.parameters, stage_.settings.phrase_bars, stage_.agenda.now() == stage_.opened_at};
}

// A hook may call from the very bar line, after this part has had its turn there.
void Form::call(std::size_t section, score::SectionCause cause) {
  cursor_.call(section, cause);
  if (stage_.agenda.is_on_bar_line())
    stage_.agenda.at(
        stage_.agenda.now(), [this] { follow_cursor(cursor_.answer_call(circumstances())); }, Phase::form);
  look_ahead();
}

void Form::give_way(bool gives_way) {
  gives_way_ = gives_way;
  look_ahead();
}

void Form::begin_bar() {
  stage_.follow_parameters();
  follow_cursor(cursor_.begin_bar(circumstances()));
}

void Form::follow_cursor(std::optional<score::SectionCause> entry) {
  stage_.form = cursor_.place();
  if (cursor_.has_ended()) return stage_.agenda.stop();
  if (entry) {
    stage_.voices.announce(score::SectionChange{stage_.form.section, *entry});
    stage_.take_section(cursor_.section());
    for (const auto& listener : stage_.on_section) listener();
  }
  look_ahead();
}

void Form::look_ahead(bool have_keys_changed) {
  FormCursor ahead = cursor_;
  const bool enters = ahead.begin_bar({stage_.parameters, stage_.settings.phrase_bars}).has_value();
  const bool is_end = ahead.has_ended() || gives_way_;
  Stage::NextBar& next = stage_.next_bar;
  if (next.form == ahead.place() && next.is_end == is_end && !have_keys_changed) return;
  next.form = ahead.place();
  next.is_end = is_end;
  next.section.reset();
  if (enters) next.section = stage_.arrangement_in(ahead.section());
  for (const auto& listener : stage_.on_next_bar) listener();
}

// Each phrase has its own draw, so that a pickup can ask about the next.
bool rests_in(const Stage& stage, const score::Layer& layer, const BarView& bar) {
  const Manner& manner = bar.settings.layers.at(layer).manner;
  if (!manner.when.holds(stage.parameters)) return true;
  if (manner.plays.is_empty() && manner.chance == whole_share) return false;
  Rng rng(stage.seed, "entry " + layer.name, bar.number - bar.form.bar_in_section % bar.settings.phrase_bars);
  const std::string& letters = manner.plays.letters();
  const std::int64_t phrase = bar.form.bar_in_section / bar.settings.phrase_bars;
  const char letter = letters.empty() ? 'x' : letters[phrase % std::ssize(letters)];
  return letter == '.' || !rng.chance(letter == '?' ? manner.chance / 2 : manner.chance);
}

namespace {

class Entries final : public Part {
 public:
  explicit Entries(Stage& stage) : stage_(stage) {
    for (const LayerSettings& layer : stage.settings.layers)
      was_enabled_.push_back(layer.traits().is_enabled);
    stage.agenda.every_bar([this] { begin_bar(); }, Phase::rhythm);
    stage.on_settings.emplace_back([this](score::MixMove /*move*/) { stop_disabled_layers(); });
  }

 private:
  // A layer with a touch lets go of its own notes, each by its own release.
  void stop_disabled_layers() {
    for (const LayerSettings& layer : stage_.settings.layers) {
      const LayerTraits traits = layer.traits();
      if (was_enabled_[layer.row->index] && !traits.is_enabled && traits.touch == nullptr)
        stage_.voices.stop(*layer.row);
      was_enabled_[layer.row->index] = traits.is_enabled;
    }
  }

  void begin_bar() {
    const FormPlace& place = stage_.form;
    const bool is_new_section =
        std::exchange(entries_, place.entries) != place.entries || place.is_carried_over;
    if (!is_new_section && place.bar_in_section % stage_.settings.phrase_bars != 0) return;
    for (const LayerSettings& layer : stage_.settings.layers) {
      const bool is_off =
          !place.section.empty() && !layer.traits().is_enabled && layer.traits().touch == nullptr;
      stage_.voices.set_resting(*layer.row, is_off || rests_in(stage_, *layer.row, stage_.this_bar()));
    }
  }

  Stage& stage_;
  std::int64_t entries_ = 0;
  /// By layer.
  std::vector<bool> was_enabled_;
};

}  // namespace

std::unique_ptr<Part> make_entries(Stage& stage) { return std::make_unique<Entries>(stage); }

}  // namespace crosstown::composer
