#' A table for an R Markdown report
#'
#' Sets a result as a Markdown table for HTML, Word or PDF. Unlike
#' [knitr::kable()] alone, it keeps labels such as `*a*`, `<b>` or `$5` as they
#' were written, never rounds a *p* value to zero, and adds the notes that some
#' results print with. It needs the knitr package.
#'
#' @param x A data frame. List columns are left out.
#' @param caption String of Markdown, or `NULL`.
#' @param digits Whole number: the significant digits of a column's median
#'   number. The others get as many decimals, or more if they would show as
#'   zero. The two ends of an interval count as one column. The columns
#'   `participant`, `stimulus`, `item`, `task`, `dimension` and `ridge` are
#'   never rounded. Test statistics, and the results of [condition_means()] and
#'   [condition_contrasts()], are rounded as in [report_text()]. Correlations,
#'   shares, probabilities and `d` are in APA style, whatever `digits` is.
#' @param max_rows Whole number: the most rows to show. A note gives the total
#'   if there are more.
#' @param ... Not used. The arguments after it must be named in full.
#' @param headings Character vector of Markdown, named by column: what to put
#'   above those columns in place of their names. Two neighbouring columns of
#'   numbers with the same heading are joined, as an interval in brackets.
#' @param columns Character vector: the columns to show, or `NULL` for all.
#' @return A string of Markdown, which knitr sets as a table.
#' @examplesIf rlang::is_installed("knitr")
#' fit <- i3_mixed(sim_morality, h = 2)
#' report_table(tidy(fit), "Weights of earlier trials")
#' @export
report_table <- function(x, caption = NULL, digits = 3, max_rows = 50, ...,
                         headings = NULL, columns = NULL) {
  check_no_dots(...)
  rlang::check_installed("knitr")
  if (!is.data.frame(x)) {
    abort_argument(x, "a data frame", "x", rlang::current_env())
  }
  digits <- check_number(digits, 1, 15, whole = TRUE)
  max_rows <- check_number(max_rows, 1, whole = TRUE)
  if (!all(columns %in% names(x))) {
    abort_argument(columns, "columns of `x`", "columns", rlang::current_env())
  }
  rows <- utils::head(as.data.frame(x), max_rows)
  shown <- Filter(Negate(is.list), as.list(rows)[columns %||% names(x)])
  cells <- Map(table_cells, shown, names(shown), table_styles(x, rows, digits)[
    names(shown)
  ])
  above <- ifelse(
    names(shown) %in% names(headings), c(headings, "")[names(shown)],
    escape_markdown(names(shown))
  )
  numbers <- vapply(shown, is.numeric, NA) & !names(shown) %in% label_columns
  align <- ifelse(numbers, "r", "l")
  joined <- which(above[-1] == above[-length(above)] & align[-1] == "r")
  cells[joined] <- Map(function(low, high) {
    ifelse(low == "", "", sprintf("&#91;%s,&nbsp;%s&#93;", low, high))
  }, cells[joined], cells[joined + 1])
  kept <- setdiff(seq_along(cells), joined + 1)
  table <- knitr::kable(
    as.data.frame(cells[kept]), "pipe", col.names = above[kept],
    row.names = FALSE, align = align[kept], caption = caption
  )
  notes <- c(result_notes(x), if (nrow(x) > max_rows) {
    paste("The first", max_rows, "of", format_count(nrow(x)), "rows are shown.")
  })
  text <- knitr::asis_output(paste0(
    "\n\n", c(paste(table, collapse = "\n"), escape_markdown(notes)), "\n",
    collapse = ""
  ))
  structure(text, class = c("judgr_table", class(text)))
}

#' @export
print.judgr_table <- function(x, ...) {
  writeLines(trimws(x, whitespace = "\n"))
  invisible(x)
}

label_columns <- c(
  "participant", "stimulus", "item", "task", "ridge", "dimension"
)

#' One column as Markdown text
#' @param x Atomic vector.
#' @param name String: the column's name.
#' @param style Function from its numbers to text.
#' @noRd
table_cells <- function(x, name, style) {
  plain <- is.double(x) && !is.object(x) && !name %in% label_columns
  text <- if (plain) style(x) else escape_markdown(short_labels(x, 300))
  if (name == "n" && is.integer(x)) text <- format_count(x)
  ifelse(is.na(x), "", text)
}

# The columns that cannot exceed 1, which APA style sets with no leading zero.
bounded_columns <- c(
  "agreement", "accuracy", "share", "power", "reliability", "correlation",
  "probability", "truth_probability", "p_order", "truth_p_order"
)

#' For each column, a function from its numbers to text
#' @param rows Data frame: the rows of `x` that are shown.
#' @inheritParams report_table
#' @noRd
table_styles <- function(x, rows, digits) {
  like <- as.list(rows)
  intervals <- list(c("lower", "upper"), c("conf.low", "conf.high"))
  for (ends in intervals) {
    ends <- names(rows) %in% ends & vapply(rows, is.numeric, logical(1))
    like[ends] <- list(unlist(rows[ends]))
  }
  styles <- lapply(like, function(like) {
    function(x) format_fixed(x, table_decimals(x, digits, like))
  })
  bounded <- if ("measure" %in% names(x)) {
    names(x)
  } else {
    c(bounded_columns, if ("accuracy" %in% names(x)) intervals[[2]])
  }
  bounded <- Filter(function(name) {
    is.double(rows[[name]]) && all(abs(rows[[name]]) <= 1, na.rm = TRUE)
  }, intersect(bounded, names(x)))
  styles[bounded] <- list(format_correlation)
  styles[c("statistic", "d")] <- list(format_fixed)
  styles[c("df", "df1", "df2")] <- list(format_df)
  styles[c("p.value", "p.adjusted", "Pr(>Chisq)")] <- list(function(p) {
    sub(">", "&#62;", sub("<", "&#60;", sub("= ", "", format_p(p))))
  })
  decimals <- attr(x, "decimals")
  if (!is.null(decimals)) {
    means <- c(
      "baseline", "sd", "mean_from", "mean_to", "norm", "score", "se",
      "reduction", intervals[[1]]
    )
    sizes <- c("estimate", "std.error", "conf.low", "conf.high")
    styles[c(means, sizes)] <- list(function(x) format_fixed(x, decimals))
    if (all(c("p.value", "std.error") %in% names(x))) {
      own <- estimate_decimals(decimals, rows$std.error)
      styles[sizes] <- list(function(x) format_fixed(x, own))
    }
  }
  styles
}

# One count for a column, but more for a number that it would show as zero.
table_decimals <- function(x, digits, like) {
  sized <- is.finite(x) & x != 0
  like <- like[is.finite(like) & like != 0]
  if (all(like == round(like))) {
    return(0)
  }
  places <- function(size) -floor(log10(abs(size)))
  usual <- max(digits - 1 + places(stats::median(abs(like))), 0)
  ifelse(sized & round(x, usual) == 0, pmin(places(x), usual + 6), usual)
}
