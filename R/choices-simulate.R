#' Simulate paired comparisons or best-worst choices
#'
#' `choices_simulate()` draws items, judges and a random design, and choices by
#' the model of [pairs_fit()]. `simulate()` draws new judges like a fit's, on
#' its own design, and scores within their standard errors.
#'
#' @param items,participants,trials Whole numbers: how many items and judges,
#'   and how many trials for each judge.
#' @param shown Whole number of items in a trial: 2 for pairs, or more for
#'   best-worst, which has no sides, carry-over or ties.
#' @param ... Not used. The arguments after it must be named in full.
#' @param sd_items,sd_discrimination,sd_side Numbers: the standard deviations of
#'   the scores, and of the judges' discriminations and leans to the left.
#' @param guessers Number from 0 to 1: the share of judges, counting from the
#'   first, who choose by chance.
#' @param taste Number from 0 to 1: the share of an impression's variance around
#'   its score that is the judge's lasting taste.
#' @param side,carryover Numbers: the mean lean to the left, and the lean to the
#'   side last chosen.
#' @param tie Number: differences smaller than this are ties.
#' @return `choices_simulate()` gives a tibble for [pairs_fit()] or
#'   [best_worst_fit()], with the items' true scores as its attribute `truth`.
#'   `simulate()` gives a list of `nsim` copies of the fit's answered rows, each
#'   with new answers.
#' @examples
#' set.seed(1)
#' choices_simulate(items = 5, participants = 2, trials = 3, tie = 0.3)
#' choices_simulate(items = 5, participants = 1, trials = 2, shown = 4)
#' @export
choices_simulate <- function(items = 30, participants = 20, trials = 40,
                             shown = 2, ..., sd_items = 1,
                             sd_discrimination = 0, guessers = 0, taste = 0,
                             side = 0, sd_side = 0, carryover = 0, tie = 0) {
  check_no_dots(...)
  items <- check_number(items, 2, 1e6, whole = TRUE)
  people <- check_number(participants, 1, 1e6, whole = TRUE)
  size <- check_number(shown, 2, min(items, 20), whole = TRUE)
  n <- people * check_number(trials, 1, 1e7 / people, whole = TRUE)
  model <- list(
    score = check_number(sd_items, 0) * stats::rnorm(items),
    sd_discrimination = check_number(sd_discrimination, 0),
    guessers = check_number(guessers, 0, 1), taste = check_number(taste, 0, 1),
    side = check_number(side), sd_side = check_number(sd_side, 0),
    carryover = check_number(carryover), tie = check_number(tie, 0)
  )
  of_pairs <- unlist(model[c("side", "sd_side", "carryover", "tie")])
  if (size > 2 && any(of_pairs != 0)) {
    abort_judgr("argument", "Only pairs have
      {.arg {names(of_pairs)[of_pairs != 0]}}.")
  }
  choice <- rep(seq_len(n), each = size)
  rows <- tibble::tibble(
    person = (choice - 1L) %/% trials + 1L, choice = choice,
    item = c(replicate(n, sample.int(items, size, useHash = 2 * size <= items)))
  )
  rank <- draw_choices(rows, model, size == 2)
  data <- tibble::tibble(
    participant = rows$person, trial = (choice - 1L) %% trials + 1L
  )
  if (size == 2) {
    odd <- seq(1, 2 * n, 2)
    data <- data[odd, ]
    data[c("left", "right")] <- list(rows$item[odd], rows$item[odd + 1])
    data$chosen <- chosen_labels(data$left, data$right, rank[odd], "tie")
  } else {
    data$item <- rows$item
    data[c("best", "worst")] <- list(+(rank > 0), +(rank < 0))
  }
  structure(data, truth = model$score)
}

#' @rdname choices_simulate
#' @param object A fit from [pairs_fit()] or [best_worst_fit()].
#' @param nsim Whole number of studies.
#' @param seed Whole number, or `NULL` to go on from R's own.
#' @export
simulate.judgr_choices <- function(object, nsim = 1, seed = NULL, ...) {
  fit <- check_choices_fit(object)
  check_no_dots(...)
  shown <- fit$choices$shown
  nsim <- check_number(nsim, 1, max(1e8 / nrow(shown), 1), whole = TRUE)
  if (!is.null(seed)) withr::local_seed(check_number(seed, whole = TRUE))
  model <- as.list(choice_parameter_values(fit))
  pairs <- fit$choices$kind == "pairs"
  columns <- fit$columns
  rows <- sort(unique(shown$row))
  studies <- lapply(seq_len(nsim), function(study) {
    score <- fit$score + sqrt(fit$variance) * stats::rnorm(length(fit$score))
    rank <- draw_choices(shown, c(model, list(score = score)), pairs)
    rank <- rank[match(rows, shown$row)]
    data <- fit$data[rows, ]
    if (pairs) {
      # Where the winner was the left item, the answer needs its own column.
      own <- !columns$chosen %in% columns[c("left", "right")]
      data[[if (own) columns$chosen else "chosen"]] <- chosen_labels(
        data[[columns$left]], data[[columns$right]], rank, fit$settings$tie[1]
      )
      return(data)
    }
    asked <- unlist(columns[c("best", "worst")])
    data[asked] <- list(best = +(rank > 0), worst = +(rank < 0))[names(asked)]
    data
  })
  rlang::set_names(studies, paste0("sim_", seq_len(nsim)))
}

chosen_labels <- function(left, right, rank, tie) {
  if (is.numeric(left) && is.numeric(right) && all(rank != 0)) {
    return(ifelse(rank > 0, left, right))
  }
  ifelse(rank == 0, tie, ifelse(rank > 0, label_text(left), label_text(right)))
}

#' Draw the `rank` of each item that was shown
#' @param shown Data frame of `person`, `choice` and `item`, in order.
#' @param model List of the true `score`s, and arguments of
#'   `choices_simulate()`.
#' @param pairs Flag.
#' @noRd
draw_choices <- function(shown, model, pairs) {
  people <- seq_len(max(shown$person))
  stretch <- stats::rnorm(length(people), 1, model$sd_discrimination)
  honest <- people > round(sum(model$guessers) * length(people))
  cell <- pair_ids(shown$person, shown$item)
  own <- model$taste * honest[shown$person]
  seen <- (honest * stretch)[shown$person] * model$score[shown$item] +
    sqrt(impression_variance) * (sqrt(own) * stats::rnorm(max(cell))[cell] +
      sqrt(1 - own) * stats::rnorm(length(cell)))
  if (!pairs) {
    rising <- order(shown$choice, seen)
    choice <- shown$choice[rising]
    ends <- !duplicated(choice, fromLast = TRUE) - 0
    return((ends - !duplicated(choice))[order(rising)])
  }
  person <- shown$person[c(TRUE, FALSE)]
  lead <- seen[c(TRUE, FALSE)] - seen[c(FALSE, TRUE)] +
    stats::rnorm(length(people), model$side, model$sd_side)[person]
  rank <- 0 * lead
  for (now in split(seq_along(lead), sequence(rle(person)$lengths))) {
    last <- c(0, rank)[now] * !differs(person)[now]
    pulled <- lead[now] + model$carryover * last
    rank[now] <- sign(pulled) * (abs(pulled) > model$tie)
  }
  c(rbind(rank, -rank))
}
