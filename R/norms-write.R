#' Save the norms as a spreadsheet
#'
#' Writes [stimulus_norms()] to a CSV file in UTF-8 that Excel opens. Labels are
#' in quotes, and one that a spreadsheet would run as a formula, such as `=A1`
#' or `-ish`, gets an apostrophe before it.
#'
#' @inheritParams stimulus_norms
#' @param path String: the file to write, in a folder that exists.
#' @param digits Whole number of significant digits. `NULL` keeps the decimal
#'   places that give two digits of the smallest standard error.
#' @param overwrite Flag: may a file that is already there be replaced?
#' @return The table of [stimulus_norms()], unrounded, invisibly.
#' @examples
#' fit <- i3_mixed(sim_morality, h = 2)
#' write_norms(fit, tempfile(fileext = ".csv"))
#' @export
write_norms <- function(fit, path, level = 0.95, digits = NULL,
                        overwrite = FALSE) {
  if (!is.null(digits)) digits <- check_number(digits, 1, 15, whole = TRUE)
  check_new_file(path, check_flag(overwrite))
  table <- stimulus_norms(fit, level)
  labels <- names(table) %in% c("dimension", "stimulus")
  places <- 1 - floor(log10(min(table$se[which(table$se > 0)], Inf)))
  columns <- lapply(table, function(x) {
    if (!is.double(x)) {
      x
    } else if (is.null(digits) && is.finite(places)) {
      round(x, places)
    } else {
      signif(x, digits %||% 15)
    }
  })
  columns[labels] <- lapply(table[labels], function(x) enc2utf8(label_text(x)))
  risky <- lapply(columns[labels], function(x) {
    grepl("^[-=+@\t\r]", x) & !grepl("^-[0-9]*[.]?[0-9]+$", x)
  })
  columns[labels] <- Map(function(x, risky) {
    paste0(ifelse(risky, "'", ""), x)
  }, columns[labels], risky)
  call <- rlang::current_env()
  rlang::try_fetch(
    data.table::fwrite(columns, path, quote = TRUE, bom = TRUE),
    error = function(error) {
      abort_judgr("file", c(
        "{.file {path}} could not be written.",
        i = "If it is open in another program, close it."
      ), parent = error, call = call)
    }
  )
  changed <- sum(unlist(risky))
  if (changed > 0) {
    inform_judgr("formula_label", "{changed} label{?s} that a spreadsheet would
      run as a formula got an apostrophe before {?it/them}.")
  }
  invisible(table)
}

check_new_file <- function(path, overwrite, call = caller_env()) {
  if (!rlang::is_string(path) || !nzchar(path) || dir.exists(path)) {
    abort_argument(path, "the name of a file", "path", call)
  }
  if (grepl("[.](xlsx?|ods|sav|rds)$", path, ignore.case = TRUE)) {
    abort_judgr("file", c(
      "The norms are written as CSV, which {.file {basename(path)}} is not.",
      i = "End the name with {.file .csv}: Excel and SPSS open that."
    ), call = call)
  }
  if (!dir.exists(dirname(path))) {
    abort_judgr("file", c(
      "There is no folder {.file {dirname(path)}}.",
      i = "Check its name, or make it with {.fn dir.create}."
    ), call = call)
  }
  if (file.exists(path) && !overwrite) {
    abort_judgr("file", c(
      "{.file {path}} is already there.",
      i = "Choose another name, or replace it with {.code overwrite = TRUE}."
    ), call = call)
  }
}
