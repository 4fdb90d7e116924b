#' @export
report_text.serial_dependence <- function(fit, # nolint: object_name_linter.
                                          format = NULL, ...) {
  check_no_dots(...)
  fit <- check_serial_fit(fit)
  check_converged(fit$converged, "Try fewer {.arg lags}, or one source.")
  style <- report_style(format)
  kinds <- names(serial_doubts(fit))
  limits <- c(
    misfit = sentence(
      "The pull of the earlier {misfitting(fit)$source} departed from a
       derivative of a Gaussian. So these figures describe it only in part:
       each is the pull at one distance, and at others its sign can differ."
    ),
    one_participant = "These results hold for this participant alone."
  )
  limits <- gsub("\\s+", " ", limits[names(limits) %in% kinds])
  new_report(
    report_serial_methods(fit, style),
    paragraph(describe_serial(fit, style), limits), style
  )
}

report_serial_methods <- function(fit, style) {
  summary <- glance(fit)
  lags <- fit$settings$lags
  paragraph(
    sentence(
      "We analysed {count_of(summary$nobs, 'response')} by
       {count_of(summary$n_participants, 'participant')} in {report_software()}.
       An error was the response less the stimulus."
    ),
    if (!is.null(fit$study$period)) {
      sentence("Both lay on a circle, with a period of
        {format_signif(fit$study$period)}.")
    },
    sentence(
      "The error was modelled as the
       participant's smooth bias over the stimulus, plus a pull: a
       derivative of a Gaussian in the distance to the {fit$settings$from} of"
    ),
    if (lags == 1) "the last trial." else paste("the last", lags, "trials."),
    if (summary$n_participants > 1) {
      "The height and width of the curve varied over participants."
    },
    if (!is.null(fit$levels)) {
      sentence("Its height could depend on {style$label(fit$columns$by)}.")
    },
    if (!is.null(fit$columns$run)) "No pull reached across runs.",
    if (minds_drift(fit$study)) {
      "Running means of the earlier errors allowed for drift."
    },
    sentence(
      "Errors were weighted by Tukey's biweight instead of being trimmed, and
       {format_percent(100 * summary$lapses)} had under a tenth of the full
       weight. So that the bias could not pass for a pull, we subtracted from
       each curve its mean over shuffled orders of the trials. We report the
       curve's amplitude as the peak pull, with an interval that includes the
       uncertainty in its width. Each {style$italic('t')} is for a fixed width,
       and its {style$italic('p')} is adjusted for the search over widths
       (Davies, 1987)."
    ),
    if (summary$n_participants > 1) {
      "Standard errors came from a jackknife over participants."
    },
    if (summary$n_participants > 1 && any(fit$differences[["by_model"]])) {
      "They were too few for one that compared the levels, so the model did."
    }
  )
}

#' The result of `serial_dependence()` in sentences
#' @param fit A `serial_dependence`.
#' @param style List from `report_style()`.
#' @return Character vector with a paragraph for each term.
#' @noRd
describe_serial <- function(fit, style) {
  pulls <- pull_table(fit, 0.95)
  number <- serial_number(fit, (pulls$conf.high - pulls$conf.low) / 4)
  test <- sprintf(
    "%s(%s) = %s, adjusted %s %s", style$italic("t"),
    format_signif(round(pulls$df, 1), 7), format_fixed(pulls$statistic),
    style$italic("p"), format_p(pulls$p.value)
  )
  lead <- ifelse(pulls$estimate > 0, "drawn toward", "pushed away from")
  found <- sprintf(
    "Responses were %s %s, with a peak pull of %s, %s.",
    ifelse(pulls$p.value < 0.05, lead, "not clearly pulled by"),
    earlier_words(pulls),
    number(pulls$estimate, pulls$conf.low, pulls$conf.high), test
  )
  ends <- !is.na(pulls$peak) & !duplicated(pulls$term)
  at <- serial_number(fit, min(fit$grid) / 3)
  found[ends] <- paste(found[ends], ifelse(
    pulls$peak > 0.999 * max(fit$grid),
    sprintf("That was at a distance of %s, the largest tried, where the pull had
      not yet peaked.", at(pulls$peak)),
    sprintf(
      "The pull peaked at a distance of %s.", ifelse(
        is.finite(pulls$peak.high),
        at(pulls$peak, pulls$peak.low, pulls$peak.high),
        sprintf("%s, with a 95%% CI from %s to beyond the distances tried",
          at(pulls$peak), at(pulls$peak.low)
        )
      )
    )
  )[ends])
  found <- gsub("\n +", " ", found)
  if (is.null(fit$levels)) {
    return(found)
  }
  paste(found, describe_levels(fit, number, style))
}

describe_levels <- function(fit, number, style) {
  tests <- difference_table(fit)
  levels <- level_table(fit, 0.95)
  each <- sprintf(
    "%s, for %s", number(levels$estimate, levels$conf.low, levels$conf.high),
    report_quoted(levels$level, style)
  )
  term <- rep(seq_len(nrow(tests)), each = length(fit$study$levels))
  sprintf(
    "The pull %s on %s, %s: it was %s.",
    ifelse(tests$p.value < 0.05, "depended", "did not clearly depend"),
    style$label(fit$columns$by), report_f(tests, style$italic),
    tapply(each, term, paste, collapse = "; ")
  )
}

#' A function that words a number in the stimulus's units, with any interval
#' @param errors Double vector of standard errors, which set the decimals.
#' @inheritParams describe_serial
#' @noRd
serial_number <- function(fit, errors) {
  digits <- serial_decimals(errors)
  unit <- if (isTRUE(fit$study$period %in% c(180, 360))) "\u00b0" else ""
  fixed <- function(x) format_fixed(x, digits)
  function(x, low = NULL, high = NULL) {
    paste0(fixed(x), unit, if (!is.null(low)) {
      sprintf(", 95%% CI [%s, %s]", fixed(low), fixed(high))
    })
  }
}

serial_decimals <- function(errors) {
  usual <- min(max(1 - floor(log10(min(errors))), 0), 2)
  estimate_decimals(usual, min(errors))
}
