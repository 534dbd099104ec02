/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stands in for a suppression file. The system's libraries have no frame
 * pointers, so a leak's stack ends at g_malloc(), and a suppression of that
 * would hide our own leaks too. */

#include "leaks.h"

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* GLib drops the quark table that it makes before main(), and gst_init() loses
 * a feature of the registry. None of our code has run by then. */
__attribute__ ((section (".preinit_array"),
    used)) static void (*const ignore_start_up) (void) = __lsan_disable;

/* What only Mesa's globals point to looks lost once its driver is unloaded. */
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
