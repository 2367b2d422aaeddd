// A tiny game: one shop asks for a car every two seconds. Raw stereo floats go to standard output.
#include <crosstown/engine.hpp>
#include <cstdio>
#include <exception>
#include <vector>

int main() try {
  crosstown::Engine engine("los-angeles");
  int bars = 0;
  int notes = 0;
  engine.subscribe("bar", [&](const crosstown::Moment& /*bar*/) { ++bars; });
  engine.subscribe("pulse", [&](const crosstown::Moment& /*note*/) { ++notes; });
  engine.post(0, "destination", {{"id", 0}, {"group", 0}, {"x", 12}, {"y", 8}});
  engine.start();

  // A real game posts from its own thread, and calls render from its audio callback.
  constexpr int frames = 480;
  std::vector<float> block(2 * frames);
  for (int tick = 0; !engine.status().has_finished; ++tick) {
    if (tick % 200 == 0) engine.post(engine.now(), "request", {{"destination", 0}});
    if (tick == 4000) engine.post(engine.now(), "end");
    engine.render_offline(block.data(), frames);
    std::fwrite(block.data(), sizeof(float), block.size(), stdout);
  }
  std::fprintf(stderr, "%d bars, %d pulse notes\n", bars, notes);
  return 0;
} catch (const std::exception& fault) {
  std::fprintf(stderr, "%s\n", fault.what());
  return 1;
}
