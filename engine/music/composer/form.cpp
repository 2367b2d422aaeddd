#include "composer/form.hpp"

#include <algorithm>
#include <numeric>

#include "composer/performance.hpp"

namespace crosstown::composer {

namespace {

bool has_quick_transition(const Composition& composition) {
  return std::ranges::any_of(composition.sections,
                             [](const Section& one) { return one.at < Boundary::bar; }) ||
         std::ranges::any_of(composition.transitions,
                             [](const Transition& one) { return one.at && one.at < Boundary::bar; });
}

}  // namespace

Form::Form(Performance& performance, const Handover* handover)
    : performance_(performance),
      settings_(performance.settings()),
      cursor_(performance_.keys.composition(), performance_.piece.seed,
              handover != nullptr && handover->keeps_place ? &handover->before.form().cursor_ : nullptr),
      crossfades_(performance, handover != nullptr ? &handover->before.form().crossfades_ : nullptr),
      may_cut_(has_quick_transition(performance.keys.composition())),
      is_bar_partial_(handover != nullptr && handover->before.form().is_bar_partial_),
      cut_in_(performance.clock, "cut in", this, &Form::cut_in),
      try_transition_(performance.clock, "try transition", this, &Form::try_transition),
      call_(performance.clock, "call", [this](const std::string& name) {
        if (const auto section = performance_.keys.composition().sections.find(name))
          call(*section, score::SectionCause::event, {"the transition to it was being tried"});
      }) {
  if (place().is_carried_over) stage_ = handover->before.form().stage_;
  performance_.clock.every_bar([this] { begin_bar(); }, Phase::form);
  performance_.clock.every(
      LiveSettings::parameter_step, [this] { take_step(); }, Phase::form);
  if (!place().section.empty())
    performance_.voices.announce(
        score::SectionChange{place().section, score::SectionCause::start,
                             handover != nullptr ? "its scenario took over" : "the music began"});
}

BarView Form::this_bar() const { return {performance_.clock.bar().number, place(), settings_, stage_}; }

BarView Form::coming_bar() const {
  return {performance_.clock.bar().number + 1, next_.place, next_.section ? next_.section->music : settings_,
          next_.stage};
}

std::int64_t Form::bar_in_lap(const BarView& bar) const {
  if (!bar.settings.is_led_by(progression_source)) return 0;
  const theory::Progression& progression = bar.settings.progression;
  return Playhead(progression_).bar(bar.form, progression) % progression.bars_a_lap(bar.settings.meter);
}

theory::Fifths Form::distance_in(const BarView& bar, theory::Key home) const {
  if (!bar.settings.is_led_by(progression_source)) return 0;
  const std::vector<theory::Relation>& named = bar.settings.modulate;
  if (named.empty()) return theory::distance_to(bar.stage.key, home);
  return theory::distance_to(Rng(performance_.piece.seed, "modulation", bar.form.entries).pick(named), home);
}

std::vector<std::size_t> Form::likely_sections() const {
  const Composition& composition = performance_.keys.composition();
  std::vector<std::size_t> indices(composition.sections.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::stable_partition(indices.begin(), indices.end(), [&](std::size_t index) {
    const Section& section = composition.sections[index];
    const auto is_next = [&](const auto& choice) { return same_name(choice.first.name, section.name); };
    const auto is_via = [&](const Transition& one) {
      return one.via && same_name(one.via->name, section.name);
    };
    return !section.when.is_empty() || entry_to(index).resumes || section.name == next_.place.section ||
           std::ranges::any_of(cursor_.section().next.weights, is_next) ||
           std::ranges::any_of(composition.transitions, is_via);
  });
  return indices;
}

FormCursor::Circumstances Form::circumstances() const {
  const Clock& clock = performance_.clock;
  return {performance_.keys.parameters(), settings_.phrase_bars, clock.now(), clock.now() - clock.bar().start,
          clock.now() == clock.opened_at()};
}

void Form::on_event(const events::Event& event) {
  Clock& clock = performance_.clock;
  match(
      event.what,
      [&](const events::BarLoop& loop) {
        cursor_.loop(
            std::max<std::int64_t>(0, loop.first - clock.timeline().bar_at(clock.next_bar_line()).number),
            loop.bars);
        look_ahead();
      },
      [&](const events::TransitionTrial& trial) {
        clock.at(clock.now(), try_transition_(trial.from.empty() ? place().section : trial.from, trial.to),
                 Phase::form);
      });
}

void Form::on_settings(score::MixMove move) {
  if (may_cut_ && !performance_.clock.is_on_bar_line()) cut_in_soon();
  look_ahead(!move.is_passing);
}

// A hook may call from the very bar line, after this part has had its turn there.
void Form::call(std::size_t section, score::SectionCause cause, FormReason reason) {
  cursor_.call(section, cause, std::move(reason));
  if (may_cut_ || performance_.clock.is_on_bar_line()) cut_in_soon();
  look_ahead();
}

// The bar must end where that scenario is waiting.
void Form::give_way(bool keeps_place) {
  gives_way_ = !keeps_place;
  may_cut_ = false;
  is_handing_over_ = true;
  look_ahead();
}

void Form::begin_bar() {
  if (performance_.clock.is_at_cut()) return;
  if (std::exchange(is_bar_partial_, false))
    performance_.voices.announce(score::MeterChange{performance_.clock.bar().meter});
  performance_.keys.follow_parameters();
  follow_cursor(cursor_.begin_bar(circumstances()));
}

void Form::take_step() {
  performance_.keys.follow_parameters();
  if (!place().section.empty()) crossfades_.follow(cursor_.section());
  if (may_cut_ && !performance_.clock.is_on_bar_line()) cut_in();
  look_ahead();
}

void Form::cut_in_soon() { performance_.clock.at(performance_.clock.now(), cut_in_(), Phase::form); }

void Form::cut_in() {
  if (is_closing_ || !(may_cut_ || performance_.clock.is_on_bar_line())) return;
  if (const auto entry = cursor_.cut_in(circumstances())) follow_cursor(entry);
}

// The call comes in the middle of the bar, so that there is something to leave.
void Form::try_transition(const std::string& from, const std::string& to) {
  const Named<Section>& sections = performance_.keys.composition().sections;
  const auto first = sections.find(from);
  const auto second = sections.find(to);
  if (is_handing_over_ || !first || !second) return;
  follow_cursor(cursor_.jump_before(*first, *second, circumstances()));
  Clock& clock = performance_.clock;
  clock.at(clock.now() + clock.bar().meter.length() * 3 / 8, call_(to), Phase::form);
}

void Form::follow_cursor(std::optional<score::SectionCause> entry) {
  if (cursor_.has_ended()) return performance_.clock.stop();
  if (entry) enter_section(*entry);
  const Stage before = stage_;
  follow_long_form();
  performance_.parts.tell(&Part::on_place);
  look_ahead(stage_ != before);
}

void Form::follow_long_form() {
  const Stage before = std::exchange(
      stage_, stage_.in(place(), settings_, performance_.piece.seed, performance_.clock.is_on_bar_line()));
  if (stage_.steps == 0) return;
  if (stage_.wave != before.wave || stage_.step != before.step)
    performance_.voices.announce(remark_on(stage_, deputy_in(this_bar())));
  const LayerSettings* const lead = first_lead(settings_);
  stage_.has_had_lead |= lead != nullptr && lead->traits().is_enabled && !rests_by_keys(*lead, this_bar());
}

void Form::enter_section(score::SectionCause cause) {
  const Section& section = cursor_.section();
  const Fades& fades = place().fades;
  Arrangement keys = performance_.keys.arrangement_in(section);
  score::SectionChange change{section.name, cause, cursor_.reason().text};
  if (const auto& trigger = cursor_.reason().trigger) change.call = performance_.clock.cause(*trigger);
  performance_.voices.announce(std::move(change));
  if (!performance_.clock.is_on_bar_line() || performance_.clock.is_at_cut() ||
      place().entry_place > BeatTicks{})
    join_bar(meter_in(keys.music, place().bar_in_section), place().entry_place);
  crossfades_.begin(keys, fades);
  const std::optional<Micros> fade = std::max(fades.in, fades.out);
  performance_.keys.take_section(section, keys, fade ? std::max(*fade, seconds(0.02)) : section.fade);
  performance_.parts.tell(&Part::on_section);
}

void Form::join_bar(const Meter& meter, BeatTicks place) {
  Clock& clock = performance_.clock;
  const Bar bar = clock.bar();
  place = place % meter.length();
  if (meter != bar.meter || place != clock.now() - bar.start) {
    performance_.piece.timeline.change_meter(clock.now(), meter, place);
    performance_.voices.announce(score::MeterChange{meter});
    is_bar_partial_ = place > BeatTicks{};
  }
  clock.cut_bar(bar.end());
}

void Form::look_ahead(bool have_keys_changed) {
  FormCursor ahead = cursor_;
  const bool enters =
      ahead.begin_bar({performance_.keys.parameters(), settings_.phrase_bars, performance_.clock.bar().end()})
          .has_value();
  const bool is_end = ahead.has_ended() || gives_way_;
  if (next_.place == ahead.place() && next_.is_end == is_end && !have_keys_changed) return;
  next_.place = ahead.place();
  next_.is_end = is_end;
  next_.section.reset();
  if (enters) next_.section = performance_.keys.arrangement_in(ahead.section());
  next_.parameters.reset();
  if (enters) next_.parameters.emplace(performance_.keys.parameters());
  next_.stage = stage_.in(next_.place, coming_bar().settings, performance_.piece.seed, true);
  if (!is_closing_) performance_.parts.tell(&Part::on_next_bar);
}

void Form::keep(State& state) {
  const LiveSettings& keys = performance_.keys;
  bool enters = next_.section.has_value();
  state("cursor crossfades progression next enters is_end", cursor_, crossfades_, progression_, next_.place,
        enters, next_.is_end);
  state("stage next_stage is_handing_over gives_way is_bar_partial", stage_, next_.stage, is_handing_over_,
        gives_way_, is_bar_partial_);
  may_cut_ &= !is_handing_over_;
  if (state.loads()) next_.parameters.emplace(keys.parameters());
  if (enters) state.field("next_parameters", *next_.parameters);
  if (!state.loads()) return;
  next_.section.reset();
  if (const auto section = keys.composition().sections.find(next_.place.section); section && enters)
    next_.section = keys.arrangement_in(keys.composition().sections[*section],
                                        keys.composition().scope(*next_.parameters, true));
}

}  // namespace crosstown::composer
