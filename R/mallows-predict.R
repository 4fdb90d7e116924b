#' Predictions and simulations from a fit to orderings
#'
#' @param object,x,fit A fit from [mallows_fit()].
#' @param newdata A data frame with the fit's item column and any task column,
#'   or `NULL` for the fit's own. If it has the participant column, each
#'   person's items are placed among themselves. With camps, a new person gets
#'   the largest one.
#' @param nsim Whole number of studies.
#' @param seed Whole number, or `NULL` to go on from the present random numbers.
#' @param ... Not used, except that `loo()` passes it on.
#' @return * `predict()` and `fitted()`: for each row, the item's place in the
#'   consensus, among the items that the person's answer covers.
#' * `residuals()`: how many places later than that the person put it.
#' * `simulate()`: a list of data frames that [mallows_fit()] takes. Each has
#'   new witnesses with the same ties and gaps, around a draw of the consensus.
#' * `person_log_lik()`: a matrix of draws by witnesses, with the log
#'   probability of each one's answer. Their theta and their camp are integrated
#'   out, so it suits leaving people out, as `loo::loo(fit)` does.
#' @examples
#' set.seed(1)
#' fit <- mallows_fit(sim_events[sim_events$task == "clay", ])
#' head(residuals(fit))
#' simulate(fit)[[1]]
#' dim(person_log_lik(fit))
#' @export
predict.mallows_fit <- function(object, newdata = NULL, ...) {
  fit <- check_mallows_fit(object)
  check_no_dots(...)
  if (is.null(newdata)) {
    return(augment(fit)$.fitted)
  }
  newdata <- check_data(newdata, "newdata")
  call <- rlang::current_env()
  column <- function(role) {
    newdata[[find_column(
      newdata, fit$columns[[role]], role, data_arg = "newdata", call = call
    )]]
  }
  task <- if (is.null(fit$task_labels)) {
    1L
  } else {
    match_labels(column("task"), fit$task_labels)
  }
  task <- rep_len(task, nrow(newdata))
  who <- if (isTRUE(fit$columns$participant %in% names(newdata))) {
    column("participant")
  }
  place <- rep(NA_real_, nrow(newdata))
  for (k in unique(stats::na.omit(task))) {
    rows <- which(task == k)
    place[rows] <- consensus_places(
      fit$tasks[[k]], column("item")[rows], who[rows]
    )
  }
  if (anyNA(place)) {
    abort_judgr(
      "new_item", "The fit has no item {.val
      {unique(label_text(column('item')[is.na(place)]))}}, or not in that task."
    )
  }
  if (is.null(who) || identical(fit$settings$unranked, "last")) {
    return(place)
  }
  stats::ave(place, pair_ids(task, who), FUN = rank)
}

consensus_places <- function(task, items, who) {
  medians <- vapply(task$camps %||% list(task), `[[`, task$median, "median")
  camp <- 1L
  if (!is.null(task$camps) && !is.null(who)) {
    person <- match_labels(who, task$witnesses$participants)
    camp <- pick(max.col(task$membership, "first"), person, 1L)
  }
  medians[cbind(match_labels(items, task$items), camp)]
}

#' @rdname predict.mallows_fit
#' @export
fitted.mallows_fit <- function(object, ...) {
  check_no_dots(...)
  augment(object)$.fitted
}

#' @rdname predict.mallows_fit
#' @export
residuals.mallows_fit <- function(object, ...) {
  check_no_dots(...)
  augment(object)$.resid
}

#' @rdname predict.mallows_fit
#' @export
simulate.mallows_fit <- function(object, nsim = 1, seed = NULL, ...) {
  fit <- check_mallows_fit(object)
  check_no_dots(...)
  nsim <- check_number(nsim, 1, 1e6, whole = TRUE)
  if (!is.null(seed)) withr::local_seed(check_number(seed, whole = TRUE))
  check_cells(
    4 *
      nsim *
      sum(vapply(fit$tasks, function(x) sum(item_counts(x$witnesses)), 1)),
    "Use a smaller `nsim`."
  )
  studies <- lapply(seq_len(nsim), function(study) {
    table <- by_task(fit, function(task) {
      people <- each_person(task$witnesses)
      draw <- sample.int(nrow(task$draws$position), 1)
      answers <- draw_answers(task, "witnesses", draw, people)
      tibble::tibble(
        participant = answers$participants[answer_owners(answers)],
        item = task$items[answers$item + 1L], position = answers$level
      )
    })
    names <- unlist(fit$columns)[names(table)]
    rlang::set_names(table[!is.na(names)], unname(names[!is.na(names)]))
  })
  rlang::set_names(studies, paste0("sim_", seq_len(nsim)))
}

# An answer for each person that the counts stand for. Those are then numbered.
each_person <- function(answers) {
  if (all(answers$count == 1)) {
    return(answers)
  }
  people <- rep(seq_along(answers$count), answers$count)
  answers <- slice_answers(answers, people, rep(1, length(people)))
  answers$participants <- seq_along(people)
  answers
}

#' New people's answers at one draw, with the ties and gaps of some real ones
#' @param draw Whole number: a row of the draws.
#' @param answers List from `new_answers()`.
#' @inheritParams check_table
#' @noRd
draw_answers <- function(task, group, draw, answers) {
  parts <- lapply(task$camps %||% list(task), task_group, group)
  people <- length(answers$count)
  hyper <- parts[[1]]$hyper[draw, ]
  theta <- rep(hyper[[1]], people)
  if (!task$model$shared) {
    theta <- stats::rgamma(people, hyper[[2]], hyper[[2]] / theta)
  }
  shares <- unlist(lapply(task$camps, function(camp) camp$share[[draw]]))
  camp <- sample.int(length(parts), people, TRUE, shares)
  centres <- vapply(parts, function(part) part$position[draw, ], task$median)
  answers_around(answers, centres, camp, theta)
}

#' Draw answers with the ties and gaps of some real ones
#' @param centres Matrix of positions, with a column for each order.
#' @param camp,theta Vectors over answers: which order, and how closely.
#' @inheritParams draw_answers
#' @noRd
answers_around <- function(answers, centres, camp, theta) {
  # Each person's covered items in their camp's order, and then shuffled.
  covered <- covered_items(answers)
  owner <- covered$owner
  sorted <- order(owner, centres[cbind(covered$item, camp[owner])])
  size <- tabulate(owner, length(theta))
  place <- integer(length(owner))
  for (m in unique(size[size > 0])) {
    place[size[owner] == m] <- t(.Call(C_mallows_random, m, theta[size == m]))
  }
  with_items(answers, covered, sorted[order(owner, place)])
}

# Each `item` that an answer covers, with its `owner`, person after person.
covered_items <- function(answers) {
  if (!answers$last) {
    return(list(owner = answer_owners(answers), item = answers$item + 1L))
  }
  people <- length(answers$count)
  list(
    owner = rep(seq_len(people), each = answers$n_items),
    item = rep(seq_len(answers$n_items), people)
  )
}

#' Answers with the same ties and gaps, and other items in them
#' @param covered List from `covered_items()`.
#' @param sorted Integer vector: its elements, in each person's new order.
#' @inheritParams slice_answers
#' @noRd
with_items <- function(answers, covered, sorted) {
  size <- tabulate(covered$owner, length(answers$count))
  kept <- sequence(size) <= diff(answers$start)[covered$owner]
  answers$item <- covered$item[sorted][kept] - 1L
  answers
}
