#' The test of the groups' orders
#' @inheritParams permutation_test
#' @return List: the `test`, and the table of `items`.
#' @noRd
test_orders <- function(study, times) {
  pools <- Filter(
    function(pool) length(unique(study$group[pool$rows])) > 1, study$pools
  )
  if (length(pools) == 0) {
    none <- tibble::tibble(
      statistic = NA_real_, p.value = NA_real_, effect = NA_real_
    )
    return(list(test = none, items = tibble::tibble()))
  }
  accuracy <- rep(0.5, nrow(study$design))
  for (k in seq_along(pools)) {
    answers <- pools[[k]]$answers
    pools[[k]]$position <- pools[[k]]$position %||%
      .Call(
        C_kemeny, .Call(C_responses_margin, answers), answers$n_items
      )$position
    found <- order_residuals(answers, pools[[k]]$position, 60)
    pools[[k]]$y <- found$residuals
    accuracy[pools[[k]]$rows] <- found$accuracy
  }
  # No lack of ability puts a whole group clearly below chance.
  reversed <- function(x) {
    z <- crossprod(x, 0.5 - accuracy) /
      sqrt(crossprod(x^2, (0.5 - accuracy)^2) + 1e-20)
    is.null(study$covariate) * pmax(drop(z) - 2, 0)^2
  }
  found <- permutation_test(pools, study, times, reversed)
  # An item that moves far changes everyone's distance, and so what is left of
  # the other items' scores, even in sign. So shifts are those of the items' own
  # scores, and count only where both tests find them, in the same direction.
  plain <- lapply(pools, function(pool) {
    list(rows = pool$rows, y = answer_scores(pool$answers))
  })
  plain <- permutation_test(plain, study, times)$blocks
  for (k in seq_along(plain)) {
    allowed <- found$blocks[[k]]
    opposed <- sign(allowed$slope) != sign(plain[[k]]$slope)
    plain[[k]]$p <- pmax(plain[[k]]$p, allowed$p, opposed)
  }
  tables <- Map(moved_items, pools, plain, list(study))
  list(
    test = found$test,
    items = stack_tasks(tables, unlist(lapply(pools, `[[`, "label")))
  )
}

moved_items <- function(pool, found, study) {
  n <- length(pool$items)
  group <- study$group[pool$rows]
  scores <- answer_scores(pool$answers, NA)
  placed <- rowsum(0 + !is.na(scores), group)
  means <- rowsum(scores, group, na.rm = TRUE) / placed
  rows <- if (is.null(study$covariate)) {
    match(rownames(means), levels(group))
  } else {
    c(1, 1)
  }
  sorted <- order(pool$position)
  # An item that few placed can shift only in their answers.
  reach <- rep(length(group) / pmax(colSums(placed), 1), each = length(rows))
  tibble::tibble(
    item = rep(pool$items[sorted], each = length(rows)),
    group = factor(rep(rownames(means), n), levels(group)),
    mean_position = c(1 + (means[, sorted] + 1) * (n - 1) / 2),
    shift = c((found$slope[rows, ] * reach)[, sorted]) * (n - 1) / 2,
    p.adjusted = c(found$p[rows, sorted])
  )
}

#' The test of the groups' abilities
#' @param own Flag: is each group scored against its own order?
#' @inheritParams permutation_test
#' @return List: the `test`, the table of `groups`, and any covariate's `slope`.
#' @noRd
test_abilities <- function(study, times, own) {
  accuracy <- centred <- double(length(study$person))
  for (pool in study$pools) {
    group <- study$group[pool$rows]
    found <- accuracy_among(
      pool$answers, if (own) group else rep(1L, length(group))
    )
    accuracy[pool$rows] <- found
    # Tasks differ in difficulty, but tasks that are groups must keep theirs.
    centred[pool$rows] <- found -
      (length(unique(group)) > 1) * (mean(found) - 0.75)
  }
  person <- study$person
  means <- group_means(centred, person, max(person))
  block <- if (study$within) {
    list(rows = seq_along(person), y = cbind(centred - means[person]))
  } else {
    list(rows = match(seq_along(means), person), y = cbind(means))
  }
  found <- permutation_test(list(block), study, times)
  groups <- lapply(split(seq_along(person), study$group), function(rows) {
    x <- tapply(accuracy[rows], person[rows], mean)
    se <- stats::sd(x) / sqrt(length(x))
    tibble::tibble(
      n = length(x), accuracy = mean(x), se = se,
      !!!interval(mean(x), se, 0.95, max(length(x) - 1, 1))
    )
  })
  list(
    test = found$test, slope = found$blocks[[1]]$slope[[1]],
    groups = tibble::tibble(
      group = in_order(names(groups)), vctrs::vec_rbind(!!!unname(groups))
    )
  )
}

#' Each answer's accuracy against the mean scores of the others in its set
#' @param set Vector over answers.
#' @inheritParams answer_scores
#' @noRd
accuracy_among <- function(answers, set) {
  scores <- answer_scores(answers)
  covers <- 0 + !is.na(answer_scores(answers, NA))
  set <- match(set, unique(set))
  others <- function(x) rowsum(x, set)[set, , drop = FALSE] - x
  # Rounding must not break a tie, which counts as half right.
  reference <- round(others(scores) / pmax(others(covers), 1), 10)
  owner <- answer_owners(answers)
  level <- matrix(if (answers$last) Inf else NA, nrow(scores), ncol(scores))
  level[cbind(owner, answers$item + 1L)] <- answers$level
  distance <- 0
  for (item in seq_len(ncol(scores))) {
    wrong <- (level[, item] < level) *
      (sign(reference[, item] - reference) + 1) /
      2
    distance <- distance + rowSums(wrong, na.rm = TRUE)
  }
  accuracy_curves(answers, distance)$accuracy
}
