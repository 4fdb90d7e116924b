# Codes that stand for no answer: those that the user declares, and those that
# were plainly left in.

check_na <- function(na, by_column = FALSE, call = caller_env()) {
  codes <- if (by_column && is.list(na) && rlang::is_named(na)) na else list(na)
  if (!all(vapply(codes, \(x) is.null(x) || is.atomic(x), NA))) {
    abort_argument(na, "a vector of codes", "na", call)
  }
}

#' Which cells hold one of the codes? The code 99 also matches "99.0".
#' @param x Vector. A labelled one matches by code or by label.
#' @param na Vector of codes.
#' @noRd
is_code <- function(x, na) {
  if (length(na) == 0) {
    return(FALSE)
  }
  na <- clean_text(label_text(na))
  numbers <- stats::na.omit(text_numbers(na))
  matches <- function(x) {
    distinct <- unique(x)
    text <- clean_text(label_text(distinct))
    x %in% distinct[text %in% na | text_numbers(text) %in% numbers]
  }
  coded <- matches(apply_value_labels(x))
  if (is.null(value_labels(x))) coded else coded | matches(c(unclass(x)))
}

#' The numbers that are plainly codes for no answer
#'
#' These are the customary codes that lie off the end of what the other values
#' span, however many of them there are: -1 to -9, 99, -99, 998 and the like
#' and, beside the points of a scale, 8, 9, 77 or 98.
#'
#' @param x Double vector.
#' @return Double vector of distinct values.
#' @noRd
plain_codes <- function(x) {
  values <- sort(unique(x))
  whole <- values[values == floor(values)]
  like <- function(pattern) whole[grepl(pattern, sprintf("%.0f", whole))]
  codes <- like("^-?(99|([6-9])\\2{2,}|99+[678])$|^-(([16-9])\\4+|9[78]|9+0+)$")
  small <- like("^(-[1-9]|[89]|66|77|88|9[78])$")
  rest <- setdiff(values, codes)
  points <- setdiff(rest, small)
  if (!all(points %in% 0:11, any(points < 2), diff(points[points < 8]) == 1)) {
    small <- small[small < 0]
  }
  # Negative values that mirror the positive ones are half of a scale.
  mirrored <- sum(rest < 0) > 1 && -rest[[1]] %in% utils::tail(rest, 2)
  codes <- c(codes, small[small > 0 | !mirrored])
  scale <- setdiff(values, codes)
  if (length(scale) < 2) {
    return(NULL)
  }
  # Among a few people's values, gaps arise by chance.
  step <- max(diff(scale), if (length(rle(x)$values) < 30) 3 else 1)
  for (round in seq_along(codes)) {
    touching <- codes >= min(scale) - step & codes <= max(scale) + step
    scale <- c(scale, codes[touching])
    codes <- codes[!touching]
  }
  # No scale runs from -1 to 10 or to 100.
  lone <- sum(scale < 0) == 1 && min(scale) == -1 && max(scale) %in% c(10, 100)
  sort(c(if (lone) -1, codes))
}

#' Stop at any codes in a column, and give both ways on
#' @param codes Vector: the values of `x` that are codes.
#' @param real String: what to do if they are real.
#' @param na The `na` that would remove them.
#' @inheritParams abort_cells
#' @noRd
refuse_codes <- function(x, codes, column, who, real, call, na = codes,
                         class = "code", rule = "seems to hold a code") {
  if (length(codes) > 0) {
    abort_cells(class, rule, x, x %in% codes, column, who, c(
      sprintf("If that means no answer, read the data with `na = %s`, or make it
        NA.", deparse1(na)), paste("If it is real,", real)
    ), call)
  }
}

#' The items of some orderings that plainly fill unused places
#'
#' They are words for that, or only ever come last: as 0 or 99, or in lists of
#' one length too often for chance.
#'
#' @param placed Data frame from `split_cells()`.
#' @return Character vector.
#' @noRd
plain_pads <- function(placed) {
  placed <- vctrs::vec_slice(placed, order(placed$cell, placed$position))
  item <- label_text(placed$item)
  distinct <- unique(item)
  followed <- c(!differs(placed$cell)[-1] & differs(item)[-1], FALSE)
  n <- tabulate(match(item, distinct))
  sizes <- rle(placed$cell)$lengths
  often <- all(sizes == sizes[[1]]) & n != length(sizes) &
    sizes[[1]]^n > 5 * length(distinct)
  words <- paste0(
    "^(-[0-9]*|[.?]|none|n/?a|blank|empty|missing|skip(ped)?|no answer",
    "|(under|over)vote|unranked|not ranked)$"
  )
  last <- !distinct %in% item[followed]
  distinct[last & (often | grepl("^(0|9{2,})$", distinct)) |
             grepl(words, distinct, ignore.case = TRUE)]
}
