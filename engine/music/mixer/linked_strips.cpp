#include "mixer/linked_strips.hpp"

#include <algorithm>

#include "core/maths.hpp"

namespace crosstown::mixer {

Strip& LinkedStrips::add_copy(Changes& changes, std::vector<std::unique_ptr<Effect>> last) {
  Copy& copy = copies_.emplace_back(copies_.empty() ? std::string_view(name_) : std::string_view());
  for (const effects::EffectKind* kind : {&effects::low_pass, &effects::high_pass, &effects::width})
    copy.standing.push_back(kind->make({commons_.rate}));
  copy.standing.push_back(effects::make_crossfade());
  copy.standing.push_back(std::make_unique<Fader>());
  std::ranges::move(last, std::back_inserter(copy.standing));
  changes.move(copy.standing[crossfade].get(), 0, crossfade_);
  move_copy(copy, Fader::in_even_steps, {}, changes);
  return copy.strip;
}

// A strip comes and goes at equal power, since another may be taking its place.
void LinkedStrips::move(const score::StripLevels& levels, Frames now, Frames glide, Changes& changes) {
  const auto is_off = [](const score::StripLevels& some) { return some.mute || some.is_fader_down(); };
  const Fader::Knobs curve = is_off(levels_) != is_off(levels) ? Fader::at_equal_power : Fader::in_even_steps;
  levels_ = levels;
  arrange_slots(now, glide);
  for (Copy& copy : copies_) move_copy(copy, curve, glide, changes);
  // One that has been told to leave is told no more, or each later move would put that off.
  for (Slot& slot : slots_) {
    if (!slot.out_from || slot.settings.presence != 0) slot.still_from = now + glide;
    if (slot.out_from) slot.settings.presence = 0;
  }
}

void LinkedStrips::fade(const score::LayerFade& fade, Changes& changes) {
  crossfade_ = fade.to;
  for (const Copy& copy : copies_) {
    if (fade.from) changes.move(copy.standing[crossfade].get(), 0, *fade.from);
    changes.move(copy.standing[crossfade].get(), 0, fade.to, fade.length);
  }
}

// An effect that stays keeps its slot, and so its tail. The others fade in and out around those.
void LinkedStrips::arrange_slots(Frames now, Frames glide) {
  const std::span<const score::InsertSettings> wanted = levels_.inserts();
  const auto place_of = [&](std::size_t index) {
    return static_cast<std::size_t>(std::ranges::find(slots_, index, &Slot::index) - slots_.begin());
  };
  std::vector<std::optional<std::size_t>> staying;
  auto next = slots_.begin();
  for (const score::InsertSettings& settings : wanted) {
    const auto found = std::find_if(next, slots_.end(), [&](const Slot& slot) {
      return !slot.out_from && slot.settings.can_become(settings);
    });
    staying.push_back(found != slots_.end() ? std::optional(found->index) : std::nullopt);
    if (found != slots_.end()) next = found + 1;
  }
  for (Slot& slot : slots_)
    slot.out_from = slot.out_from.value_or(now + glide + Frames{2 * dsp::period_frames});
  std::size_t from = 0;
  for (auto stays = staying.begin(); stays != staying.end(); ++stays) {
    const score::InsertSettings& settings = wanted[stays - staying.begin()];
    const auto bound =
        std::find_if(stays, staying.end(), [](const auto& index) { return index.has_value(); });
    const std::size_t end = bound != staying.end() ? place_of(**bound) : slots_.size();
    from = bound == stays ? end : slot_for(settings, from, end, now);
    slots_[from] = {settings, slots_[from].index};
    ++from;
  }
}

// It takes back one that lies in the right stretch of the chain, or moves one that has fallen silent.
std::size_t LinkedStrips::slot_for(const score::InsertSettings& wanted, std::size_t from, std::size_t end,
                                   Frames now) {
  for (std::size_t place = from; place < end; ++place) {
    if (slots_[place].settings.can_become(wanted)) return place;
  }
  Slot slot{wanted, slots_.size()};
  const auto unused = std::ranges::find_if(slots_, [&](const Slot& other) {
    return other.out_from && *other.out_from <= now && other.settings.can_become(wanted);
  });
  if (unused != slots_.end()) {
    slot.index = unused->index;
    if (unused - slots_.begin() < static_cast<std::ptrdiff_t>(from)) --from;
    slots_.erase(unused);
  }
  slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(from), slot);
  return from;
}

std::unique_ptr<Insert> LinkedStrips::make_insert(const Slot& slot, const Copy& copy) {
  const score::InsertSettings& settings = slot.settings;
  const Copy& whole = copies_.front();
  const effects::Site site{
      .rate = commons_.rate,
      .scale = scale_,
      .leader = &copy != &whole ? &whole.inserts[slot.index]->effect() : nullptr,
      .sidechain = settings.has_sidechain() ? &commons_.sidechain_of(settings.by.name)->input : nullptr,
      .sidechain_scale = commons_.scale,
      .impulse = settings.file.impulse,
      .choice = settings.choice,
      .assets = &commons_.assets};
  return std::make_unique<Insert>(settings.kind->make(site), commons_.spare.bus());
}

void LinkedStrips::move_copy(Copy& copy, Fader::Knobs curve, Frames glide, Changes& changes) {
  const double gain = levels_.mute ? 0 : maths::decibels_to_gain(levels_.gain - opening_decibels_);
  changes.move(copy.standing[low_pass].get(), 0, levels_.low_pass, glide);
  changes.move(copy.standing[low_pass].get(), 1, as_fraction(levels_.resonance), glide);
  changes.move(copy.standing[high_pass].get(), 0, levels_.high_pass, glide);
  changes.move(copy.standing[width].get(), 0, levels_.width, glide);
  changes.move(copy.standing[fader].get(), curve, gain, glide);
  copy.inserts.resize(slots_.size());
  for (const Slot& slot : slots_) {
    std::unique_ptr<Insert>& insert = copy.inserts[slot.index];
    if (slot.is_emptied) continue;
    if (!insert) insert = make_insert(slot, copy);
    const score::InsertSettings& settings = slot.settings;
    if (slot.out_from && settings.presence == 0) continue;
    for (std::size_t knob = 0; !slot.out_from && knob < settings.values.size(); ++knob)
      changes.move(insert.get(), knob, settings.values[knob], glide);
    if (settings.parameter && !slot.out_from)
      changes.move(insert.get(), settings.values.size(), *settings.parameter, glide);
    changes.move(insert.get(), Insert::presence, slot.out_from ? 0 : settings.presence, glide);
  }
  relink(copy, changes);
}

void LinkedStrips::route(std::size_t copy, const std::vector<Route>& routes, Frames glide, Changes& changes) {
  auto& sends = copies_[copy].sends;
  for (const Route& route : routes) {
    if (route.level > 0 &&
        std::ranges::none_of(sends, [&](const auto& send) { return send.first == route.to; }))
      sends.emplace_back(route.to, std::make_unique<Send>(route.to->input, 0));
  }
  for (const auto& [target, send] : sends) {
    double level = 0;
    for (const Route& route : routes) level += route.to == target ? route.level : 0;
    changes.move(send.get(), 0, level, glide);
  }
  relink(copies_[copy], changes);
}

void LinkedStrips::add_route(Route route, Changes& changes) {
  copies_.front().sends.emplace_back(
      route.to, std::make_unique<Send>(route.to->input, static_cast<float>(route.level)));
  relink(copies_.front(), changes);
}

// The slot stays, with the room's hash, since its place in the chain decides where later effects go.
void LinkedStrips::free_recorded_rooms(Frames out_by, Changes& changes) {
  for (Slot& slot : slots_) {
    score::ImpulseFile& file = slot.settings.file;
    if (!file.impulse || slot.is_emptied || !slot.out_from ||
        std::max(*slot.out_from, slot.still_from) > out_by)
      continue;
    slot.is_emptied = true;
    file.impulse = std::make_shared<const effects::Impulse>(effects::Impulse{.hash = file.hash()});
    for (Copy& copy : copies_) {
      std::unique_ptr<Insert> insert = std::move(copy.inserts[slot.index]);
      relink(copy, changes);
      commons_.leftovers.add(std::move(insert), changes);
    }
  }
}

void LinkedStrips::relink(Copy& copy, Changes& changes) {
  std::vector<Effect*> chain = mapped(copy.standing, [](const auto& effect) { return effect.get(); });
  const auto inserts =
      mapped(slots_, [&](const Slot& slot) -> Effect* { return copy.inserts[slot.index].get(); });
  chain.insert(chain.begin() + fader, inserts.begin(), inserts.end());
  for (const auto& send : copy.sends) chain.push_back(send.second.get());
  std::erase(chain, nullptr);
  copy.chain.relink(copy.strip.chain, std::move(chain), commons_.leftovers, changes);
}

}  // namespace crosstown::mixer
