#' Predict ratings one trial ahead
#'
#' A prediction is the participant's impression of the stimulus plus the pull
#' of the trials before it, as they were really rated, plus any drift that those
#' trials show. A mixed fit replaces a missing rating by what it expected, and
#' all that it gives here is in expected ratings. Its predictions stay inside an
#' ordinal or monotone scale.
#'
#' The history comes from `newdata` alone, so to predict a participant's later
#' trials, pass their earlier ones too. History that is absent stands at the
#' participant's own level. So does a stimulus that they had not rated, plus
#' its pooled effect in a mixed fit. A participant who is not in the fit stands
#' at the group's level, with a warning: [decontaminate()] is for new people.
#'
#' @param object,x A fit from [i3_fit()] or [i3_mixed()].
#' @param newdata A data frame with the columns that the fit used, or `NULL` for
#'   the fit's own data. Its ratings may be `NA`.
#' @param data The fit's own data, perhaps with more columns, for `augment()` to
#'   add to. `newdata` overrides it.
#' @param type String. A `"response"` residual is the rating less its
#'   prediction. A `"quantile"` one, for a mixed fit, is the rating's place in
#'   the distribution that all the other ratings predict for it. If the model is
#'   right it is a standard normal on any scale, since a rating that covers a
#'   stretch of the latent scale gets a point in it by chance (with a fixed
#'   seed).
#' @param ... Not used.
#' @return `predict()`, `fitted()` and `residuals()` give a number for each row,
#'   in the order of the rows. `augment()` gives the data as a tibble, with:
#'   * `.order`: the trial's place in its participant's sequence.
#'   * `.impression`: the impression of the trial's stimulus, in its condition.
#'     It is `NA`, like the prediction, for a trial that lacks a condition.
#'   * `.contamination`: the pull of the earlier trials, plus any `.drift`.
#'   * `.fitted`: their sum, and `.resid`: the rating less that sum.
#'   * `.cleaned`: the rating less its contamination. **Do not test conditions
#'     or groups on it**, or on `.impression`: the fit takes a part of any
#'     effect that it was not told about for context, which shrinks it. Give
#'     [i3_mixed()] the `conditions` instead.
#'   * `.used`, without `newdata`: was the rating fitted? Missing ones are not,
#'     nor those that lack a condition, nor in [i3_fit()] the first `h` of a
#'     run.
#'   * `.drift`, for a mixed fit: how far drift, the run and a run's first trial
#'     move the baseline from the participant's level. Drift is judged from the
#'     earlier trials alone.
#' @examples
#' fit <- i3_fit(sim_morality[sim_morality$pass <= 3, ])
#' augment(fit)
#'
#' predicted <- predict(fit, sim_morality)
#' last <- sim_morality$pass == 4
#' cor(predicted[last], sim_morality$rating[last])
#' @export
predict.judgr_ratings <- function(object, newdata = NULL, ...) {
  check_no_dots(...)
  explain_rows(object, newdata)$.fitted
}

#' @rdname predict.judgr_ratings
#' @export
fitted.judgr_ratings <- function(object, ...) {
  check_no_dots(...)
  explain_rows(object)$.fitted
}

#' @rdname predict.judgr_ratings
#' @export
residuals.judgr_ratings <- function(object, type = c("response", "quantile"),
                                    ...) {
  check_no_dots(...)
  if (check_choice(type, c("response", "quantile")) == "response") {
    return(explain_rows(object)$.resid)
  }
  fit <- check_ratings_fit(object, "i3_mixed")
  if (is.null(fit$left_out)) {
    abort_judgr("fit", c(
      "This fit was saved by a release that had no quantile residuals.",
      i = "Fit it again with {.fn update}."
    ))
  }
  rating <- fit$trials$rating
  rated <- !is.na(rating)
  rating[rated] <- quantile_residuals(
    fit$family, rating[rated], fit$left_out$mean[rated],
    fit$left_out$variance[rated]
  )
  rating[order(fit$trials$row)]
}

#' @rdname predict.judgr_ratings
#' @export
augment.judgr_ratings <- function(x, newdata = NULL, ..., data = NULL) {
  check_no_dots(...)
  added <- explain_rows(x, newdata)
  if (is.null(newdata) && !is.null(data)) check_same_rows(data, x)
  data <- check_data(newdata %||% data %||% x$data)
  data[names(added)] <- added
  data
}

check_same_rows <- function(data, fit, call = caller_env()) {
  data <- check_data(data, call = call)
  keys <- intersect(unlist(fit_columns(fit)), names(data))
  same <- vapply(keys, function(name) {
    identical(label_text(data[[name]]), label_text(fit$data[[name]]))
  }, logical(1))
  if (nrow(data) != nrow(fit$data) || !all(same)) {
    abort_judgr("data", c(
      "{.arg data} must have the rows that were fitted, in the same order.",
      i = "Give other rows as {.arg newdata}."
    ), call = call)
  }
}

# The columns that augment() adds, in the order of the user's rows.
explain_rows <- function(fit, newdata = NULL, call = caller_env()) {
  if (has_dimensions(fit)) {
    return(explain_dimensions(fit, newdata, call))
  }
  fit <- check_ratings_fit(fit, call = call)
  trials <- fit$trials
  if (!is.null(newdata)) {
    trials <- read_new_trials(fit, newdata, call)
    warn_new_participants(trials$participants, fit$trials$participants)
  }
  parts <- explain_trials(fit, trials)
  fitted <- parts$impression + parts$contamination
  columns <- list(
    .order = sequence(tabulate(trials$person)), .impression = parts$impression,
    .contamination = parts$contamination, .fitted = fitted,
    .resid = trials$rating - fitted,
    .cleaned = trials$rating - parts$contamination
  )
  if (is.null(newdata)) columns$.used <- used_trials(fit)
  columns$.drift <- parts$drift
  lapply(columns, `[`, order(trials$row))
}

warn_new_participants <- function(participants, known) {
  new <- setdiff(label_text(participants), label_text(known))
  if (length(new) > 0) {
    warn_judgr("new_participant", c(
      "Participant{?s} {.val {new}} {?is/are} not in the fit, and so {?is/are}
       predicted from the group's level.",
      i = "For new participants' impressions, use {.fn decontaminate}."
    ))
  }
}

used_trials <- function(fit) {
  UseMethod("used_trials")
}

#' @export
used_trials.i3_fit <- function(fit) {
  !is.na(fit$trials$rating) & fit$trials$depth >= fit$h
}

#' @export
used_trials.i3_mixed <- function(fit) {
  !is.na(fit$trials$rating)
}

#' `explain_rows()` for each scale, in the order of the user's rows
#' @inheritParams stack_dimensions
#' @noRd
explain_dimensions <- function(fit, newdata, call) {
  rows <- if (is.null(newdata)) {
    fit$rows
  } else {
    new_dimension_rows(fit, newdata, call)
  }
  explain <- function(...) tibble::as_tibble(explain_rows(...))
  table <- stack_dimensions(fit, explain, newdata = newdata, call = call)
  as.list(table[order(unlist(rows)), -1])
}
