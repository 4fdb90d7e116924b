#' Tables from a fit of serial dependence
#'
#' @param x,object A fit from [serial_dependence()].
#' @param component String: which table `tidy()` gives. The last two need `by`.
#' @inheritParams tidy.judgr_ratings
#' @return Tibbles. `tidy()` gives:
#'   * `"pulls"`: for each `term` (`"stimulus"` or `"response"`) and `lag`, the
#'     peak pull as `estimate`, with `std.error`, `df`, the *t* `statistic`,
#'     `p.value`, `conf.low` and `conf.high`. With `by`, it is the mean over the
#'     levels. The distance at which it is greatest is `peak`, from `peak.low`
#'     to `peak.high`. These are `NA` if the source has no clear pull, and an
#'     end beyond the distances tried is 0 or `Inf`.
#'   * `"levels"`: the pull at each `level` of `by`, at that same peak.
#'   * `"differences"`: for each `term` and `lag`, an *F* test that the levels
#'     differ: `statistic`, `df1`, `df2` and `p.value`.
#'
#'   The standard error includes the doubt about the peak. The statistic holds
#'   the peak still, and its *p* value then allows for the search over it. Where
#'   that does not rule out zero, nor does the interval.
#'
#'   `glance()` gives `n_participants`, `nobs`, the `period`, the share of
#'   `lapses`, which have under a tenth of the full weight, the standard
#'   deviation `sigma` of the other residuals, and `converged`. Guesses that
#'   land near the stimulus cannot be told from noise, and count as that.
#'
#'   `augment()` gives the data with these columns:
#'   * `.error`: the response less the stimulus, which is the sum of the next
#'     three.
#'   * `.bias`, `.pull` and `.resid`. The pull is of all sources and lags, at
#'     the person's own height as far as the data show it.
#'   * `.distance`: from the stimulus to the last one, or for a fit to responses
#'     alone to the last response.
#'   * `.weight`: from 1, down to 0 for a lapse.
#'   * `.cleaned`: the response without the pull. It keeps the bias and noise.
#' @examples
#' set.seed(1)
#' fit <- serial_dependence(serial_simulate(12, 200, pull = 3), period = 180)
#' tidy(fit)
#' glance(fit)
#' augment(fit)
#' @export
tidy.serial_dependence <- function(x,
                                   component = c(
                                     "pulls", "levels", "differences"
                                   ),
                                   level = 0.95, ...) {
  x <- check_serial_fit(x)
  component <- check_choice(component, c("pulls", "levels", "differences"))
  level <- tidy_level(level, ...)
  if (component != "pulls" && is.null(x$levels)) {
    abort_judgr("argument", "This fit has no {.arg by}, and so no {component}.")
  }
  tidy_intervals(switch(component,
    pulls = pull_table(x, level), levels = level_table(x, level),
    differences = difference_table(x)
  ), ...)
}

term_columns <- function(fit) {
  tibble::tibble(term = fit$study$terms$source, lag = fit$study$terms$lag)
}

# "the previous stimulus", or "the response 2 trials back".
earlier_words <- function(table) {
  ifelse(
    table$lag == 1, paste("the previous", table$term),
    paste("the", table$term, table$lag, "trials back")
  )
}

#' Tests and intervals for some pulls
#' @param table Tibble of `estimate`, `std.error`, `df` and `statistic`.
#' @param search Double vector of their `search_length()`s.
#' @param level Number: the coverage.
#' @noRd
tested_pulls <- function(table, search, level) {
  table$p.value <- searched_p(table$statistic^2, 1, table$df, search)
  ends <- interval(table$estimate, table$std.error, level, table$df)
  zero <- ifelse(table$p.value > 1 - level, 0, table$estimate)
  table$conf.low <- pmin(ends$lower, zero)
  table$conf.high <- pmax(ends$upper, zero)
  table
}

pull_table <- function(fit, level) {
  table <- tibble::tibble(
    term_columns(fit), tested_pulls(fit$pulls[1:4], fit$pulls$search, level)
  )
  peaks <- lapply(table$term, function(source) {
    own <- table$term == source
    differs <- if (!is.null(fit$levels)) difference_table(fit)$p.value[own]
    clear <- any(c(table$p.value[own], differs) < 0.05)
    peak_interval(fit, source, level) * ifelse(clear, 1, NA)
  })
  tibble::tibble(table, vctrs::vec_rbind(!!!peaks))
}

# The widening's coefficient is the height times a step in the log of the peak.
peak_interval <- function(fit, source, level) {
  peak <- fit$peaks[[source]]
  ends <- range(fit$grid)
  row <- match(source, fit$widening$source)
  if (!is.na(row)) {
    height <- sqrt(sum(fit$pulls$estimate[fit$study$terms$source == source]^2))
    own <- fit$widening[row, ]
    steps <- unlist(interval(0, own$std.error / height, level, own$df))
    ends <- peak * exp(steps)
  }
  ends <- open_ends(ends, fit$grid)
  c(peak = peak, peak.low = ends[[1]], peak.high = ends[[2]])
}

# An interval that reaches an end of the distances tried is open there.
open_ends <- function(ends, grid) {
  beyond <- c(ends[[1]] < 1.001 * min(grid), ends[[2]] > 0.999 * max(grid))
  ifelse(beyond, c(0, Inf), ends)
}

level_table <- function(fit, level) {
  terms <- term_columns(fit)
  n <- length(fit$study$levels)
  tested <- tested_pulls(fit$levels, rep(fit$pulls$search, n), level)
  tibble::tibble(
    vctrs::vec_rep(terms, n),
    level = vctrs::vec_rep_each(fit$study$levels, nrow(terms)),
    tested
  )[order(rep(seq_len(nrow(terms)), n)), ]
}

difference_table <- function(fit) {
  tests <- fit$differences
  tests$p.value <- searched_p(
    tests$statistic, tests$df1, tests$df2, tests$search
  )
  shown <- setdiff(names(tests), c("search", "by_model"))
  tibble::tibble(term_columns(fit), tests[shown])
}

#' @rdname tidy.serial_dependence
#' @export
augment.serial_dependence <- function(x, ...) {
  check_no_dots(...)
  study <- check_serial_fit(x)$study
  parts <- explain_serial(x)
  pull <- rowSums(parts$pulls)
  added <- list(
    .error = study$error, .bias = parts$bias, .pull = pull,
    .resid = parts$residual, .distance = parts$distances[, 1],
    .weight = parts$weight,
    .cleaned = on_own_turn(study$response - pull, study$response, study$period)
  )
  x$data[names(added)] <- lapply(added, `[`, order(study$row))
  x$data
}

# Angles go back to the turn that the responses are on: from 0, or around it.
on_own_turn <- function(x, responses, period) {
  if (is.null(period)) {
    return(x)
  }
  start <- round(2 * min(responses, na.rm = TRUE) / period) * period / 2
  inside <- responses >= start & responses <= start + period
  if (all(inside, na.rm = TRUE)) start + (x - start) %% period else x
}

#' @rdname tidy.serial_dependence
#' @export
glance.serial_dependence <- function(x, ...) {
  study <- check_serial_fit(x)$study
  parts <- explain_serial(x)
  used <- !is.na(study$unit)
  kept <- used & parts$weight >= 0.1
  tibble::tibble(
    n_participants = vctrs::vec_unique_count(study$person[used]),
    nobs = sum(used), period = study$period %||% NA_real_,
    sigma = sqrt(mean(parts$residual[kept]^2)),
    lapses = 1 - sum(kept) / sum(used), converged = x$converged
  )
}

#' @rdname tidy.serial_dependence
#' @export
nobs.serial_dependence <- function(object, ...) {
  sum(!is.na(check_serial_fit(object)$study$unit))
}
