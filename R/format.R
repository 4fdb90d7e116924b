#' Print wrapped sentences to standard output
#'
#' cli's own printing goes to the message stream, which knitr and
#' `capture.output()` treat differently from a result.
#'
#' @param ... Strings: cli templates, one paragraph each. `NULL` is skipped.
#' @param env Environment in which they are interpolated.
#' @noRd
say <- function(..., env = parent.frame()) {
  for (template in c(...)) {
    text <- cli::format_inline(gsub("\\s+", " ", template), .envir = env)
    writeLines(strwrap(cli::ansi_strip(text), getOption("width"), exdent = 2))
  }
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

format_count <- function(x) {
  format(x, big.mark = ",", scientific = FALSE, trim = TRUE)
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
