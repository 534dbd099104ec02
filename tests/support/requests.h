/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "frame.h"
#include "render/request.h"

/* A request for the renderer itself, and what it points to. */
typedef struct
{
  GstDissolveRequest request; /* with no buffers */
  GstDissolveParams params;
  Frame *a, *b, *matte; /* NULL if missing */
  Frame *out; /* random bytes, which drawing must replace */
} RandomRequest;

/* Any element, size, map and look, in the formats that need no more than
 * `need`. Every other seed is fire, and half of them have a camera's quirks. */
RandomRequest *random_request_new (guint32 seed, GstDissolveNeed need);
void random_request_free (RandomRequest *random);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RandomRequest, random_request_free)
