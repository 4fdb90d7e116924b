#' Cell means, and the differences between them
#'
#' `condition_means()` gives the mean rating in each cell of an experiment, in
#' the points of its scale. `condition_contrasts()` gives the size of each main
#' effect, each interaction's simple effects, and the size of an interaction
#' that has one degree of freedom. These are the numbers of [report_text()] and
#' of `plot()`.
#'
#' A mean is the rating to expect over new people and stimuli. Like the tests of
#' [condition_tests()], means and contrasts give equal weight to the levels of
#' any other factor, and to a number's values as often as they occur. So they do
#' not depend on R's contrasts, as [condition_effects()] does. Where some cells
#' were not run, both use only those levels of another factor at which all the
#' compared cells were, and `given` names those. If no level has them all, or
#' the formula has that factor's interaction with the whole term, the model
#' fills in the missing cells, as in the tests.
#'
#' A number with up to eight values is shown at each. One with more is shown at
#' its 16th, 50th and 84th percentiles, and is otherwise held at its mean. A
#' cell with no ratings near a percentile is left out.
#'
#' Contrasts are on the latent scale of the fit's `family`, so that the ends of
#' the rating scale cannot make an interaction. Unless that is `"gaussian"`, a
#' contrast is not the difference of its two means, and is often larger.
#'
#' A spline or polynomial has means, but no contrasts of its own.
#'
#' An interaction's simple effects are those of its first covariate, or else of
#' its first factor with two levels, or else of its first factor. For others,
#' reorder the formula, or use emmeans: see [fixef.i3_mixed()].
#'
#' @param by Character vector: the variables whose cells to show. `NULL` takes
#'   the first four, up to 64 cells. It skips a number with more than eight
#'   values, unless that interacts or there is nothing else.
#' @inheritParams condition_effects
#' @return `condition_means()` gives a tibble with a row for each cell that has
#'   ratings: the variables; the `estimate`, its `std.error` and `df`, and
#'   `conf.low` to `conf.high`; and the number `n`, plain mean `baseline` and
#'   `sd` of the ratings, which are `NA` at a percentile.
#'
#'   `condition_contrasts()` gives a tibble with:
#'   * `term`, and the `type` of row: a `"main"` effect, the size of an
#'     `"interaction"` (a difference of differences), or a `"simple"` effect.
#'   * `effect`: the variable that changes, `from` one level `to` another, or by
#'     one unit if those are `NA`. Every two levels have a row.
#'   * `given`: the levels of any other variables that the row is for.
#'   * `mean_from` and `mean_to`: the mean ratings at those two levels.
#'   * `estimate` and the other columns of [condition_effects()].
#'   * `p.adjusted`: for a factor with more than two levels, corrected over its
#'     pairs by Holm's method.
#' @examples
#' set.seed(1)
#' trials <- i3_simulate(20, 2, 16, condition = "within", effect = 0.5)
#' fit <- i3_mixed(trials, conditions = ~ condition * pass, h = 0)
#' condition_means(fit)
#' condition_contrasts(fit)
#' @export
condition_means <- function(fit, by = NULL, level = 0.95) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, condition_means, by, level))
  }
  fit <- check_experiment(fit)
  design <- condition_design(fit, rlang::current_env())
  by <- check_by(by, design)
  means <- mean_table(fit, design, by, check_level(level))
  values <- Map(
    \(x, level) x$values[level], design$variables[by], means$cell
  )
  # A variable may have the name of one of the results, which keeps it.
  names(values) <- make.unique(c(names(means), by), "_")[-seq_along(means)]
  table <- tibble::tibble(!!!values, means[names(means) != "cell"])
  with_decimals(table[!table$n %in% 0, ], fit)
}

check_by <- function(by, design, call = caller_env()) {
  known <- names(design$variables)
  by <- unique(by %||% design$shown)
  if (!is.character(by) || length(by) == 0 || !all(by %in% known)) {
    abort_judgr("argument", "{.arg by} must name variables of the conditions:
      {.or {.val {known}}}.", call = call)
  }
  by
}

#' `marginal_means()` with the plain summaries, and the levels of each `cell`
#' @inheritParams marginal_means
#' @noRd
mean_table <- function(fit, design, by, level = 0.95) {
  cell <- level_grid(design, by)
  at <- vctrs::vec_match(trial_levels(design, by), cell)
  ratings <- unname(split(design$rating, factor(at, seq_len(nrow(cell)))))
  plain <- tibble::tibble(
    n = lengths(ratings), baseline = vapply(ratings, mean, 1),
    sd = vapply(ratings, stats::sd, 1)
  )
  # A percentile has no ratings of its own, but it may have none near it.
  if (!all(vapply(design$variables[by], `[[`, NA, "exact"))) {
    plain[plain$n > 0, ] <- NA
  }
  tibble::tibble(cell = cell, marginal_means(fit, design, by, level), plain)
}

#' Mean ratings at each row of `level_grid()`
#'
#' They are averages of the cells that are shown. An interval is one for a shift
#' of all those on the latent scale, so it stays inside the rating scale.
#'
#' @param design List from `condition_design()`.
#' @param by Character vector of its variables.
#' @inheritParams contrast_table
#' @noRd
marginal_means <- function(fit, design, by, level = 0.95) {
  design <- comparable_design(design, by)
  over <- Filter(\(x) x$exact, design$variables[setdiff(design$shown, by)])
  grid <- level_grid(design, c(by, names(over)))
  weight <- Reduce(`*`, Map(\(x, at) x$weight[at], over, grid[names(over)]), 1)
  cell <- vctrs::vec_group_id(grid[by])
  average <- function(x) unname(rowsum(weight * x, cell))
  x <- averaged_rows(design, frame_at_levels(design, grid))
  means <- expected_means(fit, x)
  slopes <- average(means$slopes)
  se <- sqrt(rowSums((slopes %*% means$covariance) * slopes))
  rise <- means$slopes[, 1] + 1e-12
  along <- average(rise * cbind(1, x %*% design$coding$basis))
  df <- apply(along, 1, satterthwaite_df, fixed_effects(fit))
  shift <- (stats::qt((1 + level) / 2, df) * se / along[, 1])[cell]
  tibble::tibble(
    estimate = c(average(means$estimate)), std.error = se, df = df,
    conf.low = c(average(means$shifted(-shift))),
    conf.high = c(average(means$shifted(shift)))
  )
}

# Text and tables both round to about a hundredth of the ratings' spread.
rating_decimals <- function(fit) {
  max(2 - floor(log10(2 * stats::sd(fit$trials$rating, na.rm = TRUE))), 0)
}

with_decimals <- function(table, fit) {
  structure(table, decimals = rating_decimals(fit))
}
