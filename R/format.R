#' Print wrapped sentences to standard output
#'
#' cli's own printing goes to the message stream, which knitr and
#' `capture.output()` treat differently from a result.
#'
#' @param ... Strings: cli templates, one paragraph each. `NULL` is skipped.
#' @param env Environment in which they are interpolated.
#' @noRd
say <- function(..., env = parent.frame()) {
  for (template in c(...)) write_wrapped(sentence(template, env))
}

write_wrapped <- function(paragraphs) {
  writeLines(strwrap(paragraphs, getOption("width"), exdent = 2))
}

#' Fill in a cli template, as one line of plain text
#' @param template String.
#' @inheritParams say
#' @noRd
sentence <- function(template, env = parent.frame()) {
  template <- quoting_briefly(gsub("\\s+", " ", template))
  # Styles cost ten times as much, and most sentences have none.
  if (!grepl("{.", template, fixed = TRUE)) {
    return(chartr("\n", " ", cli::pluralize(template, .envir = env)[[1]]))
  }
  as.character(cli::ansi_strip(cli::format_inline(template, .envir = env)))
}

#' Numbers for prose
#' @param x Numeric vector.
#' @param digits Whole number of decimals.
#' @return Character vector.
#' @noRd
format_fixed <- function(x, digits = 2) {
  # Adding zero turns a rounded -0 into 0.
  sprintf("%.*f", digits, round(x, digits) + 0)
}

# A slope for each unit can be far smaller than the ratings' own `decimals`.
estimate_decimals <- function(decimals, se) {
  pmax(decimals, pmin(1 - floor(log10(3 * se)), 12), na.rm = TRUE)
}

format_df <- function(df) {
  sub("[.]0$", "", format_fixed(df, 1))
}

format_count <- function(x) {
  format(x, big.mark = ",", scientific = FALSE, trim = TRUE)
}

# "1 stimulus" or "1,200 stimuli".
count_of <- function(n, one, several = paste0(one, "s")) {
  paste(format_count(n), if (n == 1) one else several)
}

format_percent <- function(x, digits = 1) {
  paste0(format_fixed(x, digits), "%")
}

#' A p value in APA style, with its relation: "= .032" or "< .001"
#' @param p Numeric vector.
#' @noRd
format_p <- function(p) {
  text <- paste("=", sub("^0", "", format_fixed(p, 3)))
  text[p < 0.001] <- "< .001"
  text[p > 0.999] <- "> .999"
  text
}

# For numbers in the user's own units, which may be of any size.
format_signif <- function(x, digits = 3) {
  vapply(unname(x), format, character(1), digits = digits, scientific = 4)
}

# APA style drops the zero of a number that cannot exceed 1.
format_unit <- function(x, digits = 2) {
  sub("^(-?)0", "\\1", format_fixed(x, digits))
}

# The same, with the digits that it takes not to pass for 1.
format_correlation <- function(x) {
  format_unit(x, 2 + (abs(x) >= 0.995 & abs(x) < 1 & !is.na(x)))
}

#' Join sentences into a paragraph
#' @param ... Strings; `NULL` is skipped.
#' @noRd
paragraph <- function(...) {
  paste(c(...), collapse = " ")
}

describe_reduction <- function(percent) {
  way <- if (percent < 0) "more" else "less"
  paste(format_percent(abs(percent)), way, "squared error")
}
