/* The release that these headers belong to. crosstown_version() gives that of the library which is loaded. */
#ifndef CROSSTOWN_VERSION_H
#define CROSSTOWN_VERSION_H

#define CROSSTOWN_VERSION_MAJOR 0
#define CROSSTOWN_VERSION_MINOR 3
#define CROSSTOWN_VERSION_PATCH 0
#define CROSSTOWN_VERSION_STRING "0.3.0"

#endif
