#include "r_ranks.h"

#include <limits.h>

#include "mallows/distribution.h"
#include "ranks/kemeny.h"
#include "ranks/kendall.h"
#include "ranks/orders.h"

responses r_responses(SEXP list) {
  responses data;
  SEXP item = r_field(list, "item"), count = r_field(list, "count");
  const int rows = Rf_length(item);
  data.n_items = r_int(r_field(list, "n_items"), 1, RESPONSES_MOST_ITEMS);
  data.n_people = Rf_length(count);
  data.last = r_int(r_field(list, "last"), 0, 1);
  data.start = r_ints(r_field(list, "start"), data.n_people + 1, 0, rows);
  data.item = r_ints(item, rows, 0, data.n_items - 1);
  data.level = r_ints(r_field(list, "level"), rows, 1, data.n_items);
  data.count = r_doubles(count, data.n_people);
  const judgr_host host = r_host();
  int *placed_by = host_ints(&host, data.n_items);
  int valid = data.n_people > 0;
  for (int person = 0; person < data.n_people; person++) {
    const int first = data.start[person], end = data.start[person + 1];
    valid &=
        first <= end && data.count[person] > 0 && R_FINITE(data.count[person]);
    for (int i = first; i < end; i++) {
      valid &= placed_by[data.item[i]] != person + 1 &&
               (i == first || data.level[i] >= data.level[i - 1]);
      placed_by[data.item[i]] = person + 1;
    }
  }
  if (!valid)
    Rf_error("judgr's C code expected sorted orderings without repeats");
  return data;
}

int *r_orders(const judgr_host *host, SEXP places, int n, int *orders) {
  *orders = (int)(Rf_xlength(places) / n);
  const size_t size = (size_t)*orders * n;
  const int *place = r_ints(places, (R_xlen_t)size, 1, n);
  int *order = host_ints(host, size);
  for (size_t k = 0; k < size; k++)
    order[k] = -1;
  for (size_t first = 0; first < size; first += n) {
    for (int item = 0; item < n; item++) {
      int *slot = order + first + place[first + item] - 1;
      if (*slot >= 0)
        Rf_error("judgr's C code expected orders without ties");
      *slot = item;
    }
  }
  return order;
}

void r_write_places(const int *order, int n, int *places, size_t stride) {
  for (int place = 0; place < n; place++)
    places[stride * order[place]] = place + 1;
}

SEXP judgr_kendall_distances(SEXP x, SEXP y) {
  judgr_host host = r_host();
  const int n = Rf_length(y);
  const R_xlen_t rows = n > 0 ? Rf_xlength(x) / n : 0;
  SEXP out = PROTECT(Rf_allocVector(REALSXP, rows));
  kendall_distances(&host, r_ints(x, rows * n, 0, n - 1), rows,
                    r_ints(y, n, 0, n - 1), n, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP judgr_kendall_null(SEXP items) {
  judgr_host host = r_host();
  const int n = r_int(items, 1, RESPONSES_MOST_ITEMS);
  SEXP out = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)n * (n - 1) / 2 + 1));
  kendall_null(&host, n, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP judgr_precedence(SEXP places, SEXP items) {
  judgr_host host = r_host();
  const int n = r_int(items, 1, RESPONSES_MOST_ITEMS);
  const R_xlen_t rows = Rf_xlength(places) / n;
  SEXP out = PROTECT(Rf_allocMatrix(REALSXP, n, n));
  Memzero(REAL(out), (size_t)n * n);
  kendall_precedence(&host, r_ints(places, rows * n, 1, n), rows, n, REAL(out));
  UNPROTECT(1);
  return out;
}

/* `margin` is by column here, so the row's item is the one that comes later. */
SEXP judgr_kemeny(SEXP margin, SEXP items) {
  judgr_host host = r_host();
  const int n = r_int(items, 1, RESPONSES_MOST_ITEMS);
  const double *votes = r_doubles(margin, (R_xlen_t)n * n);
  for (size_t a = 0; a < (size_t)n; a++) {
    for (size_t b = 0; b <= a; b++) {
      if (votes[a * n + b] + votes[b * n + a] != 0)
        Rf_error("judgr's C code expected finite, antisymmetric margins");
    }
  }
  const char *names[] = {"position", "tied", "exact", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  int *order = host_ints(&host, n), *tied = r_new_ints(out, 1, n);
  const int exact = kemeny_solve(&host, votes, n, order, tied);
  r_write_places(order, n, r_new_ints(out, 0, n), 1);
  *r_new_ints(out, 2, 1) = exact;
  UNPROTECT(1);
  return out;
}

SEXP judgr_responses_margin(SEXP list) {
  judgr_host host = r_host();
  const responses data = r_responses(list);
  SEXP out = PROTECT(Rf_allocMatrix(REALSXP, data.n_items, data.n_items));
  responses_margin(&host, &data, data.count, REAL(out));
  UNPROTECT(1);
  return out;
}

/* A matrix [people x orders]. */
SEXP judgr_responses_distances(SEXP list, SEXP places) {
  judgr_host host = r_host();
  const responses data = r_responses(list);
  const int n = data.n_items;
  int orders, *place = host_ints(&host, n);
  const int *order = r_orders(&host, places, n, &orders);
  SEXP out = PROTECT(Rf_allocMatrix(INTSXP, data.n_people, orders));
  int *distance = INTEGER(out);
  for (int k = 0; k < orders; k++, order += n) {
    order_invert(order, n, place);
    for (int person = 0; person < data.n_people; person++) {
      const double placed = data.start[person + 1] - data.start[person];
      *distance++ = responses_distance(&data, person, place);
      host_tick(&host, placed * placed + 1);
    }
  }
  UNPROTECT(1);
  return out;
}

SEXP judgr_responses_structure(SEXP list) {
  judgr_host host = r_host();
  const responses data = r_responses(list);
  const char *names[] = {"pairs", "component", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  int *pairs = r_new_ints(out, 0, data.n_people);
  for (int person = 0; person < data.n_people; person++)
    pairs[person] = responses_pairs(&data, person);
  responses_components(&host, &data, r_new_ints(out, 1, data.n_items));
  UNPROTECT(1);
  return out;
}

SEXP judgr_mallows_log_z(SEXP items, SEXP theta) {
  judgr_host host = r_host();
  const int n = r_int(items, 1, INT_MAX - 1);
  const R_xlen_t size = Rf_xlength(theta);
  const double *value = r_doubles(theta, size);
  SEXP out = PROTECT(Rf_allocVector(REALSXP, size));
  for (R_xlen_t k = 0; k < size; k++) {
    REAL(out)[k] = mallows_log_z(n, value[k]);
    host_tick(&host, 4.0 * n);
  }
  UNPROTECT(1);
  return out;
}

/* A matrix [thetas x items] of places, centred on the items' own order. */
SEXP judgr_mallows_random(SEXP items, SEXP theta) {
  judgr_host host = r_host();
  const int n = r_int(items, 1, INT_MAX - 1), rows = Rf_length(theta);
  const double *value = r_doubles(theta, rows);
  int *order = host_ints(&host, n);
  SEXP out = PROTECT(Rf_allocMatrix(INTSXP, rows, n));
  GetRNGstate();
  for (int row = 0; row < rows; row++) {
    for (int i = 0; i < n; i++)
      order[i] = i;
    mallows_perturb(&host, order, n, value[row]);
    r_write_places(order, n, INTEGER(out) + row, rows);
  }
  PutRNGstate();
  UNPROTECT(1);
  return out;
}
