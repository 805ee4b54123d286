/* What the machine has for bakes to share. */
#ifndef NS_GODOT_MACHINE_H
#define NS_GODOT_MACHINE_H

#include <stddef.h>
#include <stdint.h>

size_t ns_machine_memory(void);
/* At least 1. */
uint32_t ns_machine_processors(void);

#endif
