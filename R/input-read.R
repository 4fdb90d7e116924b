#' Read the files that your software saved
#'
#' Reads CSV, TSV, Excel and SPSS files as PsychoPy, jsPsych, Gorilla,
#' Qualtrics, SurveyMonkey and spreadsheets write them. One message says what
#' was skipped or recoded. A file that can be read only in part is an error.
#'
#' @section Layout:
#' The separator (comma, semicolon, tab or `|`) is found from the file, unless
#' a first line such as `sep=;` states it. Titles above the column names, empty
#' rows, repeated header rows and an end-of-file line are skipped.
#'
#' Column names stay as written, without outer spaces. Blank and repeated names
#' get their position added, as in `rating...4`. Names that differ between
#' files only in letter case are one column.
#'
#' The question text in Qualtrics' and SurveyMonkey's extra header rows becomes
#' each column's `label` attribute, from which [ratings_from_wide()] and
#' [rankings_from_ranks()] name the items.
#'
#' @section Values:
#' * Empty cells, `NA` and `null` are missing. In a column of numbers, so are
#'   `None`, `NaN`, `NULL`, `undefined`, `n/a`, `#N/A` and `#NULL!`. So are
#'   Excel's error cells and SPSS's declared missing-value codes.
#' * A column stays text if numbers would lose something, as with the id `007`.
#'   Dates in text and Excel files stay text too.
#' * Decimal commas are read in files that use neither commas as separators nor
#'   points as decimals. Elsewhere `2,5` stays text until a function needs it
#'   as a number.
#' * SPSS value labels are kept, as in [haven::labelled()]. judgr's functions
#'   use the codes where they need numbers, and the labels where they need
#'   names.
#'
#' @section Limits:
#' A file may have 1,000,000,000 bytes, and a text file or a set of files
#' 100,000,000 cells.
#'
#' @param path Character vector of files or folders. Files ending in `.xlsx`,
#'   `.xlsm` or `.xls` need readxl, and `.sav` or `.zsav` haven; any other is
#'   read as text. From a folder, those and the `.csv` and `.tsv` files are read
#'   or, if it has none, the `.txt` and `.dat` files. Subfolders are not.
#' @param sheet String or whole number: the Excel sheet. `NULL` is the first.
#' @param skip Whole number: how many lines or rows are above the column names.
#'   `NULL` finds them.
#' @param encoding String: the encoding of text files, as [iconv()] names it,
#'   such as `"windows-1252"` or `"UTF-16"`. Any but the default also overrules
#'   what an SPSS file states. If that is wrong, haven may cut an accented
#'   ending off a text without an error.
#' @return A tibble. With a folder or several files, its first column, `file`,
#'   names each row's file, and a column that a file lacks is `NA` in its rows.
#' @seealso `vignette("data-in")` for a recipe for each tool;
#'   [read_preflib()] for PrefLib files.
#' @examples
#' examples <- system.file("extdata", package = "judgr")
#' read_judgments(file.path(examples, "spreadsheet.csv"))
#'
#' # A folder with a file for each participant
#' trials <- read_judgments(file.path(examples, "jspsych"))
#' subset(trials, trial_type == "html-slider-response")
#' @export
read_judgments <- function(path, sheet = NULL, skip = NULL,
                           encoding = "UTF-8") {
  call <- rlang::current_env()
  if (!is.character(path) || length(path) == 0 || anyNA(path)) {
    abort_argument(path, "one or more paths of files or folders", "path", call)
  }
  if (!is.null(skip)) skip <- check_number(skip, min = 0, whole = TRUE)
  check_encoding(encoding)
  found <- list_files(unname(path), call)
  files <- found$files
  check_format_options(file_format(files), sheet, skip, call)

  tables <- lapply(files, read_table, sheet, skip, encoding, call)
  sizes <- vapply(tables, function(table) table$n_rows, integer(1))
  check_table_sizes(tables, sizes, path[[1]], call)
  table <- bind_tables(tables)
  names <- if (anyDuplicated(basename(files))) files else basename(files)
  several <- length(path) > 1 || dir.exists(path)
  if (several) table <- add_file_column(table, rep(names, sizes))
  report_notes(
    rbind(table$notes, found$notes, note("no_rows", 1L, names[sizes == 0])),
    if (length(files) > 1) paste(length(files), "files") else names
  )
  tibble::new_tibble(table$columns, nrow = table$n_rows)
}

file_format <- function(path) {
  formats <- c(
    csv = "text", tsv = "text", txt = "other text", dat = "other text",
    xlsx = "excel", xlsm = "excel", xls = "excel", sav = "spss", zsav = "spss",
    soc = "preflib", soi = "preflib", toc = "preflib", toi = "preflib",
    json = "foreign", ods = "foreign", numbers = "foreign", zip = "foreign",
    gz = "foreign", rds = "foreign", rdata = "foreign", dta = "foreign",
    mat = "foreign", psydat = "foreign"
  )
  format <- unname(formats[tolower(tools::file_ext(path))])
  ifelse(is.na(format), "unknown", format)
}

list_files <- function(path, call) {
  listed <- lapply(path, function(one) {
    if (dir.exists(one)) list_folder(one, call) else list(files = one)
  })
  files <- unlist(lapply(listed, `[[`, "files"))
  for (file in files) check_file(file, call)
  twice <- files[duplicated(normalizePath(files))]
  if (length(twice) > 0) {
    abort_judgr(
      "file", "{.arg path} includes {.file {twice[[1]]}} twice.",
      call = call
    )
  }
  others <- unlist(lapply(listed, `[[`, "others"))
  list(files = files, notes = note("other", 1L, others))
}

list_folder <- function(folder, call) {
  names <- list.files(folder)
  names <- names[order(enc2utf8(names), method = "radix")]
  paths <- file.path(folder, names)
  format <- file_format(names)
  # Excel keeps a "~$" file beside each workbook that is open.
  format[dir.exists(paths) | startsWith(names, "~$")] <- "unknown"
  wanted <- format %in% c("text", "excel", "spss")
  if (!any(wanted)) wanted <- format == "other text"
  if (!any(wanted)) {
    abort_judgr("file", c(
      "The folder {.file {folder}} has no CSV, TSV, Excel or SPSS files.",
      i = "Subfolders are not searched. To read them, pass the result of
           {.code list.files(recursive = TRUE, full.names = TRUE)}."
    ), call = call)
  }
  list(files = paths[wanted], others = names[!wanted])
}

check_format_options <- function(formats, sheet, skip, call) {
  if (!is.null(sheet) && !rlang::is_string(sheet)) {
    check_number(sheet, min = 1, whole = TRUE, call = call)
  }
  if (!is.null(sheet) && !any(formats == "excel")) {
    abort_judgr("argument", "Only Excel files have a {.arg sheet}.",
      call = call
    )
  }
  if (!is.null(skip) && all(formats == "spss")) {
    abort_judgr("argument", "SPSS files have no rows to {.arg skip}.",
      call = call
    )
  }
}

read_table <- function(path, sheet, skip, encoding, call) {
  format <- file_format(path)
  if (format %in% c("preflib", "foreign")) {
    abort_judgr("file", c(
      "{.file {path}} is not a CSV, TSV, Excel or SPSS file.",
      i = if (format == "preflib") "Read it with {.fn read_preflib}.",
      i = if (format == "foreign") "Save or export the data as CSV."
    ), call = call)
  }
  if (format == "spss") {
    return(read_spss(path, encoding, call))
  }
  if (format == "excel") {
    grid <- read_workbook(path, sheet, skip, call)
    table <- grid_table(grid, is.null(skip), path, call)
    table$notes <- rbind(table$notes, grid$notes)
    return(table)
  }
  grid <- read_delimited(path, skip, encoding, call)
  convert_decimals(grid_table(grid, is.null(skip), path, call), grid$sep, path)
}

check_table_sizes <- function(tables, sizes, path, call) {
  if (all(sizes == 0)) {
    abort_judgr(
      "file", "{.file {path}} has column names, but no rows under them.",
      call = call
    )
  }
  names <- unique(unlist(lapply(tables, function(table) names(table$columns))))
  n_cells <- sum(as.double(sizes)) * length(names)
  check_size(n_cells, max_cells, "cells", path, call)
}

add_file_column <- function(table, files) {
  taken <- names(table$columns)
  name <- if ("file" %in% taken) "source_file" else "file"
  name <- utils::tail(make.unique(c(taken, name)), 1)
  table$columns <- c(rlang::set_names(list(files), name), table$columns)
  table$notes <- rbind(table$notes, note("file", name != "file", name))
  table
}
