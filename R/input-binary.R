#' Read one sheet of an Excel workbook as a grid of text
#'
#' @inheritParams read_table
#' @return A grid, as from `read_delimited()`, with `notes`.
#' @noRd
read_workbook <- function(path, how) {
  call <- how$call
  sheet <- how$sheet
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
    range = readxl::cell_limits(c(sum(how$skip) + 1, 1), c(NA, NA)),
    col_names = FALSE, col_types = "list", progress = FALSE,
    .name_repair = "minimal"
  ), path, call)
  if (nrow(columns) < 2 && length(sheets) > 1) {
    abort_judgr("sheet", c(
      "Sheet {.val {sheet %||% sheets[[1]]}} of {.file {path}} has no table.",
      i = "Choose a {.arg sheet} from {.val {sheets}}."
    ), call = call)
  }
  list(cells = unname(lapply(columns, workbook_text)), notes = rbind(
    if (is.null(sheet)) note("sheet", 1L, sheets[-1]),
    note("errors", read_with(count_error_cells(path), path, call))
  ))
}

# readxl reads an error as an empty cell. The sheets' XML gives it the type "e".
count_error_cells <- function(path) {
  if (readxl::format_from_signature(path) != "xlsx") {
    return(0L)
  }
  parts <- utils::unzip(path, list = TRUE)
  sheets <- parts[grepl("^xl/worksheets/[^/]+xml$", parts$Name), ]
  sum(unlist(Map(function(name, size) {
    xml <- withr::local_connection(unz(path, name, "rb"))
    length(grepRaw(" t=[\"']e[\"']", readBin(xml, "raw", size), all = TRUE))
  }, sheets$Name, sheets$Length)))
}

workbook_text <- function(cells) {
  text <- character(length(cells))
  date <- vapply(cells, is.object, logical(1))
  number <- vapply(cells, is.double, logical(1)) & !date
  other <- !date & !number
  text[date] <- format(.POSIXct(as.double(cells[date]), "UTC"))
  text[number] <- exact_text(as.double(cells[number]))
  text[other] <- vapply(cells[other], as.character, character(1))
  clean_text(replace(text, is.na(text), ""))
}

#' Read an SPSS or Stata file
#' @inheritParams read_table
#' @inherit read_table return
#' @noRd
read_labelled <- function(path, how) {
  rlang::check_installed("haven", "to read SPSS and Stata.", call = how$call)
  # The file states its own encoding; the argument is there to overrule it.
  encoding <- if (!identical(how$encoding, "UTF-8")) how$encoding
  data <- read_with(switch(file_format(path),
    stata = haven::read_dta(path, encoding),
    haven::read_sav(path, encoding, user_na = TRUE)
  ), path, how$call, "If it holds invalid text, give its {.arg encoding}.")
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
  notes <- note("codes", sum(n_codes))
  list(columns = columns, n_rows = nrow(data), notes = notes)
}

read_rds <- function(path, call) {
  data <- check_data(read_with(readRDS(path), path, call), basename(path), call)
  list(columns = as.list(data), n_rows = nrow(data), typed = TRUE)
}
