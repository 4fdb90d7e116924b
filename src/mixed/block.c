#include "mixed/block.h"

#include "numeric/rows.h"

enum { INNER, COUPLING, BORDER };

static void sort_terms(const mixed_equations *e, size_t from, size_t to,
                       const int *slot) {
  for (size_t k = from; k < to; k++) {
    const int node = e->node[k];
    size_t place = k;
    for (; place > from && e->slot[place - 1] > slot[node]; place--) {
      e->slot[place] = e->slot[place - 1];
      e->node[place] = e->node[place - 1];
    }
    e->slot[place] = slot[node];
    e->node[place] = node;
  }
}

/* Tier 0 is sized by how far apart the slots of any one equation lie. */
void block_arrange(block *b, const judgr_host *host, const block_terms *terms,
                   const size_t sizes[2], const int *slot, int full) {
  const size_t n = sizes[0];
  b->n_own = n + sizes[1];
  size_t band = full && n > 0 ? n - 1 : 0, reach = full ? b->n_slots - n : 0;
  for (size_t e = 0; e < b->n_equations; e++) {
    const size_t from = terms->from[b->equations[e]],
                 to = terms->to[b->equations[e]];
    sort_terms(terms->all, from, to, slot);
    for (size_t k = from + 1; k < to; k++) {
      const size_t first = (size_t)terms->all->slot[from],
                   other = (size_t)terms->all->slot[k];
      if (other < n && other - first > band)
        band = other - first;
      if (first < n && other >= n + reach)
        reach = other - n + 1;
    }
  }
  b->tiers[0] = tier_new(host, n, band, reach);
  b->tiers[1] = tier_new(host, sizes[1], sizes[1] - (sizes[1] > 0),
                         b->n_slots - b->n_own);
}

static void clear_border(const block *b, const judgr_host *host,
                         block_matrix *m) {
  const tier *first = b->tiers;
  const size_t rest = b->n_slots - first->n;
  m->n_first = first->n;
  m->inner = first->inner;
  m->coupling.stride = padded(first->reach);
  m->coupling.at =
      room_zeros(host, &m->rooms[COUPLING], first->n * m->coupling.stride);
  m->border.stride = padded(rest) + 4;
  m->border.at =
      room_zeros(host, &m->rooms[BORDER], (rest + 1) * m->border.stride);
}

void block_clear(const block *b, const judgr_host *host, block_matrix *m) {
  clear_border(b, host, m);
  m->inner.at =
      room_for(host, &m->rooms[INNER], tier_size(b->tiers), sizeof(double));
}

/* Element i, j for all j beyond tier 0 is at j - n_first of this. */
static inline double *outer_row(const block_matrix *m, size_t i) {
  return i < m->n_first ? m->coupling.at + i * m->coupling.stride
                        : m->border.at + (i - m->n_first) * m->border.stride;
}

/* How many of n rising slots are in tier 0. */
static inline size_t count_first(const block_matrix *m, const int *slot,
                                 size_t n) {
  size_t count = 0;
  while (count < n && (size_t)slot[count] < m->n_first)
    count++;
  return count;
}

void block_assemble(block *b, const judgr_host *host, const block_terms *terms,
                    const double *precision, block_matrix *m) {
  clear_border(b, host, m);
  memset(m->inner.at, 0, tier_size(b->tiers) * sizeof(double));
  for (size_t e = 0; e < b->n_equations; e++) {
    const int equation = b->equations[e];
    const size_t from = terms->from[equation], n = terms->to[equation] - from;
    const int *slot = terms->all->slot + from;
    const double *multiplier = terms->all->multiplier + from;
    const size_t n_inner = count_first(m, slot, n);
    for (size_t i = 0; i < n; i++) {
      const double scaled = precision[equation] * multiplier[i];
      if (scaled == 0)
        continue;
      size_t j = i;
      for (const size_t row = (size_t)slot[i] * m->inner.stride; j < n_inner;
           j++)
        m->inner.at[row + (size_t)slot[j]] += scaled * multiplier[j];
      for (double *row = outer_row(m, (size_t)slot[i]); j < n; j++)
        row[(size_t)slot[j] - m->n_first] += scaled * multiplier[j];
    }
  }
}

/* The border from this row and column on. */
static matrix corner(const block_matrix *m, size_t row, size_t column) {
  const matrix part = {m->border.at + row * m->border.stride + column,
                       m->border.stride};
  return part;
}

int block_eliminate(block *b, tier_work *work, block_matrix *m,
                    double log_det[2]) {
  tier *second = b->tiers + 1;
  const size_t n = second->n;
  log_det[0] += tier_eliminate(b->tiers, work, m->coupling, m->border);
  if (isnan(log_det[0]))
    return 0;
  for (size_t i = 0; i < n; i++)
    memcpy(second->inner.at + i * second->inner.stride + i, corner(m, i, i).at,
           (n - i) * sizeof(double));
  log_det[1] += tier_eliminate(second, work, corner(m, 0, n), corner(m, n, n));
  return !isnan(log_det[1]);
}

/* Copies columns [from, to) of the border's lower triangle from its upper. */
static void mirror(const block_matrix *m, size_t from, size_t to, size_t n) {
  const matrix a = m->border;
  for (size_t i = from; i < n; i++) {
    for (size_t j = from; j < i && j < to; j++)
      a.at[i * a.stride + j] = a.at[j * a.stride + i];
  }
}

void block_invert(const block *b, tier_work *work, block_matrix *m,
                  int hold_second) {
  const size_t n = b->tiers[1].n, rest = b->n_slots - m->n_first;
  mirror(m, n, rest, rest);
  if (!hold_second)
    tier_invert(b->tiers + 1, work, corner(m, n, n), corner(m, 0, n),
                m->border);
  mirror(m, 0, n, rest);
  tier_invert(b->tiers, work, m->border, m->coupling, m->inner);
}

void block_variances(const block *b, const block_terms *terms,
                     const double *precision, const block_matrix *m,
                     double *of_sum, double *of_node) {
  for (size_t i = 0; i < b->n_own; i++)
    of_node[b->node[i]] = *block_at(m, i, i);
  for (size_t e = 0; e < b->n_equations; e++) {
    const int equation = b->equations[e];
    const size_t from = terms->from[equation], n = terms->to[equation] - from;
    const int *slot = terms->all->slot + from;
    const double *multiplier = terms->all->multiplier + from;
    double *restrict gain = terms->all->gain + from;
    const size_t n_inner = count_first(m, slot, n);
    for (size_t i = 0; i < n; i++)
      gain[i] = 0;
    double variance = 0;
    for (size_t i = 0; i < n; i++) {
      const size_t own = (size_t)slot[i];
      double sum = gain[i] + multiplier[i] * *block_at(m, own, own);
      size_t j = i + 1;
      for (; j < n_inner; j++) {
        const double covariance =
            m->inner.at[own * m->inner.stride + (size_t)slot[j]];
        sum += multiplier[j] * covariance;
        gain[j] += multiplier[i] * covariance;
      }
      for (const double *row = outer_row(m, own); j < n; j++) {
        const double covariance = row[(size_t)slot[j] - m->n_first];
        sum += multiplier[j] * covariance;
        gain[j] += multiplier[i] * covariance;
      }
      gain[i] = sum * precision[equation];
      variance += multiplier[i] * sum;
    }
    of_sum[equation] = variance;
  }
}
