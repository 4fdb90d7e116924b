#' How reliable are the scores, and how many choices do they need?
#'
#' The judges are split at random, each half is scored with the fit's model, and
#' the halves' scores are correlated. Lead with that. Reliability from standard
#' errors trusts the model, and in comparative judgement it has been found too
#' high where pairs were chosen adaptively.
#'
#' `norms_plan()` steps the split-half figure up or down by the Spearman-Brown
#' formula. Its answer is for judges and items like the pilot's, and for more
#' trials from more judges.
#'
#' @inheritParams item_scores
#' @param times Whole number of splits. `NULL` takes from 1 to 30: the fewer
#'   items, the more. The same fit always has the same splits.
#' @param reliability Numbers between 0 and 1: those wanted.
#' @return `reliability()` gives a tibble of `estimate`, from `lower` to `upper`
#'   with the items as a sample, and the `baseline` for plain counts. Each row
#'   is a `measure`:
#'   * `"split_half"`: the mean correlation of the halves, as this field reports
#'     it.
#'   * `"spearman_brown"`: that, stepped up to all the judges.
#'   * `"ssr"`: Scale Separation Reliability, from the standard errors. It has
#'     no interval or baseline.
#'
#'   `norms_plan()` gives, for each wanted `reliability` of all the judges
#'   together, how many trials each item must be in, `per_item`, and so how many
#'   `trials` that is in all, from `lower` to `upper`.
#' @examples
#' set.seed(1)
#' fit <- pairs_fit(choices_simulate(trials = 20))
#' reliability(fit, times = 5)
#' norms_plan(fit, c(0.9, 0.95), times = 5)
#' @export
# nolint start: object_name_linter.
reliability.judgr_choices <- function(fit, level = 0.95, times = NULL) {
  # nolint end
  fit <- check_choices_fit(fit)
  level <- check_level(level)
  times <- check_number(
    times %||% min(ceiling(3000 / length(fit$score)), 30), 1, 1e4,
    whole = TRUE, arg = "times"
  )
  splits <- if (can_be_halved(fit)) {
    model <- fit[c("choices", "terms", "family", "parameters", "score")]
    do.call(rbind, with_own_seed(1L, map_jobs(
      seq_len(times), correlate_judges, model,
      long = times * nrow(fit$choices$shown) > 2e5
    )))
  }
  found <- colMeans(splits %||% t(c(score = NA, baseline = NA, n = NA)), TRUE)
  found[is.nan(found)] <- NA
  margin <- c(0, -1, 1) * stats::qnorm((1 + level) / 2) / sqrt(found[["n"]] - 3)
  halves <- c(tanh(atanh(found[["score"]]) + margin), found[["baseline"]])
  table <- rbind(
    split_half = halves, spearman_brown = pmax(2 * halves / (1 + halves), -1),
    ssr = c(separation(fit), NA, NA, NA)
  )
  colnames(table) <- c("estimate", "lower", "upper", "baseline")
  new_result(
    tibble::as_tibble(table, rownames = "measure"), "judgr_reliability",
    if (is.na(halves[[1]])) {
      "Split-half needs two halves of the judges that share four items."
    } else {
      sentence("Split-half is from {times} random split{?s} of the judges.")
    }
  )
}

can_be_halved <- function(fit) {
  vctrs::vec_unique_count(fit$choices$shown$person) > 1
}

#' Split the judges once
#' @param fit The parts of a `judgr_choices` that `refit_choices()` needs.
#' @return The correlations between the halves in `score` and `baseline`, and
#'   the `n` of items in both, less one for each further set.
#' @noRd
correlate_judges <- function(job, fit) {
  choices <- fit$choices
  shown <- choices$shown
  # Evenly within each set, which may have had judges of its own.
  first <- shown[!duplicated(shown$person), ]
  dealt <- order(choices$set[first$item], stats::runif(nrow(first)))
  people <- first$person[dealt]
  halves <- lapply(split(people, seq_along(people) %% 2), function(people) {
    choices$shown <- shown[shown$person %in% people, ]
    choices$shown$person <- match(choices$shown$person, sort(people))
    found <- refit_choices(fit, choices, FALSE)
    cbind(
      score = posterior_of(found$model, found$study, "stimulus"),
      baseline = plain_scores(choices)
    )
  })
  both <- stats::complete.cases(halves[[1]], halves[[2]])
  n <- sum(both) - vctrs::vec_unique_count(choices$set[both]) + 1
  r <- vapply(c(score = 1, baseline = 2), function(k) {
    x <- lapply(halves, function(half) half[both, k])
    varies <- vapply(x, function(x) isTRUE(stats::sd(x) > 1e-9), NA)
    if (all(varies)) stats::cor(x[[1]], x[[2]]) else 0
  }, double(1))
  c(r, n = n) * if (n >= 4) 1 else NA
}

#' @rdname reliability.judgr_choices
#' @export
# nolint start: object_name_linter.
norms_plan.judgr_choices <- function(fit, reliability = 0.9, level = 0.95,
                                     times = NULL) {
  # nolint end
  wanted <- check_number(reliability, 0, 1, open = TRUE, several = TRUE)
  found <- reliability(fit, level, times)
  r <- unlist(found[2, c("estimate", "upper", "lower")])
  if (anyNA(r) || fit$faultless) {
    abort_judgr("unshared", "A plan needs two halves of the judges that share
      four items, and some choices that disagree.")
  }
  shown <- fit$choices$shown
  more <- outer(wanted / (1 - wanted), unname((1 - r) / pmax(r, 0)))
  each <- nrow(shown) / sum(!is.na(fit$score))
  # With fewer than two trials each, the items cannot all be linked.
  more <- pmax(more, 2 / each)
  total <- ceiling(more * max(shown$choice) - 1e-9)
  new_result(
    tibble::tibble(
      reliability = wanted, per_item = ceiling(more[, 1] * each - 1e-9),
      trials = total[, 1], lower = total[, 2], upper = total[, 3]
    ),
    "judgr_choices_plan",
    sentence("From a pilot with each item in {format_signif(each)} trials.")
  )
}
