#include "runtime/scenario_cache.hpp"

#include "core/pack.hpp"
#include "script/lua_script.hpp"

namespace crosstown::runtime {

namespace {

namespace fs = std::filesystem;

using scenario::is_a_bare_name;

fs::path path_of_later(const std::string& name, const scenario::Scenario& opening) {
  if (is_a_bare_name(name)) return name;
  const fs::path folder = opening.origin.parent_path();
  const fs::path own_pack = pack_in(opening.origin);
  const bool is_beside_the_pack =
      !own_pack.empty() && !pack_in(name).empty() && !opening.assets.apart().size_of(folder / pack_in(name));
  return (is_beside_the_pack ? own_pack.parent_path() : folder) / name;
}

fs::path key_of_later(const std::string& name, const scenario::Scenario& opening) {
  return is_a_bare_name(name) ? fs::path(name) : (opening.origin.parent_path() / name).lexically_normal();
}

std::string names_in_outline(const scenario::Scenario& scenario) {
  std::string names = scenario.name;
  for (const composer::LayerSettings& layer : scenario.music.layers) names += "\n" + layer.row->name;
  for (const auto& sound : scenario.sounds.own()) names += "\t" + sound->name;
  return names;
}

struct NoKeys {
  void keys(auto& /*key*/) {}
};

// A layer's own keys may hold clips, and through those all the files of the scenario.
std::unique_ptr<const scenario::Scenario> outline_of(const scenario::Scenario& whole, const Assets& assets) {
  auto outline = std::make_unique<scenario::Scenario>();
  outline->name = whole.name;
  outline->origin = whole.origin;
  outline->file_stem = whole.file_stem;
  outline->assignments = whole.assignments;
  outline->assets = assets;
  outline->music.layers = whole.music.layers;
  for (composer::LayerSettings& layer : outline->music.layers) {
    layer.own = AnyKeys::of<NoKeys>();
    layer.traits_of = [](const AnyKeys& /*own*/) { return composer::LayerTraits{}; };
  }
  for (const auto& sound : whole.sounds.own()) outline->sounds.add({sound->name});
  return outline;
}

}  // namespace

scenario::Scenario load_later(const Assets& assets, const std::string& name,
                              const scenario::Scenario& opening, const Warn& warn) {
  const bool is_a_version = fs::path(name).stem() == opening.file_stem;
  return scenario::load(assets, path_of_later(name, opening).string(),
                        is_a_version ? opening.assignments : std::vector<std::string>(), warn);
}

const scenario::Scenario& ScenarioCache::find(const std::string& name) {
  return call_for(name, Files::as_they_were);
}

const scenario::Scenario& ScenarioCache::find_as_it_is_now(const std::string& name) {
  return call_for(name, Files::as_they_are_unless_fresh);
}

const scenario::Scenario& ScenarioCache::call_for(const std::string& name, Files files) {
  const SharedLoaded loaded = get(name, files);
  SharedLoaded leaving;
  const std::scoped_lock lock(mutex_);
  Entry& entry = entry_of(name, loaded);
  entry.calls.push_back({++calls_made_, loaded->scenario});
  entry.is_fresh = false;
  leaving = entry.hold_if_wanted();
  if (loaded == just_added_) just_added_.reset();
  return *loaded->scenario;
}

ScenarioCache::Taken ScenarioCache::take(const std::string& name) {
  const SharedLoaded loaded = get(name, Files::as_they_were);
  SharedLoaded leaving;
  Call call;
  const std::scoped_lock lock(mutex_);
  Entry& entry = entry_of(name, loaded);
  if (!entry.calls.empty()) {
    call = std::move(entry.calls.front());
    entry.calls.pop_front();
  }
  if (call.number > latest_.number) std::swap(call, latest_);
  leaving = entry.hold_if_wanted();
  return {loaded, entry.robins};
}

void ScenarioCache::prepare(const std::string& name) {
  const SharedLoaded loaded = get(name, Files::as_they_are);
  SharedLoaded leaving;
  const std::scoped_lock lock(mutex_);
  Entry& entry = entry_of(name, loaded);
  entry.is_prepared = entry.is_fresh = true;
  leaving = entry.hold_if_wanted();
}

void ScenarioCache::unload(const std::string& name) {
  SharedLoaded leaving;
  const std::scoped_lock lock(mutex_);
  const auto found = later_.find(key_of_later(name, opening_));
  if (found == later_.end()) return;
  found->second.is_prepared = found->second.is_fresh = false;
  leaving = found->second.hold_if_wanted();
}

// Another thread may have loaded a later version meanwhile, and then that one stands.
ScenarioCache::Entry& ScenarioCache::entry_of(const std::string& name, const SharedLoaded& loaded) {
  Entry& entry = later_[key_of_later(name, opening_)];
  if (entry.loaded.expired()) entry.loaded = loaded;
  return entry;
}

// The files are looked at even for one that has been freed, since another scenario may hold one as it was.
ScenarioCache::SharedLoaded ScenarioCache::get(const std::string& name, Files files) {
  const fs::path key = key_of_later(name, opening_);
  std::unique_lock lock(mutex_);
  const auto found = later_.find(key);
  Entry known = found != later_.end() ? found->second : Entry{};
  SharedLoaded loaded = known.loaded.lock();
  lock.unlock();
  const std::optional<Assets> asking =
      known.read_from ? std::optional(known.read_from->apart()) : std::nullopt;
  const bool has_changed = asking && files != Files::as_they_were &&
                           asking->has_changed(files == Files::as_they_are || !known.is_fresh);
  if (loaded && !has_changed) return loaded;

  SharedScenario scenario = has_changed ? nullptr : known.edit;
  std::optional<Assets> read_from;
  if (!scenario) {
    const Assets assets = opening_.assets.with_new_record();
    scenario = std::make_shared<const scenario::Scenario>(
        load_later(assets, name, opening_, asking && !has_changed ? ignore_warning : warn_));
    admit(*scenario);
    read_from = assets.apart();
  }
  loaded = make_ready(scenario);
  lock.lock();
  Entry& entry = later_[key];
  entry.loaded = loaded;
  known.held = entry.hold_if_wanted();
  if (read_from) {
    entry.read_from = read_from;
    entry.origin = scenario->origin.lexically_normal();
    entry.edit = nullptr;
  }
  lock.unlock();
  return loaded;
}

const scenario::Scenario& ScenarioCache::add(const std::string& name, scenario::Scenario scenario) {
  admit(scenario);
  SharedLoaded loaded = make_ready(std::make_shared<const scenario::Scenario>(std::move(scenario)));
  SharedScenario edit = loaded->scenario;
  decltype(later_) leaving;
  const std::scoped_lock lock(mutex_);
  for (auto next = later_.begin(); next != later_.end();) {
    const auto entry = next++;
    if (!entry->second.read_from && entry->second.calls.empty()) leaving.insert(later_.extract(entry));
  }
  Entry& entry = later_[name];
  entry.loaded = loaded;
  entry.edit = edit;
  std::swap(just_added_, loaded);
  std::swap(added_, edit);
  return *added_;
}

void ScenarioCache::prefer(const scenario::Scenario& version) {
  const fs::path origin = version.origin.lexically_normal();
  const SharedScenario edit = share(version);
  const Assets read_from = opening_.assets.with_new_record();
  read_from.record(origin);
  std::vector<SharedLoaded> leaving;
  const std::scoped_lock lock(mutex_);
  leaving.push_back(std::move(just_added_));
  std::weak_ptr<const Loaded> loaded;
  for (const auto& entry : later_) {
    if (entry.second.edit == edit) loaded = entry.second.loaded;
  }
  Entry& own = later_[origin];
  if (!own.read_from) own.read_from = read_from.apart();
  own.origin = origin;
  for (auto& [key, entry] : later_) {
    if (entry.origin != origin) continue;
    entry.edit = edit;
    entry.loaded = loaded;
    leaving.push_back(entry.hold_if_wanted());
  }
}

void ScenarioCache::admit(const scenario::Scenario& scenario) {
  if (scenario.script) script::load_script(*scenario.script, opening_.seed, ignore_warning);
  const std::scoped_lock lock(mutex_);
  score::Layers layers = layers_;
  for (const auto& layer : scenario.mix.layers()) score::welcome(layers, *layer);
  layers_ = std::move(layers);
}

ScenarioCache::SharedLoaded ScenarioCache::make_ready(SharedScenario scenario) {
  std::optional<synth::Sampler> sampler = on_load(*scenario);
  std::string names = names_in_outline(*scenario);
  const std::scoped_lock lock(mutex_);
  Outline& outline = outlines_[scenario->origin.lexically_normal()];
  if (outline.names != names || !outline.now)
    outline = {std::move(names), outline_of(*scenario, opening_.assets), std::move(outline.now)};
  std::erase_if(given_, [&](const auto& one) { return one.expired() || one.lock() == scenario; });
  given_.push_back(scenario);
  return std::make_shared<const Loaded>(Loaded{std::move(scenario), std::move(sampler)});
}

SharedScenario ScenarioCache::share(const scenario::Scenario& scenario) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& one : given_) {
    if (SharedScenario known = one.lock(); known.get() == &scenario) return known;
  }
  return {SharedScenario(), &scenario};
}

std::vector<const scenario::Scenario*> ScenarioCache::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<const scenario::Scenario*> all{&opening_};
  for (const auto& entry : outlines_) all.push_back(entry.second.now.get());
  return all;
}

}  // namespace crosstown::runtime
