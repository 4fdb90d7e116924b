#include "mallows/votes.h"

#include <string.h>

enum { PER_BYTE = 5, CODES = 243, BYTES = VOTES_BLOCK / PER_BYTE };

static size_t count_pairs(size_t n) {
  return n * (n - 1) / 2;
}

/* Digits in base 3: 0 for no vote, 1 for a before b, and 2 for b before a. */
static void encode(const float *a, const float *b, size_t size,
                   unsigned char *code) {
  static const unsigned char digit[PER_BYTE] = {1, 3, 9, 27, 81};
  for (size_t k = 0; k < size; k++)
    code[k / PER_BYTE] +=
        digit[k % PER_BYTE] * ((a[k] < b[k]) + 2 * (a[k] > b[k]));
}

static size_t block_size(const vote_codes *votes, size_t first) {
  const size_t left = votes->people - first;
  return left < VOTES_BLOCK ? left : VOTES_BLOCK;
}

vote_codes votes_new(judgr_host *host, size_t n, size_t people,
                     const float *level, size_t stride) {
  const size_t blocks = (people + VOTES_BLOCK - 1) / VOTES_BLOCK;
  const vote_codes votes = {n, people,
                            host_alloc(host, blocks * count_pairs(n), BYTES),
                            host_doubles(host, count_pairs(n))};
  unsigned char *code = votes.code;
  for (size_t first = 0; first < people; first += VOTES_BLOCK) {
    for (size_t a = 0; a < n; a++) {
      for (size_t b = 0; b < a; b++, code += BYTES)
        encode(level + a * stride + first, level + b * stride + first,
               block_size(&votes, first), code);
      host_tick(host, 4.0 * VOTES_BLOCK * (double)a);
    }
  }
  return votes;
}

/* Extends the sums for the first `known` codes by one more person's digit. */
static inline void extend(const double *restrict table, int known,
                          double weight, double *restrict plus,
                          double *restrict minus) {
  for (int k = 0; k < known - 1; k++) {
    plus[k] = table[k] + weight;
    minus[k] = table[k] - weight;
  }
  /* The loop above has an even length, so that it vectorises. */
  plus[known - 1] = table[known - 1] + weight;
  minus[known - 1] = table[known - 1] - weight;
}

static void fill_table(const double *weight, double *table) {
  table[0] = 0;
  extend(table, 1, weight[0], table + 1, table + 2);
  extend(table, 3, weight[1], table + 3, table + 6);
  extend(table, 9, weight[2], table + 9, table + 18);
  extend(table, 27, weight[3], table + 27, table + 54);
  extend(table, 81, weight[4], table + 81, table + 162);
}

void votes_margin(judgr_host *host, const vote_codes *votes,
                  const double *weight, double *margin) {
  const size_t n = votes->n, pairs = count_pairs(n);
  const unsigned char *code = votes->code;
  double *sum = votes->sum, table[BYTES][CODES];
  memset(sum, 0, pairs * sizeof(double));
  for (size_t first = 0; first < votes->people; first += VOTES_BLOCK) {
    double own[VOTES_BLOCK] = {0};
    memcpy(own, weight + first, block_size(votes, first) * sizeof(double));
    for (size_t k = 0; k < BYTES; k++)
      fill_table(own + k * PER_BYTE, table[k]);
    for (size_t pair = 0; pair < pairs; pair++, code += BYTES)
      sum[pair] += (table[0][code[0]] + table[1][code[1]]) +
                   (table[2][code[2]] + table[3][code[3]]);
    host_tick(host, BYTES * (double)(pairs + CODES));
  }
  for (size_t a = 0; a < n; a++) {
    for (size_t b = 0; b < a; b++, sum++) {
      margin[a * n + b] = *sum;
      margin[b * n + a] = -*sum;
    }
  }
}
