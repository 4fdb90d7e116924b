#' Predict ratings one trial ahead
#'
#' A prediction is the participant's impression of the stimulus plus the pull
#' of the trials before it, as they were really rated.
#'
#' The history comes from `newdata` alone, so to predict a participant's later
#' trials, pass their earlier ones too. History that is absent stands at the
#' participant's own level. So does a stimulus that they had not rated, plus
#' its pooled effect in a mixed fit. A participant who is not in the fit stands
#' at the group's level, with a warning: [decontaminate()] is for new people.
#'
#' @param object,x A fit from [i3_fit()] or [i3_mixed()].
#' @param newdata A data frame with the columns that the fit used, or `NULL` for
#'   the fit's own data. Ratings may be missing.
#' @param ... Not used.
#' @return `predict()`, `fitted()` and `residuals()` give a number for each row,
#'   in the order of the rows. `augment()` gives the data as a tibble, with:
#'   * `.order`: the trial's place in its participant's sequence.
#'   * `.impression`: the impression of the trial's stimulus.
#'   * `.contamination`: the pull of the earlier trials.
#'   * `.fitted`: their sum, and `.resid`: the rating less that sum.
#'   * `.cleaned`: the rating less its contamination.
#'   * `.used`, without `newdata`: was the rating fitted? Missing ones are not,
#'     and in [i3_fit()] nor are the first `h` of a run.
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
residuals.judgr_ratings <- function(object, ...) {
  check_no_dots(...)
  explain_rows(object)$.resid
}

#' @rdname predict.judgr_ratings
#' @export
augment.judgr_ratings <- function(x, newdata = NULL, ...) {
  check_no_dots(...)
  added <- explain_rows(x, newdata)
  data <- check_data(newdata %||% x$data)
  data[names(added)] <- added
  data
}

# The columns that augment() adds, in the order of the user's rows.
explain_rows <- function(fit, newdata = NULL, call = caller_env()) {
  check_ratings_fit(fit, call = call)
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
  lapply(columns, `[`, order(trials$row))
}

read_new_trials <- function(fit, newdata, call) {
  newdata <- check_data(newdata, "newdata", call)
  columns <- rating_columns(newdata, fit$columns, "newdata", call)
  read_trials(newdata, columns, call)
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
  !is.na(fit$trials$rating) & (is_mixed(fit) | fit$trials$depth >= fit$h)
}

#' Split the prediction of each trial into impression and contamination
#'
#' @param fit A fit from `new_ratings_fit()`.
#' @param trials List from `new_trials()`.
#' @return List of vectors over trials: `impression`, `contamination`, the fit's
#'   `baseline`, and whether the fit had `seen` a rating of that cell.
#' @noRd
explain_trials <- function(fit, trials) {
  known <- look_up_trials(fit, trials)
  weights <- lag_weights(fit)
  pull <- known$susceptibility * lagged_pull(
    trials, weights, known$impression - known$level, known$baseline,
    known$level - known$offset
  )
  # I3 measures its lags from zero, and the mixed model from the level.
  if (!is_mixed(fit)) {
    pull <- pull + fit$coefficients[[1]] + known$level * sum(unlist(weights))
  }
  c(
    known[c("impression", "baseline", "seen")],
    list(contamination = pull - known$offset)
  )
}

#' The weighted sum of the trials before each trial
#' @param weights List from `lag_weights()`.
#' @param u,baseline,level Double vectors over trials: the impression less the
#'   level, what a missing rating stands at, and what ratings are measured from.
#' @inheritParams explain_trials
#' @noRd
lagged_pull <- function(trials, weights, u, baseline, level) {
  rating <- ifelse(is.na(trials$rating), baseline, trials$rating) - level
  pull <- double(length(rating))
  for (k in seq_along(weights$w)) {
    now <- which(trials$depth >= k)
    pull[now] <- pull[now] +
      weights$w[[k]] * u[now - k] + weights$g[[k]] * rating[now - k]
  }
  pull
}

# What the fit knows of each trial's participant and stimulus.
look_up_trials <- function(fit, trials) {
  own <- fit$trials
  person <- match_labels(trials$participants, own$participants)[trials$person]
  stimulus <- match_labels(trials$stimuli, own$stimuli)[trials$stimulus]
  key <- function(person, stimulus) {
    as.double(person) * length(own$stimuli) + stimulus
  }
  cell <- match(
    key(person, stimulus), key(own$cells$person, own$cells$stimulus)
  )
  level <- pick(fit$level, person, mean(fit$level))
  list(
    level = level, seen = pick(own$cells$n, cell, 0L) > 0,
    impression = pick(
      fit$impression, cell, level + pick(fit$stimulus_effect, stimulus, 0)
    ),
    baseline = pick(own$cells$baseline, cell, pick(own$level, person, level)),
    susceptibility = pick(fit$susceptibility$estimate, person, 1),
    offset = pick(fit[["offset"]], person, mean(fit[["offset"]] %||% 0))
  )
}

# By their text, so that a factor matches a string and an integer a double.
match_labels <- function(x, table) {
  match(label_text(x), label_text(table))
}

# x[index], or `otherwise` wherever that does not exist.
pick <- function(x, index, otherwise) {
  found <- as.double(x)[index]
  ifelse(is.na(found), otherwise, found)
}
