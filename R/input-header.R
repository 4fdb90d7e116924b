# How many rows from the top are examined to find the column names.
header_window <- 200L

#' Find the table in a grid of text
#'
#' @param grid List from `read_delimited()` or `read_workbook()`.
#' @inheritParams read_table
#' @inherit read_table return
#' @noRd
grid_table <- function(grid, path, how) {
  used <- if (!is.null(how$names)) vapply(grid$cells, \(x) any(nzchar(x)), NA)
  if (any(used)) {
    n <- max(which(used))
    if (!length(how$names) %in% n:length(grid$cells)) {
      abort_judgr("header", "{.arg col_names} has {length(how$names)} name{?s},
        but the longest row of {.file {path}} has {n} cell{?s}. If it has more,
        give {.arg sep}.", call = how$call)
    }
    grid$cells <- grid$cells[seq_along(how$names)]
    grid$cells <- unname(Map(c, how$names, grid$cells))
    if (!is.null(grid$width)) grid$width <- c(length(how$names), grid$width)
    # The names stand for the last line above the data.
    how[c("skip", "recipe")] <- list(sum(how$skip) - 1, "none")
  }
  filled <- Reduce(`+`, lapply(grid$cells, nzchar), 0L)
  ending <- ending_rows(grid$cells, filled)
  filled[ending] <- 0L
  rows <- which(filled > 0)
  if (length(rows) < 2) {
    return(list(n_rows = 0L))
  }
  top <- grid_rows(grid$cells, utils::head(rows, header_window))
  header <- find_header(top, !identical(grid$width[rows[1]], 1L), path, how)
  heading <- rows[header$start - 1L + seq_len(header$n_rows)]
  body <- rows[rows > max(heading, na.rm = TRUE)]
  repeated <- repeated_rows(grid$cells, heading, body)
  if (length(repeated) > 0) body <- setdiff(body, repeated)
  if (is.null(how$skip)) check_one_table(grid$cells, body, path, how$call)
  if (identical(grid$width[heading], 1L)) grid <- one_column(grid)
  n_short <- check_widths(grid, heading, body, header$names, path, how)
  columns <- name_columns(lapply(grid$cells, `[`, body), header)
  warn_summary_row(columns[[1]], path)
  titles <- t(top[seq_len(header$start - 1L), , drop = FALSE])
  list(
    columns = columns, n_rows = length(body), codes = header$codes,
    notes = rbind(
      grid$notes, note("title", header$start - 1L, titles[titles != ""][1]),
      note("recipe", header$n_rows - 1L, header$recipe),
      note("empty", sum(diff(sort(c(rows, ending))) - 1L)),
      note("header", length(repeated)), note("ending", length(ending)),
      note("short", n_short),
      note("renamed", 1L, setdiff(names(columns), header$names))
    )
  )
}

grid_rows <- function(cells, rows) {
  matrix(unlist(lapply(cells, `[`, rows)), length(rows), length(cells))
}

# Gorilla's last line, which joining files leaves in the middle too; the
# end-of-file mark of DOS; and the fence around a table pasted from Markdown.
ending_rows <- function(cells, filled) {
  lone <- which(filled == 1)
  text <- do.call(paste0, lapply(cells, `[`, lone))
  lone[fold_text(text) %in% c("end of file", "eof", "\032", "```")]
}

#' Which rows are the header, and what do they say?
#'
#' Titles are sparser than the table under them. A fuller row takes over as the
#' header only if it does not look like data, so blank names cost no rows.
#'
#' @param top Character matrix: the first rows that are not empty.
#' @param spans Flag: does the first have more cells than one, empty or not?
#' @inheritParams read_table
#' @return As from one of `header_recipes`, with its `start` and `recipe`.
#' @noRd
find_header <- function(top, spans, path, how) {
  filled <- rowSums(top != "")
  fuller <- which(filled > cummax(c(0, filled))[seq_along(filled)])
  full <- match(TRUE, filled[fuller] > max(2, sum(colSums(top != "") > 0) / 2))
  fuller <- if (is.null(how$skip)) {
    fuller[seq_len(min(full, length(fuller), na.rm = TRUE))]
  } else {
    1L
  }
  from <- function(row) top[row:nrow(top), , drop = FALSE]
  for (row in fuller[fuller < nrow(top)]) {
    recipe <- choose_recipe(from(row), how$recipe)
    if (!is.null(recipe)) {
      header <- header_recipes[[recipe]]$read(from(row))
      return(c(header, start = row, recipe = recipe))
    }
  }
  named <- Filter(function(row) !looks_like_data(from(row)), fuller)
  start <- max(named, 1L)
  # A first cell alone, above a fuller row that looks like data, may be a title.
  lone <- all(spans, filled[start] == 1, top[start] != "", max(fuller) > start)
  if (is.null(how$skip) && (length(named) == 0 || lone)) {
    abort_judgr("header", c(
      "The column names of {.file {path}} look like data:
       {.val {utils::head(top[max(fuller), ], 6)}}.",
      i = "If the file has no names, give it {.arg col_names}. If it has, use
           {.arg skip} to say how many rows are above them, even if 0."
    ), call = how$call)
  }
  list(names = top[start, ], n_rows = 1L, start = start)
}

# Is half of the first row made of numbers, or of words that recur below it?
# Numbers that count up, among words that do not recur, are names: id, 1, 2, 3.
looks_like_data <- function(rows) {
  first <- rows[1, rows[1, ] != ""]
  below <- rows[colSums(t(rows) != rows[1, ]) > 0, ]
  numbers <- text_numbers(chartr(",", ".", first))
  numeric <- !is.na(numbers)
  recurs <- !numeric & first %in% below
  steps <- diff(numbers[numeric])
  counting <- length(steps) > 0 && !any(recurs) && length(first) > 2 &&
    all(if (length(steps) > 2) steps > 0 else steps == 1)
  !counting && mean(numeric | recurs) >= 0.5
}

# Joining files repeats the header. But where the names could all be answers, as
# 1 to 5 can, a row that equals them is someone's answer.
repeated_rows <- function(cells, heading, body) {
  names <- grid_rows(cells, heading)
  alike <- body[cells[[1]][body] %in% names[, 1]]
  alike <- alike[vctrs::vec_in(grid_rows(cells, alike), names)]
  if (length(alike) == 0) {
    return(alike)
  }
  answers <- grid_rows(cells, utils::head(setdiff(body, alike), header_window))
  if (!all(names %in% c(answers, "") | !is.na(text_numbers(names)))) alike
}

# Testable writes a table about the person, an empty row, and then the trials.
check_one_table <- function(cells, body, path, call) {
  below <- utils::head(body[cumsum(c(0, diff(body) > 1)) > 0], header_window)
  rows <- grid_rows(cells, below)
  named <- if (length(below) > 1) !rows[1, ] %in% c(missing_text, missing_words)
  names <- rows[which(row(rows) == 1)][named]
  if (length(names) > 2 && !all(is.na(text_numbers(rows[-1, named]))) &&
        !any(names %in% rows[-1, ], grepl("^-?\\d", names))) {
    abort_judgr("header", c(
      "{.file {path}} has a second table, with the columns {.val {names}}.",
      i = "Read that one with {.code skip = {below[[1]] - 1}}. If that row is
           data, give the {.arg skip} of the first."
    ), call = call)
  }
}

# One name above cells such as "2,5" or "a;b;c" is one column.
one_column <- function(grid) {
  whole <- do.call(paste, c(grid$cells, sep = grid$sep))
  trailing <- sprintf("\\x%02x++(*SKIP)$", utf8ToInt(grid$sep))
  list(cells = list(sub(trailing, "", whole, perl = TRUE)))
}

# Values beyond the names may be in the wrong columns, and a short last row may
# have been cut off. Returns the number of short rows at the top and the end.
check_widths <- function(grid, heading, body, names, path, how) {
  if (is.null(grid$width) || length(body) == 0) {
    return(0L)
  }
  needed <- max(which(names != ""))
  beyond <- grid$cells[-seq_len(max(grid$width[heading], needed, na.rm = TRUE))]
  spill <- body[Reduce(`|`, lapply(beyond, \(x) nzchar(x[body])), FALSE)]
  # Between spaces, there is no telling which cell a short row lacks.
  if (grid$sep == " ") spill <- c(spill, body[grid$cells[[needed]][body] == ""])
  row <- c(spill, max(body))[[1]]
  width <- max(which(grid_rows(grid$cells, row) != ""))
  problem <- "Row {row + sum(how$skip)} of {.file {path}} has {width} cell{?s},
    but the header names {needed} column{?s}."
  if (length(spill) > 0) {
    abort_judgr("ragged", c(
      problem,
      i = "A cell that contains {.val {grid$sep}} needs quotation marks around
           it. If that is not the separator, give {.arg sep}.",
      i = "If the column names are on another line, say how many lines are above
           them with {.arg skip}."
    ), call = how$call)
  }
  later <- grid_rows(grid$cells, row:length(grid$cells[[1]]))[-1, ]
  width <- width + count_marks(grid$ending, grid$sep)
  if (any(later != "")) width <- needed
  others <- grid$width[body[body < min(row, length(grid$width))]]
  # Either of these could be chance, but hardly both.
  signs <- sum(!endsWith(grid$ending, "\n"), all(others > width))
  if (width < needed && signs > 0) {
    problem <- c(problem, i = "Was the file cut off? If not, give that row a
      separator for each empty cell.")
    if (signs == 2) abort_judgr("ragged", problem, call = how$call)
    warn_judgr("ragged", problem)
  }
  sum(c(others, width) < needed)
}

warn_summary_row <- function(first, path) {
  word <- utils::tail(first, 1)
  summary <- "^((grand )?totals?|sum|mean|average|median|sd):?$"
  if (any(grepl(summary, word, ignore.case = TRUE)) && sum(first == word) < 2) {
    warn_judgr("summary_row", c(
      "The last row of {.file {path}} starts with {.val {word}}.",
      i = "It was kept. If it sums up the other rows, remove it before fitting."
    ))
  }
}

# A column with neither name nor values comes from a trailing separator.
name_columns <- function(cells, header) {
  kept <- Filter(
    \(j) header$names[[j]] != "" || any(nzchar(cells[[j]])), seq_along(cells)
  )
  written <- header$names[kept]
  names <- vctrs::vec_as_names(written, repair = "unique_quiet")
  labels <- header$labels[kept] %||% character(length(kept))
  repaired <- labels == "" & names != written
  labels[repaired] <- written[repaired]
  columns <- Map(function(column, label) {
    structure(column, label = if (label != "") label)
  }, cells[kept], labels)
  rlang::set_names(columns, names)
}
