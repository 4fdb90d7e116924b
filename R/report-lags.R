# What a report says of a mixed fit's sequential effects.

# Whether the model has lags, and how that was decided.
report_mixed_lags <- function(fit, style) {
  tried <- fit$tuning$grid$h[-1]
  if (length(tried) == 0) {
    return(no_correction)
  }
  c(
    report_lag_test(fit, tried, style),
    if (fit$h == 0) {
      "As that showed none at the .05 level, the model had no term for them."
    } else {
      report_lag_model(fit, length(tried) > 1)
    },
    if (!is.null(fit$carryover)) {
      paste0(
        "The weights of the previous trial could depend on ",
        term_list(fit$trials$codings$carryover$labels, style), "."
      )
    },
    if (!is.null(fit$susceptibility)) {
      "The strength of this dependence could vary between participants."
    },
    if (is_averaged(fit)) {
      sentence("Only the influence that varied from trial to trial was removed,
                so impressions kept each participant's average level.")
    }
  )
}

report_lag_test <- function(fit, tried, style) {
  test <- if (fit$missing == "plain mean") {
    "a likelihood-ratio test"
  } else {
    paste("a score test that allowed for", report_list(c(
      if ("drift" %in% fit$evidence$allowed) "drift",
      "differences between participants",
      if (!is.null(fit$search)) "what shuffled orders would show"
    )))
  }
  c(
    paste0(
      "We tested for sequential effects (Mozer et al., 2011) of ",
      if (length(tried) > 1) "up to ", count_of(max(tried), "earlier trial"),
      ", by ", test, "."
    ),
    if (length(tried) > 1) {
      sentence("We report it for the number of trials with the most evidence,
                and adjust its {style$italic('p')} for that choice.")
    }
  )
}

report_lag_model <- function(fit, chosen) {
  c(
    paste0(
      "In the model, a rating was the impression of its stimulus (the ",
      "participant's view of it, free of context), plus a weighted sum of ",
      "the impressions and ratings of the previous ",
      if (fit$h > 1) count_of(fit$h, "trial") else "trial",
      if (length(fit$settings$h) == 1) ", a number that we set",
      if (chosen) {
        corrected <- if (fit$missing != "plain mean") "corrected "
        paste0(", a number chosen by ", corrected, "AIC")
      },
      "."
    ),
    if ("taste" %in% fit$held) {
      sentence("As nobody rated a stimulus twice, personal taste could not be
                told from error. The weights assume that the two were equal.")
    }
  )
}

report_largest_weight <- function(fit) {
  weights <- tidy_lags(fit)
  row <- weights[which.max(abs(weights$statistic)), ]
  if (row$p.value >= 0.05) {
    return("No single trial's weight was clear by itself.")
  }
  shown <- format_fixed(c(row$estimate, row$conf.low, row$conf.high), 3)
  sprintf(
    "They were most clearly %s the %s %s back, weight = %s, 95%% CI %s.",
    if (row$estimate > 0) "drawn toward" else "pushed away from",
    tolower(row$source), count_of(row$lag, "trial"), shown[[1]],
    paste0("[", toString(shown[-1]), "]")
  )
}

report_mixed_test <- function(fit, italic) {
  test <- fit$evidence
  if (is.null(test)) {
    return(NULL)
  }
  paste0(
    if (test$p.value < 0.05) {
      "Ratings depended on earlier trials"
    } else {
      "No sequential effect was found"
    },
    ", ",
    sentence(
      "\u03c7\u00b2({test$df}) = {format_fixed(test$statistic)},
       {if (test$candidates > 1) 'adjusted ' else ''}{italic('p')}
       {format_p(test$p.value)}"
    ),
    if (!is.null(fit$conditions)) {
      if (fit$h > 0) paste(".", report_largest_weight(fit)) else "."
    } else if (fit$h == 0) {
      ", so the impressions come from the model without lags."
    } else {
      paste0("; the model reached back ", count_of(fit$h, "trial"), ".")
    }
  )
}

report_mixed_pull <- function(fit, style) {
  found <- fit$h > 0 && fit$evidence$p.value < 0.05
  c(
    if (found) report_pull(fit), report_mixed_test(fit, style$italic),
    if (fit$h > 0 && !found) report_pull(fit),
    if (!is.null(fit$susceptibility)) {
      sentence("Participants' susceptibility, with a mean of 1, had
                {style$italic('SD')} = {format_fixed(fit$susceptibility$sd)}.")
    }
  )
}
