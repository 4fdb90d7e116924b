#' The chance of each choice
#'
#' A judge whom the fit knows is predicted with their own discrimination, taste
#' and side, and any other as one more from the same population or, for
#' best-worst, as an average one. A new item is one more like the rest. For
#' pairs, new trials have no carry-over.
#'
#' @param object A fit from [pairs_fit()] or [best_worst_fit()].
#' @param newdata Data frame with the fit's columns of items, and for best-worst
#'   of trials. Participants may be left out. `NULL` is the fit's own data, in
#'   which each pair is predicted from all the others.
#' @param ... Not used. The arguments after it must be named in full.
#' @param answer String: whose chance to give. For pairs it is `"left"`, `"tie"`
#'   or `"right"`, and for best-worst `"best"` or `"worst"`. `NULL` is the
#'   first.
#' @return Double vector over the rows. For best-worst it leaves out taste.
#' @examples
#' set.seed(1)
#' fit <- pairs_fit(choices_simulate(items = 6))
#' predict(fit, data.frame(left = 1, right = 2:4))
#' @export
predict.judgr_choices <- function(object, newdata = NULL, ..., answer = NULL) {
  check_no_dots(...)
  fit <- check_choices_fit(object)
  call <- rlang::current_env()
  pairs <- fit$choices$kind == "pairs"
  answers <- if (pairs) c("left", "tie", "right") else c("best", "worst")
  answer <- check_choice(answer %||% answers[[1]], answers, "answer")
  if (pairs && is.null(newdata)) {
    rows <- fit$choices$shown$row[c(TRUE, FALSE)]
    chances <- pair_chances(fit, fit$left_out)[, answer]
    return(chances[match(seq_len(nrow(fit$data)), rows)])
  }
  rows <- new_showings(fit, check_data(newdata %||% fit$data, "newdata"), call)
  if (pairs) {
    unname(pair_chances(fit, new_differences(fit, rows))[, answer])
  } else {
    extreme_chances(fit, rows, if (answer == "best") 1 else -1)
  }
}

#' Code new trials as a fit's own are `shown`
#'
#' People and items that the fit lacks are numbered after its own.
#'
#' @param data Tibble.
#' @param call Environment of the function that the user called.
#' @inheritParams item_scores
#' @noRd
new_showings <- function(fit, data, call) {
  read <- function(role) {
    name <- find_column(data, fit$columns[[role]], role, NULL, "newdata", call)
    coded <- column_labels(data[[name]], name, call = call)
    label_text(coded$labels)[coded$index]
  }
  number <- function(x, known) match(x, union(label_text(known), x))
  choices <- fit$choices
  row <- seq_len(nrow(data))
  person <- if (is.null(fit$columns$participant)) {
    1L
  } else if (fit$columns$participant %in% names(data)) {
    number(read("participant"), choices$participants)
  } else {
    length(choices$participants) + 1L
  }
  person <- rep_len(person, nrow(data))
  if (choices$kind == "pairs") {
    choice <- row <- rep(row, each = 2)
    item <- c(rbind(read("left"), read("right")))
  } else {
    choice <- pair_ids(person, read("trial"))
    item <- read("item")
  }
  item <- number(item, choices$items)
  set <- pick(choices$set, item, 0)
  unlinked <- unique(choice[set == 0 | set != set[match(choice, choice)]])
  if (length(unlinked) > 0) {
    warn_judgr("unlinked", "In {length(unlinked)} trial{?s}, no choices link the
      items. They are taken to be drawn from one population.")
  }
  vctrs::data_frame(
    row = row, person = person[row], choice = choice, item = item,
    rank = NA_real_, last = 0
  )
}

# The engine takes new pairs for unanswered ones, and so keeps all that the
# scores and tastes have in common.
new_differences <- function(fit, rows) {
  choices <- fit$choices
  choices$shown <- vctrs::vec_rbind(choices$shown, rows)
  choices$items <- seq_len(max(rows$item, length(choices$items)))
  choices$set <- choices$set[choices$items]
  found <- refit_choices(fit, choices, TRUE)
  lapply(c(mean = "mean", variance = "variance"), function(field) {
    all <- posterior_of(found$model, found$study, "trial", field)
    utils::tail(all, nrow(rows) / 2)
  })
}

#' The chance that each item makes the highest impression of its trial
#' @param rows Data frame from `new_showings()`.
#' @param sign Number: 1, or -1 for the lowest.
#' @inheritParams item_scores
#' @noRd
extreme_chances <- function(fit, rows, sign) {
  stretch <- 1 + pick(fit$judges$discrimination$estimate, rows$person, 0)
  mean <- sign * stretch * pick(fit$score, rows$item, 0)
  doubt <- pick(fit$variance, rows$item, fit$parameters[["stimulus"]])
  sd <- sqrt(impression_variance + stretch^2 * doubt)
  by_trial <- \(x) group_sums(x, rows$choice, max(rows$choice))[rows$choice]
  # The highest impression is summed over a grid that spans the trial's own.
  low <- stats::ave(mean - 5 * sd, rows$choice, FUN = max)
  high <- stats::ave(mean + 5 * sd, rows$choice, FUN = max)
  chance <- 0
  for (step in seq(0, 1, length.out = 40)) {
    z <- (low + step * (high - low) - mean) / sd
    below <- stats::pnorm(z, log.p = TRUE)
    chance <- chance + stats::dnorm(z) / sd * exp(by_trial(below) - below)
  }
  chance / by_trial(chance)
}
