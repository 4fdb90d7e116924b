#' Print and summarise a fit to ratings
#'
#' `print()` says what was found, gives any doubt about it, and suggests what to
#' call next. `summary()` adds the tables behind it.
#'
#' @param x,object A fit from [i3_fit()] or [i3_mixed()].
#' @param ... Not used.
#' @return `print()` returns the fit, invisibly. `summary()` gives a list with
#'   the tibbles `weights`, `variances` (for a mixed fit) and `fit`, and with
#'   the sentences of the `findings` and `doubts`.
#' @examples
#' summary(i3_fit(sim_morality))
#' @export
print.judgr_ratings <- function(x, ...) {
  check_ratings_fit(x)
  write_wrapped(ratings_findings(x))
  write_doubts(ratings_doubts(x))
  writeLines("")
  write_wrapped(if (is_mixed(x)) {
    "Next: impressions() and stimulus_norms() for the estimates, i3_validate()
     for how much pooling and sequence each help, plot(), report_text()."
  } else {
    "Next: impressions() for the estimates, i3_validate() for how much they
     help, plot(), report_text()."
  })
  invisible(x)
}

#' @rdname print.judgr_ratings
#' @export
summary.judgr_ratings <- function(object, ...) {
  check_ratings_fit(object)
  check_no_dots(...)
  structure(
    list(
      findings = ratings_findings(object), weights = tidy(object),
      variances = if (is_mixed(object)) variance_components(object),
      fit = glance(object), doubts = ratings_doubts(object)
    ),
    class = "judgr_ratings_summary"
  )
}

#' @export
print.judgr_ratings_summary <- function(x, ...) {
  write_wrapped(x$findings)
  tables <- list(Weights = x$weights, Variances = x$variances, Fit = x$fit)
  if (!is.null(x$variances)) {
    p <- x$weights$p.value
    tables$Weights$p.value <- ifelse(is.na(p), "", format_p(p))
  }
  for (name in names(Filter(Negate(is.null), tables))) {
    writeLines(c("", name))
    print(as.data.frame(tables[[name]]), digits = 3, row.names = FALSE)
  }
  write_doubts(x$doubts)
  invisible(x)
}

write_doubts <- function(doubts) {
  if (length(doubts) > 0) {
    writeLines("")
    write_wrapped(paste("!", doubts))
  }
}

#' The answer that a fit gives
#' @param fit A fit from `new_ratings_fit()`.
#' @return Character vector of paragraphs, with empty ones for blank lines.
#' @noRd
ratings_findings <- function(fit) {
  size <- ratings_size(fit$trials)
  c(
    paste0(
      if (is_mixed(fit)) "Mixed-model fit to " else "I3 fit to ",
      describe_size(size),
      if (size$n_missing > 0) {
        paste0(" (", format_count(size$n_missing), " more are missing)")
      }
    ),
    "",
    if (is_mixed(fit)) mixed_findings(fit) else i3_findings(fit)
  )
}

describe_size <- function(size) {
  paste(
    count_of(size$n_ratings, "rating"), "of",
    count_of(size$n_stimuli, "stimulus", "stimuli"), "by",
    count_of(size$n_participants, "participant")
  )
}

i3_findings <- function(fit) {
  if (is.null(fit$tuning)) {
    return(c(
      if (fit$h == 0) {
        "With h = 0 the impressions are plain means."
      } else {
        sentence("The settings were fixed at h = {fit$h} and ridge =
                  {fit$ridge}, so whether they help has not been tested.")
      },
      describe_pull(fit)
    ))
  }
  best <- best_candidate(fit$tuning)
  score <- sentence(
    "predicted later trials with {describe_reduction(best$reduction)} than plain
     means (SE {format_percent(best$se)})"
  )
  setting <- sentence("h = {best$h}, ridge = {best$ridge}")
  if (fit$h == 0) {
    return(c(
      "No sequential effect was found, so the impressions are plain means.",
      paste0("The best setting tried (", setting, ") ", score, ".")
    ))
  }
  c(
    paste0(
      if (beats_means(best)) "A sequential effect was found. ",
      "In tuning, the best setting (", setting, ") ", score,
      ". The best of several settings tends to look better than it is."
    ),
    describe_pull(fit)
  )
}

mixed_findings <- function(fit) {
  test <- test_lags(fit$tuning$grid)
  sd <- format_signif(fit$sd)
  c(
    if (is.null(test)) {
      "With h = 0 the impressions are pooled, but not decontaminated."
    } else {
      paste0(
        if (test$p.value < 0.05) "A" else "No",
        " sequential effect was found (h = ", test$h, " against h = 0: ",
        describe_test(test), ").",
        if (fit$h == 0) " The impressions are pooled, but not decontaminated."
      )
    },
    describe_pull(fit),
    if (is_averaged(fit)) {
      "Each participant's impressions keep the average level of their ratings
       (anchor = \"average\")."
    },
    if (!is.null(fit$susceptibility)) {
      sentence("The SD of participants' susceptibility to that pull is
                {format_fixed(fit$susceptibility$sd)} times its mean.")
    },
    paste0(
      "Standard deviations: ", toString(paste(names(fit$sd), sd)),
      ". Reliability of the impressions: ",
      format_fixed(glance(fit)$reliability), "."
    )
  )
}

describe_test <- function(test) {
  sprintf(
    "likelihood ratio %s on %d df, %s %s",
    format_fixed(test$statistic, 1), test$df,
    if (test$candidates > 1) "adjusted p" else "p", format_p(test$p.value)
  )
}

describe_reduction <- function(percent) {
  way <- if (percent < 0) "more" else "less"
  paste(format_percent(abs(percent)), way, "squared error")
}

describe_pull <- function(fit) {
  if (fit$h == 0) {
    return(NULL)
  }
  first <- format_fixed(fit$coefficients[c("rating_lag1", "impression_lag1")])
  paste0(
    "The previous trial's rating has a weight of ", first[[1]],
    " and its impression a weight of ", first[[2]], ". Impressions differ ",
    "from plain means by ", format_signif(mean_shift(fit)), " on average."
  )
}

mean_shift <- function(fit) {
  cells <- fit$trials$cells
  mean(abs(fit$impression - cells$baseline)[cells$n > 0])
}
