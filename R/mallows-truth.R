check_shared_error <- function(shared_error, call = caller_env(),
                               below_one = FALSE) {
  if (inherits(shared_error, "judgr_shared_error")) {
    shared_error <- shared_error$estimate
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

#' The power to which each answer's likelihood is raised
#'
#' `N` people with a shared error count as `N / (1 + (N - 1) rho)`. For an
#' answer that covers some of the items, `N` is the mean number who placed
#' those.
#'
#' @param answers List from `new_answers()`.
#' @param shared_error Number: `rho`.
#' @noRd
tempering <- function(answers, shared_error) {
  crowd <- rep(sum(answers$count[answers$pairs > 0]), length(answers$count))
  if (!answers$last) {
    crowd <- group_means(
      item_counts(answers)[answers$item + 1L], answer_owners(answers),
      length(crowd)
    )
  }
  1 / (1 + (pmax(crowd, 1, na.rm = TRUE) - 1) * shared_error)
}

#' Sample the posterior that allows for shared error
#'
#' The prior group is not tempered: `theta_star` already lets all of it be wrong
#' together. The posterior is wide and mixes fast, so it gets half the draws.
#'
#' @inheritParams sample_task
#' @inheritParams tempering
#' @return A task as from `sample_until_mixed()`; `task` itself if the power is
#'   1.
#' @noRd
temper_task <- function(task, settings, shared_error) {
  power <- tempering(task$witnesses, shared_error)
  if (all(power == 1)) {
    return(task)
  }
  task$witnesses$count <- task$witnesses$count * power
  task$share <- NULL
  settings$draws <- max(settings$draws %/% 2L, min(settings$draws, 250L))
  sample_until_mixed(task, settings)
}

#' Add what a task says of the truth
#' @inheritParams sample_task
#' @return `task` with any `conflicts`, and the `tempered` draws of the
#'   positions.
#' @noRd
add_truth <- function(task, settings) {
  draws <- temper_task(task, settings, settings$shared_error)$draws$position
  if (!is.null(task$prior)) {
    found <- find_conflicts(
      task, mean(tempering(task$witnesses, settings$shared_error))
    )
    task$conflicts <- found$table
    draws <- reach_both(draws, found)
  }
  if (!identical(draws, task$draws$position)) task$tempered <- draws
  task
}
