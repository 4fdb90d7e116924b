# A Mallows model takes each pair of neighbours to have a clear majority. Where
# real people split evenly, its posterior sides with whichever way chance fell,
# and grows certain of it. So where the answers depart from the model, the
# consensus is described by posteriors of resampled people (bagging).

# With fewer people a departure cannot be shown, nor people resampled well.
fewest_resampled <- 15

#' Should a task's consensus be described by resampling?
#'
#' It should if camps were missed or are unclear, or if the answers depart from
#' the model around any camp's order at the 1% level.
#'
#' @param task List from `fit_task()`.
#' @noRd
needs_resampling <- function(task) {
  answers <- task$witnesses
  if (sum(answers$count[answers$pairs > 0]) < fewest_resampled) {
    return(FALSE)
  }
  # Its own seed keeps the verdict the same from one fit to the next.
  !is.null(task$minority) || isTRUE(task$only_spacing) || with_own_seed(1L, {
    answers$participants <- seq_along(answers$count)
    people <- sample_people(answers, max(2e4 %/% answers$n_items, 200))
    orders <- lapply(task$camps %||% list(task), `[[`, "median")
    departs <- function(k) {
      chance <- task$membership[people$participants, k] %||% 1
      left <- order_residuals(people, orders[[k]], 24)$residuals
      misfit_p(chance * left) < 0.01
    }
    !is.null(Find(departs, seq_along(orders)))
  })
}

#' Test that residuals have a mean of zero
#'
#' The squared length of their sum is judged by the scaled chi-squared
#' distribution that has its mean and variance.
#'
#' @param left Matrix of people by items.
#' @noRd
misfit_p <- function(left) {
  total <- sum(left^2)
  # Only the products of different people's residuals vary.
  products <- if (nrow(left) > ncol(left)) crossprod(left) else tcrossprod(left)
  variance <- 2 * (sum(products^2) - sum(rowSums(left^2)^2))
  if (variance < 1e-9) {
    return(1)
  }
  df <- 2 * total^2 / variance
  stats::pchisq(sum(colSums(left)^2) / total * df, df, lower.tail = FALSE)
}

#' The sweeps of a chain that resamples the people before each draw
#' @param share Number: its length, as a share of that of the fit's chains.
#' @param thin Whole number of sweeps in which it forgets the last resample.
#' @inheritParams sample_task
#' @noRd
resampling_sweeps <- function(settings, share, thin) {
  draws <- min(settings$draws, max(settings$draws * share / thin, 25))
  list(
    warmup = min(settings$warmup, 50L), draws = as.integer(ceiling(draws)),
    thin = as.integer(thin), resample = 1L
  )
}

#' Positions in the consensus of resampled people, draws by items
#' @inheritParams sample_task
#' @noRd
resample_task <- function(task, settings) {
  sweeps <- resampling_sweeps(settings, 1.5, 12)
  sweeps$thin <- sweeps$thin * min(task$thin, 4L)
  data <- task[c(task_groups(task), "model")]
  chains <- map_jobs(
    seq_len(settings$chains), run_chain, data, sweeps,
    long = is_long(data, sweeps)
  )
  bind_chains(chains, sweeps$draws)$position
}

# The draws that describe how sure a group's consensus is.
consensus_draws <- function(task, group = "witnesses") {
  (if (group == "witnesses") task$resampled) %||%
    task_group(task, group)$position
}

is_resampled <- function(task) {
  !is.null((task$camps[[1]] %||% task)$resampled)
}
