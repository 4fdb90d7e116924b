#' Read one sheet of an Excel workbook as a grid of text
#'
#' @param sheet String, whole number, or `NULL` for the first.
#' @inheritParams read_delimited
#' @return A grid, as from `read_delimited()`, with `notes`.
#' @noRd
read_workbook <- function(path, sheet, skip, call) {
  rlang::check_installed("readxl", "to read Excel files.", call = call)
  sheets <- read_with(readxl::excel_sheets(path), path, call)
  known <- if (is.character(sheet)) sheets else seq_along(sheets)
  if (!(sheet %||% 1L) %in% known) {
    abort_judgr("sheet", c(
      "{.file {path}} has no sheet {.val {sheet}}.",
      i = "It has {.val {sheets}}."
    ), call = call)
  }
  # Each cell keeps its own type, so that a date cannot pass for a number.
  columns <- read_with(readxl::read_excel(
    path, sheet,
    range = readxl::cell_limits(c((skip %||% 0) + 1, 1), c(NA, NA)),
    col_names = FALSE, col_types = "list", progress = FALSE,
    .name_repair = "minimal"
  ), path, call)
  if (nrow(columns) < 2 && length(sheets) > 1) {
    abort_judgr("sheet", c(
      "Sheet {.val {sheet %||% sheets[[1]]}} of {.file {path}} has no table.",
      i = "Choose a {.arg sheet} from {.val {sheets}}."
    ), call = call)
  }
  cells <- matrix("", nrow(columns), max(ncol(columns), 1))
  for (j in seq_along(columns)) cells[, j] <- workbook_text(columns[[j]])
  list(
    cells = clean_text(cells), line = seq_len(nrow(cells)),
    width = rep(ncol(cells), nrow(cells)),
    notes = if (is.null(sheet)) note("sheet", 1L, sheets[-1])
  )
}

workbook_text <- function(cells) {
  text <- character(length(cells))
  date <- vapply(cells, is.object, logical(1))
  number <- vapply(cells, is.double, logical(1)) & !date
  other <- !date & !number
  text[date] <- format(.POSIXct(as.double(cells[date]), "UTC"))
  text[number] <- exact_text(as.double(cells[number]))
  text[other] <- vapply(cells[other], as.character, character(1))
  text[is.na(text)] <- ""
  text
}

#' Read an SPSS file
#'
#' @inheritParams read_text
#' @return A table, as from `grid_table()`, whose columns may have any type.
#' @noRd
read_spss <- function(path, encoding, call) {
  rlang::check_installed("haven", "to read SPSS files.", call = call)
  # The file states its own encoding; the argument is there to overrule it.
  data <- read_with(
    haven::read_sav(path, if (encoding != "UTF-8") encoding, user_na = TRUE),
    path, call,
    hint = "If it holds invalid text, give its {.arg encoding}."
  )
  data <- haven::zap_widths(haven::zap_formats(data))
  n_codes <- vapply(data, function(x) {
    sum(is_missing_code(x) & !is.na(unclass(x)))
  }, integer(1))
  columns <- lapply(haven::zap_missing(data), function(x) {
    if (!is.character(x) || length(value_labels(x)) > 0) {
      return(x)
    }
    text <- clean_text(as.vector(unclass(x)))
    structure(text, label = question_text(x))
  })
  list(
    columns = columns, n_rows = nrow(data), notes = note("codes", sum(n_codes))
  )
}
