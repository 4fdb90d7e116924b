#' Each ordering's accuracy against the order of its own cell
#'
#' An order that a person helped to make flatters them, and one from the others
#' alone is noisy and does the opposite. The mean of both is nearly right. What
#' bias is left depends on how many people made the order, so large cells are
#' scored in random sets of the size of the smallest group's.
#'
#' @param study List from `group_study()`.
#' @return Double vector over orderings: `NA` in a cell of under three.
#' @noRd
own_accuracies <- function(study) {
  sizes <- tabulate(study$cell)[study$cell]
  size <- max(10, min(unlist(lapply(study$terms, function(term) {
    tapply(sizes, term$group, stats::median)
  }))))
  accuracy <- rep(NA_real_, length(sizes))
  for (pool in study$pools) {
    cells <- split(seq_along(pool$rows), study$cell[pool$rows])
    cells <- cells[lengths(cells) > 2]
    if (length(cells) == 0) next
    most <- 2e7 / length(pool$rows) / length(pool$items)^2
    sets <- do.call(c, lapply(cells, equal_sets, floor(size), most))
    people <- unlist(sets, use.names = FALSE)
    distance <- distance_within(
      slice_answers(pool$answers, people), rep(seq_along(sets), lengths(sets))
    )
    scored <- sort(unique(people))
    accuracy[pool$rows[scored]] <- accuracy_curves(
      slice_answers(pool$answers, scored), c(tapply(distance, people, mean))
    )$accuracy
  }
  accuracy
}

#' Some people, dealt into sets of one size, up to eight times over
#' @param most Number: how many times are affordable.
#' @return List of integer vectors.
#' @noRd
equal_sets <- function(people, size, most) {
  if (length(people) <= size) {
    return(list(people))
  }
  n <- ceiling(length(people) / size)
  do.call(c, lapply(seq_len(min(max(most, 1), 8)), function(deal) {
    split(rep_len(sample(people), n * size), rep(seq_len(n), each = size))
  }))
}

#' Each answer's swaps from the mean order of its set, with and without itself
#' @param set Integer vector from 1, over answers.
#' @inheritParams answer_scores
#' @noRd
distance_within <- function(answers, set) {
  scores <- answer_scores(answers)
  covers <- 0 + !is.na(answer_scores(answers, NA))
  level <- matrix(if (answers$last) Inf else NA, nrow(scores), ncol(scores))
  level[cbind(answer_owners(answers), answers$item + 1L)] <- answers$level
  distance <- 0
  for (without in 0:1) {
    sums <- function(x) rowsum(x, set)[set, , drop = FALSE] - without * x
    # Rounding must not break a tie, which counts as half right.
    reference <- round(sums(scores) / pmax(sums(covers), 1), 10)
    for (item in seq_len(ncol(scores))) {
      wrong <- (level[, item] < level) *
        (sign(reference[, item] - reference) + 1) / 2
      distance <- distance + rowSums(wrong, na.rm = TRUE) / 2
    }
  }
  unname(distance)
}

#' The test of one term's effect on accuracy
#'
#' People or tasks are held fixed where the term varies mostly within them.
#'
#' @param term List from `crossed_terms()`.
#' @param accuracy Double vector over orderings.
#' @inheritParams own_accuracies
#' @return List: the `test`, a tibble of one row; the table of `groups`; a
#'   covariate's `slope`; and whether the term was `within` people, and tested
#'   `over_tasks`.
#' @noRd
test_ability <- function(term, accuracy, study) {
  rows <- which(!is.na(accuracy))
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
  groups <- group_accuracies(term, rows, accuracy[rows], person, fixed, study)
  paired <- within(person)
  hold <- if (paired) function(x) less_means(x, person) else identity
  others <- cbind(1, hold(cbind(others, fixed)))
  x <- hold(own(term$x))
  y <- hold(cbind(accuracy[rows]))
  found <- robust_f(
    y, x, others, person, if (is.null(fixed)) task, paired * (max(person) - 1)
  )
  slope <- qr.coef(qr(cbind(others, x)), y)[[ncol(others) + 1]]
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
    effects <- qr.coef(model, accuracy)[-seq_len(nlevels(group))]
    accuracy <- accuracy - drop(others %*% replace(effects, is.na(effects), 0))
  }
  means <- lapply(split(seq_along(rows), group), function(own) {
    c(tapply(accuracy[own], person[own], mean))
  })
  tibble::tibble(
    group = in_order(names(means)), n = lengths(means, FALSE),
    accuracy = pmin(pmax(vapply(means, mean, 1, USE.NAMES = FALSE), 0), 1),
    se = vapply(means, stats::sd, 1, USE.NAMES = FALSE) / sqrt(lengths(means))
  )
}
