#' Print a fit of choices
#'
#' @param x,object A fit from [pairs_fit()] or [best_worst_fit()].
#' @param ... Not used.
#' @return `print()` gives `x`, invisibly. `summary()` gives a list of the
#'   `heading`, `scores`, `terms`, `reliability` and `doubts`.
#' @examples
#' set.seed(1)
#' summary(pairs_fit(choices_simulate(items = 8, trials = 15)))
#' @export
print.judgr_choices <- function(x, ...) {
  fit <- check_choices_fit(x)
  style <- report_style("plain")
  write_wrapped(paste("Scores from", choices_extent(fit)))
  writeLines("")
  write_wrapped(describe_scale_ends(fit, style))
  if (length(fit$terms) > 0) {
    write_wrapped(paragraph(describe_choice_terms(fit, style)))
  }
  write_doubts(doubt_messages(choices_doubts(fit)))
  writeLines("")
  say("Next: item_scores(), reliability(), raters(), plot(), report_text().")
  invisible(x)
}

#' @rdname print.judgr_choices
#' @export
summary.judgr_choices <- function(object, ...) {
  fit <- check_choices_fit(object)
  check_no_dots(...)
  structure(list(
    heading = paste("Scores from", choices_extent(fit)), scores = tidy(fit),
    terms = tidy(fit, "terms"), reliability = reliability(fit),
    doubts = doubt_messages(choices_doubts(fit))
  ), class = "judgr_choices_summary")
}

#' @export
print.judgr_choices_summary <- function(x, ...) {
  write_wrapped(x$heading)
  titles <- c(scores = "Scores", terms = "Terms", reliability = "Reliability")
  for (name in names(titles)) {
    writeLines(c("", titles[[name]]))
    print(x[[name]])
  }
  write_doubts(x$doubts)
  invisible(x)
}
