#' Each ordering's accuracy against the order of its own cell
#'
#' The order that fits a few people best flatters them. A draw from its
#' posterior does not, however few they are, and the draws carry the doubt about
#' it.
#'
#' @param study List from `group_study()`.
#' @param pools List of those of its pools that need them.
#' @return Matrix of orderings by draws: `NA` in a cell of under three.
#' @noRd
own_accuracies <- function(study, pools) {
  draws <- as.integer(max(min(4e5 / length(study$cell), 50), 4))
  accuracy <- matrix(NA_real_, length(study$cell), draws)
  for (pool in pools) {
    model <- mallows_model(length(pool$items), mallows_settings())
    cells <- split(seq_along(pool$rows), study$own_cell[pool$rows])
    cells <- cells[lengths(cells) > 2]
    if (length(cells) == 0) next
    distance <- do.call(rbind, lapply(cells, function(people) {
      own <- list(model = model)
      own$witnesses <- slice_answers(pool$answers, people)
      found <- run_chain(1, own, list(warmup = 30L, draws = draws, thin = 2L))
      answer_distances(own$witnesses, matrix(found$position, draws))
    }))
    people <- unlist(cells, use.names = FALSE)
    accuracy[pool$rows[people], ] <- accuracy_curves(
      slice_answers(pool$answers, people), distance
    )$accuracy
  }
  accuracy
}

# The same against the truth, as one column.
true_accuracies <- function(study) {
  accuracy <- matrix(NA_real_, length(study$cell))
  for (pool in study$pools) {
    accuracy[pool$rows] <- truth_curves(pool$answers, pool$truth)$accuracy
  }
  accuracy
}

#' The test of one term's effect on accuracy
#'
#' People or tasks are held fixed where the term varies mostly within them.
#'
#' @param term List from `crossed_terms()`.
#' @param accuracy Matrix of orderings by draws of the order that scores them.
#' @inheritParams own_accuracies
#' @return List: the `test`, a tibble of one row; the table of `groups`; a
#'   covariate's `slope`; and whether the term was `within` people, and tested
#'   `over_tasks`.
#' @noRd
test_ability <- function(term, accuracy, study) {
  rows <- which(!is.na(accuracy[, 1]))
  own <- function(x) x[rows, , drop = FALSE]
  person <- vctrs::vec_group_id(study$person[rows])
  task <- vctrs::vec_group_id(study$task[rows])
  others <- own(term$others)
  x <- if (length(rows) > 0) beyond(own(term$x), others)
  if (length(x) == 0) {
    return(list(test = no_test()))
  }
  within <- function(unit) sum(less_means(x, unit)^2) > sum(x^2) / 2
  fixed <- if (within(task)) diag(max(task))[task, -1, drop = FALSE]
  groups <- group_accuracies(term, rows, own(accuracy), person, fixed, study)
  paired <- within(person)
  hold <- if (paired) function(x) less_means(x, person) else identity
  others <- cbind(1, hold(cbind(others, fixed)))
  x <- hold(own(term$x))
  y <- hold(own(accuracy))
  found <- robust_f(
    y, x, others, person, if (is.null(fixed)) task, paired * (max(person) - 1)
  )
  slope <- qr.coef(qr(cbind(others, x)), rowMeans(y))[[ncol(others) + 1]]
  c(found, list(groups = groups, slope = slope, within = paired))
}

less_means <- function(x, unit) {
  means <- (rowsum(x, unit) / tabulate(unit))[unit, , drop = FALSE]
  # What is constant within units must become exactly zero, or it passes for a
  # column.
  round(x - means, 12)
}

no_test <- function() {
  tibble::tibble(
    statistic = NA_real_, p.value = NA_real_, effect = NA_real_,
    df = NA_real_, den.df = NA_real_
  )
}

#' Each group's mean over people, with tasks and other columns allowed for
#' @param rows Integer vector: the orderings that `accuracy` and `person` cover.
#' @param fixed Matrix of indicators of the tasks, or `NULL`.
#' @inheritParams test_ability
#' @noRd
group_accuracies <- function(term, rows, accuracy, person, fixed, study) {
  group <- droplevels(term$group[rows])
  apart <- Filter(function(x) !any(x$columns %in% term$columns), study$terms)
  others <- do.call(cbind, c(list(fixed), lapply(apart, function(x) {
    x$x[rows, , drop = FALSE]
  })))
  if (length(others) > 0) {
    others <- scale(others, scale = FALSE)
    model <- qr(cbind(diag(nlevels(group))[group, , drop = FALSE], others))
    effects <- qr.coef(model, rowMeans(accuracy))[-seq_len(nlevels(group))]
    accuracy <- accuracy - drop(others %*% replace(effects, is.na(effects), 0))
  }
  found <- unname(vapply(split(seq_along(rows), group), function(own) {
    id <- vctrs::vec_group_id(person[own])
    x <- rowsum(accuracy[own, , drop = FALSE], id) / tabulate(id)
    n <- nrow(x)
    between <- mean((colMeans(x) - mean(x))^2)
    c(n, mean(x), sqrt((mean((x - mean(x))^2) - between) / (n - 1) + between))
  }, double(3)))
  tibble::tibble(
    group = in_order(levels(group)), n = as.integer(found[1, ]),
    accuracy = pmin(pmax(found[2, ], 0), 1), se = found[3, ]
  )
}
