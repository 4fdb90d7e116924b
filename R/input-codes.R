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
#' @param counted Flag: may `x` be a count or a difference, with a ragged tail?
#' @return Double vector of distinct values.
#' @noRd
plain_codes <- function(x, counted = FALSE) {
  values <- sort(unique(x))
  whole <- values[values == floor(values)]
  like <- function(pattern) whole[grepl(pattern, sprintf("%.0f", whole))]
  codes <- like("^(99|([7-9])\\2{2,}|99+[678]|-9[0-9]+|-([1-9])\\3+)$")
  small <- like("^(-[1-9]|[89]|66+|77|88|9[78])$")
  rest <- setdiff(values, codes)
  points <- setdiff(rest, small)
  pointed <- all(points %in% 0:11, diff(points[points < 8]) == 1) &&
    (any(points < 2) || length(points) > 2)
  # Negative values that mirror the positive ones are half of a scale.
  mirrored <- sum(rest < 0) > 1 && -rest[[1]] %in% utils::tail(rest, 2)
  small <- small[ifelse(small > 0, pointed, !mirrored)]
  ragged <- counted & any(points < 1) & any(points > 1)
  codes <- c(codes, small[!ragged | !small %in% -7:8])
  # Among a few people's values, gaps arise by chance.
  codes <- off_the_end(codes, values, if (length(rle(x)$values) < 30) 3 else 1)
  # No scale runs from -1 to 5 or more.
  lone <- !counted && identical(setdiff(values[values < 0], codes), -1) &&
    any(points > 4) && length(whole) == length(values)
  sort(c(if (lone) -1, codes))
}

# The `codes` that are further from the other `values` than those are from each
# other, and than the `least` step.
off_the_end <- function(codes, values, least) {
  scale <- setdiff(values, codes)
  if (length(scale) < 2) {
    return(NULL)
  }
  # One stray value must not hide the codes beyond it.
  gaps <- diff(scale)
  step <- max(gaps[gaps < sum(gaps) * 0.7 | length(gaps) < 4], least)
  reach <- c(min(scale) - step, max(scale) + step * (1 + (step > least)))
  near <- codes[codes >= reach[[1]] & codes <= reach[[2]]]
  codes <- setdiff(codes, near)
  if (length(near) == 0) codes else off_the_end(codes, values, least)
}

#' Stop at any codes in a column, and give both ways on
#' @param codes Vector: the values of `x` that are codes.
#' @param real String: what to do if they are real.
#' @param na The `na` that would remove them, and no other column's values.
#' @inheritParams abort_cells
#' @noRd
refuse_codes <- function(x, codes, column, who, real, call,
                         na = rlang::set_names(list(codes), column),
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
#' They are words for that, or are 0 or 99 and only ever come last.
#'
#' @param placed Data frame from `split_cells()`.
#' @return Character vector.
#' @noRd
plain_pads <- function(placed) {
  placed <- vctrs::vec_slice(placed, order(placed$cell, placed$position))
  item <- label_text(placed$item)
  followed <- c(!differs(placed$cell)[-1] & differs(item)[-1], FALSE)
  words <- paste0(
    "^(-[0-9]*|[.?_]+|xx+|zz+|none|nothing|n/?a|blank|empty|missing|skip(ped)?",
    "|pad(ding)?|no answer|(under|over)vote|unranked|not ranked)$"
  )
  union(
    grep("^(0|9{2,})$", setdiff(item, item[followed]), value = TRUE),
    grep(words, unique(item), ignore.case = TRUE, value = TRUE)
  )
}
