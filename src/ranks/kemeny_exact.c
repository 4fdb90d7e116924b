/* Dynamic programming over the sets of items that are left to place, from all
 * of them down to none. A set is visited only if a best order could pass
 * through it, which for real votes is very few of the 2^n. */
#include "ranks/kemeny.h"

#include <math.h>
#include <string.h>

#include "ranks/kemeny_bound.h"

typedef struct {
  uint64_t left;
  double excess; /* the least by which the bound has risen on the way here */
} state;

/* States in the order found, and a hash table of their numbers from 1. */
typedef struct {
  state *states;   /* [2^bits / 2] */
  uint32_t *slots; /* [2^bits] */
  size_t size;
  int bits;
} state_table;

static uint32_t *slot_of(const state_table *table, uint64_t left) {
  const size_t mask = ((size_t)1 << table->bits) - 1;
  size_t k = (size_t)(left * 0x9E3779B97F4A7C15U >> (64 - table->bits));
  while (table->slots[k] && table->states[table->slots[k] - 1].left != left)
    k = (k + 1) & mask;
  return table->slots + k;
}

static void grow(const judgr_host *host, state_table *table) {
  const state *old = table->states;
  const size_t slots = (size_t)1 << ++table->bits;
  table->states = host_alloc(host, slots / 2, sizeof(state));
  table->slots = host_alloc(host, slots, sizeof(uint32_t));
  for (size_t k = 0; k < table->size; k++) {
    table->states[k] = old[k];
    *slot_of(table, old[k].left) = (uint32_t)k + 1;
  }
}

static void visit(const judgr_host *host, state_table *table, state next) {
  uint32_t *slot = slot_of(table, next.left);
  if (*slot) {
    state *known = table->states + *slot - 1;
    known->excess = fmin(known->excess, next.excess);
    return;
  }
  if (table->size == (size_t)1 << (table->bits - 1)) {
    grow(host, table);
    slot = slot_of(table, next.left);
  }
  table->states[table->size++] = next;
  *slot = (uint32_t)table->size;
}

/* No best order takes the bound past the loss of the known one. */
static void expand(const judgr_host *host, const kemeny_bound *bound,
                   state_table *table, state from, double slack) {
  int items[KEMENY_PROOF_ITEMS];
  const double most = bound->gap + slack;
  const int size =
      kemeny_candidates(bound, from.left, most - from.excess, slack, items);
  for (int k = 0; k < size; k++) {
    const int a = items[k];
    const state next = {from.left ^ kemeny_bit(a),
                        from.excess + kemeny_step(bound, from.left, a)};
    if (next.excess <= most)
      visit(host, table, next);
  }
}

/* The number from 1 of the state that placing `a` leads from, if that is a best
 * way to reach `to`; or 0. */
static uint32_t best_source(const kemeny_bound *bound, const state_table *table,
                            state to, int a, double tolerance) {
  const uint64_t left = to.left | kemeny_bit(a);
  const uint32_t from = left == to.left ? 0 : *slot_of(table, left);
  const int tight =
      from && table->states[from - 1].excess + kemeny_step(bound, left, a) <=
                  to.excess + tolerance;
  return tight ? from : 0;
}

/* Follows every best order back from its end. Flags the items that take more
 * than one place, and writes the order that has the lowest items first. */
static void trace(judgr_host *host, const kemeny_bound *bound,
                  const state_table *table, double tolerance, int *order,
                  int *tied) {
  const int n = bound->n;
  /* For each state, 1 + the lowest item that a best order places next. */
  unsigned char *next = host_alloc(host, table->size, 1);
  int *seen = host_ints(host, n);
  memset(tied, 0, (size_t)n * sizeof(int));
  next[table->size - 1] = 1;
  for (size_t k = table->size - 1; k > 0; k--) {
    if (!next[k])
      continue;
    const state to = table->states[k];
    int placed = 0;
    for (int a = 0; a < n; a++)
      placed += !(to.left & kemeny_bit(a));
    for (int a = 0; a < n; a++) {
      const uint32_t from = best_source(bound, table, to, a, tolerance);
      if (!from)
        continue;
      if (!next[from - 1] || a < next[from - 1] - 1)
        next[from - 1] = (unsigned char)(a + 1);
      tied[a] |= seen[a] != 0 && seen[a] != placed;
      seen[a] = placed;
    }
    host_tick(host, 50.0 * n);
  }
  uint64_t left = table->states[0].left;
  for (int place = 0; place < n; place++) {
    order[place] = next[*slot_of(table, left) - 1] - 1;
    left ^= kemeny_bit(order[place]);
  }
}

int kemeny_exact(judgr_host *host, const double *margin, int n, size_t most,
                 int *order, int *tied) {
  const kemeny_bound bound = kemeny_bound_new(host, margin, n, order);
  const double tolerance = kemeny_tolerance(margin, n);
  const state all = {UINT64_MAX >> (64 - n), 0};
  state_table table = {.bits = 5};
  grow(host, &table);
  visit(host, &table, all);
  for (size_t k = 0; k < table.size; k++) {
    /* A wide slack costs only time; a narrow one could lose the best order. */
    expand(host, &bound, &table, table.states[k], 1000 * tolerance);
    if (table.size > most)
      return 0;
    host_tick(host, 50.0 * n);
  }
  /* Only margins whose sum overflows can keep the end from being reached. */
  if (table.states[table.size - 1].left != 0 || !isfinite(tolerance))
    return 0;
  trace(host, &bound, &table, tolerance, order, tied);
  return 1;
}
