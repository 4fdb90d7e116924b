#' How much does a fit help on trials that it has not seen?
#'
#' Repeats the whole fit, tuning included, on each participant's early trials,
#' and predicts the later ones a trial ahead. The squared error is compared with
#' that of plain means of the early ratings, as in Mozer, Link and Pashler
#' (2011).
#'
#' A later trial is scored if that participant rated its stimulus in the early
#' trials, since otherwise there is no plain mean. If none did, as in a single
#' pass, all are scored against the participant's mean rating.
#'
#' @inheritParams impressions
#' @param test Number: the share of each participant's trials to hold out or, if
#'   1 or more, how many.
#' @param train Whole number, in place of `test`: train on this many of each
#'   participant's first trials and hold out the rest.
#' @return A tibble with the percentage `reduction` in squared error for each
#'   `part`, and its interval over participants from `lower` to `upper`. A
#'   negative reduction is a loss. The parts are:
#'   * `"total"`, the sum of the next two.
#'   * For I3, `"sequence"`, the gain from lag weights with the impressions left
#'     at plain means; and `"impressions"`, the further gain from re-estimating
#'     them.
#'   * For a mixed fit, `"pooling"`, the gain of the model with `h = 0`; and
#'     `"sequence"`, the further gain from lags.
#'   * `"impressions_alone"`, the gain when the impressions predict later
#'     ratings with no help from context. It is small even for perfect
#'     impressions, because the later ratings are contaminated too.
#'
#'   The columns `h` and `n` give the lags that the early trials chose and the
#'   number of trials scored.
#' @examples
#' i3_validate(i3_fit(sim_morality))
#' i3_validate(i3_mixed(sim_morality, h = 0:3), train = 50)
#' @export
i3_validate <- function(fit, test = 0.25, train = NULL, level = 0.95) {
  check_ratings_fit(fit)
  level <- check_level(level)
  trials <- fit$trials
  if (is.null(train)) {
    early <- early_trials(trials, check_later(test))
  } else if (missing(test)) {
    train <- check_number(train, 1, whole = TRUE)
    early <- sequence(tabulate(trials$person)) <= train
  } else {
    abort_judgr("argument", "Give {.arg test} or {.arg train}, not both.")
  }
  later <- !early & !is.na(trials$rating)
  if (!any(later) || all(is.na(trials$rating[early]))) {
    abort_judgr("too_few_trials", c(
      "That split leaves no ratings to
       {if (any(later)) 'train' else 'test'} on.",
      i = "Participants have at most {max(tabulate(trials$person))} trials."
    ))
  }

  refits <- refit_early(fit, slice_trials(trials, early))
  full <- explain_trials(refits$full, trials)
  partial <- explain_trials(refits$partial, trials)
  repeated <- any(later & full$seen)
  scored <- later & (full$seen | !repeated)
  errors <- lapply(list(
    plain = full$baseline, alone = full$impression,
    partial = partial$impression + partial$contamination,
    full = full$impression + full$contamination
  ), function(predicted) {
    miss <- (trials$rating - predicted)[scored] / rating_units(trials)$spread
    drop(rowsum(miss^2, trials$person[scored]))
  })

  table <- tabulate_gains(errors, is_mixed(fit), level)
  table$h <- refits$full$h
  table$n <- sum(scored)
  new_result(table, "i3_validation", c(
    validation_verdict(table),
    validation_notes(refits$full, table, later, repeated)
  ))
}

# The whole model and the part of it that the gain is split at.
refit_early <- function(fit, training, call = caller_env()) {
  refit <- function(settings) {
    rlang::try_fetch(
      new_ratings_fit(ratings_model(fit), training, settings, NULL),
      judgr_error = function(cause) {
        abort_judgr("too_few_trials", c(
          "The early trials alone cannot be fitted.",
          i = "Hold out fewer, with {.arg test} or {.arg train}."
        ), parent = cause, call = call)
      }
    )
  }
  check_ratings_vary(training, fit$columns$rating, call)
  full <- refit(fit$settings)
  if (!full$converged) {
    warn_judgr("convergence", "The fit to the early trials did not converge.")
  }
  partial <- full
  if (is_mixed(fit)) {
    partial <- refit(utils::modifyList(fit$settings, list(h = 0L)))
  } else {
    held <- solve_i3(training, full$h, Inf, fit$settings)
    partial[names(held)] <- held
  }
  list(full = full, partial = partial)
}

# `errors` holds each participant's summed squared error under each predictor.
tabulate_gains <- function(errors, mixed, level, call = caller_env()) {
  if (sum(errors$plain) < 1e-20) {
    abort_judgr(
      "constant", "Plain means predict the later ratings exactly, so there is no
                   error to reduce.",
      call = call
    )
  }
  gains <- vapply(list(
    errors$plain - errors$full, errors$plain - errors$partial,
    errors$partial - errors$full, errors$plain - errors$alone
  ), percent_gain, double(2), error = errors$plain)
  halves <- c(if (mixed) "pooling", "sequence", if (!mixed) "impressions")
  df <- max(length(errors$plain) - 1, 1)
  tibble::tibble(
    part = c("total", halves, "impressions_alone"), reduction = gains[1, ],
    !!!interval(gains[1, ], gains[2, ], level, df)
  )
}

validation_verdict <- function(table) {
  total <- table[1, ]
  if (total$reduction == 0) {
    return("The early trials showed no sequential effect, so the fit to them is
            plain means, and neither gains nor loses.")
  }
  paste0(
    "On ", count_of(total$n, "held-out rating"), " the fit had ",
    describe_reduction(total$reduction), " than plain means",
    if (is.na(total$lower)) {
      ". One participant gives no interval."
    } else if (total$lower > 0 || total$upper < 0) {
      "."
    } else {
      ", but the interval includes zero."
    }
  )
}

validation_notes <- function(early_fit, table, later, repeated) {
  unscored <- sum(later) - table$n[[1]]
  c(
    if (is_mixed(early_fit)) {
      "Only the sequence part is decontamination; pooling borrows from other
       participants' ratings."
    },
    if (unscored > 0) {
      sentence("{unscored} later rating{?s} {?was/were} not scored, as that
                participant had not yet rated the stimulus.")
    },
    if (!repeated) {
      "No later stimulus had been rated early by the same participant, so plain
       means here are each participant's mean rating."
    }
  )
}
