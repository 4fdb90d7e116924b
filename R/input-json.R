#' Read trials saved as JSON, as jsPsych and JATOS save them
#'
#' @param text String: arrays of objects, or objects, one after another.
#' @inheritParams read_text
#' @inherit read_table return
#' @noRd
read_json <- function(text, path, call) {
  # JATOS gives each result a line, and appends to it with no separator.
  joint <- "\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|([]}])\\h*%s(?=[[{])"
  join <- function(text, gap, with) {
    gsub(sprintf(joint, gap), with, text, perl = TRUE, useBytes = TRUE)
  }
  text <- paste0("[[", join(join(text, "\n\\s*", "\\1],["), "", "\\1,"), "]]")
  Encoding(text) <- "UTF-8"
  lines <- lapply(read_with(parse_json(text), path, call), json_rows)
  rows <- do.call(c, lines)
  cells <- unlist(lapply(rows, json_cells))
  row <- rep(seq_along(rows), lengths(rows))
  keys <- factor(names(cells), unique(names(cells)))
  check_size(1 * length(rows) * nlevels(keys), max_cells, "cells", path, call)
  columns <- lapply(split(seq_along(cells), keys), function(at) {
    replace(character(length(rows)), row[at], clean_text(unname(cells[at])))
  })
  table <- list(columns = columns, n_rows = length(rows))
  line <- rep(paste0(basename(path), ":", seq_along(lines)), lengths(lines))
  if (length(lines) > 1) add_source(table, "line", line) else table
}

# An id above 2^53 would lose its last digits as a double.
parse_json <- function(text) {
  jsonlite::parse_json(text, bigint_as_char = TRUE)
}

# The objects in nested arrays. jsPsych's data collection has them in `trials`.
json_rows <- function(x) {
  if (identical(names(x), "trials")) x <- x$trials
  if (!is.null(names(x))) {
    list(x)
  } else if (is.list(x)) {
    do.call(c, lapply(x, json_rows))
  }
}

# An object's values as the text that jsPsych's CSV would hold.
json_cells <- function(object) {
  vapply(object, function(x) {
    if (is.list(x)) {
      jsonlite::toJSON(x, auto_unbox = TRUE, digits = NA, null = "null")
    } else {
      piece_text(if (is.logical(x)) tolower(x) else x %||% "")
    }
  }, character(1))
}
