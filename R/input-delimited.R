# A text file is a plain table, unless its first characters say otherwise.
read_text_table <- function(path, how) {
  text <- read_text(path, how$encoding, how$call)
  if (!is.null(how$skip)) {
    lines <- strsplit(paste0(text, "\n"), "\n", fixed = TRUE)[[1]]
    text <- paste(lines[seq_along(lines) > how$skip], collapse = "\n")
  }
  start <- substr(text, 1, 1e6)
  if (how$recipe != "none") refuse_logs(start, path, how$call)
  if (grepl("^\\s*(\\[\\s*[][{]|[{]\\s*\")", start, perl = TRUE)) {
    return(read_json(text, path, how$call))
  }
  # Excel takes a first line such as "sep=;" as an instruction.
  stated <- "^\n*\"?sep=([\t,:;|])\"?[,;\t]*\n"
  sep <- regmatches(start, regexec(stated, start, perl = TRUE))[[1]][-1]
  if (length(sep) > 0) text <- sub(stated, "", text, perl = TRUE)
  grid <- read_delimited(text, c(how$sep, sep), path, how$call)
  table <- grid_table(grid, path, how)
  if (length(table$columns) == 1) warn_spaces(table$columns, path)
  convert_decimals(table, if (length(table$columns) > 1) grid$sep, path)
}

#' Split a plain table into cells
#'
#' @param text String from `read_text()`.
#' @param sep String, or empty for the one that most lines have. `fread()` would
#'   judge by the first line alone, and split a title or a question at spaces.
#' @inheritParams read_text
#' @return A grid: a list of `cells`, a character vector for each column with ""
#'   where empty; `sep`; the `width` of each row at the top; and the `ending`,
#'   which is all that follows the last filled cell.
#' @noRd
read_delimited <- function(text, sep, path, call) {
  spare <- "(?m)\"[^\"\n]*\"(*SKIP)(*FAIL)|^ +| +(?= |$)"
  if (identical(sep, " ")) text <- gsub(spare, "", text, perl = TRUE)
  start <- gsub("\"[^\"]*\"", "", substr(text, 1, 1e6), perl = TRUE)
  lines <- utils::head(strsplit(start, "\n", fixed = TRUE)[[1]], header_window)
  marks <- if (length(sep) > 0) sep[[1]] else c("\t", ";", ",", "|")
  counts <- lapply(marks, count_marks, text = lines)
  best <- which.max(vapply(counts, \(n) sum(n > 0) + max(tabulate(n)), 1))
  sep <- marks[[best]]
  width <- counts[[best]] + 1L
  n_lines <- length(grepRaw("\n", charToRaw(text), fixed = TRUE, all = TRUE))
  check_size(n_lines * max(width, 1), max_cells, "cells", path, call)
  end <- substring(text, nchar(text) - 2e4, nchar(text))
  blank <- sprintf("[\\s\"\\x%02x]*+(*SKIP)\\z", utf8ToInt(sep))
  list(
    # A row may have one cell more than any at the top.
    cells = fread_cells(text, sep, max(width, 1) + 1, path, call), sep = sep,
    width = width, ending = regmatches(end, regexpr(blank, end, perl = TRUE))
  )
}

# When it fills rows, fread() takes a title for a table of one column, and fails
# on a stray quotation mark in the first 100 rows. No argument changes either,
# so it is given 100 empty rows first.
fread_cells <- function(text, sep, n_columns, path, call) {
  copy <- withr::local_tempfile()
  empty <- paste(rep("\"\"", n_columns), collapse = sep)
  writeLines(c(rep(empty, 100), text), copy, useBytes = TRUE)
  cells <- read_with(
    data.table::fread(
      file = copy, sep = sep, header = FALSE, skip = 0, fill = TRUE,
      colClasses = "character", na.strings = NULL, encoding = "UTF-8",
      showProgress = FALSE, nThread = 1
    ), path, call,
    hint = "Look for a row with too many cells, 100 lines above any named.",
    harmless = "improper quoting"
  )
  last <- unlist(cells[nrow(cells), ])
  if (any(startsWith(last, "\"") & endsWith(last, "\n"))) {
    abort_judgr("file", c(
      "Can't read {.file {path}} beyond row {nrow(cells) - 100}.",
      i = "A quotation mark there is never closed. Is the file complete?"
    ), call = call)
  }
  used <- seq_len(ncol(cells) - !any(nzchar(cells[[ncol(cells)]])))
  lapply(unname(unclass(cells))[used], function(x) unquote_cells(x[-(1:100)]))
}

count_marks <- function(text, mark) {
  nchar(text, "bytes") - nchar(gsub(mark, "", text, fixed = TRUE), "bytes")
}

# fread() leaves the quotation marks inside a cell escaped, as "" or as \".
unquote_cells <- function(x) {
  distinct <- unique(x)
  odd <- grep("[^ !#-~]|^ | $", distinct, perl = TRUE, useBytes = TRUE)
  odd <- distinct[odd]
  doubled <- grepl("(?<!\\\\)\"", odd, perl = TRUE)
  text <- gsub("\\\"", "\"", odd, fixed = TRUE)
  text[doubled] <- gsub("\"\"", "\"", odd[doubled], fixed = TRUE)
  at <- if (length(odd) > 0) data.table::chmatch(x, odd, nomatch = 0L)
  replace(x, at > 0, clean_text(text)[at])
}

# Labels contain spaces too often for them to be taken as a separator.
warn_spaces <- function(columns, path) {
  lines <- c(names(columns), utils::head(columns[[1]], header_window))
  n_words <- unique(lengths(strsplit(lines, " +")))
  if (length(n_words) == 1 && n_words > 2) {
    warn_judgr("separator", c(
      "{.file {path}} was read as one column.",
      i = "If spaces separate its cells, use {.code sep = \" \"}."
    ))
  }
}
