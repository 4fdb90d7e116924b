#' The order that a fit finds, and how sure it is
#'
#' @param fit A fit from [mallows_fit()].
#' @param estimate String. `"median"` is the order with the fewest expected
#'   swaps from the model's draws. `"mode"`, which Hemmer et al. (2010) report,
#'   is the single most probable order. It is found by a search that starts from
#'   the draws, and takes a little longer.
#' @param group String: `"witnesses"` for their order, or `"prior"` for the
#'   natural order that the prior group's guesses scatter around.
#' @param level Number between 0 and 1: the least coverage of the intervals.
#' @param task Vector of task labels, or `NULL` for all the tasks.
#' @param about String, for `precedence()`: the `"consensus"` of these
#'   witnesses, or the `"truth"`, which allows for the mistakes that they share:
#'   see [mallows_fit()]. `NULL` is the truth if the fit has one, as in print
#'   and plots.
#' @param ... Passed to the method. For choices, see [item_scores()].
#' @return `consensus()` gives a tibble with a row for each item, first to last,
#'   and `task` and `camp` columns if the fit has those:
#'   * `item` and its `position`.
#'   * `mean_position`, and the credible interval of the consensus, from `lower`
#'     to `upper`.
#'   * `tied`: `TRUE` if the data cannot tell the item from a neighbour in this
#'     order, so that chance settled which comes first. That is when it has less
#'     than a 55% chance of being the right way round, or is within three Monte
#'     Carlo errors of 50%.
#'   * `p_order`: the share of draws that are exactly this whole order. With
#'     many items it is often 0. Like the intervals, it comes from resampled
#'     people if they depart from the model: see [mallows_fit()].
#'   * `truth_lower` to `truth_upper`: the interval for the item's true
#'     position. With shared error it is the shortest one, widened to hold that
#'     of the consensus. Report this one, unless the orderings are preferences.
#'     The prior group has none. A camp's is what would hold if that camp were
#'     the one that knows.
#'   * `n`: how many people placed the item. With camps, people count as far as
#'     they belong.
#'   * `spacing`: where its place lies on the scale of [pairs_fit()], from the
#'     mean. People put two items that are 1 apart the same way round about 84%
#'     of the time. It is rough for a few people, and `NA` for a lone witness or
#'     an item that nobody placed.
#'
#'   `precedence()` gives a matrix of the probability that the row's item comes
#'   before the column's, with the items in their median order. For several
#'   tasks or camps, it gives a named list of those.
#' @examples
#' set.seed(1)
#' fit <- mallows_fit(sim_events[sim_events$task == "clay", ])
#' consensus(fit)
#' round(precedence(fit)[1:3, 1:3], 2)
#' @export
consensus <- function(fit, estimate = c("median", "mode"),
                      group = c("witnesses", "prior"), level = 0.95,
                      task = NULL) {
  fit <- check_mallows_fit(fit)
  estimate <- check_choice(estimate, c("median", "mode"))
  group <- check_group(group, fit)
  level <- check_level(level)
  fit <- select_tasks(fit, task)
  first <- Position(function(task) !is.null(task$minority), fit$tasks)
  missed <- if (!is.na(first)) {
    doubt_messages(camp_doubts(fit$tasks[[first]], fit$task_labels[first], fit))
  }
  fit <- by_camp(fit)
  tables <- lapply(fit$tasks, function(task) {
    position <- if (estimate == "mode") {
      with_fit_seed(fit, function(fit) posterior_mode(task, group))
    } else {
      group_median(task, group)
    }
    table <- consensus_table(task, group, position, level)
    answers <- task[[group]]
    shown <- any(item_crowds(answers) > 1) & (table$n > 0 | answers$last == 1)
    table$spacing <- ifelse(shown, place_spacing(answers, position), NA_real_)
    table
  })
  notes <- lapply(seq_along(tables), function(k) {
    describe_ties(tables[[k]], in_part(fit, k))
  })
  tables <- lapply(tables, function(x) x[names(x) != "tied_next"])
  new_result(
    stack_tasks(tables, fit$task_labels, fit$camp_labels), "judgr_consensus",
    as.character(c(unlist(notes), missed))
  )
}

#' @rdname consensus
#' @export
precedence <- function(fit, ...) {
  UseMethod("precedence")
}

#' @rdname consensus
#' @export
precedence.default <- function(fit, group = c("witnesses", "prior"),
                               task = NULL, about = NULL, ...) {
  check_no_dots(...)
  fit <- check_mallows_fit(fit)
  group <- check_group(group, fit)
  about <- check_about(about, fit, group)
  fit <- camps_as_tasks(select_tasks(fit, task))
  matrices <- lapply(fit$tasks, function(task) {
    before <- draw_precedence(position_draws(task, group, about))
    dimnames(before) <- rep(list(label_text(task$items)), 2)
    sorted <- order(group_median(task, group))
    before[sorted, sorted]
  })
  if (length(matrices) == 1) {
    return(matrices[[1]])
  }
  rlang::set_names(matrices, label_text(fit$task_labels))
}

group_median <- function(task, group) {
  if (group == "prior") median_order(task$draws$prior_position) else task$median
}

#' The probability of each position, as a matrix of positions by items
#' @inheritParams draw_precedence
#' @noRd
position_shares <- function(positions) {
  n <- ncol(positions)
  vapply(seq_len(n), function(k) tabulate(positions[, k], n), integer(n)) /
    nrow(positions)
}

#' Describe one order by the draws
#' @param position Integer vector: each item's position in that order.
#' @return A tibble as from `consensus()`, and `tied_next`: whether each item is
#'   tied with the one after it.
#' @noRd
consensus_table <- function(task, group = "witnesses", position = task$median,
                            level = 0.95) {
  draws <- consensus_draws(task, group)
  n <- ncol(draws)
  sorted <- order(position)
  shares <- position_shares(draws)[, sorted]
  ahead <- colMeans(
    draws[, sorted[-n], drop = FALSE] < draws[, sorted[-1], drop = FALSE]
  )
  checked <- grepl("^(prior_)?position", task$diagnostics$variable)
  noise <- 0.5 / sqrt(min(task$diagnostics$ess[checked], nrow(draws)))
  tied_next <- c(ahead < 0.5 + min(max(0.05, 3 * noise), 0.45), FALSE)
  ends <- position_interval(shares, level)
  truth <- if (group == "witnesses") {
    rule <- if (isTRUE(task$biased)) shortest_interval else position_interval
    rule(position_shares(truth_draws(task))[, sorted], level)
  } else {
    list(lower = NA_integer_, upper = NA_integer_)
  }
  tibble::new_tibble(list(
    item = task$items[sorted], position = seq_len(n),
    mean_position = colSums(shares * seq_len(n)),
    lower = ends$lower, upper = ends$upper,
    tied = tied_next | c(FALSE, tied_next[-n]),
    p_order = rep(order_share(draws, position), n),
    # The truth is never surer than the consensus, but its draws can seem so.
    truth_lower = pmin(truth$lower, ends$lower),
    truth_upper = pmax(truth$upper, ends$upper),
    n = item_counts(task[[group]])[sorted], tied_next = tied_next
  ))
}

position_interval <- function(shares, level) {
  below <- apply(shares, 2, cumsum)
  tail <- (1 - level) / 2 + 1e-12
  list(
    lower = as.integer(colSums(below <= tail)) + 1L,
    upper = as.integer(colSums(below < 1 - tail)) + 1L
  )
}

# A biased position has a long tail toward the middle, so equal tails would hold
# far more than `level`. Of equally short runs, the likeliest is taken.
shortest_interval <- function(shares, level) {
  ends <- apply(shares, 2, function(share) {
    below <- cumsum(c(0, share))
    upper <- findInterval(below + level - 1e-12, below)
    lower <- which(upper < length(below))
    upper <- upper[lower]
    best <- order(upper - lower, below[lower] - below[upper + 1])[[1]]
    c(lower[[best]], upper[[best]])
  })
  list(lower = ends[1, ], upper = ends[2, ])
}

# The share of draws that are exactly one order.
order_share <- function(draws, position) {
  rows <- seq_len(nrow(draws))
  for (k in seq_along(position)) rows <- rows[draws[rows, k] == position[[k]]]
  length(rows) / nrow(draws)
}

# Runs of tied neighbours, each as a character vector of items.
tied_runs <- function(table) {
  run <- cumsum(c(TRUE, !table$tied_next[-nrow(table)]))
  unname(split(label_text(table$item)[table$tied], run[table$tied]))
}

describe_ties <- function(table, where) {
  runs <- tied_runs(table)
  if (length(runs) == 0) {
    return(NULL)
  }
  shown <- vapply(utils::head(runs, 3), function(items) {
    sentence("{.val {cli::cli_vec(items, list('vec-trunc' = 6))}}")
  }, character(1))
  more <- length(runs) - length(shown)
  paste0(
    "The data cannot separate these neighbours", where,
    ", so chance settled each adjacent pair: ", paste(shown, collapse = "; "),
    if (more > 0) paste("; and", count_of(more, "more set")), "."
  )
}
