# Nobody's label: BIDS, Excel and people write these where there is no value.
no_value <- c(
  "n/a", "N/A", "#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?",
  "#NUM!"
)

# Missing in any column of a file.
missing_text <- c("", "NA", no_value)

# Missing only among numbers, because each could also be someone's label.
missing_words <- c(".", "None", "NaN", "nan", "NULL", "null", "undefined")

#' Read decimal numbers, with `NA` for any other text
#'
#' Stricter than `as.double()`, which takes "0x1A", "1d2" and "1e" as numbers.
#'
#' @param text Character vector.
#' @param unless String: a pattern for texts that are to give `NA` as well.
#' @noRd
text_numbers <- function(text, unless = "$") {
  number <- "[-+]?(?:(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)?|Inf)"
  pattern <- sprintf("^(?!%s)%s\\z", unless, number)
  valid <- grepl(pattern, text, perl = TRUE, useBytes = TRUE)
  values <- rep(NA_real_, length(text))
  values[valid] <- as.double(text[valid])
  values
}

#' The number in each text that holds exactly one, as "2nd" and "num_4" do
#' @inheritParams text_numbers
#' @noRd
sole_numbers <- function(text) {
  # A longer text is no label of a scale point.
  text[which(nchar(text) > 200)] <- NA
  text <- utf8::utf8_normalize(text, map_compat = TRUE)
  # jsPsych saves one answer as {"Q0":5}, and MTurk as [{"q1":"5"}].
  text <- sub("^\\[?[{]\"[^\"]*\":([^:]*)[}]]?$", "\\1", text, perl = TRUE)
  text[grepl("^\\[?[{]\"", text)] <- NA
  text <- sub("^\\s*-\\s+", "-", gsub("[\u2212\u2013]", "-", text, perl = TRUE))
  # A hyphen straight after a word joins; any other is a minus sign.
  number <- "(?:(?<![\\pL])-)?(?:[0-9]+(?:[.][0-9]+)?|(?<![\\pL])[.][0-9]+)"
  pattern <- paste0("(?s)^[^0-9]*?(", number, ")[^0-9]*$")
  text_numbers(sub(pattern, "\\1", text, perl = TRUE))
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
#' @param sep String: the file's separator, or `NULL` if it has one column.
#' @inheritParams read_text
#' @noRd
convert_decimals <- function(table, sep, path) {
  has_comma <- function(x) any(grepl(",", x, fixed = TRUE, useBytes = TRUE))
  european <- identical(sep, ";")
  if (identical(sep, ",") ||
        !european && !any(vapply(table$columns, has_comma, NA))) {
    return(table)
  }
  values <- lapply(table$columns, setdiff, c(missing_text, missing_words))
  comma <- vapply(values, decimal_mark, character(1), ",")
  point <- vapply(values, decimal_mark, character(1), ".")
  if (any(point == "decimal") || !any(comma == "decimal", european)) {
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
  # No program writes both 4,2 and 4,10 as decimals: they may be lists of items.
  listing <- vapply(values, function(x) {
    any(grepl(",[0-9]+0$", x)) && any(grepl(",[0-9]$", x))
  }, logical(1))
  changed <- comma != "none" & !listing
  to_points <- function(x) chartr(",", ".", x)
  table$columns[changed] <- lapply(table$columns[changed], to_points)
  table$notes <- rbind(table$notes, note("comma", 1L, names(values)[changed]))
  table
}

#' Give a column of text its type
#'
#' @param text Character vector.
#' @param missing Character vector: the texts that are missing in any column.
#' @return List: `values`, a logical, integer, double or character vector; and
#'   `words`, those that became `NA` and are worth a note.
#' @noRd
type_column <- function(text, missing = missing_text) {
  # Each distinct text is read once, unless few recur, as in response times.
  varied <- length(unique(utils::head(text, 1e4))) > 9e3
  distinct <- if (varied) text else unique(text)
  # 007 is not 7, and a double keeps 15 digits.
  numbers <- text_numbers(distinct, unless = "0[0-9]|[-+]?[0-9]{16,}$")
  words <- setdiff(distinct[is.na(numbers)], c(missing, NA))
  blanked <- intersect(no_value, distinct[is.na(numbers)])
  flags <- c("TRUE", "FALSE", "True", "False", "true", "false")
  if (all(is.na(numbers)) && all(words %in% flags)) {
    return(list(values = as.logical(text), words = blanked))
  }
  if (all(is.na(numbers)) || !all(words %in% missing_words) ||
        are_spelled_twice(distinct, numbers)) {
    if (any(missing %in% distinct)) text[text %in% missing] <- NA
    return(list(values = text, words = blanked))
  }
  values <- as_whole(numbers)
  if (!varied) values <- values[data.table::chmatch(text, distinct)]
  list(values = values, words = c(words, blanked))
}

# Items 1.1 and 1.10 are two items, though 3 and 3.0 are one number.
are_spelled_twice <- function(text, numbers) {
  alike <- which(vctrs::vec_duplicate_detect(numbers) & numbers != 0)
  alike <- alike[!duplicated(text[alike])]
  anyDuplicated(numbers[alike][!duplicated(sub("[.]0*$", "", text[alike]))]) > 0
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
