/* Lets the caller choose which tiles are built first, and see each one before the mesh is ready. */
#ifndef NAVCORE_BAKE_PREVIEW_H
#define NAVCORE_BAKE_PREVIEW_H

#include "bake/baker.h"

NavBounds nav_slot_column(const NavBaker *baker, const NavSlot *slot);
/* Sorts the slots by rank, if there is one. False when memory runs out. */
bool nav_preview_order(const NavPreview *preview, const NavBaker *baker, NavSlot **slots, size_t count);
/* For a slot that has just been built. Any worker may call it. */
NavStatus nav_preview_show(const NavPreview *preview, const NavBaker *baker, const NavSlot *slot);

#endif
