# The steps from a study to its curves: search, design, fit, and check.

#' Estimate the pull in a study
#' @param study List from `with_cycles()`.
#' @return List: the `peaks` by source, and their `grid`; the parts of
#'   `pooled_pull()`; and the `misfit` of `curve_misfit()`.
#' @noRd
estimate_serial <- function(study) {
  working <- fit_biases(study)$working
  grid <- peak_grid(study)
  codes <- level_codes(study)
  products <- grid_products(study, unit_rows(study), grid, working, codes)
  best <- best_places(products)[1, ]
  peaks <- vapply(names(best), function(source) {
    profile_peak(peak_profile(products, best, source), grid)
  }, double(1))
  design <- peak_design(study, peaks, working)
  pooled <- pooled_pull(study, design)
  searched <- function(of_code, statistics, df) {
    vapply(seq_along(statistics), function(term) {
      tested <- products$term == term & of_code
      search_length(products, best, tested, statistics[[term]], df[[term]])
    }, double(1))
  }
  pooled$pulls$search <- searched(
    products$code == 1, pooled$pulls$statistic^2, pooled$pulls$df
  )
  sway <- sway_by_other(products, best)
  pooled$pulls$std.error <- sqrt(pooled$pulls$std.error^2 + sway)
  if (ncol(codes) > 1) {
    pooled$levels$std.error <- sqrt(pooled$levels$std.error^2 + sway)
    tests <- pooled$differences
    pooled$differences$search <- searched(
      products$code > 1, tests$statistic * tests$df1, tests$df2
    )
  }
  misfit <- curve_misfit(study, design, pooled$residuals, working)
  pooled$residuals <- NULL
  c(pooled, list(peaks = peaks, grid = grid, misfit = misfit))
}

#' `unit_columns()` for all the units, stacked, and free of the recent errors
#' @inheritParams unit_columns
#' @return List: `y`, `plain` and `centred`, and the `rows` that they are for.
#' @noRd
stacked_columns <- function(study, curves, working) {
  rows <- unit_rows(study)
  units <- lapply(rows, unit_columns, study = study, curves, working)
  stack <- function(part) vctrs::vec_c(!!!lapply(units, `[[`, part))
  rows <- unlist(rows)
  recent <- qr(at_each_level(stack("recent"), study$level[rows]))
  free <- function(part) qr.resid(recent, stack(part))
  list(
    rows = rows, y = free("y"), plain = free("plain"),
    centred = free("centred"), df = stack("df")
  )
}

#' What the curves would explain by chance, on average over shuffled orders
#'
#' The centred columns make that zero, but not once the recent errors are
#' allowed for, since those depend on the order too.
#'
#' @param design List from `stacked_columns()`.
#' @inheritParams unit_columns
#' @return Double vector over the design's rows.
#' @noRd
shuffled_fit <- function(study, design, curves, working, times = 20) {
  moved <- c("stimulus", "response", "level", "unit")
  coefficients <- with_own_seed(1L, lapply(seq_len(times), function(time) {
    rows <- order(study$cycle_first, stats::runif(length(working)))
    rows[order(study$cycle_first)] <- rows
    study[moved] <- lapply(study[moved], `[`, rows)
    shuffled <- stacked_columns(study, curves, working[rows])
    x <- at_each_level(shuffled$centred, study$level[shuffled$rows])
    ridged_solve(crossprod(x), crossprod(x, shuffled$y))
  }))
  x <- at_each_level(design$centred, study$level[design$rows])
  drop(x %*% Reduce(`+`, coefficients)) / times
}

# A matrix's columns once for each level, with zeros in the rows of the others.
at_each_level <- function(x, level) {
  do.call(cbind, lapply(seq_len(max(level)), function(k) x * (level == k)))
}

#' The columns of the model at its peaks
#'
#' Each term has its curve. Each source also has the change that a later peak
#' would make, whose coefficient is then near zero. With it, every standard
#' error includes the doubt about the peak, and people may differ in theirs.
#'
#' @param peaks Double vector by source.
#' @inheritParams unit_columns
#' @return List from `stacked_columns()`, with the model's matrix `x`, and the
#'   `mix` of each term's curve and widening that each of its columns is.
#' @noRd
peak_design <- function(study, peaks, working) {
  curves <- lapply(peaks, function(peak) {
    list(\(x) pull_curve(x, peak), \(x) widening_curve(x, peak))
  })
  design <- stacked_columns(study, curves, working)
  if (minds_drift(study)) {
    design$y <- design$y - shuffled_fit(study, design, curves, working)
  }
  n <- nrow(study$terms)
  curve <- diag(n) %x% c(1, 0)
  pulls <- qr.coef(qr(design$centred %*% curve), design$y)
  weights <- outer(study$terms$source, names(peaks), `==`) * pulls
  weights <- sweep(weights, 2, sqrt(colSums(weights^2)) + 1e-300, "/")
  mix <- cbind(curve, weights %x% c(0, 1))
  mix[is.na(mix)] <- 0
  colnames(mix) <- c(paste0("pull", seq_len(n)), names(peaks))
  # With few distances, the peak cannot be told from the height.
  plain <- design$plain %*% mix
  plain[, colSums(plain^2) < 1e-12 * max(colSums(plain^2))] <- 0
  found <- qr(plain, tol = 1e-3)
  design$mix <- mix[, sort(found$pivot[seq_len(found$rank)]), drop = FALSE]
  if (!all(colnames(mix)[seq_len(n)] %in% colnames(design$mix))) {
    abort_judgr("confounded", c(
      "The pulls cannot be told from each other, or from the bias.",
      i = "That takes stimuli in a varied order, and responses that differ from
           them. Try one source in {.arg from}, and fewer {.arg lags}."
    ), call = NULL)
  }
  # The centred columns are instruments for the plain ones.
  design$x <- qr.fitted(
    qr(design$centred %*% design$mix), design$plain %*% design$mix
  )
  # Each level has its own noise, which weighs its trials.
  noise <- sqrt(stats::ave(design$y^2, study$level[design$rows]))
  noise <- pmax(noise / sqrt(mean(noise^2)), 1e-3, na.rm = TRUE)
  # People are the sample, so none counts for more than three typical ones.
  person <- vctrs::vec_group_id(study$person[design$rows])
  trials <- tabulate(person)
  noise <- noise * sqrt(pmax(trials / (3 * stats::median(trials)), 1))[person]
  design[c("x", "y")] <- list(design$x / noise, design$y / noise)
  design
}

#' Does any other curve in the distance remain, for each source?
#'
#' Five sines and five cosines of the distance to the last trial are tested on
#' the residuals, with a sandwich variance over trials.
#'
#' @param residuals Double vector over the design's rows.
#' @inheritParams pooled_pull
#' @inheritParams unit_columns
#' @return Tibble: each `source`'s `p.value`, and the `share` of its whole
#'   curve's squares that those waves hold, less what chance would.
#' @noRd
curve_misfit <- function(study, design, residuals, working) {
  reach <- if (is.null(study$period)) 2 * study$span else study$period
  waves <- curves_at(study, 1:10, function(x, k) {
    angle <- 2 * pi * ceiling(k / 2) * x / reach
    if (k %% 2 == 1) sin(angle) else 1 - cos(angle)
  })
  columns <- stacked_columns(study, waves, working)$centred
  pulls <- qr.coef(qr(design$x), design$y)
  vctrs::vec_rbind(!!!lapply(which(study$terms$lag == 1), function(term) {
    x <- beyond(columns[, 10 * (term - 1) + 1:10], design$x)
    sums <- crossprod(x, residuals)
    spread <- crossprod(x * residuals) + diag(1e-300, ncol(x))
    statistic <- if (ncol(x) > 0) sum(sums * solve(spread, sums)) else 0
    missed <- max(sum(sums^2) - sum(diag(spread)), 0)
    tibble::tibble(
      source = study$terms$source[[term]],
      p.value = stats::pchisq(statistic, max(ncol(x), 1), lower.tail = FALSE),
      share = missed / (missed + sum((design$x[, term] * pulls[[term]])^2))
    )
  }))
}
