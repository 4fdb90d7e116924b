#' An ability score that does not depend on the length of a list
#'
#' Accuracy is the chance that a person puts a pair of items the right way
#' round: 1 is perfect, and 0.5 is guessing. Unlike theta, it means the same
#' whether they placed 4 items or 40. It is not pooled, so each person's score
#' is their own.
#'
#' For a complete list or a subset it is the share of their pairs that are
#' right. A top-3 list, or one with ties, orders only the easier pairs, so it
#' gets the accuracy that its theta would give on all of them. Over several
#' tasks it is the mean, weighted by the items covered. The interval is from the
#' likelihood or, if that is wider, from how the person's standing differs
#' between tasks.
#'
#' @inheritParams shared_error
#' @param truth The true order, in any form that [crowd_score()] takes, or
#'   `NULL` to score against the consensus, which the person helped to make.
#' @return A tibble of `participant`, their `n_tasks`, and their `accuracy`,
#'   from `lower` to `upper`.
#' @seealso [compare_groups()] to test it between groups.
#' @examples
#' set.seed(1)
#' fit <- mallows_fit(sim_events[sim_events$participant <= 6, ], task = task)
#' person_accuracy(fit, sim_events_truth)
#' @export
person_accuracy <- function(fit, truth = NULL, level = 0.95) {
  fit <- check_one_order(check_mallows_fit(fit))
  level <- check_level(level)
  truth <- rlang::enquo(truth)
  orders <- if (is_null_argument(truth)) {
    lapply(fit$tasks, `[[`, "median")
  } else {
    read_truth(truth, fit)
  }
  scored <- Map(function(task, position) {
    curves <- truth_curves(task$witnesses, position)
    c(
      curves,
      list(
        participant = task$witnesses$participants,
        standing = curves$accuracy -
          mean(curves$accuracy, na.rm = TRUE),
        rows = curves$log_lik[curves$row, , drop = FALSE]
      )
    )
  }, fit$tasks, orders)
  gather <- function(name) vctrs::vec_c(!!!lapply(scored, `[[`, name))
  used <- !is.na(gather("accuracy"))
  labels <- vctrs::vec_unique(gather("participant"))
  person <- vctrs::vec_match(gather("participant"), labels)
  sums <- function(x) group_sums(x[used], person[used], length(labels))
  n <- tabulate(person[used], length(labels))
  weight <- gather("covered") / sums(gather("covered"))[person]
  table <- accuracy_interval(list(
    accuracy = ifelse(n > 0, sums(weight * gather("accuracy")), NA),
    log_lik = rowsum(gather("rows"), person), row = seq_along(labels)
  ), level)
  apart <- gather("standing") - sums(weight * gather("standing"))[person]
  between <- interval(
    table$accuracy, sqrt(sums((weight * apart)^2) * n / pmax(n - 1, 1)), level,
    pmax(n - 1, 1)
  )
  tibble::tibble(
    participant = labels, n_tasks = n, accuracy = table$accuracy,
    lower = pmax(pmin(table$lower, between$lower), 0),
    upper = pmin(pmax(table$upper, between$upper), 1)
  )
}

# As `accuracy_curves()`. A pair that is tied in the truth counts as half right.
truth_curves <- function(answers, position) {
  both <- rbind(
    rank(position, ties.method = "first"), rank(position, ties.method = "last")
  )
  accuracy_curves(answers, rowMeans(answer_distances(answers, both)))
}

accuracy_grid <- seq(0.0025, 0.9975, by = 0.005)

#' Each answer's accuracy, and the likelihood of every other
#'
#' Thetas below 0 stand for those who are worse than chance.
#'
#' @param answers List from `new_answers()`.
#' @param distance Double vector: each answer's swaps from the right order,
#'   or from each of several in turn.
#' @return List: each answer's `accuracy` and the `theta` that gives it, the
#'   items that it `covered`, and its `row` of `log_lik`, a matrix with a column
#'   for each of `accuracy_grid`.
#' @noRd
accuracy_curves <- function(answers, distance) {
  owner <- rep_len(seq_along(answers$pattern), length(distance))
  row <- pair_ids(answers$pattern[owner], c(distance))
  first <- which(!duplicated(row))
  accuracy <- theta <- rep(NA_real_, length(first))
  log_lik <- matrix(0, length(first), length(accuracy_grid))
  for (rows in split(seq_along(first), answers$pattern[owner[first]])) {
    person <- owner[[first[[rows[[1]]]]]]
    if (answers$pairs[[person]] == 0) next
    sizes <- tie_sizes(answers, person)
    curve <- accuracy_model(sizes)
    d <- distance[first[rows]]
    accuracy[rows] <- stats::approx(
      c(answers$pairs[[person]], curve$distance, 0), c(0, accuracy_grid, 1), d,
      ties = mean
    )$y
    theta[rows] <- stats::approx(
      accuracy_grid, curve$theta, accuracy[rows], rule = 2
    )$y
    log_lik[rows, ] <- -outer(d, curve$theta) -
      rep(curve$log_z, each = length(d))
  }
  list(
    accuracy = accuracy[row], theta = theta[row], row = row, log_lik = log_lik,
    covered = if (answers$last) {
      answers$n_items + 0 * row
    } else {
      diff(answers$start)
    }
  )
}

# The sizes of one person's tied groups, with what they left for last.
tie_sizes <- function(answers, person) {
  placed <- answers$start[[person + 1]] - answers$start[[person]]
  sizes <- tabulate(answers$level[answers$start[[person]] + seq_len(placed)])
  c(
    sizes,
    if (answers$last && placed < answers$n_items) answers$n_items - placed
  )
}

#' For each of `accuracy_grid`: the `theta` that gives it and, for an answer
#' with such ties, its mean `distance` and the log of its constant, `log_z`
#' @param sizes Integer vector of tied groups.
#' @noRd
accuracy_model <- function(sizes) {
  m <- sum(sizes)
  pairs <- choose(m, 2)
  means <- function(m, theta) {
    i <- seq_len(m)
    m / expm1(theta) - colSums(i / expm1(outer(i, theta)))
  }
  knots <- exp(seq(log(0.003 / m), log(12), length.out = 200))
  above <- accuracy_grid[accuracy_grid > 0.5]
  theta <- exp(
    stats::spline(
      1 - means(m, knots) / pairs, log(knots), xout = above, ties = mean
    )$y
  )
  distance <- (1 - above) * pairs
  log_z <- .Call(C_mallows_log_z, as.integer(m), theta)
  for (size in sizes[sizes > 1]) {
    distance <- distance - means(size, theta)
    log_z <- log_z - .Call(C_mallows_log_z, as.integer(size), theta)
  }
  ordered <- pairs - sum(choose(sizes, 2))
  list(
    theta = c(-rev(theta), theta),
    distance = c(rev(ordered - distance), distance),
    log_z = c(rev(log_z + theta * ordered), log_z)
  )
}

#' The accuracies whose likelihood is not clearly below the best
#' @param curves List from `accuracy_curves()`.
#' @noRd
accuracy_interval <- function(curves, level) {
  log_lik <- curves$log_lik
  top <- log_lik[cbind(seq_len(nrow(log_lik)), max.col(log_lik, "first"))]
  inside <- log_lik >= top - stats::qchisq(level, 1) / 2
  end <- function(which, outward) {
    accuracy_grid[max.col(inside, which)][curves$row] + outward
  }
  list(
    accuracy = curves$accuracy,
    lower = pmin(end("first", -0.0025), curves$accuracy),
    upper = pmax(end("last", 0.0025), curves$accuracy)
  )
}
