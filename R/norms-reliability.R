#' How reliable are the norms?
#'
#' Gives the usual coefficients for plain means, and beside them those for the
#' fit's norms.
#'
#' @section Intraclass correlations:
#' These are McGraw and Wong's (1996) two-way coefficients, for one rater and
#' for the mean of a stimulus's raters. *Agreement* counts differences in
#' raters' levels as error, and *consistency* does not. In the names of Shrout
#' and Fleiss they are ICC(2,1), ICC(2,k), ICC(3,1) and ICC(3,k). A rater's
#' repeats are averaged first.
#'
#' If not everyone rated everything, the variances come from Henderson's third
#' method, and *k* is the harmonic mean of the numbers of raters. The
#' consistency of the mean then counts levels as far as stimuli had different
#' raters (Putka et al., 2008). For `norm`, the ratings first have carry-over
#' and drift taken out. Nothing is pooled, since that would inflate them, and
#' all raters count alike. Where lists have their own raters, or few links, they
#' are about telling apart stimuli of the same list.
#'
#' @section Split-half:
#' The raters are split at random, and each half is fitted afresh with the fit's
#' settings. The halves' norms are correlated over stimuli, and stepped up to
#' all the raters by the Spearman-Brown formula. So this is the figure that
#' shows all that the fit gains, including its weighting of raters. Two fits can
#' also agree by sharing a bias, so norms are credited with no more gain than
#' they have in predicting the other half's plain means, by squared error. The
#' interval takes the stimuli as a sample.
#'
#' @inheritParams impressions
#' @param times Whole number of splits. `NULL` takes from 1 to 20: the fewer
#'   stimuli, the more.
#' @return A tibble with a row for each `measure`: `"agreement_single"`,
#'   `"agreement_mean"`, `"consistency_single"`, `"consistency_mean"` and
#'   `"split_half"`. The columns `baseline`, for plain means, and `norm` each
#'   have an interval, such as `norm_lower` to `norm_upper`. Where stimuli do
#'   not differ, an estimate can fall below 0 by chance; none is given below -1.
#' @references McGraw, K. O., & Wong, S. P. (1996). Forming inferences about
#'   some intraclass correlation coefficients. *Psychological Methods, 1*(1),
#'   30-46.
#'
#'   Putka, D. J., Le, H., McCloy, R. A., & Diaz, T. (2008). Ill-structured
#'   measurement designs in organizational research: Implications for estimating
#'   interrater reliability. *Journal of Applied Psychology, 93*(5), 959-981.
#' @seealso [norms_plan()] for how many raters a reliability takes, and
#'   [reliability.judgr_choices()] for pairs and best-worst choices.
#' @examples
#' set.seed(1)
#' fit <- i3_mixed(i3_simulate(60, 1, 12, sd_noise = 0.5), h = 0:2)
#' reliability(fit, times = 3)
#' @export
reliability <- function(fit, level = 0.95, times = NULL) {
  UseMethod("reliability")
}

#' @export
reliability.default <- function(fit, level = 0.95, times = NULL) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, reliability, level, times))
  }
  fit <- check_ratings_fit(fit)
  level <- check_level(level)
  trials <- fit$trials
  counts <- check_normed(trials)
  times <- check_number(
    times %||% min(ceiling(800 / length(counts)), 20), 1, 1e4,
    whole = TRUE, arg = "times"
  )
  halves <- split_half(fit, times, level)
  cleaned <- trials$rating - explain_trials(fit, trials)$contamination
  columns <- Map(function(name, values) {
    table <- rbind(
      cell_intraclass(values, trials, level), split_half = halves[name, ]
    )
    colnames(table) <- paste0(name, c("", "_lower", "_upper"))
    tibble::as_tibble(table, rownames = "measure")
  }, c("baseline", "norm"), list(trials$rating, cleaned))
  new_result(
    vctrs::vec_cbind(columns$baseline, columns$norm[-1]), "judgr_reliability",
    c(
      sentence("The mean is that of {format_signif(1 / mean(1 / counts))}
                raters. Split-half is from {times} random split{?s} of them, and
                only it shows what the norms gain by weighting raters."),
      lists_note(trials)
    )
  )
}

lists_note <- function(trials) {
  if (!is.null(disjoint_doubt(trials))) {
    sentence("Lists had their own raters. All but split-half is about telling
              apart stimuli of the same list, which is harder if lists differ.")
  }
}

#' The number of raters of each stimulus that has any, if that allows norms
#' @param trials List from `new_trials()`.
#' @param call Environment of the function that the user called.
#' @noRd
check_normed <- function(trials, call = caller_env()) {
  counts <- tabulate(trials$cells$stimulus[trials$cells$n > 0])
  if (!can_be_normed(trials)) {
    abort_judgr(
      "unshared", "Reliability needs four stimuli that each have two raters.",
      call = call
    )
  }
  counts[counts > 0]
}

can_be_normed <- function(trials) {
  sum(tabulate(trials$cells$stimulus[trials$cells$n > 0]) > 1) >= 4
}

#' Split-half reliability of plain means and of norms
#' @inheritParams reliability
#' @return Matrix with the rows `baseline` and `norm`, as in `intraclass()`.
#' @noRd
split_half <- function(fit, times, level) {
  splits <- do.call(rbind, map_jobs(
    seq_len(times), correlate_halves, fit$trials, ratings_model(fit),
    chosen_settings(fit)
  ))
  splits <- splits[splits[, "n"] >= 4, , drop = FALSE]
  step <- mean(splits[, "step"])
  margin <- c(0, -1, 1) *
    stats::qnorm((1 + level) / 2) /
    sqrt(mean(splits[, "n"]) - 3)
  means <- colMeans(splits)
  # Half of the gap between the plain means is the other half's own error.
  error <- max(2 * means[["across"]] / max(means[["gap"]], 1e-300) - 1, 0)
  plain <- means[["baseline"]]
  most <- if (plain > 0) plain / (plain + error * (1 - plain)) else 0
  r <- c(baseline = plain, norm = min(max(means[["norm"]], 0), most))
  r <- tanh(outer(atanh(r), margin, "+"))
  pmax(step * r / pmax(1 + (step - 1) * r, 1e-300), -1)
}

#' The settings that would fit other ratings with a fit's own model
#' @inheritParams impressions
#' @noRd
chosen_settings <- function(fit) {
  UseMethod("chosen_settings")
}

#' @export
chosen_settings.i3_fit <- function(fit) {
  utils::modifyList(
    fit$settings, list(h = fit$h, ridge = if (fit$h > 0) fit$ridge else 1)
  )
}

#' @export
chosen_settings.i3_mixed <- function(fit) {
  utils::modifyList(fit$settings, list(
    h = fit$h, susceptibility = "shared", anchor = fit$anchor,
    family = fit$family$name,
    allow_for = if (length(fit$terms) > 0) fit$terms else "none"
  ))
}

#' Split the raters once, evenly within each group that shares stimuli
#' @param class String: the kind of fit.
#' @param settings List from `chosen_settings()`.
#' @inheritParams check_normed
#' @return The correlations between the halves for `baseline` and `norm`; the
#'   variance of the `gap` between their plain means, and of that `across` from
#'   one's norms to the other's plain means; the `n` of stimuli in both; and the
#'   `step` from a half to the whole, which is 2 if all raters were halved.
#' @noRd
correlate_halves <- function(job, trials, class, settings) {
  cells <- lapply(trials$cells, `[`, trials$cells$n > 0)
  first <- !duplicated(cells$person)
  group <- linked_groups(cells$person, cells$stimulus)[first]
  people <- cells$person[first][order(group, stats::runif(sum(first)))]
  halves <- lapply(split(people, seq_along(people) %% 2), function(people) {
    half_norms(take_people(trials, sort(people)), class, settings)
  })
  both <- halves[[1]]$n > 0 & halves[[2]]$n > 0
  correlation <- function(name) {
    x <- halves[[1]][[name]][both]
    y <- halves[[2]][[name]][both]
    varies <- function(x) {
      isTRUE(stats::sd(x) > 1e-9 * rating_units(trials)$spread)
    }
    if (varies(x) && varies(y)) stats::cor(x, y) else 0
  }
  gap <- function(first, second) {
    stats::var((halves[[1]][[first]] - halves[[2]][[second]])[both])
  }
  inverse <- function(n) mean(1 / n[both])
  c(
    baseline = correlation("baseline"), norm = correlation("norm"),
    gap = gap("baseline", "baseline"),
    across = (gap("norm", "baseline") + gap("baseline", "norm")) / 2,
    n = sum(both),
    step = sqrt(inverse(halves[[1]]$n) * inverse(halves[[2]]$n)) /
      inverse(halves[[1]]$n + halves[[2]]$n)
  )
}

# Where no two raters share a stimulus, or no rating varies, nothing improves on
# plain means.
half_norms <- function(trials, class, settings) {
  half <- stimulus_means(trials)
  half$norm <- half$baseline
  if (any(half$n > 1) && stats::sd(trials$rating, na.rm = TRUE) > 0) {
    fit <- new_ratings_fit(class, trials, settings, NULL, inference = FALSE)
    half$norm <- estimate_norms(fit, half$average, half$n)$estimate
  }
  half
}
