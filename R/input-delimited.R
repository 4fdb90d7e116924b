# In order of preference when two of them split a file equally well.
cell_separators <- c("\t", ";", ",", "|")

#' Read a CSV or TSV file as a grid of text
#'
#' Left to itself, `fread()` drops the lines that do not fit its guess of the
#' table. So the records and their cells are counted first, and what it
#' returns is checked against the count.
#'
#' @param skip Whole number of lines to pass over, or `NULL`.
#' @inheritParams read_text
#' @return A grid: a list of `cells`, a character matrix with "" where empty;
#'   for each of its rows the `line` that it starts on and the `width` that it
#'   had in the file; and the separator `sep`.
#' @noRd
read_delimited <- function(path, skip, encoding, call) {
  text <- blank_lines(read_text(path, encoding, call), skip %||% 0)
  # Excel takes a first line such as "sep=;" as an instruction.
  stated <- regmatches(text, regexec(
    "^\n*+\"?sep=([\t,:;|])\"?[,;\t]*\n", text,
    perl = TRUE
  ))[[1]]
  if (length(stated) > 0) {
    text <- sub("[^\n]+", "", text, perl = TRUE)
    return(read_records(split_records(text, stated[[2]]), path, call))
  }
  splits <- lapply(cell_separators, split_records, text = text)
  best <- splits[[which.max(vapply(splits, regular_records, numeric(1)))]]
  grid <- read_records(best, path, call)
  if (is_one_column(grid)) {
    absent <- Filter(function(split) all(split$width == 1), splits)
    if (length(absent) > 0) grid <- read_records(absent[[1]], path, call)
  }
  if (all(grid$width == 1)) warn_spaces(grid$cells[, 1], path)
  grid
}

# Labels contain spaces too often for them to be taken as a separator.
warn_spaces <- function(lines, path) {
  words <- strsplit(utils::head(lines[lines != ""], header_window), " +")
  n_words <- unique(lengths(words))
  if (length(n_words) == 1 && n_words > 2) {
    warn_judgr("separator", c(
      "{.file {path}} was read as one column.",
      i = "If spaces separate its cells, read it with {.fn read.table}."
    ))
  }
}

# Emptying lines, where removing them would do, keeps the others' numbers.
blank_lines <- function(text, n) {
  if (n == 0) {
    return(text)
  }
  lines <- strsplit(text, "\n", fixed = TRUE)[[1]]
  lines[seq_len(min(n, length(lines)))] <- ""
  paste0(lines, "\n", collapse = "")
}

#' Find where records end, and how many cells each has
#'
#' @param text String from `read_text()`.
#' @param sep String: one ASCII character.
#' @return List: `text` and `sep`; for each record its `line` and `width`; and
#'   `unclosed`, the lines with a broken quotation.
#' @noRd
split_records <- function(text, sep) {
  bytes <- charToRaw(text)
  edge <- sprintf("\\x%02x\\n", utf8ToInt(sep))
  # A quotation mark is special only at the start of a cell. The group is
  # optional so that a mark which never closes its cell is found as well.
  found <- gregexpr(
    sprintf("(?<![^%s]) *+\"((?:[^\"]++|\"\")*+\" *+(?=[%s]))?", edge, edge),
    text,
    perl = TRUE, useBytes = TRUE
  )[[1]]
  closed <- attr(found, "capture.length")[, 1] > 0
  bounds <- rbind(found, found + attr(found, "match.length"))[, closed]
  unquoted <- function(at) at[findInterval(at, bounds) %% 2 == 0]

  breaks <- grepRaw("\n", bytes, fixed = TRUE, all = TRUE)
  ends <- unquoted(breaks)
  seps <- unquoted(grepRaw(sep, bytes, fixed = TRUE, all = TRUE))
  first <- c(1L, ends[-length(ends)] + 1L)
  line_of <- function(at) findInterval(at - 1L, breaks) + 1L
  list(
    text = text, sep = sep, line = line_of(first),
    width = tabulate(findInterval(seps, first), length(first)) + 1L,
    unclosed = line_of(found[found > 0 & !closed])
  )
}

# The right separator gives the most records one width. One that also appears
# inside cells (a decimal comma, a list of items) does not split the header.
regular_records <- function(split) {
  width <- split$width[split$width > 1]
  if (length(width) == 0) {
    return(0)
  }
  length(width) + max(tabulate(width)) / (length(width) + 1) -
    length(split$unclosed) / (length(split$unclosed) + 1)
}

read_records <- function(split, path, call) {
  if (length(split$unclosed) > 0) {
    abort_judgr("file", c(
      "Can't read {.file {path}} beyond line {split$unclosed[[1]]}.",
      x = "A cell there opens with a quotation mark, but does not end with
           one.",
      i = "Check that the file is complete. Inside a quoted cell, write a
           quotation mark twice."
    ), call = call)
  }
  n_columns <- max(split$width, 2L)
  n_rows <- length(split$width)
  check_size(as.double(n_rows) * n_columns, max_cells, "cells", path, call)
  # Between two full rows, no line at either end is blank to fread().
  filler <- paste0(strrep(paste0("x", split$sep), n_columns - 1L), "x\n")
  cells <- read_with(data.table::fread(
    text = paste0(filler, split$text, filler), sep = split$sep, header = FALSE,
    skip = 0, fill = TRUE, colClasses = "character", na.strings = NULL,
    encoding = "UTF-8", data.table = FALSE, showProgress = FALSE, nThread = 1
  ), path, call)
  if (!identical(dim(cells), c(n_rows + 2L, n_columns))) {
    abort_judgr("file", c(
      "Can't tell where the cells of {.file {path}} begin and end.",
      i = "Look for stray quotation marks, or save it again as CSV."
    ), call = call)
  }
  cells <- lapply(cells, function(column) {
    # fread() leaves the quotation marks inside a cell doubled.
    clean_text(gsub("\"\"", "\"", column[seq_len(n_rows) + 1L], fixed = TRUE))
  })
  list(
    cells = matrix(unlist(cells, use.names = FALSE), n_rows), line = split$line,
    width = split$width, sep = split$sep
  )
}

# One name above cells such as "2,5" or "a;b;c" is a column, not a title.
is_one_column <- function(grid) {
  rows <- utils::head(which(rowSums(grid$cells != "") > 0), header_window)
  split <- match(TRUE, grid$width[rows] > 1)
  if (is.na(split) || split == 1) {
    return(FALSE)
  }
  cells <- grid$cells[rows, , drop = FALSE]
  numbers <- grepl("^-?[0-9]*$", cells[-1, ])
  grid$sep == "," && max(grid$width) == 2 && all(numbers) ||
    split == 2 && all(cells[2, ] %in% c(cells[-(1:2), ], ""))
}
