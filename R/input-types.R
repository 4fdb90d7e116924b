# Missing in any column: R and jsPsych write these.
missing_text <- c("", "NA", "null")

# Missing only among numbers, because each could also be someone's label.
missing_words <- c(
  "None", "NaN", "nan", "NULL", "undefined", "n/a", "N/A", "#N/A", "#NULL!"
)

#' Read decimal numbers, with `NA` for any other text
#'
#' Stricter than `as.double()`, which takes "0x1A", "1d2" and "1e" as numbers.
#'
#' @param text Character vector.
#' @noRd
text_numbers <- function(text) {
  valid <- grepl(
    "^[-+]?(([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?|Inf)$", text
  )
  values <- rep(NA_real_, length(text))
  values[valid] <- as.double(text[valid])
  values
}

#' What do the commas or points in a column of numbers mean?
#'
#' @param text Character vector, without missing values.
#' @param mark String: "," or ".".
#' @return "decimal"; "unsure" if each could also group thousands, as in
#'   "1,250"; or "none" if they are not numbers written with that mark.
#' @noRd
decimal_mark <- function(text, mark) {
  marked <- text[grepl(mark, text, fixed = TRUE)]
  if (length(marked) == 0) {
    return("none")
  }
  if (mark == ",") text <- chartr(",.", ".,", text)
  if (anyNA(text_numbers(text))) {
    return("none")
  }
  grouped <- grepl("^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$", marked)
  if (all(grouped)) "unsure" else "decimal"
}

#' Rewrite one file's decimal commas as points
#'
#' Where commas separate cells, or points mark decimals, "1,3" may be two
#' answers, so it stays text until a function asks for a number.
#'
#' @param table List from `grid_table()`.
#' @param sep String: the file's separator.
#' @inheritParams read_text
#' @noRd
convert_decimals <- function(table, sep, path) {
  if (sep == ",") {
    return(table)
  }
  values <- lapply(table$columns, setdiff, c(missing_text, missing_words))
  comma <- vapply(values, decimal_mark, character(1), ",")
  point <- vapply(values, decimal_mark, character(1), ".")
  if (any(point == "decimal") || !any(comma == "decimal", sep == ";")) {
    return(table)
  }
  if (any(point == "unsure")) {
    warn_judgr("thousands", c(
      "{.file {path}} has semicolons or decimal commas, so the points in
       {.val {names(values)[point == 'unsure']}} may group thousands.",
      i = "They were read as decimal points. If they are not, save the file
           without them."
    ))
  }
  changed <- comma != "none"
  table$columns[changed] <- lapply(
    table$columns[changed], chartr,
    old = ",", new = "."
  )
  table$notes <- rbind(table$notes, note("comma", 1L, names(values)[changed]))
  table
}

#' Give a column of text its type
#'
#' @param text Character vector.
#' @return List: `values`, a logical, integer, double or character vector; and
#'   `words`, those of `missing_words` that became `NA`.
#' @noRd
type_column <- function(text) {
  text[text %in% missing_text] <- NA
  distinct <- unique(text[!is.na(text)])
  if (all(distinct %in% c("TRUE", "FALSE", "True", "False", "true", "false"))) {
    return(list(values = as.logical(text)))
  }
  digits <- setdiff(distinct, missing_words)
  numbers <- text_numbers(digits)
  if (length(digits) == 0 || anyNA(numbers) || are_ids(digits, numbers)) {
    return(list(values = text))
  }
  list(
    values = as_whole(numbers)[match(text, digits)],
    words = intersect(distinct, missing_words)
  )
}

# Would reading these as numbers lose something? 007 is not 7, a double keeps
# 15 digits, and items 1.1 and 1.10 are two items.
are_ids <- function(text, numbers) {
  spellings <- !duplicated(sub("[.]0*$", "", text))
  any(grepl("^0[0-9]|^[-+]?[0-9]{16,}$", text)) ||
    anyDuplicated(numbers[spellings & numbers != 0]) > 0
}

# Integers if every value is one.
as_whole <- function(x) {
  whole <- all(x == round(x) & abs(x) <= .Machine$integer.max, na.rm = TRUE)
  if (whole) as.integer(x) else x
}

# The shorter of two spellings that reads back as the same double.
exact_text <- function(x) {
  text <- sprintf("%.15g", x)
  text[is.na(x)] <- NA
  long <- which(as.double(text) != x | abs(x) >= 1e15)
  text[long] <- sprintf("%.17g", x[long])
  text
}
