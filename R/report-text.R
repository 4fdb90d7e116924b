#' Methods and results in APA prose
#'
#' Drafts the paragraphs of a paper from the fit itself. Results gives the
#' finding, then the evidence, then the main limits; [doubts()] has them all.
#' For an experiment, its numbers are those of [condition_means()],
#' [condition_tests()] and [condition_contrasts()]. The wording follows what
#' happened. Read it before you publish it.
#'
#' @param fit A fit from [i3_fit()], [i3_mixed()], [serial_dependence()],
#'   [pairs_fit()], [best_worst_fit()] or [mallows_fit()], or the result of
#'   [compare_groups()] or [crowd_score()].
#' @param format String: `"plain"`, or `"markdown"`, which sets statistics in
#'   italics and escapes your labels so that they stay text. `NULL` means
#'   Markdown while a document is being knitted, and plain otherwise.
#' @param ... Not used.
#' @return A character vector of class `judgr_report`, with the elements
#'   `methods`, `results` and `references`. In R Markdown it prints as text.
#' @examples
#' report_text(i3_mixed(sim_morality, h = 0:2))
#' @export
report_text <- function(fit, format = NULL, ...) {
  UseMethod("report_text")
}

#' @export
report_text.default <- function(fit, format = NULL, ...) {
  check_fit(fit, fit_makers)
}

#' How to set labels and symbols in one output format
#'
#' @param format As in `report_text()`.
#' @param call Environment of the function that the user called.
#' @return List: `format`, and the functions `label` and `italic`, from text
#'   to text.
#' @noRd
report_style <- function(format, call = caller_env()) {
  knitting <- isTRUE(getOption("knitr.in.progress"))
  format <- format %||% if (knitting) "markdown" else "plain"
  format <- check_choice(format, c("plain", "markdown"), call = call)
  if (format == "plain") {
    return(list(format = format, label = label_text, italic = identity))
  }
  list(
    format = format, label = escape_markdown,
    italic = function(x) paste0("*", x, "*")
  )
}

# Entities rather than backslashes: R Markdown reads "\(" and "\[" as maths.
escape_markdown <- function(x) {
  x <- gsub("\\s+", " ", label_text(x))
  marks <- gregexpr("[!-/:-@\\[-`{-~]", x, perl = TRUE)
  regmatches(x, marks) <- lapply(regmatches(x, marks), function(mark) {
    sprintf("&#%d;", vapply(mark, utf8ToInt, integer(1)))
  })
  x
}

#' A fit that has not converged is never written up
#' @param converged Flag.
#' @param advice String: a cli template.
#' @noRd
check_converged <- function(converged, advice) {
  if (!converged) {
    abort_judgr("convergence", c(
      "This fit did not converge, so there are no results to write up.",
      i = advice
    ), call = NULL)
  }
}

#' Assemble a report
#'
#' @param methods,results Character vectors of paragraphs.
#' @param style List from `report_style()`.
#' @noRd
new_report <- function(methods, results, style) {
  parts <- list(
    methods = methods, results = results[nzchar(results)],
    references = cited_references(paragraph(methods, results), style)
  )
  structure(
    vapply(parts, paste, character(1), collapse = "\n\n"),
    format = style$format, class = "judgr_report"
  )
}

judgr_version <- function() {
  unname(getNamespaceVersion("judgr"))
}

report_headings <- c("Method", "Results", "References")

#' @export
print.judgr_report <- function(x, ...) {
  blocks <- unlist(Map(c, report_headings, strsplit(x, "\n\n", fixed = TRUE)))
  lines <- lapply(blocks, function(block) c(strwrap(block), ""))
  writeLines(utils::head(unlist(lines), -1))
  invisible(x)
}

#' @exportS3Method knitr::knit_print
knit_print.judgr_report <- function(x, ...) { # nolint: object_name_linter.
  text <- as.character(x)
  if (attr(x, "format") == "plain") {
    text <- vapply(strsplit(text, "\n\n", fixed = TRUE), function(blocks) {
      paste(escape_markdown(blocks), collapse = "\n\n")
    }, character(1))
  }
  knitr::asis_output(
    paste0("**", report_headings, "**\n\n", text, "\n\n", collapse = "")
  )
}
