#include "composer/signals.hpp"

#include "composer/chart.hpp"

namespace crosstown::composer {

namespace {

Touch touch_of(const LayerSettings& layer) {
  const LayerTraits traits = layer.traits();
  if (traits.touch != nullptr) return *traits.touch;
  return {.sound = traits.sound != nullptr ? traits.sound : Touch{}.sound};
}

}  // namespace

Signals::Signals(Stage& stage, Form& form)
    : stage_(stage), form_(form), home_(key_of(stage.own.music, stage.harmony.tonic())) {
  if (!stage.own.music.key && stage.own.music.progression.steps.empty()) home_ = {};
  for (const Signal& signal : stage.composition.signals)
    answers_.push_back({Rng(stage.seed, "signal " + signal.name)});
  for (const LayerSettings& layer : stage.settings.layers)
    singers_.emplace_back(stage, layer.row.get(), Rng(stage.seed, "stinger " + layer.row->name).next());
  stage.raise = [this](std::string_view name, Trigger trigger) { raise(name, trigger); };
}

// A name that the scenario lacks has been warned of where the event came in.
void Signals::hear(const events::Event& event) {
  const Composition& composition = stage_.composition;
  match(
      event.what,
      [&](const events::Parameter& change) {
        if (const auto index = find_name(change.name, names_in(composition.parameters.rows)))
          stage_.set_parameter(*index, change.value);
      },
      [&](const events::SectionCall& call) {
        if (const auto index = composition.sections.find(call.name))
          form_.call(*index, score::SectionCause::event);
      },
      [&](const events::Setting& setting) { hear_setting(setting, event.line); },
      [&](const events::Signal& signal) {
        if (!composition.signals.find(signal.name)) stage_.voices.announce(score::SignalHeard{signal.name});
        raise(signal.name, trigger_of(event));
      });
  if (!composition.signals.empty()) hear_news(event);
}

void Signals::hear_news(const events::Event& event) {
  std::string_view name = std::visit([](const auto& what) { return what.type; }, event.what);
  if (const auto* night = event.as<events::Night>(); night != nullptr && !night->on) name = "daybreak";
  if (const auto* screen = event.as<events::Screen>();
      screen != nullptr && screen->name == events::ScreenName::week_end)
    name = "week_end";
  if (event.as<events::End>() != nullptr) return;
  raise(name, trigger_of(event));
  if (stage_.city.is_new_day()) raise("day", trigger_of(event));
  if (stage_.city.is_new_week()) raise("week", trigger_of(event));
}

void Signals::hear_setting(const events::Setting& setting, events::LineNumber line) {
  const Node keys = keys_of(setting, {"the event log", line});
  stage_.check(keys);
  stage_.set(keys);
}

void Signals::raise(std::string_view name, std::optional<Trigger> trigger) {
  const auto index = stage_.composition.signals.find(name);
  if (!index) return;
  const Signal& signal = stage_.composition.signals[*index];
  Answers& answers = answers_[*index];
  if (stage_.agenda.now() < answers.quiet_until || !answers.rng.chance(signal.chance)) return;
  answers.quiet_until = stage_.agenda.now() + signal.rest;
  stage_.voices.announce(score::SignalHeard{signal.name});
  if (signal.section)
    form_.call(*stage_.composition.sections.find(signal.section->name), score::SectionCause::signal);
  if (signal.phrase.empty()) return;
  play(signal.phrase[answers.count++ % signal.phrase.size()].in(stage_.settings.phrases),
       stage_.settings.layers.named(signal.layer->name), signal.at.next(stage_.agenda) + signal.after,
       {signal.fit, trigger});
}

void Signals::play(const SharedPhrase& phrase, const LayerSettings& layer, BeatTicks start,
                   const Delivery& delivery) {
  if (start - phrase->pickup < stage_.agenda.now()) start += round_up(phrase->pickup, one_beat);
  const auto begin = [this, phrase, &layer, start, delivery] {
    const int home = home_.signature() * theory::fifth;
    const theory::Semitones shift =
        phrase->is_in_degrees() || !delivery.follows_key
            ? 0
            : theory::PitchClass(stage_.harmony.key().signature() * theory::fifth - home).from(-6);
    auto statement = std::make_shared<Statement>(
        statement_of(*phrase, Tonality::of(stage_.harmony),
                     delivery.fit.value_or(stage_.harmony.chord() ? Fit::none : Fit::scale),
                     shift + layer.traits().transpose));
    statement->trigger = delivery.trigger;
    const BeatTicks end = stage_.busy_until[layer.row->index] = start + phrase->length;
    const auto sing = [this, statement, &layer, end](const theory::PhraseNote& note) {
      if (stage_.busy_until[layer.row->index] == end)
        singers_[layer.row->index].sing(*statement, note, touch_of(layer));
    };
    schedule(stage_, layer.manner,
             {statement->phrase.notes, start, BeatTicks{} - phrase->pickup, phrase->length + BeatTicks{1}},
             sing);
  };
  stage_.agenda.at(start - phrase->pickup, begin, Phase::rhythm);
}

Node keys_of(const events::Setting& setting, const Place& place) {
  Node value = setting.value;
  value.move_to(place);
  Node keys = nested_under(setting.key, std::move(value));
  gather_layer_keys(keys);
  return keys;
}

}  // namespace crosstown::composer
