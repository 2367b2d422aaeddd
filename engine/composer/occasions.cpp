#include "composer/occasions.hpp"

namespace crosstown::composer {

using score::HarmonyCause;

void OccasionWatch::hear(const events::Event& event) {
  if (event.as<events::Destination>()) consider(HarmonyCause::destination, chances_.destination);
  if (event.as<events::Connection>()) consider(HarmonyCause::connection, chances_.connection);
  if (stage_.city.is_new_day()) consider(HarmonyCause::day, chances_.day);
}

void OccasionWatch::force(HarmonyCause cause) {
  const BeatTicks bar = stage_.agenda.next_on(one_bar);
  if (std::exchange(latest_, bar) == bar) return;
  stage_.agenda.at(
      bar, [this, cause] { change_(cause); }, phase_);
}

void OccasionWatch::consider(HarmonyCause cause, Share chance) {
  if (stage_.agenda.next_on(one_bar) >= latest_ + chances_.rest && rng_.chance(chance)) force(cause);
}

}  // namespace crosstown::composer
