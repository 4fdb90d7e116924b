#include "mixed/side.h"

#include "numeric/rows.h"

enum { SHARED_TIER = 2 };

static int is_loose(const mixed_side *side) {
  return side->terms.from == side->terms.all->loose;
}

static size_t block_of_node(const mixed_side *side, int node) {
  const mixed_network *network = side->terms.all->network;
  if (is_loose(side))
    return network->place[node] == PLACE_TRUNK
               ? side->n_blocks
               : (size_t)network->stimulus[node];
  return network->place[node] < PLACE_SHARED ? (size_t)network->owner[node]
                                             : side->n_blocks;
}

static size_t block_of_equation(const mixed_side *side, size_t i) {
  const mixed_equations *e = side->terms.all;
  if (!is_loose(side))
    return (size_t)e->network->owner[i];
  size_t index = side->n_blocks;
  for (size_t k = side->terms.from[i];
       k < side->terms.to[i] && index == side->n_blocks; k++)
    index = block_of_node(side, e->node[k]);
  return index;
}

/* Each block's trials come before its other equations, so that tier 0, which is
 * numbered by first appearance, is in order of time. */
static void list_equations(mixed_side *side, const judgr_host *host) {
  const mixed_network *network = side->terms.all->network;
  const size_t n = network->n_nodes, first = network_first_trial(network);
  size_t total = 0;
  for (size_t i = 0; i < n; i++) {
    if (side->terms.from[i] < side->terms.to[i]) {
      side->blocks[block_of_equation(side, i)].n_equations++;
      total++;
    }
  }
  int *all = host_ints(host, total);
  for (block *b = side->blocks; b <= side->blocks + side->n_blocks; b++) {
    b->equations = all;
    all += b->n_equations;
    b->n_equations = 0;
  }
  for (size_t step = 0; step < n; step++) {
    const size_t i = first + step < n ? first + step : first + step - n;
    if (side->terms.from[i] < side->terms.to[i]) {
      block *b = side->blocks + block_of_equation(side, i);
      b->equations[b->n_equations++] = (int)i;
    }
  }
}

static int tier_of(int place) {
  return place == PLACE_BAND || place == PLACE_LEAF     ? 0
         : place == PLACE_PERSON || place == PLACE_ROOT ? 1
                                                        : SHARED_TIER;
}

static void arrange_top(mixed_side *side, const judgr_host *host) {
  const mixed_network *network = side->terms.all->network;
  block *top = side->blocks + side->n_blocks;
  size_t sizes[2] = {0};
  const int places[2] = {is_loose(side) ? PLACE_TRUNK : PLACE_SHARED,
                         PLACE_FIXED};
  for (size_t t = 0; t < (is_loose(side) ? 1U : 2U); t++) {
    for (size_t i = 0; i < network->n_nodes; i++) {
      if (network->place[i] == places[t] && isnan(network->value[i])) {
        side->top_slot[i] = (int)top->n_slots++;
        sizes[t]++;
      }
    }
  }
  top->node = host_ints(host, top->n_slots);
  for (size_t i = 0; top->n_slots > 0 && i < network->n_nodes; i++) {
    if (side->top_slot[i] != NO_INDEX)
      top->node[side->top_slot[i]] = (int)i;
  }
  block_arrange(top, host, &side->terms, sizes, side->top_slot, 1);
}

typedef struct {
  size_t index, sizes[3], n;
  int *slot, *found;
} numbering;

/* Numbers a node within its tier. Returns 0 if it is another block's. */
static int number_node(const mixed_side *side, int node, numbering *met) {
  if (met->slot[node] != NO_INDEX)
    return 1;
  const int t = tier_of(side->terms.all->network->place[node]);
  met->slot[node] = (int)met->sizes[t]++;
  met->found[met->n++] = node;
  return t == SHARED_TIER || block_of_node(side, node) == met->index;
}

/* Numbers the nodes of an equation. The parents of a node in tier 0 come right
 * after it, which keeps the band narrow. */
static int number_nodes(const mixed_side *side, int i, numbering *met) {
  const mixed_equations *e = side->terms.all;
  const size_t *from = side->terms.from, *to = side->terms.to;
  int sound = 1;
  for (size_t k = from[i]; k < to[i]; k++) {
    const int node = e->node[k], fresh = met->slot[node] == NO_INDEX &&
                                         tier_of(e->network->place[node]) == 0;
    sound &= number_node(side, node, met);
    for (size_t p = from[node]; fresh && p < to[node]; p++)
      sound &= number_node(side, e->node[p], met);
  }
  return sound;
}

/* `slot` is NO_INDEX before and after, and `found` is scratch. The shared slots
 * keep the order that they have in the top. */
static int arrange(mixed_side *side, judgr_host *host, size_t index, int *slot,
                   int *found) {
  const int *place = side->terms.all->network->place;
  const block *top = side->blocks + side->n_blocks;
  block *b = side->blocks + index;
  numbering met = {.index = index, .slot = slot};
  met.found = found;
  for (size_t q = 0; q < b->n_equations; q++) {
    if (!number_nodes(side, b->equations[q], &met))
      return 0;
  }
  const size_t *sizes = met.sizes;
  b->n_slots = met.n;
  b->node = host_ints(host, b->n_slots);
  for (size_t k = 0; k < b->n_slots; k++) {
    const int t = tier_of(place[found[k]]);
    if (t != SHARED_TIER)
      b->node[slot[found[k]] += t * (int)sizes[0]] = found[k];
  }
  for (size_t k = 0, n = sizes[0] + sizes[1]; n < b->n_slots; k++) {
    if (slot[top->node[k]] != NO_INDEX)
      b->node[slot[top->node[k]] = (int)n++] = top->node[k];
  }
  block_arrange(b, host, &side->terms, sizes, slot, 0);
  for (size_t k = 0; k < b->n_slots; k++)
    slot[found[k]] = NO_INDEX;
  host_tick(host, 50.0 * (double)b->n_equations);
  return 1;
}

static int *no_indices(const judgr_host *host, size_t n) {
  int *index = host_ints(host, n);
  for (size_t i = 0; i < n; i++)
    index[i] = NO_INDEX;
  return index;
}

int side_build(mixed_side *side, judgr_host *host, mixed_equations *equations,
               int loose) {
  const mixed_network *network = equations->network;
  const mixed_side empty = {
      .terms = {equations, loose ? equations->loose : equations->first,
                loose ? equations->first + 1 : equations->loose},
      .n_blocks = loose ? network->n_stimuli : network->n_people,
      .top_slot = no_indices(host, network->n_nodes),
      .work = {.host = host}};
  *side = empty;
  side->blocks = host_alloc(host, side->n_blocks + 1, sizeof(block));
  list_equations(side, host);
  arrange_top(side, host);
  int *slot = no_indices(host, network->n_nodes),
      *found = host_ints(host, network->n_nodes);
  for (size_t j = 0; j < side->n_blocks; j++) {
    if (!arrange(side, host, j, slot, found))
      return 0;
  }
  return 1;
}

/* Adds what an eliminated block says of the shared nodes to their precision or,
 * going `back`, gives the block their covariance. */
static void exchange(mixed_side *side, const block *b, int back) {
  const size_t n = b->n_slots - b->n_own;
  int *slot = room_for(side->work.host, side->x, n, sizeof(int));
  size_t n_random = 0;
  for (size_t i = 0; i < n; i++) {
    slot[i] = side->top_slot[b->node[b->n_own + i]];
    n_random += (size_t)slot[i] < side->top.n_first;
  }
  for (size_t i = 0; i < n; i++) {
    double *own = block_at(&side->own, b->n_own + i, b->n_own + i) - i;
    const size_t ends[3] = {i, n_random > i ? n_random : i, n};
    for (size_t part = 0; part < 2; part++) {
      const size_t from = ends[part], to = ends[part + 1];
      if (from == to)
        continue;
      double *row = block_at(&side->top, (size_t)slot[i], (size_t)slot[from]);
      for (size_t j = from; back && j < to; j++)
        own[j] = row[slot[j] - slot[from]];
      for (size_t j = from; !back && j < to; j++)
        row[slot[j] - slot[from]] += own[j];
    }
  }
}

int side_factor(mixed_side *side, const double *precision) {
  judgr_host *host = side->work.host;
  block *top = side->blocks + side->n_blocks;
  double own[2] = {0}, shared[2] = {0};
  block_assemble(top, host, &side->terms, precision, &side->top);
  for (block *b = side->blocks; b < top; b++) {
    block_assemble(b, host, &side->terms, precision, &side->own);
    if (!block_eliminate(b, &side->work, &side->own, own))
      return 0;
    exchange(side, b, 0);
    host_tick(host, 50.0 * (double)b->n_equations);
  }
  const int sound = block_eliminate(top, &side->work, &side->top, shared);
  side->log_det = own[0] + own[1] + shared[0];
  side->fixed_log_det = shared[1];
  return sound;
}

/* Copies the rows of x for a block's first n slots, with zeros for the rest. */
static double *gather(mixed_side *side, const block *b, const double *x,
                      size_t lanes, size_t n) {
  double *own = room_zeros(side->work.host, side->x + 1, b->n_slots * lanes);
  for (size_t i = 0; i < n; i++)
    row_copy(lanes, x + (size_t)b->node[i] * lanes, own + i * lanes);
  return own;
}

static void scatter(const block *b, const double *own, size_t lanes,
                    double *x) {
  for (size_t i = 0; i < b->n_own; i++) {
    row_copy(lanes, own + i * lanes, x + (size_t)b->node[i] * lanes);
  }
}

static void go_back(mixed_side *side, const block *b, double *own,
                    size_t lanes) {
  tier_backward(b->tiers + 1, &side->work, own + b->tiers[0].n * lanes, lanes);
  tier_backward(b->tiers, &side->work, own, lanes);
}

void side_solve(mixed_side *side, double *x, size_t lanes) {
  const block *top = side->blocks + side->n_blocks;
  for (const block *b = side->blocks; b <= top; b++) {
    double *own = gather(side, b, x, lanes, b->n_own);
    tier_forward(b->tiers, &side->work, own, lanes);
    tier_forward(b->tiers + 1, &side->work, own + b->tiers[0].n * lanes, lanes);
    if (b->n_own == b->n_slots)
      go_back(side, b, own, lanes);
    scatter(b, own, lanes, x);
    for (size_t i = b->n_own; i < b->n_slots; i++)
      row_add(lanes, 1, own + i * lanes, x + (size_t)b->node[i] * lanes);
  }
  for (const block *b = side->blocks; b < top; b++) {
    if (b->n_own == b->n_slots)
      continue;
    double *own = gather(side, b, x, lanes, b->n_slots);
    go_back(side, b, own, lanes);
    scatter(b, own, lanes, x);
  }
}

const block_matrix *side_invert(mixed_side *side, size_t index,
                                int restricted) {
  const block *b = side->blocks + index;
  const int top = index == side->n_blocks;
  block_matrix *m = top ? &side->top : &side->own;
  block_clear(b, side->work.host, m);
  if (!top)
    exchange(side, b, 1);
  block_invert(b, &side->work, m, top && !restricted);
  return m;
}

void side_variances(mixed_side *side, const double *precision, int restricted,
                    double *of_sum, double *of_node) {
  for (size_t index = side->n_blocks + 1; index-- > 0;)
    block_variances(side->blocks + index, &side->terms, precision,
                    side_invert(side, index, restricted), of_sum, of_node);
}
