/* Small operations on orders. An order [n] lists the items 0 to n - 1 from
 * first to last; its inverse gives each item's place. */
#ifndef JUDGR_ORDERS_H
#define JUDGR_ORDERS_H

#include <string.h>

#include "host.h"

static inline void order_copy(int *to, const int *from, int n) {
  memcpy(to, from, (size_t)n * sizeof(int));
}

static inline void order_invert(const int *order, int n, int *inverse) {
  for (int i = 0; i < n; i++)
    inverse[order[i]] = i;
}

/* Takes the item at place `from` out and puts it back at place `to`. */
static inline void order_move(int *order, int from, int to) {
  const int item = order[from], step = to > from ? 1 : -1;
  for (int i = from; i != to; i += step)
    order[i] = order[i + step];
  order[to] = item;
}

/* A draw from 0 to n - 1. */
static inline int random_index(const judgr_host *host, int n) {
  const int index = (int)(host->uniform() * n);
  return index < n ? index : n - 1;
}

static inline void order_shuffle(const judgr_host *host, int *items, int n) {
  for (int i = n - 1; i > 0; i--) {
    const int k = random_index(host, i + 1), item = items[i];
    items[i] = items[k];
    items[k] = item;
  }
}

static inline void order_random(const judgr_host *host, int *order, int n) {
  for (int i = 0; i < n; i++)
    order[i] = i;
  order_shuffle(host, order, n);
}

#endif
