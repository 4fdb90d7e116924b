#' Each item's score, and which items are ahead
#'
#' @param fit A fit from [pairs_fit()] or [best_worst_fit()].
#' @param level Number between 0 and 1: the coverage of the intervals.
#' @param items Vector of up to 2,000 items, or `NULL` for all.
#' @param ... Not used.
#' @return `item_scores()` gives a tibble with a row for each `item`, from the
#'   highest, and its `set` if some were never compared with others:
#'   * `n`: the trials that showed it and had an answer.
#'   * `baseline`: the plain count. For pairs it is the share of those that it
#'     won, with a tie as half. For best-worst it is the share in which it was
#'     best, less that in which it was worst.
#'   * `score`, from the mean of its set, with `se`, `lower` and `upper`.
#'   * `position`: 1 for the highest of its set.
#'
#'   `precedence()` gives a matrix of the probability that the row's item has a
#'   higher true score than the column's, or `NA` across sets. The chance that a
#'   judge would choose it is from [`predict()`][predict.judgr_choices].
#' @examples
#' set.seed(1)
#' fit <- pairs_fit(choices_simulate(items = 6, trials = 10))
#' item_scores(fit)
#' round(precedence(fit), 2)
#' @export
item_scores <- function(fit, level = 0.95) {
  fit <- check_choices_fit(fit)
  choices <- fit$choices
  shown <- choices$shown
  n <- length(choices$items)
  plain <- plain_scores(choices)
  table <- tibble::tibble(
    item = choices$items, set = if (n_sets(fit) > 1) choices$set,
    n = tabulate(shown$item, n),
    baseline = if (choices$kind == "pairs") (1 + plain) / 2 else plain,
    score = fit$score, se = fit$se,
    !!!interval(fit$score, fit$se, check_level(level)),
    position = stats::ave(-round(fit$score, 6), pick(choices$set, TRUE, 0),
      FUN = function(x) rank(x, "keep", "min")
    )
  )
  table$position <- as.integer(table$position)
  notes <- doubt_messages(choices_doubts(fit))
  new_result(
    table[order(choices$set, table$position), ], "judgr_item_scores",
    as.character(notes[names(notes) != "guessed"])
  )
}

# Each item's mean rank, from -1 to 1.
plain_scores <- function(choices) {
  shown <- choices$shown
  means <- group_means(shown$rank, shown$item, length(choices$items))
  replace(means, is.nan(means), NA)
}

n_sets <- function(fit) {
  max(fit$choices$set, na.rm = TRUE)
}

# The share of the true scores' variance that the estimates hold.
separation <- function(fit) {
  held <- mean(fit$score^2, na.rm = TRUE)
  error <- mean(fit$variance, na.rm = TRUE)
  # Scores that were hardly shrunk, as in a chain, hold their error too.
  wide <- fit$parameters[["stimulus"]] > 3 * (held + error)
  if (wide) max(1 - error / held, 0) else held / (held + error)
}

# Among few items, chance alone can give much of that.
lacks_signal <- function(fit) {
  df <- free_scores(fit$choices)
  !fit$faultless && separation(fit) < max(1 - df / stats::qchisq(0.99, df), 0.3)
}

#' @rdname item_scores
#' @export
# nolint start: object_name_linter.
precedence.judgr_choices <- function(fit, items = NULL, ...) {
  # nolint end
  check_no_dots(...)
  fit <- check_choices_fit(fit)
  labels <- fit$choices$items
  set <- fit$choices$set
  wanted <- if (is.null(items)) {
    order(set, -fit$score, na.last = NA)
  } else {
    match_labels(items, labels)
  }
  if (anyNA(set[wanted]) || length(wanted) > most_correlated_items) {
    abort_judgr("items", "{.arg items} must name up to
      {format_count(most_correlated_items)} items that have a score.")
  }
  covariance <- score_correlations(fit, wanted) *
    tcrossprod(sqrt(fit$variance[wanted]))
  spread <- outer(diag(covariance), diag(covariance), `+`) - 2 * covariance
  gap <- outer(fit$score[wanted], fit$score[wanted], `-`)
  ahead <- stats::pnorm(gap / sqrt(pmax(spread, 1e-12)))
  diag(ahead) <- 0
  ahead[outer(set[wanted], set[wanted], `!=`)] <- NA
  `dimnames<-`(ahead, rep(list(label_text(labels[wanted])), 2))
}

most_correlated_items <- 2000L

#' How the errors of some scores go together
#'
#' Items that met each other err alike. That is found as if the judges did not
#' differ. In a set too large to invert, the errors are taken as independent.
#'
#' @param wanted Integer vector of items.
#' @inheritParams item_scores
#' @noRd
score_correlations <- function(fit, wanted) {
  choices <- fit$choices
  ends <- compared_pairs(choices)
  found <- diag(length(wanted))
  sets <- unique(choices$set[wanted])
  for (set in sets[tabulate(choices$set)[sets] <= most_correlated_items]) {
    members <- which(choices$set == set)
    n <- length(members)
    at <- lapply(ends, match, members)
    own <- !is.na(at$first)
    pair <- at$first + n * (at$second - 1L)
    met <- group_sums(fit$weight[own], pair[own], n^2)
    met <- matrix(met, n) + t(matrix(met, n))
    spread <- fit$parameters[["stimulus"]]
    covariance <- solve(diag(rowSums(met) + 1 / spread, n) - met) - spread / n
    from <- match(wanted, members)
    to <- !is.na(from)
    found[to, to] <- stats::cov2cor(covariance)[from[to], from[to]]
  }
  found
}
