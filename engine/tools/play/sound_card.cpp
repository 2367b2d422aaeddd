#include "play/sound_card.hpp"

#include "core/error.hpp"
#include "core/platform/process.hpp"

namespace crosstown::tools {

namespace {

constexpr std::uint8_t card_channels = 2;

/// SDL_AudioSpec, whose layout is fixed for all of SDL 2.
struct AudioSpec {
  int hertz;
  std::uint16_t format = 0x8120;  // Little-endian floats.
  std::uint8_t channels = card_channels;
  std::uint8_t silence = 0;
  std::uint16_t frames = 1024;
  std::uint16_t padding = 0;
  std::uint32_t bytes = 0;
  void* callback = nullptr;
  void* context = nullptr;
};

[[noreturn]] void fail_to_sound(std::string_view reason) {
  fail("cannot play: {}. crosstown render writes the same music to a file", reason);
}

}  // namespace

struct SoundCard::Library {
  template <class Function>
  Function* find(const char* name) const {
    const platform::AnyFunction address = handle != nullptr ? platform::find_function(handle, name) : nullptr;
    if (address == nullptr)
      fail_to_sound(fmt::format("the SDL 2 library is missing ({})", platform::sdl_library.where_to_get_it));
    return reinterpret_cast<Function*>(address);
  }
  template <class Result = void, class... Args>
  Result call(const char* name, Args... args) const {
    return find<Result(Args...)>(name)(args...);
  }

  /// Never closed, since the drivers that it loads may leave threads behind.
  void* handle = platform::load_library(platform::sdl_library.file);
};

// Starting the audio alone leaves signals to the program. A card that wants another format gets a conversion.
SoundCard::SoundCard(SampleRate rate) : sdl_(std::make_unique<Library>()) {
  constexpr const char* by_default = nullptr;
  constexpr AudioSpec* as_asked = nullptr;
  const AudioSpec wanted{static_cast<int>(rate.hertz)};
  if (sdl_->call<int>("SDL_AudioInit", by_default) == 0)
    device_ = sdl_->call<std::uint32_t>("SDL_OpenAudioDevice", by_default, 0, &wanted, as_asked, 0);
  if (device_ == 0)
    fail_to_sound(fmt::format("there is no sound card ({})", sdl_->call<const char*>("SDL_GetError")));
  sdl_->call("SDL_PauseAudioDevice", device_, 0);
}

SoundCard::~SoundCard() {
  const platform::AnyFunction quit = platform::find_function(sdl_->handle, "SDL_AudioQuit");
  if (quit != nullptr) quit();
}

void SoundCard::queue(std::span<const float> samples) {
  constexpr int stopped = 0;
  if (sdl_->call<int>("SDL_GetAudioDeviceStatus", device_) == stopped)
    fail_to_sound("the sound card has gone");
  const void* const bytes = samples.data();
  if (sdl_->call<int>("SDL_QueueAudio", device_, bytes, static_cast<std::uint32_t>(samples.size_bytes())) !=
      0)
    fail_to_sound(sdl_->call<const char*>("SDL_GetError"));
}

Frames SoundCard::waiting() const {
  return {sdl_->call<std::uint32_t>("SDL_GetQueuedAudioSize", device_) /
          std::int64_t{card_channels * sizeof(float)}};
}

}  // namespace crosstown::tools
