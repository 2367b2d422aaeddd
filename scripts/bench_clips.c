/* Plays a scenario as a game would, in real time, and prints what it has cost. scripts/bench-clips runs it.
 */
#include <crosstown/crosstown.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int count, char** arguments) {
  enum { rate = 48000, block_frames = 480, seconds = 10 };
  static float block[2 * block_frames];
  crosstown_engine* engine = NULL;
  const double began = seconds_on(CLOCK_MONOTONIC);
  if (count != 2 || crosstown_create(arguments[1], NULL, &engine) < 0 || crosstown_start(engine) < 0) {
    fprintf(stderr, "%s\n", crosstown_last_error());
    return EXIT_FAILURE;
  }
  const double started = seconds_on(CLOCK_MONOTONIC);
  const double cpu_before = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
  for (int done = 0; done < seconds * rate; done += block_frames) {
    const struct timespec nap = {0, 2000000};
    while (seconds_on(CLOCK_MONOTONIC) < started + (double)done / rate) nanosleep(&nap, NULL);
    crosstown_render(engine, block, block_frames);
  }
  crosstown_status status = {.size = sizeof status};
  struct rusage usage;
  crosstown_get_status(engine, &status);
  getrusage(RUSAGE_SELF, &usage);
  printf("starts in %3.0f ms, peaks at %4.1f MB, takes %4.1f%% of a core, and has %lld gaps\n",
         1e3 * (started - began), (double)usage.ru_maxrss * 1024 / 1e6,
         100 * (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_before) / seconds, (long long)status.clip_gaps);
  crosstown_destroy(engine);
  return EXIT_SUCCESS;
}
