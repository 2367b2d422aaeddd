/* Writes the first seconds of a scenario as raw floats, through the DLL. */
#include <crosstown/crosstown.h>
#include <stdio.h>

enum { block_frames = 480, blocks = 200 };

int main(int count, char** words) {
  crosstown_options options;
  crosstown_engine* engine = NULL;
  float samples[2 * block_frames];
  FILE* const file = count == 3 ? fopen(words[2], "wb") : NULL;
  if (file == NULL) return 2;
  crosstown_default_options(&options, sizeof options);
  options.simulate = 1;
  /* An error must come back as a result, so exceptions must work inside the DLL. */
  if (crosstown_create("no-such-city", &options, &engine) != CROSSTOWN_BAD_INPUT) return 1;
  if (crosstown_create(words[1], &options, &engine) < 0 || crosstown_start(engine) < 0) {
    puts(crosstown_last_error());
    return 1;
  }
  for (int block = 0; block < blocks; ++block) {
    if (crosstown_render_offline(engine, samples, block_frames) < 0) return 1;
    fwrite(samples, sizeof samples, 1, file);
  }
  crosstown_destroy(engine);
  return fclose(file) != 0;
}
