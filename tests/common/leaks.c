/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Suppressions alone will not do. The system's libraries have no frame
 * pointers, so a leak's stack ends at g_malloc(). Suppressing g_malloc() would
 * hide our own leaks too. */

#include "leaks.h"

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* GLib leaks the quark table that it makes before main(), and gst_init() leaks
 * a registry feature. None of our code has run by then. */
__attribute__ ((section (".preinit_array"),
    used)) static void (*const ignore_start_up) (void) = __lsan_disable;

/* libsrt, which FFmpeg's plugin loads, loses an object of its own. */
__attribute__ ((visibility ("default"))) const char *
__lsan_default_suppressions (void)
{
  return "leak:libsrt";
}

/* Keep libraries loaded. Once Mesa's driver is unloaded, memory that only its
 * globals point to is reported as leaked. */
int
dlclose (void *handle)
{
  return 0;
}
#endif

void
start_watching_for_leaks (void)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_enable ();
#endif
}
