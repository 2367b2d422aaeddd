/* Plays ten seconds of a simulated game to standard output, as raw stereo floats. */
#include <crosstown/crosstown.h>
#include <stdio.h>

enum { frames = 512 };

int main(int count, char** words) {
  const char* const set[] = {"duration=10"};
  float block[2 * frames];
  crosstown_engine* engine = NULL;
  crosstown_moment moment = {.size = sizeof moment};
  crosstown_status status = {.size = sizeof status};
  crosstown_options options;

  crosstown_default_options(&options, sizeof options);
  options.simulate = 1;
  options.set = set;
  options.set_count = 1;
  if (crosstown_create(count > 1 ? words[1] : "lisbon", &options, &engine) < 0) {
    fprintf(stderr, "%s\n", crosstown_last_error());
    return 1;
  }
  crosstown_watch(engine, "harmony", NULL);
  crosstown_start(engine);

  while (!status.has_finished) {
    /* A game calls crosstown_render from its audio callback instead. */
    crosstown_render_offline(engine, block, frames);
    fwrite(block, sizeof block, 1, stdout);
    while (crosstown_poll(engine, &moment) == CROSSTOWN_OK)
      fprintf(stderr, "beat %g: %s\n", moment.beat, moment.label);
    crosstown_get_status(engine, &status);
  }
  crosstown_destroy(engine);
  return 0;
}
