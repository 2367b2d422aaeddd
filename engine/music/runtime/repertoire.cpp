#include "runtime/repertoire.hpp"
#include "scenario/built_in.hpp"
#include "script/lua_script.hpp"

namespace crosstown::runtime {

scenario::Scenario load_later(const std::string& name, const scenario::Scenario& opening, const Warn& warn) {
  const bool is_name = name.find_first_of("./") == std::string::npos;
  const bool is_a_version = std::filesystem::path(name).stem() == opening.file_stem;
  return scenario::load(is_name ? name : (opening.folder / name).string(),
                        is_a_version ? opening.assignments : std::vector<std::string>(), warn);
}

const scenario::Scenario& Repertoire::find(const std::string& name) {
  std::unique_lock lock(mutex_);
  if (const auto found = later_.find(name); found != later_.end()) return *found->second;
  lock.unlock();
  return add(name, load_later(name, opening_, warn_));
}

const scenario::Scenario& Repertoire::add(const std::string& name, scenario::Scenario scenario) {
  constexpr std::size_t most_scenarios = 4096;
  if (scenario.script) script::load_script(*scenario.script, opening_.seed, ignore_warning);
  std::unique_lock lock(mutex_);
  if (kept_.size() == most_scenarios) fail("past the limit of {} scenarios in one piece", most_scenarios);
  score::MixSettings buses = buses_;
  buses.welcome(scenario.mix);
  buses_ = std::move(buses);
  const scenario::Scenario& loaded = kept_.emplace_back(std::move(scenario));
  lock.unlock();
  on_load(loaded);
  lock.lock();
  return *later_.emplace(name, &loaded).first->second;
}

std::vector<const scenario::Scenario*> Repertoire::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<const scenario::Scenario*> all{&opening_};
  for (const auto& entry : later_) all.push_back(entry.second);
  return all;
}

}  // namespace crosstown::runtime
