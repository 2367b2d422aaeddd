#include "play/sound_card.hpp"

#include <SDL_audio.h>

#include "core/error.hpp"
#include "core/platform/process.hpp"

namespace crosstown::tools {

namespace {

constexpr std::uint8_t card_channels = 2;

[[noreturn]] void fail_to_sound(std::string_view reason) {
  fail("cannot play: {}. crosstown render writes the same music to a file", reason);
}

/// SDL is loaded only now, so that no other command needs it. It is never closed, since the drivers that it
/// loads may leave threads behind.
platform::AnyFunction find_in_sdl(const char* name) {
  static void* const library = platform::load_library(platform::sdl_library.file);
  const platform::AnyFunction address = library != nullptr ? platform::find_function(library, name) : nullptr;
  if (address == nullptr)
    fail_to_sound(fmt::format("the SDL 2 library is missing ({})", platform::sdl_library.where_to_get_it));
  return address;
}

}  // namespace

#define CROSSTOWN_SDL(name) reinterpret_cast<decltype(&SDL_##name)>(find_in_sdl("SDL_" #name))

// Starting the audio alone leaves signals to the program. A card that wants another format gets a conversion.
SoundCard::SoundCard(SampleRate rate) : quit_(CROSSTOWN_SDL(AudioQuit)) {
  const SDL_AudioSpec wanted{.freq = static_cast<int>(rate.hertz),
                             .format = AUDIO_F32SYS,
                             .channels = card_channels,
                             .samples = 1024};
  if (CROSSTOWN_SDL(AudioInit)(nullptr) == 0)
    device_ = CROSSTOWN_SDL(OpenAudioDevice)(nullptr, 0, &wanted, nullptr, 0);
  if (device_ == 0) fail_to_sound(fmt::format("there is no sound card ({})", CROSSTOWN_SDL(GetError)()));
  CROSSTOWN_SDL(PauseAudioDevice)(device_, 0);
}

SoundCard::~SoundCard() { quit_(); }

void SoundCard::queue(std::span<const float> samples) const {
  if (CROSSTOWN_SDL(GetAudioDeviceStatus)(device_) == SDL_AUDIO_STOPPED)
    fail_to_sound("the sound card has gone");
  if (CROSSTOWN_SDL(QueueAudio)(device_, samples.data(), static_cast<std::uint32_t>(samples.size_bytes())) !=
      0)
    fail_to_sound(CROSSTOWN_SDL(GetError)());
}

Frames SoundCard::waiting() const {
  return {CROSSTOWN_SDL(GetQueuedAudioSize)(device_) / std::int64_t{card_channels * sizeof(float)}};
}

}  // namespace crosstown::tools
