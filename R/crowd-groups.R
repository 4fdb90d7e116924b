#' Draw and score the groups of one size in one task
#'
#' @param job List: the number of the `task`, and the size `k`.
#' @param tasks List of tasks from `read_rankings()`, each with its `model` and
#'   `truth`.
#' @param settings List from `mallows_settings()`, with `select`, `times` and
#'   `methods`.
#' @return List: the `table` of `crowd_curve()`, and for each Mallows fit
#'   whether it `settled`.
#' @noRd
run_curve_job <- function(job, tasks, settings) {
  task <- tasks[[job$task]]
  drawn <- draw_groups(task, job$k, settings)
  which <- as.vector(vctrs::vec_group_id(drawn$groups))
  groups <- lapply(drawn$groups[!duplicated(which)], function(people) {
    same <- rle(people)
    slice_answers(task$witnesses, same$values, same$lengths)
  })
  # A seed for each method keeps its results the same whichever others are run.
  seeds <- sample.int(.Machine$integer.max, length(curve_labels))
  names(seeds) <- names(curve_labels)
  scores <- lapply(settings$methods, function(method) {
    job <- list(job = groups, seed = seeds[[method]])
    run_seeded(job, score_groups, list(method, task, settings))
  })
  distances <- lapply(scores, function(score) score$distance[which])
  se <- vapply(distances, stats::sd, numeric(1)) / sqrt(length(which))
  list(
    table = tibble::new_tibble(vctrs::vec_recycle_common(
      select = settings$select, k = job$k, method = settings$methods,
      distance = vapply(distances, mean, numeric(1)),
      se = if (drawn$all) 0 else se, chance = true_pairs(task$truth) / 2,
      distances = distances
    )),
    settled = unlist(lapply(scores, `[[`, "settled"))
  )
}

#' Choose groups of `k` people
#' @return List: `groups`, each the sorted numbers of its people's answers, and
#'   whether those are `all` the possible groups.
#' @noRd
draw_groups <- function(task, k, settings) {
  count <- task$witnesses$count
  sure <- integer()
  pool <- seq_along(count)
  if (settings$select == "worst") {
    wrong <- do.call(share_wrong, score_answers(task$witnesses, task$truth))
    sorted <- order(-wrong)
    limit <- wrong[sorted][[which.max(cumsum(count[sorted]) >= k)]]
    sure <- rep(which(wrong > limit), count[wrong > limit])
    pool <- which(wrong == limit)
  }
  size <- sum(count[pool])
  k <- k - length(sure)
  all <- choose(size, k) <= settings$times
  picks <- if (all) {
    utils::combn(size, k, simplify = FALSE)
  } else {
    lapply(seq_len(settings$times), function(time) sample.int(size, k))
  }
  ends <- cumsum(count[pool])
  groups <- lapply(picks, function(pick) {
    sort(c(sure, pool[findInterval(pick - 1, ends) + 1]))
  })
  list(groups = groups, all = all)
}

#' @param groups List of lists from `new_answers()`.
#' @param method String: a name of `curve_labels`.
#' @param task List: one of the `tasks` of `run_curve_job()`.
#' @noRd
score_groups <- function(groups, method, task, settings) {
  if (method == "mallows") task$prior <- NULL
  estimates <- lapply(groups, function(answers) {
    if (method %in% simple_methods) {
      return(aggregate_answers(answers, method, sample.int))
    }
    task$witnesses <- answers
    quick_median(task, settings)
  })
  list(
    distance = vapply(estimates, function(estimate) {
      truth_distance(estimate$position, task$truth)
    }, numeric(1)),
    settled = unlist(lapply(estimates, `[[`, "settled"))
  )
}

#' The median order from two short chains
#' @return List: `position`, and whether the chains agreed and so `settled`.
#' @noRd
quick_median <- function(task, settings) {
  answers <- task$witnesses
  n <- answers$n_items
  # One complete ordering is its own median, whatever its theta.
  lone <- length(answers$pairs) == 1 && answers$pairs == choose(n, 2)
  if (lone && is.null(task$prior)) {
    return(list(position = answer_positions(answers, 1)))
  }
  before <- lapply(1:2, function(chain) {
    draw_precedence(matrix(run_chain(chain, task, settings)$position, ncol = n))
  })
  items <- sample.int(n)
  both <- (before[[1]] + before[[2]])[items, items]
  list(
    position = .Call(C_kemeny, t(both) - both, n)$position[order(items)],
    settled = max(abs(before[[1]] - before[[2]])) < 0.6
  )
}
