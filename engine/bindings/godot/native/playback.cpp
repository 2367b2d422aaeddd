#include "bindings/godot/native/playback.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "core/error.hpp"

namespace crosstown::godot {

namespace {

constexpr const char* engine_class = "CrosstownEngine";
constexpr const char* bus_class = "CrosstownBusPlayback";

bool are_classes_kept = false;
std::thread::id game_thread;
/// The editor makes playbacks on other threads too, for its pictures of waves.
std::recursive_mutex living_mutex;
std::set<Playback*> living;

Playback& new_playback(const char* of_class, Playback parts, bool notifies) {
  auto* const playback = new Playback(std::move(parts));
  playback->object = host->new_object(Variant::name("AudioStreamPlayback").inside());
  host->set_instance(playback->object, Variant::name(of_class).inside(), playback);
  if (notifies) {
    // Not through a Variant, which would take the first reference to the object and then free it.
    constexpr GDExtensionInt hash_of_signature = 4'023'243'586;
    const std::int64_t postinitialize = 0;
    const GDExtensionBool is_reversed = 0;
    const std::array<GDExtensionConstTypePtr, 2> arguments{&postinitialize, &is_reversed};
    host->call_bind(host->method_bind(Variant::name("Object").inside(),
                                      Variant::name("notification").inside(), hash_of_signature),
                    playback->object, arguments.data(), nullptr);
  }
  const std::scoped_lock lock(living_mutex);
  living.insert(playback);
  return *playback;
}

void free_playback(void* /*of_class*/, GDExtensionClassInstancePtr instance) {
  const std::unique_ptr<Playback> playback(static_cast<Playback*>(instance));
  if (!playback->tap) playback->music->stop();
  const std::scoped_lock lock(living_mutex);
  living.erase(playback.get());
}

/// A bus waits for a mix that has yet to start.
bool is_playing(const Playback& playback) {
  return playback.music->is_playing() || (playback.tap && !playback.music->has_started());
}

// Only the audio thread is in a hurry. A script or the movie maker mixes on the game's thread, and the editor
// takes a quarter of a second or more at a time.
std::int64_t mix(Playback& playback, float* buffer, std::int64_t frames) {
  const std::span samples(buffer, 2 * static_cast<std::size_t>(frames));
  const bool waits = std::this_thread::get_id() == game_thread || frames > 2048;
  if (playback.tap) playback.music->mix(*playback.tap, samples, waits);
  else playback.music->mix(samples, waits);
  return is_playing(playback) ? frames : 0;
}

GDExtensionClassCallVirtual find_virtual(void* /*of_class*/, GDExtensionConstStringNamePtr name,
                                         std::uint32_t /*hash*/) {
  using Given = const GDExtensionConstTypePtr*;
  const std::map<std::string_view, GDExtensionClassCallVirtual> virtuals{
      {"_mix",
       [](void* self, Given given, void* result) {
         *static_cast<std::int64_t*>(result) =
             mix(*static_cast<Playback*>(self), *static_cast<float* const*>(given[0]),
                 *static_cast<const std::int64_t*>(given[2]));
       }},
      // The engine's script has a _start of its own.
      {"_start",
       [](void* self, Given /*given*/, void* /*result*/) {
         Playback& playback = *static_cast<Playback*>(self);
         if (playback.tap) playback.tap->leads = playback.music->has_started();
       }},
      {"_stop",
       [](void* self, Given /*given*/, void* /*result*/) {
         const Playback& playback = *static_cast<Playback*>(self);
         if (!playback.tap) playback.music->stop();
       }},
      {"_is_playing",
       [](void* self, Given /*given*/, void* result) {
         *static_cast<bool*>(result) = is_playing(*static_cast<Playback*>(self));
       }},
      {"_get_playback_position", [](void* self, Given /*given*/, void* result) {
         *static_cast<double*>(result) = static_cast<Playback*>(self)->music->seconds();
       }}};
  // A StringName is a pointer, and equal names have the same one.
  for (const auto& entry : virtuals) {
    if (*static_cast<void**>(Variant::name(entry.first).inside()) == *static_cast<void* const*>(name))
      return entry.second;
  }
  return nullptr;
}

void add_class(const char* name, GDExtensionClassCreateInstance2 create) {
  const GDExtensionClassCreationInfo5 info{.is_abstract = create == nullptr,
                                           .is_exposed = 1,
                                           .create_instance_func = create,
                                           .free_instance_func = free_playback,
                                           .get_virtual_func = find_virtual};
  host->add_class(host->library, Variant::name(name).inside(), Variant::name("AudioStreamPlayback").inside(),
                  &info);
}

Variant run(const Method& method, const Playback* playback, Arguments arguments) {
  try {
    if (arguments.size() != method.argument_count)
      fail("{} takes {} arguments", method.name, method.argument_count);
    if (method.needs == Method::Needs::nothing) return method.run(nullptr, arguments);
    if (method.needs == Method::Needs::playback || playback->music->is_open())
      return method.run(playback->music, arguments);
  } catch (const std::exception& fault) {
    report(fault.what(), true);
  }
  return Variant::empty(method.result);
}

void call_method(void* method, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr* given,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* /*fault*/) {
  std::vector<Variant> arguments(count);
  std::ranges::transform(std::span(given, count), arguments.begin(), Variant::copy_of);
  run(*static_cast<const Method*>(method), static_cast<Playback*>(self), arguments).give_to(result);
}

// Godot gives a method Variants only if it takes any number of them.
void add_method(Method& method) {
  const Variant name = Variant::name(method.name);
  const Variant no_name = Variant::name("");
  const Variant no_hint("");
  GDExtensionPropertyInfo result{method.result, no_name.inside(), no_name.inside(), 0, no_hint.inside()};
  const std::uint32_t if_static = method.needs == Method::Needs::nothing ? GDEXTENSION_METHOD_FLAG_STATIC : 0;
  const GDExtensionClassMethodInfo info{.name = name.inside(),
                                        .method_userdata = &method,
                                        .call_func = call_method,
                                        .method_flags = GDEXTENSION_METHOD_FLAG_VARARG | if_static,
                                        .has_return_value = method.result != GDEXTENSION_VARIANT_TYPE_NIL,
                                        .return_value_info = &result};
  host->add_method(host->library, Variant::name(engine_class).inside(), &info);
}

/// As it quits, Godot frees its playbacks after GDScript has gone. A lambda that one still held would crash
/// it.
void let_go_of_scripts(const Variant& object) {
  for (const Variant& signal : object.call("get_signal_list").items()) {
    for (const Variant& connection : object.call("get_signal_connection_list", signal["name"]).items())
      object.call("disconnect", signal["name"], connection["callable"]);
  }
  for (const Variant& name : object.call("get_meta_list").items()) object.call("remove_meta", name);
  object.call("set_script", Variant());
}

/// Godot lets go of a stopped playback when it has mixed it once more. It would otherwise report a leak.
void wait_for_a_mix(const Variant& server) {
  const auto began = std::chrono::steady_clock::now();
  for (std::chrono::duration<double> waited{}; waited.count() < 0.25;
       waited = std::chrono::steady_clock::now() - began) {
    if (server.call("get_time_since_last_mix").number() < waited.count()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace

void add_classes(std::span<Method> methods) {
  if (are_classes_kept) return report("Start the editor again to use the add-on that was put back.", true);
  game_thread = std::this_thread::get_id();
  add_class(bus_class, nullptr);
  add_class(engine_class, [](void* /*of_class*/, GDExtensionBool notifies) {
    return new_playback(engine_class, {.music = std::make_shared<Music>()}, notifies != 0).object;
  });
  for (Method& method : methods) add_method(method);
}

void remove_classes() {
  const std::scoped_lock lock(living_mutex);
  if (are_classes_kept || !living.empty()) return;
  for (const char* name : {engine_class, bus_class})
    host->remove_class(host->library, Variant::name(name).inside());
}

void keep_classes() { are_classes_kept = true; }

Variant new_bus_playback(const std::shared_ptr<Music>& music, std::size_t bus) {
  return Variant::of_object(new_playback(bus_class, {.music = music, .tap = Music::Tap{bus}}, true).object);
}

void close_all_playbacks() {
  const std::scoped_lock lock(living_mutex);
  if (living.empty()) return;
  const Variant server = Variant::singleton("AudioServer");
  std::vector<Variant> objects;
  server.call("lock");
  for (const Playback* playback : living) {
    playback->music->close();
    objects.push_back(Variant::of_object(playback->object));
  }
  for (const Variant& object : objects) let_go_of_scripts(object);
  server.call("unlock");
  wait_for_a_mix(server);
}

void report(const std::string& message, bool is_an_error, const std::string& file, int line) {
  (is_an_error ? host->print_error : host->print_warning)(message.c_str(), "", file.c_str(), line, 1);
}

}  // namespace crosstown::godot
