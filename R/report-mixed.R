#' Methods and results for a mixed fit
#' @inherit report_i3 params return
#' @noRd
report_mixed <- function(fit, italic) {
  tried <- fit$tuning$grid$h[-1]
  effects <- c(
    level = "participant", stimulus = "stimulus",
    taste = "participant by stimulus"
  )
  effects <- effects[!names(effects) %in% setdiff(fit$held, "taste")]
  methods <- c(
    sentence(
      "We estimated each participant's impression of each stimulus with a mixed
       model, fitted by maximum likelihood in {report_software()}, with random
       effects of {effects}."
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
        "We tried {italic('h')} = {report_values(tried)} and took the value with
         the least AIC, provided that it beat {italic('h')} = 0 at the .05 level
         in a likelihood-ratio test that allowed for this choice."
      )
    } else if (length(tried) > 0) {
      sentence("We fixed {italic('h')} at {fit$h}.")
    },
    if (!is.null(fit$susceptibility)) {
      "The strength of this dependence could vary between participants."
    },
    if (is_averaged(fit)) {
      sentence("Only the influence that varied from trial to trial was removed,
                so impressions kept each participant's average level.")
    }
  )
  list(methods = methods, results = c(
    report_mixed_test(fit, italic), report_mixed_weights(fit, italic),
    report_mixed_variances(fit, effects)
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
  if (absorbs_run_start(fit)) effects <- effects[names(effects) != "stimulus"]
  sentence(
    "Standard deviations were
     {paste(format_signif(fit$sd[names(effects)]), 'for', effects)}. The
     estimated reliability of the impressions was
     {sub('^0', '', format_fixed(glance(fit)$reliability))}."
  )
}
