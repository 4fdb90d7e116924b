#include "mallows/distribution.h"

#include <math.h>

#include "ranks/orders.h"

/* Factors lie between 1 and n, so a product below this can take one more. */
static const double LARGE_PRODUCT = 1e280;

/* Summing the factors term by term is exact at theta = 0 and at infinity,
 * where the usual quotient is 0 / 0 or underflows. */
double mallows_log_z(int n, double theta) {
  const double q = exp(-theta);
  double factor = 1, product = 1, total = 0;
  for (int i = 2; i <= n; i++) {
    factor = 1 + q * factor;
    product *= factor;
    if (product > LARGE_PRODUCT) {
      total += log(product);
      product = 1;
    }
  }
  return total + log(product);
}

double mallows_log_factors(const double *power, int n, double theta) {
  const double q = exp(-theta);
  double factor = 1, product = 1, total = 0;
  for (int i = 2; i <= n; i++) {
    factor = 1 + q * factor;
    product *= factor;
    if (i == n || power[i + 1] != power[i] || product > LARGE_PRODUCT) {
      total += power[i] * log(product);
      product = 1;
    }
  }
  return total;
}

/* Repeated insertion: item i moves ahead of 0 to i earlier items, with
 * probabilities that fall geometrically. */
void mallows_perturb(judgr_host *host, int *items, int n, double theta) {
  for (int i = 1; i < n; i++) {
    const double u = host->uniform(), span = theta * (i + 1);
    const double steps =
        span < 1e-12 ? u * (i + 1) : -log1p(u * expm1(-span)) / theta;
    const int ahead = steps < i ? (int)steps : i;
    order_move(items, i, i - ahead);
    host_tick(host, 40.0 + ahead);
  }
}
