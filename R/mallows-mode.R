#' The most probable order, with everything else integrated out
#'
#' Beyond a dozen items no draw repeats, so counting cannot find it. Instead the
#' order is held fixed while the rest is sampled, which gives the ratio of any
#' nearby order's posterior probability to its own. The search climbs those
#' ratios from several starts, then compares the tops.
#'
#' @param task List from `fit_task()`.
#' @param group String: whose order.
#' @return Integer vector: each item's position.
#' @noRd
posterior_mode <- function(task, group) {
  tops <- lapply(mode_starts(task, group), climb_posterior, task, group)
  best <- tops[[1]]
  for (top in unique(tops)[-1]) {
    if (more_probable(top, best, task, group)) best <- top
  }
  best
}

# Where the draws repeat often enough to tell, they are the surer guide.
more_probable <- function(x, y, task, group) {
  draws <- task_group(task, group)$position
  shares <- c(order_share(draws, x), order_share(draws, y))
  noise <- sqrt(sum(shares) / min(task$diagnostics$ess))
  if (abs(diff(shares)) > 3 * noise) {
    return(shares[[1]] > shares[[2]])
  }
  log_posterior_ratio(x, y, task, group) > 0
}

# The median, the most frequent draws, and draws that lie far from those.
mode_starts <- function(task, group) {
  draws <- task_group(task, group)$position
  counts <- vctrs::vec_count(draws)
  repeated <- utils::head(which(counts$count > 4), 3)
  starts <- c(
    list(group_median(task, group)),
    lapply(repeated, function(k) counts$key[k, ])
  )
  draws <- draws[spread_draws(nrow(draws), 200), , drop = FALSE]
  for (k in 1:2) {
    apart <- do.call(pmin, lapply(starts, position_distances, x = draws))
    starts <- c(starts, list(draws[which.max(apart), ]))
  }
  unique(starts)
}

#' Draws of everything else, given one group's order
#' @return List as from `task_group()`, whose `position` is the other group's,
#'   if there is one, and `theta_star`.
#' @noRd
draws_given <- function(position, task, group) {
  # Where orders are many and close in probability, noise costs little.
  draws <- as.integer(min(max(2e4 / length(position), 100), 2000))
  sweeps <- list(warmup = 50L, draws = draws, thin = 1L)
  held <- rlang::set_names(list(position), group)
  task$draws <- bind_chains(list(run_chain(1, task, sweeps, held)), draws)
  other <- setdiff(task_groups(task), group)
  part <- task_group(task, group)
  part$position <- if (length(other) > 0) task_group(task, other)$position
  c(part, list(theta_star = task$draws$theta_star))
}

#' Log joint densities, draws by orders, up to a constant for each draw
#' @param orders Integer matrix with the positions of an order in each column.
#' @param given List from `draws_given()`.
#' @noRd
log_joint <- function(orders, given, model) {
  density <- .Call(C_mallows_log_lik, model, given$answers, orders, given$hyper)
  if (is.null(given$position)) {
    return(density)
  }
  density - given$theta_star * .Call(
    C_responses_distances, draws_as_answers(given), orders
  )
}

# The other group's orders pull like answers with the weight theta_star.
draws_as_answers <- function(given) {
  x <- given$position
  list(
    n_items = ncol(x), last = 0L, start = ncol(x) * (0:nrow(x)),
    item = col(x)[order(row(x), x)] - 1L,
    level = rep(seq_len(ncol(x)), nrow(x)),
    count = pmax(given$theta_star, 1e-300) / nrow(x)
  )
}

log_mean_exp <- function(x) {
  max(x) + log(mean(exp(x - max(x))))
}

climb_posterior <- function(position, task, group) {
  seen <- list()
  for (round in 1:20) {
    seen <- c(seen, list(position))
    given <- draws_given(position, task, group)
    better <- expected_best(position, given, task$model)
    if (identical(better, position)) {
      better <- swap_neighbours(position, given, task$model)
    }
    if (any(vapply(seen, identical, logical(1), better))) break
    position <- better
  }
  position
}

# A step of the EM algorithm: the best order under the expected weights.
expected_best <- function(position, given, model) {
  answers <- given$answers
  hyper <- given$hyper[spread_draws(nrow(given$hyper), 50), ]
  theta <- if (model$shared) {
    mean(given$hyper[, 1])
  } else {
    held <- rep(position, nrow(hyper))
    .Call(C_mallows_abilities, model, answers, held, hyper, 0.5)[, 1]
  }
  answers$count <- answers$count * theta
  margin <- .Call(C_responses_margin, answers)
  if (!is.null(given$position)) {
    margin <- margin + .Call(C_responses_margin, draws_as_answers(given))
  }
  best <- .Call(C_kemeny, margin, length(position))$position
  gain <- function(x) sum(margin[outer(x, x, ">")])
  if (gain(best) > gain(position) + 1e-9) best else position
}

# Swaps the neighbours that gain from it, the best of any that overlap.
swap_neighbours <- function(position, given, model) {
  n <- length(position)
  swapped <- function(x, k) x + (x == k) - (x == k + 1L)
  orders <- vapply(seq_len(n - 1), swapped, integer(n), x = position)
  density <- .Call(
    C_mallows_log_lik, model, given$answers, c(position, orders), given$hyper
  )
  change <- density[, -1, drop = FALSE] - density[, 1]
  if (!is.null(given$position)) {
    other <- given$position[, order(position)]
    change <- change - given$theta_star * sign(other[, -1] - other[, -n])
  }
  gain <- apply(change, 2, log_mean_exp)
  best <- gain > 1e-9 & gain > c(-Inf, gain[-(n - 1)]) &
    gain >= c(gain[-1], -Inf)
  Reduce(swapped, which(best), position)
}

#' The log of the ratio of two orders' posterior probabilities
#'
#' By bridge sampling between orders along a path from one to the other.
#' @noRd
log_posterior_ratio <- function(to, from, task, group) {
  path <- order_path(from, to, 10)
  given <- lapply(path, draws_given, task, group)
  steps <- vapply(seq_along(path)[-1], function(k) {
    ends <- cbind(path[[k - 1]], path[[k]])
    half <- function(given) log_joint(ends, given, task$model) %*% c(-0.5, 0.5)
    log_mean_exp(half(given[[k - 1]])) - log_mean_exp(-half(given[[k]]))
  }, numeric(1))
  sum(steps)
}

#' Orders at even steps along a shortest path between two different orders
#' @param from,to Integer vectors of positions.
#' @param steps Whole number: the most steps to take.
#' @return List of integer vectors of positions, from `from` to `to`.
#' @noRd
order_path <- function(from, to, steps) {
  # Items move at steady speeds. Jitter lets only one pair cross at a time.
  from <- from + stats::runif(length(from), 0, 0.9)
  start <- outer(from, from, "-")
  end <- outer(to, to, "-")
  crossings <- sort((start / (start - end))[start < 0 & end > 0])
  between <- c(0, (crossings[-1] + crossings[-length(crossings)]) / 2, 1)
  lapply(between[spread_draws(length(between), steps + 1)], function(share) {
    rank((1 - share) * from + share * to, ties.method = "first")
  })
}
