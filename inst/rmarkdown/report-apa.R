# Numbered tables and figures, and the parts of a report, in APA style. The
# paragraph styles that are named here are those of apa.docx.

headings <- c(
  participant = "Participant", stimulus = "Stimulus", item = "Item",
  task = "Task", n = "*n*", mean = "*M*", sd = "*SD*", min = "Lowest",
  max = "Highest", reason = "Reason", term = "Term", estimate = "Estimate",
  se = "*SE*", std.error = "*SE*", df = "*df*", df1 = "*df*~1~",
  df2 = "*df*~2~", d = "*d*", p.value = "*p*", p.adjusted = "Adjusted *p*",
  baseline = "Raw", norm = "Norm", lower = "95% CI", upper = "95% CI",
  conf.low = "95% CI", conf.high = "95% CI", truth_lower = "Predicted",
  truth_upper = "Predicted", position = "Position", camp = "Camp",
  group = "Group", share = "Share", set = "Set", score = "Score"
)

numbers <- new.env()
start_numbers <- function(prefix = "") {
  list2env(list(prefix = prefix, Table = 0, Figure = 0), numbers)
  invisible()
}
start_numbers()

# The name of a table or figure that is still to come, such as "Table 2".
coming <- function(kind, ahead = 1) {
  paste0(kind, " ", numbers$prefix, numbers[[kind]] + ahead)
}

say_styled <- function(style, text) {
  cat(sprintf(
    '\n\n::: {.%s custom-style="%s"}\n%s\n:::\n\n',
    gsub(" ", "-", tolower(style)), style, paste(text, collapse = "\n\n")
  ))
}

# Word may break a line after a hyphen, which would part it from its number.
with_minus <- function(text) {
  gsub("(?<![[:alnum:]-])-(?=[.]?[0-9])", "&minus;", text, perl = TRUE)
}

# A statistic stays on one line with its value.
say <- function(...) {
  text <- with_minus(paste0(...))
  text <- gsub(" ([=<>]) (?![^`]*``)", "&nbsp;\\1&nbsp;", text, perl = TRUE)
  text <- gsub("([[(](&minus;)?[0-9.]+,) ", "\\1&nbsp;", text)
  text <- gsub("95% (Cr?I) \\[", "95%&nbsp;\\1&nbsp;[", text)
  cat("\n\n", text, "\n\n", sep = "")
}

say_title <- function(kind, title) {
  say_styled(
    "Table Caption", sprintf("**%s**\\\n*%s*", coming(kind), title)
  )
  numbers[[kind]] <- numbers[[kind]] + 1
}

# A table needs a paragraph after it, or Word keeps it with all that follows.
say_note <- function(note) {
  say_styled("Note", if (length(note) > 0) {
    paste(c("*Note.*", gsub("\\s+", " ", note)), collapse = " ")
  } else {
    "&nbsp;"
  })
}

# Any names of `columns` are their headings. Columns that `x` lacks are skipped.
# `decimals` is for a table whose numbers the text rounds so.
apa_table <- function(x, title, columns = names(x), note = NULL,
                      max_rows = 50, decimals = NULL) {
  columns <- columns[columns %in% names(x)]
  own <- stats::setNames(rlang::names2(columns), columns)
  if (nrow(x) > max_rows) {
    note <- c(
      note, sprintf("The first %d of %d rows are shown.", max_rows, nrow(x))
    )
  }
  kept <- if (is.null(decimals)) names(x) else unname(columns)
  shown <- structure(
    utils::head(as.data.frame(x)[kept], max_rows),
    decimals = c(decimals, attr(x, "decimals"))[1]
  )
  say_title("Table", title)
  table <- judgr::report_table(
    shown, max_rows = max_rows, headings = c(own[own != ""], headings),
    columns = unname(columns)
  )
  lines <- grep("^[|]", strsplit(table, "\n")[[1]], value = TRUE)
  lines <- with_widths(with_minus(lines))
  # Word keeps a table on one page, so a long one is set a page at a time.
  body <- seq_along(lines)[-(1:2)]
  page <- if (knitr::is_html_output()) 0 * body else (body + 7) %/% 38
  for (k in unique(page)) {
    cat("\n", lines[c(1, 2, body[page == k])], "", sep = "\n")
    say_note(if (k == max(page)) note)
  }
}

# A sorted table, whole if it takes a few pages, and otherwise its two ends.
ranked_table <- function(x, title, columns, note = NULL, decimals) {
  if (nrow(x) > 200) {
    note <- c(note, sprintf(
      "The first and last 15 of %s are shown.", counted(nrow(x), "row")
    ))
    x <- x[c(1:15, nrow(x) - 14:0), ]
  }
  apa_table(x, title, columns, note, 200, decimals)
}

# The dashes under the headings set the columns' widths. Numbers get all that
# they need, and text shares the rest of a line of 93 digits.
with_widths <- function(lines) {
  cells <- do.call(rbind, strsplit(lines, "|", fixed = TRUE))
  cells <- gsub("&(nbsp|#91|#93);", ".", trimws(cells[, -1, drop = FALSE]))
  cells <- gsub("&[#a-z0-9]+;", "x", cells)
  numeric <- endsWith(cells[2, ], ":")
  cells <- gsub("[*~]", "", cells[-2, , drop = FALSE])
  size <- function(x) nchar(x) - nchar(gsub("[^., fijlrt]", "", x)) * 0.45
  longest <- function(x) max(size(x), 1)
  word <- apply(cells, 2, function(x) longest(unlist(strsplit(x, " "))))
  width <- pmax(apply(cells[-1, , drop = FALSE], 2, longest), word) + 2.2
  while (sum(width) > 93 && max(width * !numeric) > 10) {
    widest <- which.max(width * !numeric)
    width[[widest]] <- width[[widest]] - 1
  }
  # The room that is left goes first to headings that would wrap.
  whole <- pmax(width, size(cells[1, ]) + 3)
  dashes <- strrep("-", round(4 * if (sum(whole) <= 93) whole else width))
  rules <- ifelse(numeric, paste0(dashes, ":"), paste0(":", dashes))
  replace(lines, 2, paste0("|", paste(rules, collapse = "|"), "|"))
}

# Inches for a figure whose panels are wrapped into rows of `each` inches.
panels_height <- function(panels, each, ncol = NULL) {
  min(8, 1.5 + each * ggplot2::wrap_dims(panels, ncol = ncol)[[1]])
}

# The plot's own caption becomes the note.
apa_figure <- function(plot, title) {
  note <- sub(" A taller plot.*", "", plot$labels$caption)
  say_title("Figure", title)
  cat('::: {custom-style="Figure"}\n')
  print(plot + ggplot2::labs(caption = NULL))
  cat("\n:::\n")
  say_note(gsub("([*_<$])", "\\\\\\1", note))
}

# What follows does not bear on the question, and is numbered from A1. `tables`
# and `figures` say what each of them is to show.
say_appendix <- function(tables = NULL, figures = NULL) {
  cat("\n\n\\newpage\n\n# Appendix\n\n")
  start_numbers("A")
  say(paste(collapse = " ", c(
    sprintf("%s gives %s.", coming("Table", seq_along(tables)), tables),
    sprintf("%s shows %s.", coming("Figure", seq_along(figures)), figures)
  )))
}

# Where the data are too few for a check, the report says so and goes on.
if_possible <- function(check, what) {
  tryCatch(check, judgr_error = function(cause) {
    message(conditionMessage(cause))
    say("The data did not allow ", what, ".")
  })
}

# One part of several results of report_text(), such as "methods".
say_part <- function(reports, part) {
  paragraphs <- unlist(strsplit(vapply(reports, `[[`, "", part), "\n\n"))
  if (part == "references") {
    say_styled("Bibliography", unique(paragraphs[order(tolower(paragraphs))]))
  } else {
    # The software is cited once.
    later <- seq_along(paragraphs) > match(TRUE, grepl("judgr", paragraphs), 0)
    paragraphs[later] <- sub(
      ",? in the R package judgr [(][^)]*[)]", "", paragraphs[later]
    )
    say(paste(paragraphs, collapse = "\n\n"))
  }
}

# A user's label, as Markdown that shows it as it is.
escaped <- function(label) judgr:::escape_markdown(label)

# The decimals that report_text() gives the pulls of serial dependence.
pull_decimals <- function(pulls) {
  judgr:::serial_decimals((pulls$conf.high - pulls$conf.low) / 4)
}

counted <- function(n, what) {
  paste0(format(n, big.mark = ","), " ", what, if (n != 1) "s")
}

# What read_rows() left out.
exclusions_text <- function(rows) {
  dropped <- attr(rows, "dropped")
  if (is.null(dropped)) dropped <- "No data were excluded."
  paste(dropped, collapse = " ")
}

say_exclusions <- function(rows, flagged, total, why) {
  say(
    exclusions_text(rows), " Of the ", total,
    if (!is.null(attr(rows, "dropped"))) " that remained", ", ",
    if (flagged > 0) flagged else "none", " ", gsub("\\s+", " ", why),
    if (flagged > 0) "; they were kept", "."
  )
}

say_software <- function(seed) {
  say("Analyses ran in R ", getRversion(), ", with the random seed ", seed, ".")
}

if (knitr::is_html_output()) {
  knitr::knit_meta_add(list(htmltools::htmlDependency(
    "judgr", "1", system.file("rmarkdown", package = "judgr"),
    stylesheet = "apa.css", all_files = FALSE
  )))
}
