#include "runtime/repertoire.hpp"

#include "script/lua_script.hpp"

namespace crosstown::runtime {

namespace {

namespace fs = std::filesystem;

bool is_a_bare_name(const std::string& name) { return name.find_first_of("./") == std::string::npos; }

fs::path path_of_later(const std::string& name, const scenario::Scenario& opening) {
  if (is_a_bare_name(name)) return name;
  const fs::path pack = pack_in(name);
  const fs::path folder = opening.origin.parent_path();
  const bool is_beside_the_pack = opening.pack_folder && !pack.empty() && !size_of_asset(folder / pack);
  return (is_beside_the_pack ? *opening.pack_folder : folder) / name;
}

fs::path key_of_later(const std::string& name, const scenario::Scenario& opening) {
  return is_a_bare_name(name) ? fs::path(name) : (opening.origin.parent_path() / name).lexically_normal();
}

}  // namespace

scenario::Scenario load_later(const std::string& name, const scenario::Scenario& opening, const Warn& warn) {
  const bool is_a_version = fs::path(name).stem() == opening.file_stem;
  return scenario::load(path_of_later(name, opening).string(),
                        is_a_version ? opening.assignments : std::vector<std::string>(), warn);
}

const scenario::Scenario& Repertoire::find(const std::string& name) {
  std::unique_lock lock(mutex_);
  if (const auto found = later_.find(key_of_later(name, opening_)); found != later_.end())
    return *found->second.scenario;
  lock.unlock();
  return load(name);
}

const scenario::Scenario& Repertoire::find_as_it_is_now(const std::string& name) {
  Entry entry;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = later_.find(key_of_later(name, opening_)); found != later_.end()) {
      entry = found->second;
      found->second.is_prepared = false;
    }
  }
  if (entry.is_prepared)
    std::erase_if(entry.files, [](const auto& file) { return Archive::holding(file.first) != nullptr; });
  return entry.scenario == nullptr || has_changed(entry.files) ? load(name) : *entry.scenario;
}

void Repertoire::prepare(const std::string& name) {
  const auto mark = [&](bool is_prepared) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = later_.find(key_of_later(name, opening_)); found != later_.end())
      found->second.is_prepared = is_prepared;
  };
  mark(false);
  find_as_it_is_now(name);
  mark(true);
}

const scenario::Scenario& Repertoire::load(const std::string& name) {
  Entry entry;
  note_inputs(entry.files, [&] { entry.scenario = &keep(load_later(name, opening_, warn_)); });
  const std::scoped_lock lock(mutex_);
  return *(later_[key_of_later(name, opening_)] = std::move(entry)).scenario;
}

const scenario::Scenario& Repertoire::add(const std::string& name, scenario::Scenario scenario) {
  const scenario::Scenario& loaded = keep(std::move(scenario));
  const std::scoped_lock lock(mutex_);
  later_[name] = {&loaded};
  return loaded;
}

void Repertoire::prefer(const scenario::Scenario& version) {
  const fs::path origin = version.origin.lexically_normal();
  const Entry first{&version, {{origin, stamp_of(origin)}}};
  const std::scoped_lock lock(mutex_);
  later_.try_emplace(origin, first);
  for (auto& [key, entry] : later_) {
    if (!entry.files.empty() && entry.scenario->origin.lexically_normal() == origin)
      entry.scenario = &version;
  }
  later_[origin].scenario = &version;
}

const scenario::Scenario& Repertoire::keep(scenario::Scenario scenario) {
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
  return loaded;
}

std::vector<const scenario::Scenario*> Repertoire::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<const scenario::Scenario*> all{&opening_};
  for (const auto& entry : later_) all.push_back(entry.second.scenario);
  return all;
}

}  // namespace crosstown::runtime
