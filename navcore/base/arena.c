#include "base/arena.h"

enum {
    CHUNK_BYTES = 32 << 10
};

typedef struct NavArenaChunk {
    struct NavArenaChunk *next;
    size_t size;
    double items[];
} NavArenaChunk;

void *nav_arena_allocate(NavPool *pool, NavArena *arena, size_t size)
{
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    while (!arena->current || arena->current->size - arena->used < size) {
        NavArenaChunk **next = arena->current ? &arena->current->next : &arena->first;
        if (!*next) {
            size_t room = size > CHUNK_BYTES ? size : CHUNK_BYTES;
            *next = nav_pool_allocate(pool, 1, sizeof **next + room);
            if (!*next)
                return NULL;
            **next = (NavArenaChunk){NULL, room};
        }
        arena->current = *next;
        arena->used = 0;
    }
    arena->used += size;
    return (char *)arena->current->items + arena->used - size;
}
