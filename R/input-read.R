#' Read the files that your software saved
#'
#' Reads plain tables (CSV, TSV), JSON, Excel, SPSS, Stata and `.rds` files. One
#' message says what was skipped or recoded. A file that can be read only in
#' part is an error.
#'
#' @section Layout:
#' Titles above the column names, empty rows, repeated header rows and an
#' end-of-file line are skipped. Cells that a row lacks at its end are empty.
#'
#' Column names stay as written, without outer spaces. Blank and repeated names
#' get their position added, as in `rating...4`. Names that differ between
#' files only in letter case are one column.
#'
#' @section Recipes:
#' A recipe does what is particular to one exporter. These are recognised:
#' * `"qualtrics"`, by `ImportId` or `Response ID` in a header row. It keeps the
#'   question text.
#' * `"surveymonkey"`, by a second header row that is empty under the id. It
#'   names the columns after the items in that row.
#' * `"sosci"`, by the columns `CASE` and `QUESTNNR`. It keeps any question
#'   text, and reads -1, -2, -3, -8 and -9 as missing.
#' * `"eprime"`, by a row of `STRING` and `INTEGER`. It skips the rows of types.
#'
#' These apply only when named:
#' * `"jspsych_survey"` gives each `question` of a survey page a row, in the
#'   order shown, which is in `question_order`. Questions that are named by
#'   whole numbers must have been defined in rising order.
#' * `"raters_in_columns"` makes a row for each rating, from a table with the
#'   stimuli in its first column, in the order shown, and a rater in each other.
#'
#' Question text becomes each column's `label` attribute, from which
#' [ratings_from_wide()] and [rankings_from_ranks()] name the items.
#'
#' @section Values:
#' * Empty cells, `NA`, `n/a` and Excel's errors, such as `#DIV/0!`, are
#'   missing, as are jsPsych's `null` and the codes that SPSS and Stata declare.
#'   Among numbers, so are `.`, `None`, `NaN`, `null` and `undefined`.
#' * A column stays text if numbers would lose something, as with the id `007`.
#'   Dates in text and Excel files stay text too.
#' * Where a function needs numbers, a text that holds exactly one number is
#'   that number: `1 - Not at all`, `num_4`, `2nd`.
#' * Decimal commas are read in files that use neither commas as separators nor
#'   points as decimals. Elsewhere `2,5` stays text until a function needs it
#'   as a number.
#' * Value labels are kept, as in [haven::labelled()]. judgr's functions use the
#'   codes where they need numbers, and the labels where they need names.
#'
#' @section Limits:
#' A file may have 1,000,000,000 bytes, and a text file or a set of files
#' 100,000,000 cells.
#'
#' @param path Character vector of files or folders. Files ending in `.xlsx`,
#'   `.xlsm` or `.xls` need readxl, and `.sav`, `.zsav` or `.dta` haven. Any but
#'   those and `.rds` is text, which may be compressed (`.gz`, `.bz2`, `.xz`).
#'   From a folder, the CSV, TSV, Excel and SPSS files are read or, if it has
#'   none, its other tables, such as `.json` or `.txt`. Subfolders are not. A
#'   message names any tables left unread.
#' @param sheet String or whole number: the Excel sheet. `NULL` is the first.
#' @param skip Whole number: how many lines or rows are above the column names.
#'   `NULL` finds them.
#' @param encoding String: the encoding of text files, as [iconv()] names it,
#'   such as `"windows-1252"` or `"UTF-16"`. Any but the default also overrules
#'   what an SPSS file states. If that is wrong, haven may cut an accented
#'   ending off a text without an error.
#' @param ... Not used. The arguments after it must be named in full.
#' @param na Vector of the codes for no answer, such as `c(-99, "skipped")`, or
#'   a list of them named by column. Codes given for all columns spare the
#'   numbers of participants, trials and stimuli, in columns so named.
#' @param sep String: the character between cells. `NULL` takes the tab,
#'   semicolon, comma or `|` that most lines have, or what a first line such as
#'   `sep=;` states.
#' @param recipe String: `"auto"`, `"none"`, or one of the recipes below.
#' @param col_names Character vector: names for a table that has no row of them.
#' @return A tibble. With a folder or several files, its first column, `file`,
#'   names each row's file, and a column that a file lacks is `NA` in its rows.
#'   JSON with a result on each line, as from JATOS, gets a column `line`.
#' @seealso `vignette("data-in")` for the steps for each tool;
#'   [read_preflib()] for PrefLib files.
#' @examples
#' examples <- system.file("extdata", package = "judgr")
#' read_judgments(file.path(examples, "spreadsheet.csv"))
#'
#' # A folder with a file for each participant
#' trials <- read_judgments(file.path(examples, "jspsych"))
#' subset(trials, trial_type == "html-slider-response")
#' @export
read_judgments <- function(path, sheet = NULL, skip = NULL, encoding = "UTF-8",
                           ..., na = NULL, sep = NULL, recipe = "auto",
                           col_names = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  found <- list_files(path, call)
  files <- found$files
  recipes <- c("auto", "none", names(header_recipes), names(row_recipes))
  how <- list(
    sheet = sheet, encoding = encoding, sep = sep, call = call,
    skip = if (!is.null(skip)) check_number(skip, min = 0, whole = TRUE),
    recipe = check_choice(recipe, recipes), names = col_names
  )
  check_format_options(file_format(files), how, call)
  check_na(na, by_column = TRUE)

  tables <- lapply(files, read_table, how)
  sizes <- vapply(tables, function(table) table$n_rows, integer(1))
  names <- if (anyDuplicated(basename(files))) files else basename(files)
  check_table_sizes(tables, sizes, names, path[[1]], call)
  table <- bind_tables(tables[sizes > 0], na, call)
  if (length(path) > 1 || dir.exists(path)) {
    table <- add_source(table, "file", rep(names, sizes))
  }
  report_notes(
    rbind(table$notes, found$notes),
    if (length(files) > 1) paste(length(files), "files") else names
  )
  tibble::new_tibble(table$columns, nrow = table$n_rows)
}

check_format_options <- function(formats, how, call) {
  refuse <- function(message) abort_judgr("argument", message, call = call)
  if (!is.null(how$sheet)) {
    if (!rlang::is_string(how$sheet)) {
      check_number(how$sheet, min = 1, whole = TRUE, arg = "sheet", call = call)
    }
    if (!"excel" %in% formats) refuse("Only Excel files have a {.arg sheet}.")
  }
  named <- all(formats %in% c("spss", "stata", "rds"))
  if (named && length(c(how$skip, how$names)) > 0) {
    refuse("Only text and Excel files take {.arg skip} or {.arg col_names}.")
  }
  if (!is.character(how$names %||% "") || anyNA(how$names)) {
    abort_argument(how$names, "a character vector, or NULL", "col_names", call)
  }
  if (!is.null(how$sep) && !identical(grepl("^[\t -~]$", how$sep), TRUE)) {
    abort_argument(how$sep, "one character, or NULL", "sep", call)
  }
}

#' Read one file
#'
#' @param path String.
#' @param how List of the user's checked arguments, and the user's `call`.
#' @return A table: a list of `columns`, named vectors with any question text as
#'   their `label` attribute; `n_rows`; `notes`, from `note()`; its exporter's
#'   `codes` for no answer; and a flag if the columns are `typed` for good.
#' @noRd
read_table <- function(path, how) {
  format <- if (file.size(path) > 0) file_format(path) else "text"
  table <- switch(format,
    spss = , stata = read_labelled(path, how), rds = read_rds(path, how$call),
    excel = grid_table(read_workbook(path, how), path, how),
    read_text_table(path, how)
  )
  reshape <- row_recipes[[how$recipe]]
  if (is.null(reshape) || table$n_rows == 0) {
    return(table)
  }
  table$columns <- reshape(table$columns, path, how$call)
  table$n_rows <- length(table$columns[[1]])
  table
}

check_table_sizes <- function(tables, sizes, names, path, call) {
  if (all(sizes == 0)) {
    abort_judgr("file", "{.file {path}} has no rows of data.", call = call)
  }
  if (any(sizes == 0)) {
    warn_judgr("empty_file", "No rows of data in {.file {names[sizes == 0]}}.")
  }
  names <- unique(unlist(lapply(tables, function(table) names(table$columns))))
  n_cells <- sum(as.double(sizes)) * length(names)
  check_size(n_cells, max_cells, "cells", path, call)
}

# Puts a column that says where each row came from before the table's own.
add_source <- function(table, kind, values) {
  taken <- names(table$columns)
  name <- if (kind %in% taken) paste0("source_", kind) else kind
  name <- utils::tail(make.unique(c(taken, name)), 1)
  table$columns <- c(rlang::set_names(list(values), name), table$columns)
  table$notes <- rbind(table$notes, note(kind, name != "file", name))
  table
}

#' Record something that a reader skipped or changed
#'
#' @param kind String: one of the names of `note_phrases`.
#' @param n Whole number: how many there were. With 0 there is no note.
#' @param detail Character vector: what to quote, with a note for each element.
#' @return Data frame, or `NULL`; join notes with `rbind()`.
#' @noRd
note <- function(kind, n, detail = "") {
  if (n > 0 && length(detail) > 0) {
    vctrs::data_frame(kind = kind, n = n, detail = detail)
  }
}

note_phrases <- c(
  title = "skipped {n} title row{?s} ({.val {detail[[1]]}})",
  recipe = "took {n} more row{?s} as header (recipe {.val {detail}})",
  header = "skipped {n} repeated header row{?s}",
  empty = "skipped {n} empty row{?s}",
  ending = "skipped {n} end-of-file line{?s}",
  short = "left the last cells of short rows empty",
  sheet = "left the sheet{?s} {.val {detail}} unread (see {.arg sheet})",
  other = "left the file{?s} {.val {detail}} unread",
  codes = "read {n} missing-value code{?s} as NA",
  errors = "read Excel's error cells as NA ({n} in the workbook)",
  na = "read {n} cell{?s} of {.val {detail}} as NA",
  spared = "did not apply {.arg na} to {.val {detail}}",
  words = "read {.val {detail}} as NA",
  comma = "read decimal commas in {.val {detail}}",
  renamed = "named blank or repeated columns {.val {detail}}",
  case = "joined the column{?s} {.val {detail}} across letter cases",
  line = "said which line each row came from in {.val {detail}}",
  file = "put the file names in {.val {detail}}, as {.val file} is taken"
)

# One sentence, however many files were read.
report_notes <- function(notes, source) {
  kinds <- intersect(names(note_phrases), notes$kind)
  phrases <- vapply(kinds, function(kind) {
    own <- notes[notes$kind == kind, ]
    values <- list(n = sum(own$n), detail = shortlist(unique(own$detail)))
    sentence(note_phrases[[kind]], list2env(values))
  }, character(1))
  if (length(phrases) > 0) {
    inform_judgr("read", "{source}: {paste(phrases, collapse = '; ')}.")
  }
}
