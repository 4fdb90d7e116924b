# The one-sided p value below which a rater's pattern is more than chance.
screen_alpha <- 0.01

#' Flag raters to look at before fitting
#'
#' Describes each participant's ratings and flags those that look careless or
#' miscoded, with the reason. It removes nobody. A flag is a prompt to look: an
#' honest person with unusual taste can earn one, so decide your exclusion rules
#' before you see their effect, and report them.
#'
#' @section Flags:
#' * **constant**: at least three ratings, all the same; or at least ten, 90% of
#'   them the same, when the typical rater's commonest answer is under half of
#'   their ratings.
#' * **mostly missing**: more than `max_missing` of the trials have no rating.
#'   Someone who stopped early is missing the trials that the typical rater had.
#' * **out of range**: a rating outside `range`. Without `range`, a value cut
#'   off from the bulk of all ratings by a gap wider than that bulk, such as 99
#'   on a seven-point scale. Such values are left out of the other checks.
#' * **reversed scale**: `agreement` is below zero (p < .01) and at least half
#'   as strong as the typical rater's.
#' * **random-looking**: `agreement` is less than half the typical rater's,
#'   below it by more than chance (p < .05) and not above zero (p > .01); and
#'   repeats of a stimulus are no more alike than other ratings (p > .01).
#'
#' The last two need three raters with five ratings of shared stimuli, and a
#' typical (median) agreement of .25. Short series reveal little: with a dozen
#' trials, many random raters pass. The p values are one-sided and treat trials
#' as independent, so they are thresholds for screening rather than tests to
#' report.
#'
#' @param data A data frame of ratings, as in [i3_fit()], or a fit from
#'   [i3_mixed()].
#' @param rating,stimulus,participant,trial,run Columns of `data`, as bare names
#'   or strings, as in [i3_fit()]. If there is no column `trial`, the rows are
#'   taken to be in order.
#' @param ... Must be empty.
#' @param range Two numbers: the ends of the rating scale. `NULL` if unknown.
#' @param max_missing Number from 0 to 1: the share of trials that may be
#'   missing.
#' @return A tibble with a row for each participant:
#'   * `participant`; `flagged`, a logical; and `reason`, `NA` if there is none.
#'   * `n`, the number of ratings; `missing`, the share of trials without one;
#'     and `out_of_range`, a count.
#'   * `sd` of the ratings, and the `longest_run` of one answer.
#'   * `agreement`: the correlation of the ratings with the other raters' mean
#'     standardised rating of each stimulus. Raters who clearly disagree with
#'     the rest are left out of that mean.
#'   * `consistency`: the intraclass correlation of repeated ratings of a
#'     stimulus, or `NA` without repeats.
#'   * For a fit: the `scale`, `noise` and `weight` of [raters()].
#' @examples
#' ratings <- sim_movies
#' first <- ratings$participant == ratings$participant[[1]]
#' ratings$rating[first] <- 11 - ratings$rating[first]
#'
#' screened <- screen_raters(ratings)
#' subset(screened, flagged)
#' @export
screen_raters <- function(data, rating = "rating", stimulus = "stimulus",
                          participant = "participant", trial = "trial",
                          run = NULL, ..., range = NULL, max_missing = 0.5) {
  check_no_dots(...)
  max_missing <- check_number(max_missing, 0, 1)
  range <- check_range(range)
  if (inherits(data, "i3_mixed")) {
    return(screen_fit(data, range, max_missing))
  }
  data <- check_data(data)
  in_rows <- missing(trial) && !"trial" %in% fold_text(names(data))
  selections <- rlang::enquos(
    rating = rating, stimulus = stimulus, participant = participant,
    trial = trial, run = run
  )
  if (in_rows) selections$trial <- rlang::quo(NULL)
  trials <- read_trials(data, rating_columns(data, selections))
  screen_trials(trials, range, max_missing)
}

screen_fit <- function(fit, range, max_missing) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, screen_fit, range, max_missing))
  }
  weighed <- raters(fit)[c("scale", "noise", "weight")]
  trials <- fit$trials
  trials$rating <- given_ratings(trials)
  table <- screen_trials(trials, range %||% fit$settings$range, max_missing)
  new_result(
    vctrs::vec_cbind(table[names(table)], weighed), "judgr_screen",
    result_notes(table)
  )
}

screen_trials <- function(trials, range, max_missing) {
  limits <- range %||% bulk_range(trials$rating)
  raters <- describe_raters(trials, limits)
  reason <- screen_reasons(raters, max_missing, !is.null(range))
  shown <- c(
    "n", "missing", "out_of_range", "sd", "longest_run", "agreement",
    "consistency"
  )
  table <- tibble::tibble(
    participant = trials$participants, flagged = !is.na(reason),
    reason = reason, !!!raters[shown]
  )
  new_result(table, "judgr_screen", screen_notes(table, raters$typical))
}

# One string for each rater, or NA.
screen_reasons <- function(raters, max_missing, has_range) {
  when <- function(flag, ...) ifelse(flag %in% TRUE, paste0(...), NA)
  same <- raters$most_common
  constant <- raters$n_valid >= 3 & same == 1 | raters$n_valid >= 10 &
    same >= 0.9 & stats::median(same, na.rm = TRUE) < 0.5
  r <- raters$agreement
  n <- raters$n_shared
  typical <- raters$typical
  judged <- !constant & agreement_is_telling(typical)
  reversed <- is_reversed(raters)
  random <- !reversed & r < typical / 2 &
    (atanh(typical) - atanh(r)) * sqrt(pmax(n - 3, 0)) > stats::qnorm(0.95) &
    correlation_p(r, n) > screen_alpha &
    !(raters$consistency_p < screen_alpha) %in% TRUE
  against <- paste0(
    " (agreement ", format_unit(r), ", typically ", format_unit(typical), ")"
  )
  reasons <- cbind(
    when(constant, "constant (", format_percent(100 * same, 0), " the same)"),
    when(
      raters$missing > max_missing,
      "mostly missing (", format_percent(100 * raters$missing, 0), ")"
    ),
    when(
      raters$out_of_range > 0, "out of range (", raters$out_of_range,
      if (!has_range) " far from the rest", ", such as ",
      label_text(raters$outlier), ")"
    ),
    when(judged & reversed, "reversed scale", against),
    when(judged & random, "random-looking", against)
  )
  apply(reasons, 1, function(own) {
    own <- own[!is.na(own)]
    if (length(own) == 0) NA_character_ else paste(own, collapse = "; ")
  })
}

# `raters` is a list from `group_agreement()`.
is_reversed <- function(raters) {
  r <- raters$agreement
  agreement_is_telling(raters$typical) & r <= -raters$typical / 2 &
    correlation_p(-r, raters$n_shared) < screen_alpha
}

agreement_is_telling <- function(typical) {
  isTRUE(typical >= 0.25)
}

screen_notes <- function(table, typical) {
  n_unjudged <- sum(is.na(table$agreement) & !table$flagged)
  c(
    paste0(
      "Flagged ", format_count(sum(table$flagged)), " of ",
      count_of(nrow(table), "participant"), ". Nobody was removed."
    ),
    if (!agreement_is_telling(typical)) {
      paste(
        "Reversed and random-looking raters could not be looked for: that",
        "takes three raters of the same stimuli, and a group that agrees."
      )
    } else if (n_unjudged > 0) {
      paste(
        count_of(n_unjudged, "participant"),
        "had too few ratings of shared stimuli to compare with the others."
      )
    }
  )
}
