# The search for the distance at which each source's pull peaks.

#' The distances to try: even in their logs, and inside those that occur
#' @param study List from `serial_study()`.
#' @noRd
peak_grid <- function(study) {
  rows <- which(!is.na(study$unit) & study$depth > 0)
  distance <- abs(pull_distance(
    study$stimulus[rows - 1], study$stimulus[rows], study$period
  ))
  distance <- distance[distance > 1e-9 * study$span]
  if (length(distance) == 0) distance <- study$span / 4
  most <- min(stats::quantile(distance, 0.95, type = 1), study$period / 3)
  least <- min(max(min(distance), most / 14), most)
  exp(seq(log(least), log(most), length.out = 21))
}

# For each source, a `curve` at each of some `peaks`.
curves_at <- function(study, peaks, curve = pull_curve) {
  lapply(rlang::set_names(unique(study$terms$source)), function(source) {
    lapply(peaks, function(peak) function(distance) curve(distance, peak))
  })
}

#' Sums of squares and products of the errors and every curve of the grid
#'
#' @param units List of vectors from `unit_rows()`.
#' @param grid Double vector from `peak_grid()`.
#' @param codes Matrix with a row for each level: ones, and then any contrasts.
#' @inheritParams unit_columns
#' @return List: `xx`, `xy` and the errors' `variance`; and for each of their
#'   columns its `term`, `source`, `code` and place in the grid, `at`.
#' @noRd
grid_products <- function(study, units, grid, working, codes = diag(1)) {
  curves <- curves_at(study, grid)
  sums <- list(xx = 0, xy = 0, yy = 0, df = 0)
  for (rows in units) {
    own <- unit_columns(study, rows, curves, working)
    code <- codes[min(study$level[rows[[1]]], nrow(codes)), ]
    x <- cbind(own$centred, own$recent)
    sums <- Map(`+`, sums, list(
      tcrossprod(code) %x% crossprod(x), code %x% crossprod(x, own$y),
      sum(own$y^2), own$df
    ))
  }
  # The recent errors are allowed for over all the units together.
  kept <- rep(seq_len(ncol(x)) <= ncol(own$centred), ncol(codes))
  whole <- cbind(sums$xx, sums$xy)
  if (!all(kept)) {
    taken <- ridged_solve(whole[!kept, which(!kept)], whole[!kept, ])
    whole <- whole - whole[, which(!kept)] %*% taken
  }
  index <- expand.grid(
    at = seq_along(grid), term = seq_len(nrow(study$terms)),
    code = seq_len(ncol(codes))
  )
  c(index, list(
    xx = whole[kept, which(kept)], xy = whole[kept, ncol(whole)],
    source = study$terms$source[index$term],
    variance = sums$yy / sums$df + 1e-300
  ))
}

# solve() for products of columns, of which some may be the same, or zero.
ridged_solve <- function(xx, xy = diag(NROW(xx))) {
  solve(xx + diag(1e-9 * max(xx) + 1e-300, NROW(xx)), xy, tol = 0)
}

#' The chi-square that the curves explain, as one source's peak moves
#' @param products List from `grid_products()`.
#' @param best Integer vector by source: the places of the peaks.
#' @param source String.
#' @param kept Logical vector over the columns: those in the model.
#' @return Double vector over the grid.
#' @noRd
peak_profile <- function(products, best, source, kept = TRUE) {
  vapply(seq_len(max(products$at)), function(at) {
    explained(replace(best, source, at), products, cbind(products$xy), kept)
  }, double(1))
}

#' The best peaks, over all pairs of them if there are two sources
#'
#' @param xy Matrix with a column like that of the products for each study.
#' @param step Whole number: try every so many places in the grid.
#' @inheritParams peak_profile
#' @return Matrix of places in the grid, studies by sources.
#' @noRd
best_places <- function(products, xy = cbind(products$xy), kept = TRUE,
                        step = 1) {
  sources <- rlang::set_names(unique(products$source))
  places <- seq(1, max(products$at), step)
  pairs <- as.matrix(expand.grid(lapply(sources, function(source) places)))
  gains <- apply(pairs, 1, explained, products = products, xy = xy, kept = kept)
  pairs[max.col(matrix(gains, ncol(xy)), "first"), , drop = FALSE]
}

# The chi-square of the `kept` columns at some `places`, for each study's `xy`.
explained <- function(places, products, xy, kept) {
  used <- kept & products$at == places[products$source]
  xy <- xy[used, , drop = FALSE]
  solved <- if (any(used)) ridged_solve(products$xx[used, used]) %*% xy else xy
  colSums(xy * solved) / products$variance
}

# Where a profile over the `grid` is highest, by a parabola through its best.
profile_peak <- function(profile, grid) {
  at <- which.max(profile)
  near <- profile[pmin(pmax(at + -1:1, 1), length(grid))]
  bend <- diff(near, differences = 2)
  inside <- at > 1 && at < length(grid) && bend < -1e-9
  step <- if (inside) (near[[1]] - near[[3]]) / (2 * bend) else 0
  grid[[at]] * (grid[[2]] / grid[[1]])^step
}

#' How far each pull would move, were the other source's peak elsewhere
#'
#' A source with no pull has no peak, and its best one takes from the other
#' source by chance.
#'
#' @inheritParams peak_profile
#' @return Double vector over terms: the mean squared move, over the peaks that
#'   the data leave open.
#' @noRd
sway_by_other <- function(products, best) {
  pulls <- function(places) {
    used <- products$at == places[products$source]
    found <- ridged_solve(products$xx[used, used], products$xy[used])
    found[products$code[used] == 1]
  }
  sources <- products$source[products$at == 1 & products$code == 1]
  Reduce(`+`, lapply(names(best), function(other) {
    profile <- peak_profile(products, best, other)
    moves <- lapply(seq_along(profile), function(at) {
      (pulls(replace(best, other, at)) - pulls(best))^2
    })
    weights <- proportions(exp((profile - max(profile)) / 2))
    (sources != other) * drop(do.call(cbind, moves) %*% weights)
  }))
}

# A variance with more degrees of freedom is as good as known.
most_df <- 1e6

#' How much the search for the peaks flatters a test
#'
#' Studies are drawn from the best model without the tested columns, plus what a
#' sample of people would have of those, and each is searched. The seed is
#' fixed, so a fit does not depend on the user's.
#'
#' @param tested Logical vector over the columns.
#' @param statistic Number: their chi-square with people as a sample.
#' @param df2 Number: the degrees of freedom of the variance in that.
#' @inheritParams peak_profile
#' @return Number: the `length` with which `searched_p()` rejects 5% of those.
#' @noRd
search_length <- function(products, best, tested, statistic, df2) {
  draws <- 4000
  places <- best_places(products, kept = !tested)[1, ]
  used <- !tested & products$at == places[products$source]
  expected <- if (any(used)) {
    products$xx[, used, drop = FALSE] %*%
      ridged_solve(products$xx[used, used], products$xy[used])
  }
  own <- products$at == best[products$source]
  gain <- function(places, xy) {
    explained(places, products, xy, TRUE) -
      explained(places, products, xy, !tested)
  }
  # The variance over people, as a multiple of that from noise alone.
  inflation <- gain(best, cbind(products$xy)) / statistic
  inflation <- min(max(inflation, 1, na.rm = TRUE), 100)
  people <- ridged_solve(products$xx[own, own])[tested[own], tested[own]]
  along <- products$xx[, own & tested, drop = FALSE]
  covariance <- products$xx + (inflation - 1) * along %*% people %*% t(along)
  parts <- eigen(covariance * products$variance, symmetric = TRUE)
  root <- parts$vectors %*% (sqrt(pmax(parts$values, 0)) * t(parts$vectors))
  noise <- with_own_seed(1L, stats::rnorm(nrow(root) * draws))
  xy <- root %*% matrix(noise, nrow(root)) + c(expected %||% 0)
  found <- best_places(products, xy, step = if (nrow(xy) > 100) 2 else 1)
  same <- vctrs::vec_group_loc(found)
  gains <- unlist(lapply(seq_along(same$loc), function(k) {
    gain(same$key[k, ], xy[, same$loc[[k]], drop = FALSE])
  }))
  df <- sum(tested) / max(products$at)
  df2 <- min(df2, most_df)
  passing <- function(log_x) {
    mean(stats::pchisq(df2 * gains / exp(log_x), df2)) - 0.05
  }
  gains <- pmax(gains / inflation, 1e-9)
  x <- exp(stats::uniroot(passing, c(-30, 30), tol = 1e-9)$root)
  crossings <- stats::pf(x / df, df, df2, log.p = TRUE) - log(0.95)
  max(crossings / crossing_rate(x, df, df2), 0)
}

# How often a chi-square process rises through `x`, in a unit of its length, if
# it is divided by a variance that was estimated with `df2` degrees of freedom.
crossing_rate <- function(x, df, df2) {
  a <- (df - 1) / 2
  exp(
    a * log(x / df2) - (df2 / 2 + a) * log1p(x / df2) + lgamma(df2 / 2 + a) -
      lgamma(df2 / 2) - lgamma(df / 2)
  ) / sqrt(pi)
}

#' A p value at the best peak, with the search for it allowed for
#'
#' This adds the expected number of times that the statistic would rise as high
#' along the way (Davies, 1987).
#'
#' @param statistic,df,df2 Double vectors: *F* statistics, and their degrees of
#'   freedom.
#' @param length Double vector of their `search_length()`s.
#' @noRd
searched_p <- function(statistic, df, df2, length) {
  p <- stats::pf(statistic, df, df2, lower.tail = FALSE)
  x <- pmin(pmax(statistic * df, 1e-300), 1e300)
  p - (1 - p) * expm1(-length * crossing_rate(x, df, pmin(df2, most_df)))
}
