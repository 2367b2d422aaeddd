#include "composer/signals.hpp"

#include "composer/chart.hpp"
#include "composer/clip_layers.hpp"

namespace crosstown::composer {

namespace {

Touch touch_of(const LayerSettings& layer) {
  const LayerTraits traits = layer.traits();
  if (traits.touch != nullptr) return *traits.touch;
  return {.sound = traits.sound != nullptr ? traits.sound : Touch{}.sound};
}

}  // namespace

Signals::Signals(Performance& performance)
    : performance_(performance), home_(key_of(performance_.keys.own().music, performance_.harmony.tonic())) {
  if (!performance_.keys.own().music.key && performance_.keys.own().music.progression.steps.empty())
    home_ = {};
  for (const Signal& signal : performance_.keys.composition().signals)
    answers_.push_back({Rng(performance_.piece.seed, "signal " + signal.name)});
  for (const LayerSettings& layer : performance.settings().layers) {
    LayerContext context = performance.context_of(layer);
    context.seed = Rng(performance.piece.seed, "stinger " + layer.row->name).next();
    // A stinger is known by its end, and gives way to a later one.
    performance.clock.begin_owner("stingers on " + layer.row->name);
    players_.emplace_back(context, [this, &layer](std::int64_t end) {
      return performance_.voices.taken_until(*layer.row).count == end ? std::optional(touch_of(layer))
                                                                      : std::nullopt;
    });
  }
}

void Signals::keep(State& state) {
  state.field("home", home_);
  state.field("answers", [this](State& all) {
    for (std::size_t index = 0; index < answers_.size(); ++index)
      all.field(performance_.keys.composition().signals[index].name, answers_[index]);
  });
  state.field("players", [this](State& all) {
    for (const LayerSettings& layer : performance_.settings().layers)
      all.field(layer.row->name, players_[layer.row->index]);
  });
}

// A name that the scenario lacks has been warned of where the event came in.
void Signals::on_event(const events::Event& event) {
  const Composition& composition = performance_.keys.composition();
  match(
      event.what,
      [&](const events::Parameter& change) {
        if (const auto index = find_name(change.name, names_in(composition.parameters.rows)))
          performance_.set_parameter(*index, change.value);
      },
      [&](const events::SectionCall& call) {
        if (const auto index = composition.sections.find(call.name))
          performance_.form().call(*index, score::SectionCause::event,
                                   {"the game called for it", trigger_of(event)});
      },
      [&](const events::Setting& setting) {
        const Node keys = keys_of(setting, {"the event log", event.line});
        performance_.keys.check(keys);
        performance_.keys.set(keys);
      },
      [&](const events::Signal& signal) {
        if (!composition.signals.find(signal.name))
          performance_.voices.announce(score::SignalHeard{signal.name});
        raise(signal.name, trigger_of(event));
      });
  if (composition.signals.empty() || event.as<events::End>() != nullptr) return;
  std::vector<std::string_view> names{event.what.kind().type};
  performance_.piece.extensions.tell(&ExtensionState::name_signals, event, names);
  for (const std::string_view name : names) raise(name, trigger_of(event));
}

void Signals::raise(std::string_view name, std::optional<Trigger> trigger) {
  const auto index = performance_.keys.composition().signals.find(name);
  if (!index) return;
  const Signal& signal = performance_.keys.composition().signals[*index];
  Answers& answers = answers_[*index];
  if (performance_.clock.now() < answers.quiet_until || !answers.rng.chance(signal.chance)) return;
  answers.quiet_until = performance_.clock.now() + signal.rest;
  performance_.voices.announce(score::SignalHeard{signal.name});
  if (signal.section)
    performance_.form().call(*performance_.keys.composition().sections.find(signal.section->name),
                             score::SectionCause::signal,
                             {fmt::format("the signal {} called for it", signal.name), trigger});
  if (!signal.clip.empty())
    performance_.parts.find<ClipLayers>()->sting(in_turn(signal.clip, answers.count++), signal, trigger);
  if (signal.phrase.empty()) return;
  play(signal.phrase[answers.count++ % signal.phrase.size()].in(performance_.settings().phrases),
       performance_.settings().layers.named(signal.layer->name),
       signal.at.next(performance_.clock) + signal.after, {signal.fit, trigger});
}

void Signals::play(const SharedPhrase& phrase, const LayerSettings& layer, BeatTicks start,
                   const Delivery& delivery) {
  if (start - phrase->pickup < performance_.clock.now()) start += round_up(phrase->pickup, one_beat);
  performance_.clock.at(start - phrase->pickup, begin_(phrase, layer.row.get(), start, delivery),
                        Phase::rhythm);
}

void Signals::begin(const SharedPhrase& phrase, const score::Layer* row, BeatTicks start,
                    const Delivery& delivery) {
  const LayerSettings& layer = performance_.settings().layers.at(*row);
  const int home = home_.signature() * theory::fifth;
  const theory::Semitones shift =
      phrase->is_in_degrees() || !delivery.follows_key
          ? 0
          : theory::PitchClass(performance_.harmony.key().signature() * theory::fifth - home).from(-6);
  auto statement = std::make_shared<Statement>(
      statement_of(*phrase, Tonality::of(performance_.harmony),
                   delivery.fit.value_or(performance_.harmony.chord() ? Fit::none : Fit::scale),
                   shift + layer.traits().transpose));
  statement->trigger = delivery.trigger;
  const BeatTicks end = performance_.voices.taken_until(*layer.row) = start + phrase->length;
  PhrasePlayer& player = players_[layer.row->index];
  player.rest_controllers();
  player.schedule({statement, start, BeatTicks{} - phrase->pickup, phrase->length + BeatTicks{1}, end.count});
}

Node keys_of(const events::Setting& setting, const Place& place) {
  Node value = setting.value;
  value.move_to(place);
  Node keys = nested_under(setting.key, std::move(value));
  gather_layer_keys(keys);
  return keys;
}

}  // namespace crosstown::composer
