/* Marks what the library exports. Its own build defines CROSSTOWN_BUILDING. */
#ifndef CROSSTOWN_EXPORT_H
#define CROSSTOWN_EXPORT_H

#include "crosstown/version.h"

#if defined(_WIN32) && defined(CROSSTOWN_BUILDING)
#define CROSSTOWN_API __declspec(dllexport)
#elif defined(_WIN32)
#define CROSSTOWN_API
#else
#define CROSSTOWN_API __attribute__((visibility("default")))
#endif

#endif
