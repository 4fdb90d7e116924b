#' Print a fit of serial dependence
#'
#' @param x,object A fit from [serial_dependence()].
#' @param ... Not used.
#' @return `print()` gives `x`, invisibly. `summary()` gives a list of the
#'   `heading`, the tables of [`tidy()`][tidy.serial_dependence] and `glance()`,
#'   and the `doubts`.
#' @examples
#' set.seed(1)
#' summary(serial_dependence(serial_simulate(12, 200), period = 180))
#' @export
print.serial_dependence <- function(x, ...) {
  fit <- check_serial_fit(x)
  write_wrapped(serial_heading(fit))
  writeLines("")
  write_wrapped(describe_serial(fit, report_style("plain")))
  write_doubts(doubt_messages(serial_doubts(fit)))
  writeLines("")
  say("Next: plot(), individual_effects(), augment() for responses without the
       pull, report_text().")
  invisible(x)
}

serial_heading <- function(fit) {
  study <- fit$study
  used <- !is.na(study$unit)
  paste0(
    "Serial dependence in ", count_of(sum(used), "response"), " by ",
    count_of(vctrs::vec_unique_count(study$person[used]), "participant"), ", ",
    if (is.null(study$period)) {
      "on a line"
    } else {
      paste("with a period of", format_signif(study$period))
    }
  )
}

#' @rdname print.serial_dependence
#' @export
summary.serial_dependence <- function(object, ...) {
  fit <- check_serial_fit(object)
  check_no_dots(...)
  by <- !is.null(fit$levels)
  structure(list(
    heading = serial_heading(fit), pulls = tidy(fit),
    levels = if (by) tidy(fit, "levels"),
    differences = if (by) tidy(fit, "differences"), fit = glance(fit),
    doubts = doubt_messages(serial_doubts(fit))
  ), class = "judgr_serial_summary")
}

#' @export
print.judgr_serial_summary <- function(x, ...) {
  write_wrapped(x$heading)
  titles <- c(
    pulls = "Pulls", levels = "At each level", fit = "Fit",
    differences = "Differences between levels"
  )
  for (name in intersect(names(Filter(length, unclass(x))), names(titles))) {
    writeLines(c("", titles[[name]]))
    print(as.data.frame(x[[name]]), digits = 3, row.names = FALSE)
  }
  write_doubts(x$doubts)
  invisible(x)
}
