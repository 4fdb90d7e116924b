# What may stand between the items of one cell.
item_separators <- c(";", "|", ",", ">", "\t", "\n")

# ?rankings_from_orders and ?ratings_from_wide state this limit.
max_cell_items <- 5e7

# Those of `item_separators` that occur in more than a share of the cells.
separators_in <- function(text, share = 0) {
  text <- text[!is.na(text)]
  Filter(function(sep) {
    sum(grepl(sep, text, fixed = TRUE)) > share * length(text)
  }, item_separators)
}

# jsPsych writes ["a","b"], and PsychoPy ['a', 'b'].
are_arrays <- function(text) {
  text <- text[!is.na(text)]
  length(text) > 0 && all(startsWith(text, "[") & endsWith(text, "]"))
}

#' Split cells that each list items in order
#'
#' @param text Character vector, with `NA` for an empty cell.
#' @param sep String, or `NULL` if the cells are arrays in square brackets.
#'   `""` splits into characters. With `">"`, `=` joins tied items.
#' @param call Environment of the function that the user called.
#' @return Data frame with a row for each item: its `cell`, `item` and
#'   `position`. An empty place keeps its position, but has no row.
#' @noRd
split_cells <- function(text, sep, call) {
  text[is.na(text)] <- ""
  check_cell_items(text, sep %||% ",", call)
  pieces <- if (is.null(sep)) {
    split_arrays(text)
  } else {
    if (sep %in% c("", " ")) text <- gsub("\\s+", sep, text, perl = TRUE)
    strsplit(text, sep, fixed = TRUE)
  }
  places <- vctrs::data_frame(
    cell = rep(seq_along(text), lengths(pieces)),
    item = as.character(unlist(pieces)), position = sequence(lengths(pieces))
  )
  if (identical(sep, ">")) {
    tied <- strsplit(places$item, "=", fixed = TRUE)
    places <- vctrs::vec_rep_each(places, lengths(tied))
    places$item <- as.character(unlist(tied))
  }
  without_empty(places$cell, cell_text(places$item), places$position)
}

check_cell_items <- function(text, sep, call) {
  size <- function(x) sum(as.double(nchar(x, "bytes")))
  rest <- if (sep == "") "" else gsub(sep, "", text, fixed = TRUE)
  if ((size(text) - size(rest)) / max(size(sep), 1) > max_cell_items) {
    abort_judgr("limit", "The cells list more items than the limit of
      {format_count(max_cell_items)}.", call = call)
  }
}

split_arrays <- function(text) {
  inside <- substr(text, 2, nchar(text) - 1)
  # Splits at each comma that is not inside a quoted element.
  pattern <- paste0(
    "(?:^|(?<=,))\\s*+(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+')",
    "(*SKIP)(*FAIL)|,"
  )
  commas <- gregexpr(pattern, inside, perl = TRUE)
  pieces <- regmatches(inside, commas, invert = TRUE)
  items <- trimws(unlist(pieces))
  items[items == "None"] <- ""
  quoted <- grepl("(?s)^([\"']).*\\1$", items, perl = TRUE)
  items[quoted] <- gsub(
    "\\\\([\"'\\\\/])", "\\1",
    substr(items[quoted], 2, nchar(items[quoted]) - 1)
  )
  unname(split(items, rep(seq_along(pieces), lengths(pieces))))
}

#' Find what separates the items in a column's cells
#'
#' @param hint String: a cli template that says what to do if that is unclear.
#' @inheritParams split_cells
#' @return The `sep` for `split_cells()`.
#' @noRd
find_separator <- function(text, hint, call) {
  if (are_arrays(text)) {
    return(NULL)
  }
  found <- separators_in(text)
  if (identical(found, ">") && any(grepl("->", text, fixed = TRUE))) {
    return("->")
  }
  if (length(found) == 1 || all(is.na(text))) {
    return(c(found, ";")[[1]])
  }
  abort_judgr("separator", c(
    "Can't tell what separates the items in cells such as
     {.val {excerpt(text[!is.na(text)][[1]])}}.",
    x = if (length(found) > 1) "The cells contain {.val {found}}.",
    i = hint
  ), call = call)
}
