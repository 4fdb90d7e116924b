#' Draw from the posterior of one task
#'
#' @param task List: `witnesses` and `prior` from `new_answers()`, and `model`
#'   from `mallows_model()`.
#' @param settings List from `mallows_settings()`.
#' @param thin Whole number of sweeps per draw.
#' @return List of draws, chain after chain. `position` is an integer matrix,
#'   draws by items, and `hyper` a matrix of the mean (or shared) theta and the
#'   Gamma's shape. With a prior group, it has its own `prior_position` and
#'   `prior_hyper`, and there is the vector `theta_star`.
#' @noRd
sample_task <- function(task, settings, thin = settings$thin %||% 1L) {
  warmup <- settings$warmup * if (is.null(settings$thin)) thin else 1L
  sweeps <- list(warmup = warmup, draws = settings$draws, thin = thin)
  chains <- map_jobs(seq_len(settings$chains), run_chain, task, sweeps)
  bind_chains(chains, settings$draws)
}

run_chain <- function(chain, task, sweeps, held = NULL) {
  draws <- .Call(
    C_mallows_chain, task$model, task$witnesses, task$prior, sweeps,
    held$witnesses, held$prior
  )
  if (is.null(task$prior)) draws[c("position", "hyper")] else draws
}

bind_chains <- function(chains, draws) {
  parts <- rlang::set_names(names(chains[[1]]))
  lapply(parts, function(part) {
    bound <- do.call(rbind, lapply(lapply(chains, `[[`, part), matrix, draws))
    if (part == "theta_star") bound[, 1] else bound
  })
}

#' Fit one task, sampling for longer if the chains have not mixed
#' @inheritParams sample_task
#' @return `task` with its `draws`, `thin`, `diagnostics` and `median`.
#' @noRd
fit_task <- function(task, settings) {
  task$thin <- settings$thin %||% 1L
  total <- as.double(settings$chains) * settings$draws
  repeat {
    task$draws <- sample_task(task, settings, task$thin)
    task$diagnostics <- task_diagnostics(task, settings$chains, all = FALSE)
    mixed <- has_mixed(task$diagnostics, total)
    longer <- 4L * task$thin
    if (mixed || !is.null(settings$thin) || !affordable(task, total, longer)) {
      break
    }
    task$thin <- longer
  }
  task$median <- median_order(task$draws$position)
  task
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
  n <- length(task$items)
  answers <- length(task$witnesses$count) + length(task$prior$count)
  if (task$model$shared) answers <- 0
  sweep <- 1000 + 4 * n^2 + answers * (n^2 / 40 + 2 * n + 30)
  thin <= 64 && draws >= 100 && draws * thin * sweep <= 2e10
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
