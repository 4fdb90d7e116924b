# Between these values, the swaps to expect are close to linear in the root.
shared_error_grid <- c(0, 0.01, 0.03, 0.07, 0.13, 0.2, 0.3, 0.45, 0.7, 1)

#' How much of their error do witnesses share?
#'
#' Finds the `shared_error` of [mallows_fit()] at which the number of swaps that
#' the fit expects from the truth is the number that it really made. A few
#' questions whose answers you know so set it for others of the same kind.
#'
#' Tasks differ in how much is shared, and the estimate allows for that. So it
#' is larger than if all tasks shared the same amount.
#'
#' The interval holds the values under which the real number would be no
#' surprise: by the model or, if that is wider, by how the tasks differ.
#'
#' @param fit A fit from [mallows_fit()] without camps, with any `shared_error`.
#' @param truth The true order, in any form that [crowd_score()] takes. Tasks
#'   that it lacks are left out.
#' @param level Number between 0 and 1: the coverage of the interval.
#' @return A tibble of one row, which you can pass as `shared_error`: the
#'   `estimate`, from `lower` to `upper`; the `n_tasks` used; and the `swaps`
#'   from the truth in all of them. An estimate below 0.01 is passed on as 0.01,
#'   since 0 means that there is no truth.
#' @examples
#' set.seed(1)
#' known <- mallows_simulate(15, 30, shared_error = 0.2)
#' learnt <- shared_error(mallows_fit(known), truth)
#' learnt
#' mallows_fit(
#'   mallows_simulate(8, 30, shared_error = 0.2), shared_error = learnt
#' )
#' @export
shared_error <- function(fit, truth, level = 0.95) {
  fit <- check_one_order(check_mallows_fit(fit))
  level <- check_level(level)
  truth <- rlang::enquo(truth)
  known <- truth_rows(
    truth_value(truth, fit$data, caller_env(0)), fit, caller_env(0)
  )
  known <- known[["task"]][!is.na(known$position)]
  used <- intersect(label_text(fit$task_labels), label_text(known))
  if (length(used) > 0) fit <- select_tasks(fit, used)
  tasks <- Map(
    function(task, truth) c(task, list(truth = truth)), fit$tasks,
    read_truth(truth, fit)
  )
  if (all(vapply(tasks, \(task) all(item_crowds(task$witnesses) == 1), NA))) {
    abort_judgr("one_witness", "One witness has nobody to share an error with.")
  }
  runs <- with_fit_seed(fit, function(fit) map_jobs(tasks, swaps_by_sharing))
  gather <- function(name) {
    vapply(runs, `[[`, double(length(shared_error_grid)), name)
  }
  off <- gather("off")
  margin <- stats::qnorm((1 + level) / 2) * sqrt(rowSums(gather("variance")))
  if (length(runs) > 1) {
    margin <- pmax(margin, stats::qt((1 + level) / 2, length(runs) - 1) *
      apply(off, 1, stats::sd) * sqrt(length(runs)))
  }
  off <- rowSums(off)
  table <- tibble::tibble(
    estimate = first_zero(off), lower = first_zero(off + margin),
    upper = last_zero(off - margin), n_tasks = length(runs),
    swaps = sum(vapply(runs, `[[`, double(1), "swaps"))
  )
  new_result(table, "judgr_shared_error", if (table$estimate == 1) {
    "The crowd was no nearer to the truth than a guess."
  })
}

#' A task's real `swaps` and, over the grid, how far the expected number is
#' `off` from that, and its `variance`
#' @param task List from `fit_task()`, with its `truth`.
#' @noRd
swaps_by_sharing <- function(task) {
  positions <- consensus_draws(task)
  positions <- positions[spread_draws(nrow(positions), 2000), , drop = FALSE]
  spacing <- truth_spacing(task)
  crowd <- item_crowds(task$witnesses)
  pairs <- ordered_pairs(order(task$median))
  pairs <- pairs[
    task$truth[pairs[, 1]] != task$truth[pairs[, 2]], , drop = FALSE
  ]
  swaps <- sum(task$truth[pairs[, 1]] > task$truth[pairs[, 2]])
  moments <- vapply(shared_error_grid, function(shared_error) {
    draws <- biased_draws(positions, spacing, crowd, shared_error)
    c(
      sum(t(draw_precedence(draws))[pairs]),
      stats::var(position_distances(draws, task$median))
    )
  }, double(2))
  list(swaps = swaps, off = moments[1, ] - swaps, variance = moments[2, ])
}

# Where values over the grid first reach zero, or 1 if they never do.
first_zero <- function(x) {
  zero_after(x, match(TRUE, x >= 0, length(x) + 1) - 1)
}

# Where they rise above zero for good. A sure consensus has no margin without
# shared error, and so touches zero at the start too.
last_zero <- function(x) {
  zero_after(x, max(0, which(x <= 0)))
}

# The shared error at which `x` is zero, between its place `k` and the next.
zero_after <- function(x, k) {
  if (k %in% c(0, length(x))) {
    return(as.double(k > 0))
  }
  ends <- k + 0:1
  stats::approx(x[ends], sqrt(shared_error_grid[ends]), 0)$y^2
}
