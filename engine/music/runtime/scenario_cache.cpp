#include "runtime/scenario_cache.hpp"

#include "core/pack.hpp"
#include "script/lua_script.hpp"

namespace crosstown::runtime {

namespace {

namespace fs = std::filesystem;

bool is_a_bare_name(const std::string& name) { return name.find_first_of("./") == std::string::npos; }

fs::path path_of_later(const std::string& name, const scenario::Scenario& opening) {
  if (is_a_bare_name(name)) return name;
  const fs::path folder = opening.origin.parent_path();
  const fs::path own_pack = pack_in(opening.origin);
  const bool is_beside_the_pack =
      !own_pack.empty() && !pack_in(name).empty() && !opening.assets.size_of(folder / pack_in(name));
  return (is_beside_the_pack ? own_pack.parent_path() : folder) / name;
}

fs::path key_of_later(const std::string& name, const scenario::Scenario& opening) {
  return is_a_bare_name(name) ? fs::path(name) : (opening.origin.parent_path() / name).lexically_normal();
}

}  // namespace

scenario::Scenario load_later(const Assets& assets, const std::string& name,
                              const scenario::Scenario& opening, const Warn& warn) {
  const bool is_a_version = fs::path(name).stem() == opening.file_stem;
  return scenario::load(assets, path_of_later(name, opening).string(),
                        is_a_version ? opening.assignments : std::vector<std::string>(), warn);
}

const scenario::Scenario& ScenarioCache::find(const std::string& name) {
  std::unique_lock lock(mutex_);
  if (const auto found = later_.find(key_of_later(name, opening_)); found != later_.end())
    return *found->second.scenario;
  lock.unlock();
  return load(name);
}

const scenario::Scenario& ScenarioCache::find_as_it_is_now(const std::string& name) {
  Entry entry;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = later_.find(key_of_later(name, opening_)); found != later_.end()) {
      entry = found->second;
      found->second.is_prepared = false;
    }
  }
  const bool is_stale =
      entry.scenario == nullptr || (entry.read_from && entry.read_from->has_changed(!entry.is_prepared));
  return is_stale ? load(name) : *entry.scenario;
}

void ScenarioCache::prepare(const std::string& name) {
  const auto mark = [&](bool is_prepared) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = later_.find(key_of_later(name, opening_)); found != later_.end())
      found->second.is_prepared = is_prepared;
  };
  mark(false);
  find_as_it_is_now(name);
  mark(true);
}

const scenario::Scenario& ScenarioCache::load(const std::string& name) {
  const Assets assets = opening_.assets.with_new_record();
  Entry entry{&keep(load_later(assets, name, opening_, warn_)), assets};
  const std::scoped_lock lock(mutex_);
  return *(later_[key_of_later(name, opening_)] = std::move(entry)).scenario;
}

const scenario::Scenario& ScenarioCache::add(const std::string& name, scenario::Scenario scenario) {
  const scenario::Scenario& loaded = keep(std::move(scenario));
  const std::scoped_lock lock(mutex_);
  later_[name] = {&loaded};
  return loaded;
}

void ScenarioCache::prefer(const scenario::Scenario& version) {
  const fs::path origin = version.origin.lexically_normal();
  const Entry first{&version, opening_.assets.with_new_record()};
  first.read_from->record(origin);
  const std::scoped_lock lock(mutex_);
  later_.try_emplace(origin, first);
  for (auto& [key, entry] : later_) {
    if (entry.read_from && entry.scenario->origin.lexically_normal() == origin) entry.scenario = &version;
  }
  later_[origin].scenario = &version;
}

const scenario::Scenario& ScenarioCache::keep(scenario::Scenario scenario) {
  constexpr std::size_t most_scenarios = 4096;
  if (scenario.script) script::load_script(*scenario.script, opening_.seed, ignore_warning);
  std::unique_lock lock(mutex_);
  if (kept_.size() == most_scenarios) fail("past the limit of {} scenarios in one piece", most_scenarios);
  score::Layers layers = layers_;
  for (const auto& layer : scenario.mix.layers()) score::welcome(layers, *layer);
  layers_ = std::move(layers);
  const scenario::Scenario& loaded = kept_.emplace_back(std::move(scenario));
  lock.unlock();
  on_load(loaded);
  return loaded;
}

std::vector<const scenario::Scenario*> ScenarioCache::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<const scenario::Scenario*> all{&opening_};
  for (const auto& entry : later_) all.push_back(entry.second.scenario);
  return all;
}

}  // namespace crosstown::runtime
