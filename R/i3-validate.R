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
#'   * `"total"`, the sum of all the parts but `"impressions_alone"`.
#'   * For I3, `"sequence"`, the gain from lag weights with the impressions left
#'     at plain means; and `"impressions"`, the further gain from re-estimating
#'     them.
#'   * For a mixed fit, what each step adds to the one before: `"pooling"`, the
#'     model with no lags and no further term; `"raters"`, its scale, noise and
#'     shared taste; `"drift"`, its drift, runs and first trial; and
#'     `"sequence"`, its lags. The last is what lags add once all the rest is
#'     allowed for.
#'   * `"impressions_alone"`, the gain when the impressions predict later
#'     ratings with no help from context. It understates how good they are,
#'     because the later ratings are contaminated too. For a mixed fit it
#'     includes pooling.
#'
#'   The columns `h` and `n` give the lags that the early trials chose and the
#'   number of trials scored.
#' @examples
#' i3_validate(i3_fit(sim_morality))
#' i3_validate(i3_mixed(sim_morality, h = 0:3), train = 50)
#' @export
i3_validate <- function(fit, test = 0.25, train = NULL, level = 0.95) {
  if (!is.null(train) && !missing(test)) {
    abort_judgr("argument", "Give {.arg test} or {.arg train}, not both.")
  }
  if (has_dimensions(fit)) {
    split <- if (is.null(train)) list(test = test) else list(train = train)
    return(rlang::inject(stack_dimensions(
      fit, i3_validate, !!!split, level = level
    )))
  }
  fit <- check_ratings_fit(fit)
  level <- check_level(level)
  trials <- fit$trials
  if (is.null(train)) {
    early <- early_trials(trials, check_later(test))
  } else {
    train <- check_number(train, 1, whole = TRUE)
    early <- sequence(tabulate(trials$person)) <= train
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
  repeated <- any(later & full$seen)
  scored <- later & (full$seen | !repeated)
  error_of <- function(predicted) {
    miss <- (trials$rating - predicted)[scored] / rating_units(trials)$spread
    drop(rowsum(miss^2, trials$person[scored]))
  }
  steps <- lapply(refits$steps, function(step) {
    parts <- explain_trials(step, trials)
    error_of(parts$impression + parts$contamination)
  })

  table <- tabulate_gains(
    error_of(full$baseline), steps, error_of(full$impression), level
  )
  table$h <- refits$full$h
  table$n <- sum(scored)
  new_result(table, "i3_validation", c(
    validation_verdict(table),
    validation_notes(refits$full, table, later, repeated)
  ))
}

# The whole model, and the `steps` that build up to it.
refit_early <- function(fit, training, call = caller_env()) {
  refit <- function(settings) {
    rlang::try_fetch(
      new_ratings_fit(ratings_model(fit), training, settings, NULL, FALSE),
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
  list(full = full, steps = model_steps(full, refit))
}

#' Fits that each add a part of the model, named by it. The last is `fit`.
#' @param fit A fit from `new_ratings_fit()`.
#' @param refit Function from settings to a fit to the same trials.
#' @noRd
model_steps <- function(fit, refit) {
  UseMethod("model_steps")
}

#' @export
model_steps.i3_fit <- function(fit, refit) {
  held <- solve_i3(fit$trials, fit$h, Inf, fit$settings)
  list(sequence = replace(fit, names(held), held), impressions = fit)
}

#' @export
model_steps.i3_mixed <- function(fit, refit) {
  terms <- list(
    pooling = character(),
    raters = intersect(fit$terms, c("scale", "noise", "shared_taste")),
    drift = fit$terms
  )
  distinct <- unique(terms)
  fits <- lapply(distinct, function(terms) {
    if (fit$h == 0 && identical(terms, fit$terms)) {
      return(fit)
    }
    refit(utils::modifyList(fit$settings, list(
      h = 0L, allow_for = if (length(terms) > 0) terms else "none"
    )))
  })
  c(
    rlang::set_names(fits[match(terms, distinct)], names(terms)),
    list(sequence = fit)
  )
}

#' @param plain,alone Double vectors: each participant's summed squared error
#'   under plain means, and under the impressions alone.
#' @param steps Named list of the same under each of `model_steps()`.
#' @inheritParams i3_validate
#' @noRd
tabulate_gains <- function(plain, steps, alone, level, call = caller_env()) {
  if (sum(plain) < 1e-20) {
    abort_judgr(
      "constant", "Plain means predict the later ratings exactly, so there is no
                   error to reduce.",
      call = call
    )
  }
  before <- c(list(plain), utils::head(steps, -1))
  gains <- c(
    list(total = plain - steps[[length(steps)]]),
    rlang::set_names(Map(`-`, before, steps), names(steps)),
    list(impressions_alone = plain - alone)
  )
  percent <- unname(vapply(gains, percent_gain, double(2), error = plain))
  tibble::tibble(
    part = names(gains), reduction = percent[1, ],
    !!!interval(percent[1, ], percent[2, ], level, max(length(plain) - 1, 1))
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
    if (is_pooled(early_fit)) {
      "Only the sequence and drift parts are decontamination; pooling and raters
       borrow from other participants' ratings."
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
