#include "runtime/save.hpp"

#include <limits>

#include "core/assets.hpp"

namespace crosstown::runtime {

namespace {

constexpr std::string_view save_mark = "crosstown-save\n";
constexpr std::size_t checksum_bytes = 16;

std::string checksum_of(std::string_view bytes, std::int64_t version) {
  return fmt::format("{:016x}", stored_checksum(bytes, version));
}

}  // namespace

std::string written_text(const scenario::Scenario& scenario) {
  return text_of(scenario.written) + (scenario.script ? scenario.script->text : "");
}

std::string pack(const Save& save) {
  events::Packer pack;
  pack.bytes = save_mark;
  pack(std::int64_t{save_version});
  pack(save.scenario);
  for (const std::uint64_t bits : {save.fingerprint, std::uint64_t{save.seed}})
    pack(static_cast<std::int64_t>(bits));
  pack(std::int64_t{std::ssize(save.assignments)});
  for (const std::string& assignment : save.assignments) pack(assignment);
  pack(save.position.count);
  for (const std::string* events : {&save.told.heard, &save.told.timed, &save.told.prompt}) pack(*events);
  for (const Micros time : {save.told.composed, save.told.latest_stamp}) pack(time.count);
  pack(save.told.dialect);
  pack(save.state);
  return pack.bytes + checksum_of(pack.bytes, save_version);
}

Save unpack_save(std::string_view bytes) {
  using Limits = std::numeric_limits<std::int64_t>;
  if (!bytes.starts_with(save_mark))
    fail("these bytes are not a save of Crosstown's music, or it is damaged");
  const std::string_view body = bytes.substr(0, bytes.size() - std::min(bytes.size(), checksum_bytes));
  events::Unpacker unpack(body.substr(std::min(body.size(), save_mark.size())));
  const std::int64_t version =
      body.size() > save_mark.size() + sizeof(version) ? unpack.whole(Limits::min(), Limits::max()) : 0;
  if (checksum_of(body, version) != bytes.substr(body.size())) fail("the save is damaged or cut short");
  if (version > save_version)
    fail("the save has version {}, and this Crosstown reads up to {}", version, save_version);
  Save save{.scenario = std::string(unpack.text()), .version = version};
  save.fingerprint = static_cast<std::uint64_t>(unpack.whole(Limits::min(), Limits::max()));
  save.seed = static_cast<Seed>(unpack.whole(Limits::min(), Limits::max()));
  for (std::int64_t left = unpack.whole(0, Limits::max()); left > 0; --left)
    save.assignments.emplace_back(unpack.text());
  save.position = {unpack.whole(0, events::longest_game.count)};
  for (std::string* events : {&save.told.heard, &save.told.timed, &save.told.prompt}) *events = unpack.text();
  for (Micros* time : {&save.told.composed, &save.told.latest_stamp})
    *time = {unpack.whole(0, events::longest_game.count)};
  save.told.dialect = unpack.dialect();
  if (version >= 3) save.state = unpack.text();
  return save;
}

}  // namespace crosstown::runtime
