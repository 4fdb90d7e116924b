#' @export
report_text.judgr_ratings <- function(fit, # nolint: object_name_linter.
                                      format = NULL, ...) {
  check_ratings_fit(fit)
  check_no_dots(...)
  style <- report_style(format)
  size <- ratings_size(fit$trials)
  runs <- fit$columns$run
  data <- paragraph(
    paste0("We analysed ", describe_size(size), "."),
    if (size$n_missing > 0) {
      sentence("A further {size$n_missing} rating{?s} {?was/were} missing.")
    },
    if (!is.null(runs) && any(fit$settings$h > 0)) {
      paste0(
        "Earlier trials were taken to have no influence across a change of ",
        style$label(runs), "."
      )
    }
  )
  write <- if (is_mixed(fit)) report_mixed else report_i3
  parts <- write(fit, style$italic)
  new_report(
    paragraph(data, parts$methods),
    paragraph(report_caveats(fit), parts$results), "mozer", style
  )
}

report_software <- function() {
  sprintf(
    "the R package judgr (Version %s; Judgr authors, 2026)", judgr_version()
  )
}

no_correction <-
  "No correction for sequential effects (Mozer et al., 2011) was attempted."

# "0 to 10", or "1, 2, or 5".
report_values <- function(x) {
  if (length(x) > 2 && all(diff(x) == 1)) {
    return(paste(x[[1]], "to", x[[length(x)]]))
  }
  sentence("{.or {format_signif(x)}}")
}

#' Methods and results for each model
#' @param fit A fit from `fit_ratings()`.
#' @param italic Function that sets a symbol in the output's format.
#' @return List of character vectors of sentences: `methods` and `results`.
#' @noRd
report_i3 <- function(fit, italic) {
  if (all(fit$settings$h == 0)) {
    return(list(
      methods = sentence(
        "Impressions were each participant's mean rating of each stimulus,
         computed with {report_software()}."
      ),
      results = no_correction
    ))
  }
  list(
    methods = c(
      sentence(
        "To estimate each participant's impression of each stimulus free of the
         influence of recent trials, we used Iterated Impression Inference
         (Mozer et al., 2011) in {report_software()}. It models a rating as the
         impression plus a weighted sum of the impressions and ratings of the
         previous {italic('h')} trials, with weights that all participants
         share, and with a ridge penalty that holds impressions near the
         participant's mean ratings."
      ),
      report_i3_tuning(fit, italic)
    ),
    results = c(report_i3_choice(fit, italic), report_i3_weights(fit))
  )
}

report_i3_tuning <- function(fit, italic) {
  if (is.null(fit$tuning)) {
    return(sentence(
      "We fixed {italic('h')} at {fit$h} and the penalty at {fit$ridge}."
    ))
  }
  later <- fit$settings$validation
  part <- if (later < 1) {
    paste0(format_signif(100 * later), "% of trials")
  } else {
    count_of(later, "trial")
  }
  grid <- fit$tuning$grid[-1, ]
  c(
    paste0(
      "We compared settings of ", italic("h"), " (",
      report_values(unique(grid$h)), ") and the penalty (",
      report_values(sort(unique(grid$ridge))), ") by how well they predicted ",
      "each participant's last ", part, " from the earlier ones."
    ),
    if (length(fit$settings$h) > 1) {
      sentence("Mean ratings were to be kept unless the best setting beat them
                by {evidence_needed} standard errors.")
    }
  )
}

report_i3_choice <- function(fit, italic) {
  if (is.null(fit$tuning)) {
    return(NULL)
  }
  best <- best_candidate(fit$tuning)
  c(
    sentence(
      "The best setting ({italic('h')} = {best$h}, penalty = {best$ridge})
       predicted the later trials with
       {describe_reduction(best$reduction, 'squared error')} than did mean
       ratings ({italic('SE')} = {format_percent(best$se)}); this figure is not
       corrected for the choice among settings."
    ),
    if (fit$h == 0) {
      "No sequential effect was found, so the impressions are mean ratings."
    } else if (!beats_means(best)) {
      "That is no clear evidence of a sequential effect."
    }
  )
}

report_i3_weights <- function(fit) {
  if (fit$h > 0) {
    sentence(
      "Fitted to all trials, the weight of the previous rating was
       {format_fixed(fit$coefficients[['rating_lag1']])} and that of the
       previous impression was
       {format_fixed(fit$coefficients[['impression_lag1']])}. Impressions
       differed from mean ratings by {format_signif(mean_shift(fit), 2)} on
       average."
    )
  }
}

report_mixed <- function(fit, italic) {
  tried <- fit$tuning$grid$h[-1]
  effects <- c(
    level = "participant", stimulus = "stimulus",
    taste = "participant by stimulus"
  )
  absent <- setdiff(fit$held, "taste")
  methods <- c(
    sentence(
      "We estimated each participant's impression of each stimulus with a mixed
       model, fitted by maximum likelihood in {report_software()}, with random
       effects of {effects[!names(effects) %in% absent]}."
    ),
    if (length(tried) == 0) {
      no_correction
    } else {
      sentence(
        "Following Mozer et al. (2011), each rating also depended on the
         impressions and ratings of the previous {italic('h')} trials."
      )
    },
    if (length(fit$settings$h) > 1) {
      sentence(
        "We chose {italic('h')} ({report_values(tried)}) by AIC, provided that
         it beat {italic('h')} = 0 at the .05 level in a likelihood-ratio test
         that allowed for this choice."
      )
    } else if (length(tried) > 0) {
      sentence("We fixed {italic('h')} at {fit$h}.")
    },
    if (!is.null(fit$susceptibility)) {
      "The strength of this dependence varied between participants."
    },
    if (is_averaged(fit)) {
      sentence("Only the influence that varied from trial to trial was removed,
                so impressions kept each participant's average level.")
    }
  )
  list(methods = methods, results = c(
    report_mixed_test(fit, italic), report_mixed_weights(fit, italic),
    report_mixed_variances(fit, effects[!names(effects) %in% absent])
  ))
}

report_mixed_test <- function(fit, italic) {
  test <- test_lags(fit$tuning$grid)
  if (is.null(test)) {
    return(NULL)
  }
  paste0(
    if (test$p.value < 0.05) {
      "Ratings depended on earlier trials"
    } else {
      "No sequential effect was found"
    },
    " ",
    sentence(
      "({italic('h')} = {test$h} against {italic('h')} = 0),
       \u03c7\u00b2({test$df}) = {format_fixed(test$statistic)},
       {if (test$candidates > 1) 'adjusted ' else ''}{italic('p')}
       {format_p(test$p.value)}"
    ),
    if (fit$h == 0) ", so the impressions come from the model without lags", "."
  )
}

report_mixed_weights <- function(fit, italic) {
  if (fit$h == 0) {
    return(NULL)
  }
  terms <- tidy(fit)
  terms <- terms[match(c("rating_lag1", "impression_lag1"), terms$term), ]
  text <- sprintf(
    "%s, 95%% CI [%s, %s]", format_fixed(terms$estimate),
    format_fixed(terms$conf.low), format_fixed(terms$conf.high)
  )
  c(
    paste0(
      "The weight of the previous rating was ", text[[1]],
      ", and that of the previous impression was ", text[[2]], "."
    ),
    if (!is.null(fit$susceptibility)) {
      sentence("Participants' susceptibility, with a mean of 1, had
                {italic('SD')} = {format_fixed(fit$susceptibility$sd)}.")
    }
  )
}

report_mixed_variances <- function(fit, effects) {
  effects <- c(effects, error = "error")
  sentence(
    "Standard deviations were
     {paste(format_signif(fit$sd[names(effects)]), 'for', effects)}. The
     estimated reliability of the impressions was
     {sub('^0', '', format_fixed(glance(fit)$reliability))}."
  )
}

# The doubts that a reader of the paper needs, in a paper's words.
report_caveats <- function(fit) {
  caveats <- c(
    convergence = "The estimation did not converge, so what follows is
                   provisional.",
    small_ridge = "With so few ratings per stimulus, this penalty can produce
                   spurious sequential effects.",
    single_pass = "Because no participant rated a stimulus twice, the
                   participant-by-stimulus variance was set equal to the error
                   variance; weights may be biased, and intervals and
                   reliability are approximate.",
    noiseless = "The error variance was estimated at zero, so standard errors
                 and tests are not trustworthy.",
    run_start = "The first ratings of a run differed from the rest in a way that
                 the model does not describe, which inflates the stimulus
                 variance.",
    zero_variance = "A variance was estimated at zero, so intervals may be too
                     narrow."
  )
  gsub("\\s+", " ", caveats[names(caveats) %in% names(ratings_doubts(fit))])
}
