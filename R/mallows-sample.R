#' Draw from the posterior of one task
#'
#' @param task List: `witnesses` and `prior` from `new_answers()`, and `model`
#'   from `mallows_model()`.
#' @param settings List from `mallows_settings()`.
#' @param thin Whole number of sweeps per draw.
#' @param earlier Draws at a quarter of that `thin`, whose chains are to go on,
#'   or `NULL`. Every fourth of them is kept.
#' @return List of draws, chain after chain. `position` is an integer matrix,
#'   draws by items, and `hyper` a matrix of the mean (or shared) theta and the
#'   Gamma's shape. With a prior group, it has its own `prior_position` and
#'   `prior_hyper`, and there is the vector `theta_star`.
#' @noRd
sample_task <- function(task, settings, thin = settings$thin %||% 1L,
                        earlier = NULL) {
  size <- settings$draws
  kept <- if (!is.null(earlier)) rev(seq(size, 1, by = -4))
  sweeps <- list(
    warmup = settings$warmup, draws = size - length(kept), thin = thin
  )
  task$draws <- task$tempered <- NULL
  starts <- lapply(size * (seq_len(settings$chains) - 1), function(before) {
    lapply(earlier, vctrs::vec_slice, before + kept)
  })
  chains <- map_jobs(
    starts, extend_chain, task, sweeps,
    long = is_long(task, sweeps)
  )
  bind_chains(chains, size)
}

# Adds to one chain's draws, of which there may be none.
extend_chain <- function(draws, task, sweeps) {
  last <- lapply(draws, function(x) vctrs::vec_slice(x, NROW(x)))
  start <- list(
    witnesses = last$position, prior = last$prior_position,
    hyper = c(last$hyper, last$prior_hyper %||% c(1, 1), last$theta_star %||% 1)
  )
  more <- run_chain(1, task, sweeps, start = start)
  Map(function(part, name) {
    earlier <- if (length(draws) > 0) as.matrix(draws[[name]])
    rbind(earlier, matrix(part, sweeps$draws))
  }, more, names(more))
}

run_chain <- function(chain, task, sweeps, held = NULL,
                      start = list(witnesses = NULL, prior = NULL)) {
  draws <- .Call(
    C_mallows_chain, task$model, task$witnesses, task$prior,
    chain_settings(sweeps, task),
    list(witnesses = held$witnesses, prior = held$prior), start
  )
  if (is.null(task$prior)) draws[c("position", "hyper")] else draws
}

# As the C code reads them. A long chain reports its progress as it goes.
chain_settings <- function(sweeps, task) {
  sweeps$resample <- sweeps$resample %||% 0L
  c(sweeps, list(report = if (is_long(task, sweeps)) job_progress()))
}

is_long <- function(task, sweeps) {
  (sweeps$warmup + as.double(sweeps$draws) * sweeps$thin) * sweep_work(task) >
    1e8
}

bind_chains <- function(chains, draws) {
  parts <- rlang::set_names(names(chains[[1]]))
  lapply(parts, function(part) {
    bound <- do.call(rbind, lapply(lapply(chains, `[[`, part), matrix, draws))
    if (part == "theta_star") bound[, 1] else bound
  })
}

#' Fit one task
#' @inheritParams sample_task
#' @return `task` with all that `sample_until_mixed()` and `add_truth()` add,
#'   its `median`, and any `minority` and `resampled` positions.
#' @noRd
fit_task <- function(task, settings) {
  if (any(settings$camps > 1)) task <- fit_camps(task, settings)
  if (!is.null(task$camps)) {
    return(task)
  }
  task <- sample_until_mixed(task, settings)
  task$median <- median_order(task$draws$position)
  if (length(settings$camps) == 1) {
    task$minority <- find_minority(task$witnesses)
  }
  if (needs_resampling(task)) task$resampled <- resample_task(task, settings)
  add_truth(task, settings)
}

#' Sample, and go on for longer if the chains have not mixed
#' @inheritParams sample_task
#' @return `task` with its `draws`, `thin` and `diagnostics`.
#' @noRd
sample_until_mixed <- function(task, settings) {
  task$thin <- settings$thin %||% 1L
  task$draws <- NULL
  total <- as.double(settings$chains) * settings$draws
  repeat {
    task$draws <- sample_task(task, settings, task$thin, task$draws)
    task$diagnostics <- task_diagnostics(task, settings$chains, all = FALSE)
    mixed <- has_mixed(task$diagnostics, total)
    longer <- 4L * task$thin
    if (mixed || !is.null(settings$thin) || settings$draws < 4 ||
      !affordable(task, total, longer)) {
      return(task)
    }
    task$thin <- longer
  }
}

# Stricter than `has_converged()`, but loose enough that the noise in R-hat,
# which grows as the effective sample shrinks, seldom costs a second run.
has_mixed <- function(diagnostics, total) {
  noise <- 20 / pmax(diagnostics$ess, total / 4)
  all(
    diagnostics$rhat <= 1 + pmin(pmax(0.01, noise), 0.05),
    diagnostics$ess >= min(total / 2, max(min(total, 4000) / 16, 100))
  )
}

# Counted in operations, not seconds, so that a seed gives the same draws on
# every machine. The bound is some tens of seconds.
affordable <- function(task, draws, thin) {
  thin <= 64 && draws >= 100 && draws * thin * sweep_work(task) <= 2e10
}

sweep_work <- function(task) {
  n <- task$witnesses$n_items
  answers <- length(task$witnesses$count) + length(task$prior$count)
  if (task$model$shared) answers <- 0
  1000 + 4 * n^2 + answers * (n^2 / 40 + 2 * n + 30)
}

#' How often each item comes before each other
#' @param positions Integer matrix, draws by items.
#' @noRd
draw_precedence <- function(positions) {
  .Call(C_precedence, positions, ncol(positions))
}

#' The order with the least expected Kendall distance from the draws
#' @inheritParams draw_precedence
#' @return Integer vector: each item's position.
#' @noRd
median_order <- function(positions) {
  before <- draw_precedence(positions)
  .Call(C_kemeny, t(before) - before, ncol(positions))$position
}
