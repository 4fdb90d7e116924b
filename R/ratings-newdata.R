# New data must be read as the fit's own were.

#' Check and code rows for a fit to predict
#' @param fit A fit from `check_ratings_fit()`.
#' @param newdata The user's argument.
#' @param call Environment of the function that the user called.
#' @return List from `add_groups()`.
#' @noRd
read_new_trials <- function(fit, newdata, call) {
  newdata <- check_data(newdata, "newdata", call)
  columns <- rating_columns(newdata, fit$columns, "newdata", call)
  trials <- read_trials(newdata, columns, call)
  check_on_scale(
    trials, fit$settings$range, columns$rating, call, given_ratings(fit$trials)
  )
  for (coding in fit$trials$codings) check_row_wise(coding, fit$data, call)
  # A trial with no rating may have a level of its own, as it might in the fit.
  rated <- !is.na(trials$rating)[order(trials$row)]
  trials <- add_covariates(trials, newdata, fit$trials$codings, call, rated)
  add_groups(trials, newdata, fit$settings$groups, call, FALSE)
}

#' Refuse a term, such as `rank(age)`, that means something else in new data
#'
#' Its value in a row alone differs from that among the fit's other rows.
#'
#' @param coding List from `new_coding()`.
#' @param data Tibble: the fit's own.
#' @inheritParams read_new_trials
#' @noRd
check_row_wise <- function(coding, data, call) {
  known <- formula_values(coding$terms, data, coding$like)
  known <- from_origins(stats::na.omit(known), coding$origins)
  rows <- unique(round(seq(1, nrow(known), length.out = 50)))
  used <- as.list(attr(coding$terms, "predvars"))[-1]
  names(used) <- vapply(attr(coding$terms, "variables")[-1], deparse1, "")
  for (k in which(vapply(used, is.call, NA))) {
    # What fails here would fail on new data too, and so mislead nobody.
    values <- function(data) {
      tryCatch(as.matrix(eval(used[[k]], data, globalenv())), error = \(e) NULL)
    }
    whole <- values(known)
    changes <- function(row) {
      alone <- suppressWarnings(values(known[row, , drop = FALSE]))
      !is.null(alone) && !isTRUE(all.equal(c(alone), unname(whole[row, ])))
    }
    if (!is.null(whole) && !is.na(Position(changes, rows))) {
      abort_judgr("formula", c(
        "{.val {names(used)[[k]]}} depends on the other rows, so it would
         mean something else in new data.",
        i = "Make it a column of the data, and fit again with that."
      ), call = call)
    }
  }
}
