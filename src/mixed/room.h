/* Scratch that one person after another reuses. It grows to fit the largest. */
#ifndef JUDGR_MIXED_ROOM_H
#define JUDGR_MIXED_ROOM_H

#include <string.h>

#include "host.h"

typedef struct {
  void *memory;
  size_t bytes;
} room;

/* Space for `count` items, with whatever it held before or zeros. */
static inline void *room_for(const judgr_host *host, room *r, size_t count,
                             size_t size) {
  if (r->memory == NULL || count * size > r->bytes) {
    const size_t items = r->memory == NULL ? count : count + count / 2;
    r->memory = host_alloc(host, items, size);
    r->bytes = items * size;
  }
  return r->memory;
}

static inline double *room_zeros(const judgr_host *host, room *r,
                                 size_t count) {
  return (double *)memset(room_for(host, r, count, sizeof(double)), 0,
                          count * sizeof(double));
}

#endif
