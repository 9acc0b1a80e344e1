#pragma once

/* The Makefile reads this line too. No tarball records it, so a new one alone changes no sha256. */
#define ENVGEN_VERSION "1.0.0"
