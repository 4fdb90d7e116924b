#' Whom to trust
#'
#' Each person's theta, inferred from how close they are to the order that the
#' group implies. 0 is guessing. Thetas compare only between people who ordered
#' the same number of items. A lone witness has nobody to be checked against, so
#' without a prior group their theta is only its prior.
#'
#' Do not run a *t* test or a correlation on thetas. They are drawn toward the
#' group's mean, they all depend on one consensus, and a short list gets a
#' larger one than a long list of the same quality. So two equal groups can seem
#' to differ, above all if they were fitted apart or ordered different numbers
#' of items. Use [compare_groups()], or [person_accuracy()] for a score to take
#' elsewhere.
#'
#' @inheritParams consensus
#' @param group String: `"witnesses"` or `"prior"`.
#' @param level Number between 0 and 1: the coverage of the intervals.
#' @return A tibble with a row for each participant, and a `task` column if the
#'   fit has tasks:
#'   * `participant`.
#'   * `theta`: the posterior mean, with a credible interval from `lower` to
#'     `upper`. With `ability = "shared"` it is the same for everyone.
#'   * `distance`: how many pairs the person ordered against the median
#'     [consensus()], out of the `pairs` that they ordered.
#'   * `count`, if the data has counts.
#'   * `accuracy`, from `accuracy_lower` to `accuracy_upper`: see
#'     [person_accuracy()].
#'
#'   With camps, each person is scored within their most probable `camp`.
#' @examples
#' set.seed(1)
#' abilities(mallows_fit(sim_events[sim_events$task == "clay", ]))
#' @export
abilities <- function(fit, group = c("witnesses", "prior"), level = 0.95,
                      task = NULL) {
  fit <- check_mallows_fit(fit)
  group <- check_group(group, fit)
  level <- check_level(level)
  table <- by_task(
    by_camp(select_tasks(fit, task)), ability_table, group, level
  )
  columns <- if (group == "prior") fit$prior_columns else fit$columns
  if (is.null(columns$count)) table$count <- NULL
  table
}

ability_table <- function(task, group, level = 0.95) {
  part <- task_group(task, group)
  answers <- part$answers
  summary <- theta_summary(task$model, part, (1 - level) / 2)
  distance <- answer_distances(answers, group_median(task, group))[, 1]
  score <- accuracy_interval(accuracy_curves(answers, distance), level)
  table <- tibble::tibble(
    participant = answers$participants,
    theta = summary[, 1], lower = summary[, 2], upper = summary[, 3],
    distance = distance, pairs = answers$pairs,
    count = task$whole_count %||% answers$count,
    accuracy = score$accuracy, accuracy_lower = score$lower,
    accuracy_upper = score$upper
  )
  table[task$is_member %||% TRUE, ]
}

#' The mean and two quantiles of each theta, as a matrix with a row per person
#'
#' Individual thetas have an exact posterior given each draw, and those are
#' averaged. That leaves so little Monte Carlo error that a large crowd, whose
#' order hardly varies, needs only a few draws.
#' @param part List from `task_group()`.
#' @param tail Number: the probability below the lower quantile.
#' @noRd
theta_summary <- function(model, part, tail) {
  people <- length(part$answers$count)
  if (model$shared) {
    theta <- part$hyper[, 1]
    summary <- c(mean(theta), stats::quantile(theta, c(tail, 1 - tail)))
    return(matrix(summary, people, 3, byrow = TRUE))
  }
  model <- finer_model(model)
  most <- max(20, 2e8 / model$nodes$size / max(people, 50))
  kept <- spread_draws(nrow(part$position), most)
  .Call(
    C_mallows_abilities, model, part$answers,
    t(part$position[kept, , drop = FALSE]), part$hyper[kept, ], tail
  )
}
