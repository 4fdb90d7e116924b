#' The mean rating that more raters would give each stimulus
#'
#' For a fit from [i3_mixed()], a norm is the plain mean with two corrections.
#' One is for who happened to rate the stimulus. The other favours precise
#' raters, removes the pull of earlier trials, and draws stimuli toward each
#' other. Each is made as far as it is no larger than chance would make it. So
#' norms beat plain means when raters are few, and meet them as raters grow.
#'
#' The interval is for that mean over all such raters, and so includes the doubt
#' about how high this sample of them lies. Differences between stimuli that had
#' the same raters are better known than the intervals suggest. Norms and
#' intervals stay within the fit's `range` or, failing that, the ratings'.
#'
#' Lists that had their own raters keep their differences, as far as those
#' exceed how raters differ within a list. If the fit allows for `"scale"`, a
#' rare rater whom [screen_raters()] flags as reversed is turned round: one of
#' at least 8, or two of 32. More are a camp, and count as they answered. In
#' `baseline` and `sd`, everyone does.
#'
#' For a fit from [i3_fit()], a norm is the mean of the impressions, with a *t*
#' interval over participants; a stimulus that one person rated has none.
#'
#' @inheritParams impressions
#' @return A tibble with a row for each stimulus that was rated:
#'   * `stimulus`, the number of participants `n`, and the mean of their plain
#'     means, `baseline`.
#'   * `norm`, its standard error `se`, and the interval from `lower` to
#'     `upper`.
#'   * `sd`: the standard deviation of the participants' plain means.
#'   * `split`: did raters fall into two camps, so that the norm describes few
#'     of them? Each camp needs two raters and a fifth of them. The camps must
#'     be more than a step of the scale apart, with few raters and three
#'     quarters of the variance between them. Beyond that, either the stimulus
#'     varies more than others like it, once raters' levels and scales are taken
#'     out, or the camps are too distinct for a normal spread and vary half as
#'     much as all the ratings do. Both tests are at the 1% level, so a dozen
#'     raters show only the plainest splits.
#'   * `latent`, for a mixed fit: the norm on the latent scale.
#' @seealso [write_norms()], [reliability()], and `vignette("norming")`.
#' @examples
#' fit <- i3_mixed(sim_morality, h = 2)
#' stimulus_norms(fit)
#' plot(fit, type = "norms")
#' @export
stimulus_norms <- function(fit, level = 0.95) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, stimulus_norms, level))
  }
  fit <- check_ratings_fit(fit)
  level <- check_level(level)
  means <- stimulus_means(fit$trials)
  n <- means$n
  if (all(n < 2)) {
    abort_judgr("unshared", c(
      "Norms need stimuli that at least two participants rated.",
      i = "{.fn impressions} gives each participant's own values."
    ))
  }
  found <- estimate_norms(fit, means$average, n, level)
  cells <- fit$trials$cells
  squares <- means$average((cells$baseline - means$baseline[cells$stimulus])^2)
  table <- tibble::tibble(
    stimulus = fit$trials$stimuli, n = n, baseline = means$baseline,
    norm = found$estimate, !!!found[c("se", "lower", "upper")],
    sd = ifelse(n > 1, sqrt(squares * n / pmax(n - 1, 1)), NA),
    split = is_split(fit), latent = found$latent
  )[n > 0, ]
  notes <- doubt_messages(norms_doubts(fit))
  if (is.null(notes)) table else new_result(table, "judgr_norms", unname(notes))
}

#' @param average Function from a value for each cell to each stimulus's mean.
#' @param n Integer vector: each stimulus's number of raters.
#' @inheritParams impressions
#' @return List over stimuli, as `expected_interval()`.
#' @noRd
estimate_norms <- function(fit, average, n, level = 0.95) {
  UseMethod("estimate_norms")
}

#' @export
estimate_norms.i3_fit <- function(fit, average, n, level = 0.95) {
  norm <- average(fit$impression)
  df <- ifelse(n > 1, n - 1, NA)
  se <- sqrt(average((fit$impression - norm[fit$trials$cells$stimulus])^2) / df)
  ends <- scale_ends(fit)
  inside <- function(x) pmin(pmax(x, ends[[1]]), ends[[2]])
  found <- c(list(estimate = norm), interval(norm, se, level, df))
  c(lapply(found, inside), list(se = se))
}

#' @export
estimate_norms.i3_mixed <- function(fit, average, n, level = 0.95) {
  saved <- fit[["saved_norms"]]
  if (is.null(saved)) {
    return(blended_norms(fit, level))
  }
  c(saved, interval(saved$estimate, saved$se, level))
}

scale_ends <- function(fit) {
  fit$settings$range %||% range(given_ratings(fit$trials), na.rm = TRUE)
}
