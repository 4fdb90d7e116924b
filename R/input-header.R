# How many rows from the top are examined to find the column names.
header_window <- 200L

#' Find the table in a grid of text
#'
#' @param grid List from `read_delimited()` or `read_workbook()`.
#' @param find_titles Flag: may rows above the column names be passed over?
#' @inheritParams read_text
#' @return A table: a list of `columns`, named character vectors with any
#'   question text as their `label` attribute; `n_rows`; and `notes`, from
#'   `note()`.
#' @noRd
grid_table <- function(grid, find_titles, path, call) {
  filled <- rowSums(grid$cells != "")
  ending <- ending_rows(grid$cells, filled)
  rows <- setdiff(which(filled > 0), ending)
  if (length(rows) == 0) {
    abort_judgr("file", paste0(
      "{.file {path}} is empty",
      if (!find_titles) " below the rows that {.arg skip} passes over", "."
    ), call = call)
  }
  top <- grid$cells[utils::head(rows, header_window), , drop = FALSE]
  start <- if (find_titles) header_row(top) else 1L
  header <- read_header(top[start:nrow(top), , drop = FALSE], path)
  body <- rows[-seq_len(start + header$n_rows - 1L)]
  again <- repeats_of(grid$cells, rows[start + seq_len(header$n_rows) - 1L])
  repeated <- intersect(body, again)
  body <- setdiff(body, repeated)
  check_widths(grid, rows[[start]], body, header$names, path, call)

  cells <- grid$cells[body, , drop = FALSE]
  warn_summary_row(cells, path)
  titles <- top[seq_len(start - 1L), , drop = FALSE]
  columns <- name_columns(cells, header)
  list(columns = columns, n_rows = length(body), notes = rbind(
    note("title", start - 1L, t(titles)[t(titles) != ""][1]),
    note(header$kind, header$n_rows - 1L),
    note("empty", sum(filled == 0 & seq_along(filled) >= first_row(grid))),
    note("header", length(repeated)),
    note("ending", length(ending)),
    note("renamed", 1L, setdiff(names(columns), header$names))
  ))
}

# Gorilla's last line, which joining files leaves in the middle too; the
# end-of-file mark of DOS; and the fence around a table pasted from Markdown.
ending_rows <- function(cells, filled) {
  lone <- which(cells != "" & filled == 1, arr.ind = TRUE)
  marks <- c("end of file", "eof", "\032", "```")
  lone[fold_text(cells[lone]) %in% marks, "row"]
}

# Rows that `skip` or a "sep=" line emptied are not worth a mention.
first_row <- function(grid) {
  match(TRUE, grid$width > 1 | rowSums(grid$cells != "") > 0)
}

#' Which row holds the column names?
#'
#' Titles and export details are sparser than the table under them. A fuller
#' row takes over as the header only if it does not look like data, so a header
#' with blank names costs no rows.
#'
#' @param top Character matrix: the first rows that are not empty.
#' @noRd
header_row <- function(top) {
  filled <- rowSums(top != "")
  n_used <- sum(colSums(top != "") > 0)
  start <- 1L
  for (row in which(filled > cummax(c(0, filled))[seq_along(filled)])) {
    rest <- top[row:nrow(top), , drop = FALSE]
    if (qualtrics_rows(rest) > 1 || has_subheader(rest)) {
      return(row)
    }
    if (!looks_like_data(rest)) start <- row
    if (filled[[row]] > max(2, n_used / 2)) break
  }
  start
}

# Is half of the first row made of numbers, or of words that recur below it?
# Rising numbers among words that do not recur are names: id, 1, 2, 3.
looks_like_data <- function(rows) {
  first <- rows[1, rows[1, ] != ""]
  below <- rows[-repeats_of(rows, 1L), , drop = FALSE]
  numbers <- text_numbers(chartr(",", ".", first))
  numeric <- !is.na(numbers)
  recurs <- !numeric & first %in% below
  numbered <- sum(numeric) > 1 && !any(recurs) &&
    !is.unsorted(numbers[numeric], strictly = TRUE)
  !numbered && mean(numeric | recurs) >= 0.5
}

# The rows that equal any of `rows`, those included.
repeats_of <- function(cells, rows) {
  alike <- which(cells[, 1] %in% cells[rows, 1])
  alike[vctrs::vec_in(
    cells[alike, , drop = FALSE], cells[rows, , drop = FALSE]
  )]
}

# Qualtrics writes names, question text and import ids. Its Excel and older
# exports have no import ids.
qualtrics_rows <- function(rows) {
  is_import <- function(row) any(grepl("^[{]['\"]ImportId['\"]", rows[row, ]))
  import <- Filter(is_import, intersect(2:3, seq_len(nrow(rows))))
  if (length(import) > 0) {
    return(import[[1]])
  }
  own <- "^(response ?id|start ?date|recorded ?date)$"
  if (nrow(rows) == 1) {
    return(1L)
  }
  named <- grepl(own, rows[1, ], ignore.case = TRUE) | rows[1, ] == "V1"
  1L + any(named & grepl(own, rows[2, ], ignore.case = TRUE))
}

# What SurveyMonkey writes under a question that has a single column.
single_answers <- c("Response", "Open-Ended Response")

# SurveyMonkey names a question above the first of its items, and leaves the
# second row empty under the respondent's id.
has_subheader <- function(rows) {
  if (nrow(rows) < 2 || sum(rows[1, ] != "") < 2) {
    return(FALSE)
  }
  id <- match(TRUE, rows[1, ] != "")
  spanned <- rows[1, ] == "" & colSums(rows != "") > 0
  spanned[seq_len(id)] <- FALSE
  items <- any(spanned) && all(rows[2, spanned] != "")
  answers <- any(rows[2, ] %in% single_answers)
  rows[2, id] == "" && (items || answers) &&
    !looks_like_data(rows[-1, , drop = FALSE])
}

# The `names` and question `labels`, and the `n_rows` and `kind` of the header.
read_header <- function(rows, path) {
  n_rows <- qualtrics_rows(rows)
  if (n_rows == 1 && has_subheader(rows)) {
    return(join_subheader(rows[1, ], rows[2, ]))
  }
  if (n_rows == 1 && looks_like_data(rows)) {
    warn_judgr("header", c(
      "The column names of {.file {path}} look like data:
       {.val {excerpt(utils::head(rows[1, ], 6))}}.",
      i = "If they are, add a row of names to the file, or use {.arg skip} to
           say how many rows are above the names."
    ))
  }
  labels <- if (n_rows > 1) rows[2, ] else character(ncol(rows))
  labels[grepl("^[{].ImportId", labels)] <- ""
  list(names = rows[1, ], labels = labels, n_rows = n_rows, kind = "qualtrics")
}

join_subheader <- function(questions, items) {
  asked <- c("", questions[questions != ""])[cumsum(questions != "") + 1]
  is_item <- !items %in% c("", single_answers)
  list(
    names = ifelse(is_item, items, questions),
    labels = ifelse(is_item & asked != "", paste(asked, "-", items), ""),
    n_rows = 2L, kind = "subheader"
  )
}

# A row with too few or too many cells may have values in the wrong columns.
check_widths <- function(grid, header, body, names, path, call) {
  needed <- max(which(names != ""))
  allowed <- max(grid$width[[header]], needed)
  spill <- rowSums(grid$cells[body, -seq_len(allowed), drop = FALSE] != "") > 0
  bad <- body[spill | grid$width[body] < needed]
  if (length(bad) == 0) {
    return(invisible())
  }
  row <- bad[[1]]
  abort_judgr("ragged", c(
    "Can't read all of {.file {path}}.",
    x = "Line {grid$line[[row]]} has {grid$width[[row]]} cell{?s}, but line
         {grid$line[[header]]} names {needed} column{?s}.",
    x = if (length(bad) > 1) "{length(bad)} lines do not fit.",
    i = if (grid$width[[row]] > needed) {
      "A cell that contains {.val {grid$sep}} needs quotation marks around it."
    } else {
      "Check that the file is complete. Each empty cell needs its separator."
    },
    i = "If the column names are on another line, say how many lines are above
         them with {.arg skip}."
  ), call = call)
}

warn_summary_row <- function(cells, path) {
  first <- cells[, which.max(colSums(cells != "") > 0)]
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
  kept <- which(header$names != "" | colSums(cells != "") > 0)
  written <- header$names[kept]
  names <- vctrs::vec_as_names(written, repair = "unique_quiet")
  labels <- header$labels[kept]
  repaired <- labels == "" & names != written
  labels[repaired] <- written[repaired]
  columns <- Map(function(column, label) {
    structure(cells[, column], label = if (label != "") label)
  }, kept, labels)
  rlang::set_names(columns, names)
}
