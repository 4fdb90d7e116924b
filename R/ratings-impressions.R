#' Each participant's impression of each stimulus
#'
#' @param fit A fit from [i3_fit()] or [i3_mixed()].
#' @param rescale `NULL`, or two numbers: the ends of the response scale. Each
#'   participant's lowest impression is then stretched to the one and their
#'   highest to the other, as Mozer, Link and Pashler (2011) did for a task
#'   whose stimuli were known to span the scale. The baseline gets a stretch of
#'   its own, so the two stay comparable. `TRUE` takes the ends from the lowest
#'   and highest ratings in the data.
#' @param level Number between 0 and 1: the coverage of the intervals.
#' @return A tibble with a row for each stimulus that a participant rated:
#'   `participant`, `stimulus`, the number of ratings `n`, their mean
#'   `baseline`, and the decontaminated `impression`. A mixed fit adds its
#'   standard error `se`, the interval from `lower` to `upper`, and the `latent`
#'   value. On an ordinal or monotone scale, an impression is the rating that
#'   this value leads one to expect.
#' @seealso [stimulus_norms()] for the group's view of each stimulus.
#' @examples
#' fit <- i3_fit(sim_gap)
#' impressions(fit)
#' impressions(fit, rescale = c(1, 10))
#' @export
impressions <- function(fit, rescale = NULL, level = 0.95) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, impressions, rescale, level))
  }
  fit <- check_ratings_fit(fit)
  found <- cell_impressions(fit, check_level(level))
  tabulate_impressions(fit$trials, found, rescale)
}

#' Each cell's impression, in the ratings' units
#' @inheritParams impressions
#' @return List over cells: the `estimate` and, for a mixed fit, `se`, `lower`,
#'   `upper` and the `latent` value.
#' @noRd
cell_impressions <- function(fit, level = 0.95) {
  UseMethod("cell_impressions")
}

#' @export
cell_impressions.i3_fit <- function(fit, level = 0.95) {
  list(estimate = fit$impression)
}

#' @param trials List from `new_trials()`.
#' @param found List from `cell_impressions()`.
#' @param call Environment of the function that the user called.
#' @inheritParams impressions
#' @noRd
tabulate_impressions <- function(trials, found, rescale, call = caller_env()) {
  rated <- trials$cells$n > 0
  cells <- lapply(c(trials$cells, found), `[`, rated)
  out <- tibble::tibble(
    participant = vctrs::vec_slice(trials$participants, cells$person),
    stimulus = vctrs::vec_slice(trials$stimuli, cells$stimulus),
    n = cells$n, baseline = cells$baseline, impression = cells$estimate,
    !!!cells[names(found)[-1]]
  )
  if (isTRUE(rescale)) rescale <- range(trials$rating, na.rm = TRUE)
  if (is.null(rescale) || isFALSE(rescale)) {
    return(out)
  }
  stretch_impressions(out, cells$person, check_range(rescale, call = call))
}

stretch_impressions <- function(table, person, ends) {
  by_person <- function(x, summary) stats::ave(x, person, FUN = summary)
  span <- function(x) by_person(x, max) - by_person(x, min)
  # What separates a constant rater's impressions is not theirs to stretch.
  least <- 1e-9 * max(abs(table$baseline))
  flat <- span(table$baseline) <= least | span(table$impression) <= least
  if (any(flat)) {
    warn_judgr(
      "flat",
      "Participant{?s} {.val {label_text(unique(table$participant[flat]))}}
       rated all stimuli alike, and {?was/were} not rescaled."
    )
  }
  gain <- function(x) ifelse(flat, 1, diff(ends) / span(x))
  stretch <- function(x) {
    ifelse(flat, x, ends[[1]] + gain(x) * (x - by_person(x, min)))
  }
  impression <- stretch(table$impression)
  if ("se" %in% names(table)) {
    times <- gain(table$impression)
    table$se <- table$se * times
    table[c("lower", "upper")] <- impression +
      times * (table[c("lower", "upper")] - table$impression)
  }
  table$baseline <- stretch(table$baseline)
  table$impression <- impression
  table
}

# The mean of a column within each row of impressions().
cell_truth <- function(fit, truth, call) {
  trials <- fit$trials
  column <- find_column(fit$data, truth, "truth", call = call)
  truth <- column_numbers(fit$data[[column]], column,
    allow_missing = FALSE, call = call
  )
  means <- group_means(truth[trials$row], trials$cell, length(trials$cells$n))
  signif(means[trials$cells$n > 0], 12)
}

# How far impressions lie from plain means, on average.
mean_shift <- function(fit) {
  cells <- fit$trials$cells
  mean(abs(cell_impressions(fit)$estimate - cells$baseline)[cells$n > 0])
}
