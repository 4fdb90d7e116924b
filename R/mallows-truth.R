check_shared_error <- function(shared_error, call = caller_env(),
                               below_one = FALSE) {
  if (inherits(shared_error, "judgr_shared_error")) {
    # Exactly 0 would mean that the orderings have no truth.
    shared_error <- max(shared_error$estimate, 0.01)
  }
  check_number(shared_error, 0, if (below_one) 0.99 else 1, call = call)
}

#' Is a result to be about the `"truth"` or the `"consensus"`?
#' @param call Environment of the function that the user called.
#' @inheritParams consensus
#' @noRd
check_about <- function(about, fit, group, call = caller_env()) {
  truth <- group == "witnesses" && has_truth(fit)
  about <- about %||% if (truth) "truth" else "consensus"
  about <- check_choice(about, c("consensus", "truth"), call = call)
  if (about == "truth" && group == "prior") {
    abort_judgr(
      "argument", "The prior group has a consensus, but no truth of its own.",
      call = call
    )
  }
  if (about == "truth" && !truth) {
    inform_judgr("no_truth", "A fit with camps or with {.code shared_error = 0}
      has only a consensus, so this shows that.")
    return("consensus")
  }
  about
}

# Where nothing sets the truth apart, its draws are those of the consensus.
truth_draws <- function(task) {
  task$tempered %||% consensus_draws(task)
}

position_draws <- function(task, group, about) {
  if (about == "truth") truth_draws(task) else consensus_draws(task, group)
}

#' Draws of the true positions
#'
#' The spacing is laid over each draw of the consensus, and each item gets a
#' bias that all the witnesses share. That blurs near items, and leaves far ones
#' certain. The draws already hold one witness's worth of it. Tasks differ in
#' how much is shared, so each draw has its own variance, with the same mean.
#'
#' @param positions Integer matrix of draws by items.
#' @param spacing Double vector from `truth_spacing()`.
#' @param crowd Double vector from `item_crowds()`.
#' @param shared_error Number: the share of the error's variance that is shared.
#' @noRd
biased_draws <- function(positions, spacing, crowd, shared_error) {
  odds <- shared_error / max(1 - shared_error, 0.01)
  variance <- impression_variance * odds * (1 - 1 / crowd)
  # The spacing holds the bias too, so the true items lie closer than it does.
  sd <- sqrt(variance * (1 + variance / max(stats::var(spacing), 1e-6)))
  n <- nrow(positions)
  bias <- stats::rnorm(length(positions)) * tcrossprod(stats::rnorm(n), sd)
  sorted <- order(row(positions), spacing[positions] + bias, method = "radix")
  positions[sorted] <- seq_len(ncol(positions))
  positions
}

# How many people spoke of each item, and at least one.
item_crowds <- function(answers) {
  crowd <- if (answers$last) {
    rep(sum(answers$count[answers$pairs > 0]), answers$n_items)
  } else {
    item_counts(answers)
  }
  pmax(crowd, 1)
}

#' Add what a task says of the truth
#' @inheritParams sample_task
#' @return `task` with any `conflicts`, whether the items were `biased` by
#'   shared error, and the positions' draws once they are `tempered` by both.
#' @noRd
add_truth <- function(task, settings) {
  draws <- consensus_draws(task)
  crowd <- item_crowds(task$witnesses)
  task$biased <- settings$shared_error > 0 && any(crowd > 1)
  if (task$biased) {
    # These are nearly independent, so half as many will do.
    kept <- spread_draws(nrow(draws), max(nrow(draws) / 2, 1000))
    draws <- biased_draws(
      draws[kept, , drop = FALSE], truth_spacing(task), crowd,
      settings$shared_error
    )
  }
  if (!is.null(task$prior)) {
    # Each witness counts for less where they share their errors.
    found <- find_conflicts(
      task, 1 / (1 + (mean(crowd) - 1) * settings$shared_error)
    )
    task$conflicts <- found$table
    draws <- reach_both(draws, found)
  }
  if (!identical(draws, consensus_draws(task))) task$tempered <- draws
  task
}
